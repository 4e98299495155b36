"""Every key of topics.yaml, in which the analyst names, merges, hides and adds topics."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from reportgen.errors import Problem
from reportgen.project.loading import did_you_mean, load_yaml
from reportgen.project.schema import Location, Mistakes, Section
from reportgen.records.workshop import Question, Workshop

CODEBOOK_FILE = "topics.yaml"


class TopicSpec(Section):
    label: str
    """The name shown in the report."""
    id: str | None = None
    """Written by `reportgen pin`. A topic that you add needs none."""
    question: str | None = None
    """The id or text of its question. Left out, it is sought in every question and the whole."""
    whole_workshop: bool = False
    """Set to true for a topic of the whole workshop only."""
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

    def applies_to(self, question: Question | None) -> bool:
        """Whether this is a topic of `question`, or of the whole workshop if that is None."""
        if question is None:
            return self.question is None
        return not self.whole_workshop and self.question in (None, question.id, question.text)

    def covers(self, other: "TopicSpec") -> bool:
        """Whether this topic is present wherever `other` is."""
        scope = self.question, self.whole_workshop
        return scope in ((None, False), (other.question, other.whole_workshop))


class Pin(Section):
    """Responses that had the same topics when they were pinned."""

    question: str | None = None
    """The id of the question; left out for the topics of the whole workshop."""
    topics: list[str] = Field(default_factory=list)
    """Topic ids, the main one first; empty for Other."""
    responses: str = ""
    """Response ids, separated by spaces."""


class Codebook(Section):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    """The version of this file's layout."""
    topics: list[TopicSpec] = Field(default_factory=list)
    """The analyst's topics."""
    other: list[str] = Field(default_factory=list)
    """Ids of responses to move out of every topic."""
    pinned: list[Pin] = Field(default_factory=list)
    """Written by `reportgen pin`: where each response stood."""

    def final_topic(self, spec: TopicSpec) -> TopicSpec:
        """The topic that `spec` ends up as, through any merges."""
        for _ in self.topics:
            target = self._target(spec)
            if target is None:
                break
            spec = target
        return spec

    def _target(self, spec: TopicSpec) -> TopicSpec | None:
        if spec.merge_into is None:
            return None
        name = spec.merge_into.casefold()
        return next(
            (
                other
                for other in self.topics
                if other is not spec
                and other.covers(spec)
                and (spec.merge_into == other.id or name == other.label.casefold())
            ),
            None,
        )

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        found = [
            (("topics", place, *keys), cause, remedy)
            for place, spec in enumerate(self.topics)
            for keys, cause, remedy in self._mistakes(spec, self.topics[:place])
        ]
        if found:
            raise Mistakes(found)
        return self

    def _mistakes(
        self, spec: TopicSpec, earlier: list[TopicSpec]
    ) -> Iterator[tuple[Location, str, str]]:
        if not spec.label.strip():
            yield ("label",), "This topic's label is empty.", "Give it a name."
        if spec.id is not None and not (spec.id.isascii() and spec.id.replace("-", "").isalnum()):
            yield ("id",), f'"{spec.id}" cannot be an id.', "Use letters, digits and hyphens."
        if spec.id and any(spec.id == other.id for other in earlier):
            yield ("id",), f'Two topics have the id "{spec.id}".', "Delete the id of the new one."
        if spec.question and spec.whole_workshop:
            yield ("whole_workshop",), "This topic also has a question.", "Keep one of the two."
        if any(_clash(spec, other) for other in earlier):
            cause = f'Two topics of one question are called "{spec.label}".'
            yield ("label",), cause, "Rename one, or join them with `merge_into`."
        if spec.merge_into and self._target(spec) is None:
            others = [other for other in self.topics if other is not spec and other.covers(spec)]
            names = [name for other in others for name in (other.id, other.label) if name]
            cause = f'No other topic of this question is called "{spec.merge_into}".'
            remedy = did_you_mean(spec.merge_into, names) or "Give the id or label of one."
            yield ("merge_into",), cause, remedy
        elif self._target(self.final_topic(spec)):
            yield ("merge_into",), "These merges go round in a circle.", "Delete one of them."


def load_codebook(folder: Path) -> Codebook:
    """The workshop's topics.yaml, or an empty codebook if it has none."""
    path = folder / CODEBOOK_FILE
    return load_yaml(path, Codebook) if path.exists() else Codebook()


def unknown_names(codebook: Codebook, workshop: Workshop) -> list[Problem]:
    """The questions and moved responses that topics.yaml names but the workshop does not have."""
    questions = [question for question in workshop.questions if question.kind == "open"]
    asked = {question.id: question for question in questions}
    homes = {r.id: asked.get(r.question) for r in workshop.responses}
    remedy = "Copy its id from the responses in tables/, or delete it here."
    problems = [
        Problem(CODEBOOK_FILE, f'No response has the id "{name}".', remedy, "other")
        for name in codebook.other
        if name not in homes
    ]
    for spec in codebook.topics:
        place = f'topic "{spec.label}"'
        if spec.question and not any(map(spec.applies_to, questions)):
            cause = f'There is no open question "{spec.question}".'
            guess = did_you_mean(spec.question, [*asked, *(q.text for q in questions)])
            problems.append(Problem(CODEBOOK_FILE, cause, guess or "Give its id or text.", place))
            continue
        for name in spec.responses:
            if name not in homes or (spec.question and not spec.applies_to(homes[name])):
                cause = f'No response to its question has the id "{name}".'
                problems.append(Problem(CODEBOOK_FILE, cause, remedy, place))
    return problems


def _clash(spec: TopicSpec, other: TopicSpec) -> bool:
    if spec.label.casefold() != other.label.casefold() or spec.merge_into or other.merge_into:
        return False
    return spec.covers(other) or other.covers(spec)
