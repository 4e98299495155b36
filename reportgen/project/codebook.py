"""Every key of topics.yaml, which holds all that the analyst has decided about the coding.

What is said of a response is settled in this order, the later overruling the earlier: `pinned`,
a topic's new keywords and examples, `corrected`, then a topic's `responses` and `other`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from reportgen.errors import Problem
from reportgen.project.explaining import did_you_mean
from reportgen.project.loading import load_yaml
from reportgen.project.schema import Mistake, Mistakes, Name, Section
from reportgen.records.workshop import Question, Workshop

CODEBOOK_FILE = "topics.yaml"
CODEBOOK_GUIDE = """\
# Edit this file in `reportgen review`, or by hand and then build again.
#
#   To rename a topic  change its label.
#   To merge two       add to one of them    merge_into: the other's id or label
#   To hide one        add                   hide: true
#   To move responses  add to their new one  responses: [id, id]
#                      or, to leave them with no topic, list their ids after `other`.
#   To add one         write a new item:
#
#   - label: Dog parks
#     question: q1
#     keywords: [dog park, off lead]
#     examples: ["Somewhere to let the dog run."]
#
# Response ids are in tables/. New responses join these topics, or make new ones.
# Your edits overrule `corrected` and `pinned`, at the end, which say where each response stands.

format: 1
other: []
"""

# The parts of a coding. A response has a list of values for each that applies to it.
Facet: TypeAlias = Literal["topics", "workshop_topics", "key_points", "side", "tone"]
# The keys that are applied after the analysis, so that a change to one needs no new analysis.
_NOT_ANALYSED = (
    "summary",
    "opening",
    "findings",
    "spot_check",
    "unchecked",
    "pinned_with",
    "model_codings",
)
_CIRCLE = Mistake(("merge_into",), "These merges go round in a circle.", "Delete one of them.")


class TopicSpec(Section):
    """An item of `topics`."""

    label: str
    """The name shown in the report."""
    id: str | None = None
    """Written by `reportgen pin`. A topic that you add needs none."""
    question: str | None = None
    """The id or text of its question. Left out, it is sought in every question and the whole."""
    whole_workshop: bool = False
    """Set to true for a topic of the whole workshop only."""
    description: str = ""
    """What belongs here, for readers. It also helps to sort new responses."""
    keywords: list[str] = Field(default_factory=list)
    """Words or phrases. Every response that has one belongs here."""
    examples: list[str] = Field(default_factory=list)
    """Texts that belong here, copied from responses or made up. About five is enough."""
    responses: list[str] = Field(default_factory=list)
    """Ids of responses to move here."""
    merge_into: str | None = None
    """The id or label of the topic that takes this one's responses."""
    hide: bool = False
    """Set to true to drop the topic. Responses that have no other go to Other."""
    under: str | None = None
    """The name of a broad topic to show it under."""

    @property
    def is_shown(self) -> bool:
        return not (self.hide or self.merge_into)

    @property
    def is_everywhere(self) -> bool:
        """Whether it is sought in every question, and in the whole workshop too."""
        return self.question is None and not self.whole_workshop

    def applies_to(self, question: Question | None) -> bool:
        """Whether this is a topic of `question`, or of the whole workshop if that is None."""
        if question is None:
            return self.question is None
        return not self.whole_workshop and self.question in (None, question.id, question.text)

    def covers(self, other: "TopicSpec") -> bool:
        """Whether this topic is present wherever `other` is."""
        same = self.question == other.question and self.whole_workshop == other.whole_workshop
        return same or self.is_everywhere

    def clashes_with(self, other: "TopicSpec") -> bool:
        """Whether some question would have both topics, under one label."""
        if self.merge_into or other.merge_into or self.label.casefold() != other.label.casefold():
            return False
        return self.covers(other) or other.covers(self)


