"""Every key of project.yaml. The descriptions are the source of the reference in the docs."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class Mistakes(ValueError):
    """What a validator found: for each, the keys that lead to it, its cause and its remedy."""

    def __init__(self, found: list[tuple[tuple[str | int, ...], str, str]]) -> None:
        super().__init__(" ".join(cause for _, cause, _ in found))
        self.found = found


class Section(BaseModel):
    """A mapping in a project's YAML file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class GroupSpec(Section):
    name: str
    """The name shown in the report."""
    aliases: list[str] = []
    """Other spellings in the exports. Case and spacing never matter."""


class QuestionSpec(Section):
    id: str | None = None
    """A short name that exports and `topics.yaml` can use for the question."""
    text: str
    """The question as it was put."""
    kind: Literal["open", "choice", "multi", "rating"] | None = None
    """How it is answered. Left out, it is judged from the answers."""
    options: list[str] = []
    """The options of a closed question, in the order to show them."""
    statement: bool | None = None
    """Whether people were asked to agree or disagree. Left out, it is judged from the text."""
    summary: str = ""
    """Markdown that opens the question's page."""


class SessionSpec(Section):
    title: str
    """The session's name."""
    summary: str = ""
    """Markdown that opens the session's page."""
    questions: list[QuestionSpec] = []
    """Its questions, in order."""


class TopicSettings(Section):
    model: Literal["guided", "lda", "hdp", "np"] = "guided"
    """`guided` suits short responses. The others use words alone and suit long texts."""
    count: Literal["auto"] | Annotated[int, Field(ge=2, le=100)] = "auto"
    """How many topics to find for each question. For `hdp` and `np`, the most there may be."""
    bursty: bool = False
    """Discount a word that one response repeats."""
    priors: Literal["symmetric", "learned"] = "symmetric"
    """For `lda`: whether topics may differ in how common they are expected to be."""
    sweeps: Annotated[int, Field(ge=10, le=100_000)] | None = None
    """Passes of the sampler over the text. Left out, it suits the model."""


class SentimentSettings(Section):
    method: Literal["survey", "lexicon"] = "survey"
    """`survey` reads clauses, negation and requests. `lexicon` sums word scores as published."""
    words: dict[str, Annotated[float, Field(ge=-1, le=1)]] = {}
    """Words or phrases to add or rescore, from -1 to 1."""
    neutral: list[str] = []
    """Words or phrases that carry no opinion in this field, such as `threat` in defence."""
    window: Annotated[int, Field(ge=1, le=50)] = 5
    """Words on each side that count towards the sentiment around a word or phrase."""


class PhraseSettings(Section):
    method: Literal["default", "c-value", "nc-value"] = "default"
    """How key phrases are ranked."""
    filter: Annotated[int, Field(ge=1, le=3)] = 2
    """For `c-value` and `nc-value`: 1 nouns, 2 adjectives too, 3 one preposition too."""


class AnalysisSettings(Section):
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    """The same seed and input always give the same report."""
    stop_words: list[str] = []
    """More words to keep out of topics and phrases."""
    acronyms_in_topics: bool = True
    """Set to false to keep acronyms out of the words that topics are made from."""
    topics: TopicSettings = TopicSettings()
    sentiment: SentimentSettings = SentimentSettings()
    phrases: PhraseSettings = PhraseSettings()


class PrivacySettings(Section):
    minimum_group: Annotated[int, Field(ge=1)] = 3
    """A group with fewer people than this on a question is not named there."""
    mask: list[str] = []
    """More names or words to mask inside responses."""


class Appearance(Section):
    logo: str | None = None
    """A PNG, JPEG or SVG file in the workshop folder, shown on every page."""
    colours: dict[str, Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]] = {}
    """Colours of the theme to replace, such as `accent: "#00594f"`."""
    marking: str = ""
    """A protective marking, such as OFFICIAL, shown at the top and foot of every page."""


class LiveSettings(Section):
    quotes: bool = True
    """Whether the projector view shows the newest responses."""


class Project(Section):
    title: str
    """The report's title. The only key that is required."""
    summary: str = ""
    """Markdown that opens the report."""
    groups: list[GroupSpec] = []
    """The stake-holder groups. Left out, they are taken from the exports."""
    participants: str | None = None
    """A roster file that gives each participant's group."""
    sessions: list[SessionSpec] = []
    """The workshop's sessions and questions. Left out, they are taken from the exports."""
    glossary: dict[str, str] = {}
    """What acronyms stand for, where the responses do not say."""
    analysis: AnalysisSettings = AnalysisSettings()
    privacy: PrivacySettings = PrivacySettings()
    theme: str = "default"
    """`default`, `formal`, or a folder under the workshop's own `themes/`."""
    appearance: Appearance = Appearance()
    live: LiveSettings = LiveSettings()
