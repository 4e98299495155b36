"""Every key of project.yaml. The descriptions are the source of the reference in the docs."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, TypeAlias, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from reportgen.records.workshop import WAVE, Kind

Location: TypeAlias = tuple[str | int, ...]  # the keys that lead to a value
Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Use: TypeAlias = Literal[
    "open",
    "choice",
    "multi",
    "rating",
    "ranking",
    "text",
    "question",
    "session",
    "group",
    "participant",
    "id",
    "time",
    "code",
    "upvotes",
    "downvotes",
    "identity",
    "respondent",
    "consent",
    "confidential",
    "weight",
    "ignore",
]
# `init` sets down a reading that it doubts with a "?", and the doubt is stated until that goes.
Setting: TypeAlias = Literal[
    Use,
    "open?",
    "choice?",
    "multi?",
    "rating?",
    "ranking?",
    "respondent?",
    "consent?",
    "confidential?",
]


def use_of(setting: Setting) -> Use:
    """Without any mark of doubt."""
    return cast(Use, setting.rstrip("?"))


@lru_cache(maxsize=20_000)
def match_key(name: str) -> str:
    """What two spellings of a name share if they differ only in case and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f'"{name}" is not an encoding. Try cp1250, cp1251 or mac_roman.') from None
    return name


Encoding: TypeAlias = Annotated[str, AfterValidator(_known_encoding)]


class Mistake(NamedTuple):
    """Something wrong in a YAML file. `loading` turns its location into a line number."""

    location: Location
    cause: str
    remedy: str

    def inside(self, *outer: str | int) -> "Mistake":
        """The same mistake, located from further up the file."""
        return self._replace(location=(*outer, *self.location))


class Mistakes(ValueError):
    """Lets one validator report several mistakes."""

    def __init__(self, found: list[Mistake]) -> None:
        super().__init__(" ".join(mistake.cause for mistake in found))
        self.found = found


class Section(BaseModel):
    """A mapping in a project's YAML file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class GroupSpec(Section):
    name: Name
    """The name shown in the report."""
    aliases: list[str] = []
    """Other spellings in the exports. Case and spacing never matter."""


def _named(entry: object) -> object:
    """A name alone stands for `{name: ...}`."""
    return {"name": entry} if isinstance(entry, str) else entry


def _listed(entry: object) -> object:
    """A single text stands for a list of one."""
    return [entry] if isinstance(entry, str) else entry


class BreakdownSpec(Section):
    name: Name
    """The name shown in the report."""
    columns: Annotated[list[Name], BeforeValidator(_listed)] = []
    """Its headings, or its question's id or text. Left out, its name."""
    values: list[Annotated[GroupSpec, BeforeValidator(_named)]] = []
    """As `groups`. Left out, they are taken from the exports."""
    other: Name | None = None
    """The value that takes in unlisted and small ones."""
    smallest: Annotated[int, Field(ge=1)] | None = None
    """Values with fewer people go to `other`."""
    bands: list[Annotated[float, Field(allow_inf_nan=False)]] = []
    """The numbers at which bands begin. Left out, round ones."""
    ordered: bool | None = None
    """Whether the values run from low to high. Left out, it is judged."""

    @field_validator("values")
    @classmethod
    def _values_differ(cls, values: list[GroupSpec]) -> list[GroupSpec]:
        return _distinct("value", values)


class QuestionSpec(Section):
    id: Name | None = None
    """A short name that exports and `topics.yaml` can use for the question."""
    text: Name
    """The question as it was put."""
    aliases: list[str] = []
    """Other wordings in the exports: column headings, or values in a `question` column."""
    kind: Kind | None = None
    """How it is answered. Left out, it is judged from the answers."""
    options: list[str] = []
    """The options of a closed question, in the order to show them."""
    statement: bool | None = None
    """Whether people were asked to agree or disagree. Left out, it is judged from the text."""
    summary: str = ""
    """Markdown that opens the question's page."""


class SessionSpec(Section):
    title: Name
    """The session's name."""
    summary: str = ""
    """Markdown that opens the session's page."""
    questions: list[QuestionSpec] = []
    """Its questions, in order."""