class KeyPointSpec(Section):
    """An item of `key_points`."""

    id: Name
    """Ties it to its responses."""
    question: Name
    """The id of its question."""
    text: str = ""
    """A participant's words. If `source` does not have them, another member's are used."""
    source: str = ""
    """The id of the response that `text` is from."""
    label: str = ""
    """The analyst's or a language model's wording, shown as a summary and never as a quotation."""
    description: str = ""
    """What counts under it. It helps to find its responses."""
    topic: str | None = None
    """The id or label of the topic that it sits under."""
    remarks: str = ""
    """Where its responses make it, each as `ID:START-END`. Left out, the likeliest is taken."""
    side: Literal["agree", "disagree"] | None = None
    """On a proposal, the side that it is a reason for."""
    opposes: str | None = None
    """The id of the key point that says the opposite."""
    merge_into: str | None = None
    """The id of the key point that takes this one's responses."""
    hide: bool = False
    """Set to true to drop it."""

    @property
    def is_shown(self) -> bool:
        return not (self.hide or self.merge_into)


class FindingSpec(Section):
    """What the analyst has done to one finding. Its counts always come from the coding."""

    id: Name
    """As `report.blocks.Finding.id`. While there is no such finding, this entry does nothing."""
    wording: str = ""
    """In place of its claim, shown as the analyst's and never in quotation marks."""
    quotes: list[str] = Field(default_factory=list)
    """Ids of the responses to quote, in order. Left out, they are chosen."""
    comment: str = ""
    """Plain text, shown as the analyst's."""
    recommendation: str = ""
    """Plain text, shown as the analyst's."""
    hide: bool = False
    """Set to true to keep it out of the opening."""
    heading: str = ""
    """What to gather it under, such as "Keep", or one of the project's `client_questions`."""


class Pin(Section):
    """Responses that have the same topics, or the same key points, side or tone."""

    question: str | None = None
    """The id of the question; left out for the topics of the whole workshop."""
    topics: list[str] = Field(default_factory=list)
    """Topic ids, the main one first; empty for Other."""
    key_points: list[str] | None = None
    """In place of `topics`: key point ids."""
    side: Literal["agree", "disagree", "unclear"] | None = None
    """In place of `topics`."""
    tone: Literal["positive", "neutral", "mixed", "negative"] | None = None
    """In place of `topics`."""
    responses: str = ""
    """Response ids, separated by spaces."""

    @cached_property
    def facet(self) -> Facet:
        """Which part of the coding it is about."""
        if self.key_points is not None:
            return "key_points"
        if self.side:
            return "side"
        if self.tone:
            return "tone"
        return "topics" if self.question else "workshop_topics"

    @cached_property
    def values(self) -> tuple[str, ...]:
        """What it gives its responses: ids of topics or key points, or one side or tone."""
        if single := self.side or self.tone:
            return (single,)
        return tuple(self.key_points or self.topics)

    @cached_property
    def ids(self) -> list[str]:
        return self.responses.split()

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if sum(map(bool, (self.topics, self.key_points is not None, self.side, self.tone))) > 1:
            raise ValueError("Give only one of `topics`, `key_points`, `side` and `tone` here.")
        return self


class SpotCheckSpec(Section):
    """A random sample, each marked by whether its topics, key points and side are right."""

    sample: list[str] = Field(default_factory=list)
    """Response ids, in the order drawn."""
    right: list[str] = Field(default_factory=list)
    """Those marked right."""
    wrong: list[str] = Field(default_factory=list)
    """Those marked wrong."""
    corrected: list[str] = Field(default_factory=list)
    """Those corrected during the check. They count as wrong, however they are marked."""
    earlier: Annotated[int, Field(ge=0)] = 0
    """How many checks were begun and then replaced by this one."""
    drawn_from: Annotated[int, Field(ge=0)] = 0
    """How many responses there were."""
    judged: list[Pin] = Field(default_factory=list)
    """The coding that each was marked on. Without `drawn_from`, it is that of `pinned`."""