class FoundQuestion(Section):
    id: Name
    """The id that the question was given. Keep it."""
    text: Name
    """The wording to show."""
    kind: Kind | None = None
    """How it is answered, where `columns` does not say."""
    statement: bool | None = None
    """Whether people were asked to agree or disagree. Left out, it is judged from the text."""


class ExportSpec(Section):
    file: Name
    """A file's name under `responses/`. `*` stands for any characters. Later entries win."""
    skip: bool = False
    """Leave the file out."""
    question: str | None = None
    """The id or text of the question that the file answers, where it does not say."""
    session: str | None = None
    """The title of the session that the file comes from, where it does not say."""
    group: str | None = None
    """The group that wrote the file, where it does not say."""
    wave: Name | None = None
    """The round of a repeated survey. List the earliest first."""
    columns: dict[str, Setting] = {}
    """As the project's `columns`, for this file only."""
    sheets: list[str] = []
    """The sheets of a workbook to read. Left out, those that hold responses."""
    header_row: Annotated[int, Field(ge=0)] | None = None
    """The row that holds the headings, or 0 if none does. Left out, it is found."""
    split: Literal["lines", "paragraphs", "document"] | None = None
    """What one response is in a plain text file. Left out, it is judged from the file."""
    quotes: bool | None = None
    """Whether quotation marks enclose cells. Left out, they do."""
    encoding: Encoding | None = None
    """Such as `cp1250` or `mac_roman`. Left out, UTF-8, UTF-16 or Windows-1252."""
    dates: Literal["day-first", "month-first"] | None = None
    """As the project's `dates`, for this file only."""
    overlap: bool | None = None
    """As the project's `overlap`, for this file only."""


class Exclusions(Section):
    responses: list[str] = []
    """Ids of responses, as `tables/` gives them."""
    where: dict[str, list[str] | str] = {}
    """Rows to exclude, by a column's heading and its value or values, as in `Moderated: [no]`."""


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
    """Passes of `lda`, `hdp` or `np` over the text. Left out, it suits the model."""


class SentimentSettings(Section):
    method: Literal["survey", "lexicon"] = "survey"
    """`survey` uses a trained model. `lexicon` sums word scores as published."""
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
    """The topic model."""
    sentiment: SentimentSettings = SentimentSettings()
    """How tone is scored."""
    phrases: PhraseSettings = PhraseSettings()
    """How key phrases are found."""


class PrivacySettings(Section):
    minimum_group: Annotated[int, Field(ge=1)] = 5
    """The fewest people to whom the site may narrow an author. A smaller group is not named."""
    mask: list[str] = []
    """More names or words to mask inside responses."""
    keep: list[str] = []
    """Names or details that are the subject, such as a public figure's, and stay unmasked."""
    publish: list[str] = []
    """Ids of responses held back as refusals or as unread, or codes of unread languages."""


class Appearance(Section):
    logo: str | None = None
    """A PNG, JPEG or SVG file in the workshop folder, shown on every page."""
    colours: dict[str, Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]] = {}
    """Colours of the theme to replace, such as `accent: "#00594f"`."""
    marking: str = ""
    """A protective marking, such as OFFICIAL, shown at the top and foot of every page."""


class LiveSettings(Section):
    quotes: bool = True
    """Whether the wall shows people's own words: the newest responses, and key points."""
    approve: bool = False
    """Whether each response waits for the facilitator's approval."""


class Project(Section):
    title: Name
    """The report's title. The only key that is required."""
    summary: str = ""
    """Markdown that introduces the report. The summary of its findings is in `topics.yaml`."""
    client_questions: list[Name] = []
    """What the client wants to know. Each is a heading that findings can be gathered under."""
    language: Literal["en", "fr", "de", "es"] | None = None
    """The language of the report's own words. Left out, that of the questions, or else English."""
    date: str = ""
    """The report's date, as it is to be shown."""
    groups: list[Annotated[GroupSpec, BeforeValidator(_named)]] = []
    """The stake-holder groups. Left out, they are taken from the exports."""
    other_group: Name | None = None
    """The group that takes in any that `groups` does not list."""
    group_by: str | None = None
    """The column or closed question that gives each participant's group."""
    participants: str | None = None
    """A roster file that gives each participant's group."""
    organisations: list[Name] = []
    """Submissions to publish by name: files, such as `*.docx`, or participants."""
    sessions: list[SessionSpec] = []
    """The workshop's sessions and questions. Left out, they are taken from the exports."""
    questions: list[FoundQuestion] = []
    """The questions found in the exports, as `reportgen init` lists them for rewording."""
    columns: dict[str, Setting] = {}
    """What columns hold, by heading. Any other is judged. A `?` marks a doubt."""
    exports: list[ExportSpec] = []
    """Settings for particular files."""
    breakdowns: list[Annotated[BreakdownSpec, BeforeValidator(_named)]] = []
    """Columns or closed questions to compare by, beside the groups."""
    panel: bool | None = None
    """Whether a number such as 7 is the same person in every wave. Left out, it is not."""
    dates: Literal["day-first", "month-first"] | None = None
    """How to read 03/04/2026. Left out, it is judged from the other dates in the file."""
    overlap: bool | None = None
    """Whether files repeat each other's rows, as later downloads do. Left out, it is judged."""
    exclude: Exclusions = Exclusions()
    """Responses to leave out of the report."""
    glossary: dict[str, str] = {}
    """What acronyms stand for, where the responses do not say."""
    analysis: AnalysisSettings = AnalysisSettings()
    """How responses are analysed."""
    privacy: PrivacySettings = PrivacySettings()
    """What readers may not see."""
    theme: str = "default"
    """`default`, `formal`, or a folder under the workshop's own `themes/`."""
    appearance: Appearance = Appearance()
    """Changes to the theme."""
    live: LiveSettings = LiveSettings()
    """For `reportgen watch`."""

    @property
    def waves(self) -> list[str]:
        """In order, each in its first spelling."""
        spellings: dict[str, str] = {}
        for wave in filter(None, (entry.wave for entry in self.exports)):
            spellings.setdefault(match_key(wave), wave)
        return list(spellings.values())

    @field_validator("groups")
    @classmethod
    def _groups_differ(cls, groups: list[GroupSpec]) -> list[GroupSpec]:
        return _distinct("group", groups)

    @field_validator("breakdowns")
    @classmethod
    def _breakdowns_differ(
        cls, breakdowns: list[BreakdownSpec], info: ValidationInfo
    ) -> list[BreakdownSpec]:
        names = [_Naming("breakdown", (n,), spec.name) for n, spec in enumerate(breakdowns)]
        if any(entry.wave for entry in info.data.get("exports", ())):
            names.insert(0, _Naming("breakdown", (), WAVE))
        _refuse_repeats(names)
        return breakdowns

    @field_validator("sessions")
    @classmethod
    def _sessions_differ(cls, sessions: list[SessionSpec]) -> list[SessionSpec]:
        names = []
        for n, session in enumerate(sessions):
            names.append(_Naming("session", (n,), session.title))
            for m, question in enumerate(session.questions):
                location = (n, "questions", m)
                for name in filter(None, (question.id, *question.aliases)):
                    names.append(_Naming("question", location, name))
                if question.id is None:
                    names.append(_Naming(f"question of {session.title}", location, question.text))
        _refuse_repeats(names)
        return sessions


class _Naming(NamedTuple):
    kind: str  # of the thing that is named. Things of different kinds may share a name
    location: Location
    name: str


def _distinct(kind: str, specs: list[GroupSpec]) -> list[GroupSpec]:
    _refuse_repeats(
        _Naming(kind, (n,), name)
        for n, spec in enumerate(specs)
        for name in (spec.name, *spec.aliases)
    )
    return specs


def _refuse_repeats(namings: Iterable[_Naming]) -> None:
    first_named: dict[tuple[str, str], Location] = {}
    found = [
        Mistake(location, f'"{name}" already names another {kind}.', "Change one, or remove it.")
        for kind, location, name in namings
        if first_named.setdefault((kind, match_key(name)), location) != location
    ]
    if found:
        raise Mistakes(found)