class PinnedWith(Section):
    """What `pinned` already allows for, so that only a later change can overrule it."""

    labels: dict[str, str] = Field(default_factory=dict)
    """By id, the labels that reportgen made; under `ID-under`, that of the topic's broad topic.

    One is replaced if a word of it is later masked or excluded.
    """
    first_labels: dict[str, str] = Field(default_factory=dict)
    """By id, what a person's own topics were called before they were renamed."""
    broad: dict[str, str] = Field(default_factory=dict)
    """By id, the name of each broad topic that there has been, so that no id changes hands."""
    seeds: dict[str, str] = Field(default_factory=dict)
    """For each topic's id, a checksum of its keywords and examples."""
    sentiment: str = ""
    """A checksum of `analysis.sentiment`. If that changes, only corrected tones stay."""
    models: dict[str, str] = Field(default_factory=dict)
    """By question id, the name of the large language model that coded it."""


class ModelCodingSpec(Section):
    """What `reportgen code` keeps beside the topics, key points and pins of one question."""

    summary: list[str] = Field(default_factory=list)
    """The model's draft, a sentence an item. A key point's id in braces stands for its count."""
    read: str = ""
    """Ids of the responses that the model has coded, separated by spaces."""
    disputed: str = ""
    """Those of them that reportgen had coded differently."""
    drafted: str = ""
    """Checksums of the topics and key points as the model left them, to tell later edits by."""


class Codebook(Section):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    """The version of this file's layout."""
    closed: bool = False
    """Set to true if only the listed topics exist. The rest go to Other."""
    other: list[str] = Field(default_factory=list)
    """Ids of responses to move out of every topic."""
    topics: list[TopicSpec] = Field(default_factory=list)
    """The analyst's topics."""
    key_points: list[KeyPointSpec] = Field(default_factory=list)
    """Key points that keep their id, wording and responses."""
    summary: str = ""
    """The analyst's summary, in Markdown and about 120 words. Left out, one is composed."""
    opening: list[str] = Field(default_factory=list)
    """Ids of the findings that open the report, in order. Left out, they are chosen."""
    findings: list[FindingSpec] = Field(default_factory=list)
    """Changes to findings."""
    spot_check: SpotCheckSpec = SpotCheckSpec()
    """Written by the workbench."""
    corrected: list[Pin] = Field(default_factory=list)
    """What a person has changed or confirmed, in the workbench or a spreadsheet."""
    pinned: list[Pin] = Field(default_factory=list)
    """Where reportgen had put each response."""
    unchecked: str = ""
    """Ids of responses that came after the rest were pinned, and are yet to be checked."""
    pinned_with: PinnedWith = PinnedWith()
    """Written with `pinned`."""
    model_codings: dict[str, ModelCodingSpec] = Field(default_factory=dict)
    """By question id. Written by `reportgen code`."""

    @property
    def analysis_inputs(self) -> list[object]:
        """All that bears on the analysis. An edit that leaves these alone needs no new one."""
        known = self.pinned_with
        values = [value for key, value in self if key not in _NOT_ANALYSED]
        return [known.labels, known.seeds, known.sentiment, *values]

    def final_topic(self, spec: TopicSpec) -> TopicSpec:
        """The topic that `spec` ends up as, through any merges."""
        for _ in self.topics:  # not `while`, or merges that go round in a circle would never end
            target = self._merge_target(spec)
            if target is None:
                break
            spec = target
        return spec

    def final_point(self, spec: KeyPointSpec) -> KeyPointSpec:
        """The key point that `spec` ends up as, through any merges."""
        for _ in self.key_points:
            if spec.merge_into not in self.points_by_id:
                break
            spec = self.points_by_id[spec.merge_into]
        return spec

    @cached_property
    def points_by_id(self) -> dict[str, KeyPointSpec]:
        return {spec.id: spec for spec in self.key_points}

    @cached_property
    def _topics_by_name(self) -> defaultdict[str, list[TopicSpec]]:
        """The topics that have each id or label, in lower case."""
        found = defaultdict(list)
        for spec in self.topics:
            for name in dict.fromkeys([(spec.id or "").casefold(), spec.label.casefold()]):
                found[name].append(spec)
        return found

    def _merge_target(self, spec: TopicSpec) -> TopicSpec | None:
        if not spec.merge_into:
            return None
        named = self._topics_by_name[spec.merge_into.casefold()]
        return next((other for other in named if other is not spec and other.covers(spec)), None)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        found = []
        for place, spec in enumerate(self.topics):
            found += [m.inside("topics", place) for m in self._topic_mistakes(spec)]
        for place, point in enumerate(self.key_points):
            found += [m.inside("key_points", place) for m in self._point_mistakes(point)]
        seen: set[str] = set()
        for place, finding in enumerate(self.findings):
            if finding.id in seen:
                cause, remedy = "This finding is listed twice.", "Join the two entries."
                found.append(Mistake(("findings", place, "id"), cause, remedy))
            seen.add(finding.id)
        if found:
            raise Mistakes(found)
        return self

    def _topic_mistakes(self, spec: TopicSpec) -> Iterator[Mistake]:
        def earlier(name: str) -> Iterator[TopicSpec]:
            """The topics above `spec` in the file that have this id or label."""
            return takewhile(lambda other: other is not spec, self._topics_by_name[name.casefold()])

        if not spec.label.strip():
            yield Mistake(("label",), "This topic's label is empty.", "Give it a name.")
        if spec.id is not None:
            yield from _id_mistakes(spec.id)
        if spec.id and any(spec.id == other.id for other in earlier(spec.id)):
            cause = f'Two topics have the id "{spec.id}".'
            yield Mistake(("id",), cause, "Delete the id of the new one.")
        if spec.question and spec.whole_workshop:
            cause = "This topic also has a question."
            yield Mistake(("whole_workshop",), cause, "Keep one of the two.")
        if any(spec.clashes_with(other) for other in earlier(spec.label)):
            cause = f'Two topics of one question are called "{spec.label}".'
            yield Mistake(("label",), cause, "Rename one, or join them with `merge_into`.")
        if spec.merge_into and self._merge_target(spec) is None:
            others = [other for other in self.topics if other is not spec and other.covers(spec)]
            names = [name for other in others for name in (other.id, other.label) if name]
            cause = f'No other topic of this question is called "{spec.merge_into}".'
            remedy = did_you_mean(spec.merge_into, names) or "Give the id or label of one."
            yield Mistake(("merge_into",), cause, remedy)
        elif self._merge_target(self.final_topic(spec)):
            yield _CIRCLE

    def _point_mistakes(self, spec: KeyPointSpec) -> Iterator[Mistake]:
        yield from _id_mistakes(spec.id)
        if self.points_by_id[spec.id] is not spec:
            yield Mistake(("id",), f'Two key points have the id "{spec.id}".', "Change one.")
        if not (spec.text or spec.label):
            yield Mistake(("id",), "This key point has no wording.", "Give it a `label`.")
        if spec.merge_into:
            target = self.points_by_id.get(spec.merge_into)
            if not target or (target.question, target.side) != (spec.question, spec.side):
                cause = f'No key point of this question and side has the id "{spec.merge_into}".'
                yield Mistake(("merge_into",), cause, "Give the id of one.")
            elif self.final_point(spec).merge_into:
                yield _CIRCLE


def load_codebook(folder: Path) -> Codebook:
    """The workshop's topics.yaml, or an empty codebook if it has none."""
    path = folder / CODEBOOK_FILE
    return load_yaml(path, Codebook) if path.exists() else Codebook()


def unknown_names(codebook: Codebook, workshop: Workshop) -> list[Problem]:
    """The questions that a person's own topics name, but the workshop does not have."""
    questions = [question for question in workshop.questions if question.kind == "open"]
    names = [name for question in questions for name in (question.id, question.text)]
    return [
        Problem(
            CODEBOOK_FILE,
            f'There is no open question "{spec.question}".',
            did_you_mean(spec.question, names) or "Give its id or text.",
            f'topic "{spec.label}"',
        )
        for spec in codebook.topics
        # A pinned topic is no mistake: its column may have been put to another use for now.
        if spec.question and spec.id not in codebook.pinned_with.seeds
        if not any(map(spec.applies_to, questions))
    ]


def _id_mistakes(name: str) -> Iterator[Mistake]:
    if not (name.isascii() and name.replace("-", "").isalnum()):
        yield Mistake(("id",), f'"{name}" cannot be an id.', "Use letters, digits and hyphens.")
