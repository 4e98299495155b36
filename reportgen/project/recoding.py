"""The analyst's edits to the coding. Each gives a new codebook, and none needs an analysis.

An edit keeps the coding consistent: a response is in the topic of each of its key points, and on
the side that they argue.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from reportgen.errors import InputError, Problem
from reportgen.project.codebook import Codebook, Facet, FindingSpec, KeyPointSpec, TopicSpec
from reportgen.project.saving import changed
from reportgen.project.stored_coding import (
    FACETS,
    SPOT_CHECKED,
    Values,
    analyst_values,
    seeds_checksum,
    stored_key_points,
    stored_topics,
    stored_values,
    topics_of_points,
    typed_moves,
    write_pins,
)
from reportgen.project.topic_ids import id_prefix, own_id, unused_id
from reportgen.records.workshop import Question

SIDES = ("agree", "disagree", "unclear")
TONES = ("positive", "neutral", "mixed", "negative")


def refusal(cause: str) -> InputError:
    """The error for an edit that cannot be made."""
    return InputError(Problem("Not saved", cause))


@dataclass(frozen=True)
class Coding:
    """A codebook that pins every analysed response, as `pinning.from_results` makes it."""

    codebook: Codebook
    questions: Mapping[str, Question]  # the open ones, by id
    question_of: Mapping[str, str]  # by the id of each analysed response
    # A key point names no topic if its responses are in several. It is shown under this one.
    likeliest_topics: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def values(self) -> dict[Facet, Values]:
        """What a build will give each response. Some that are no longer there may be among them."""
        book, questions = self.codebook, list(self.questions.values())
        return {
            "topics": stored_topics(book, questions),
            "key_points": stored_key_points(book, questions),
            "workshop_topics": stored_values(book, "workshop_topics", questions),
            "side": stored_values(book, "side", questions),
            "tone": stored_values(book, "tone", questions),
        }

    @cached_property
    def corrections(self) -> dict[Facet, Values]:
        """What the analyst has changed or confirmed."""
        questions = self.questions.values()
        return {facet: analyst_values(self.codebook, facet, questions) for facet in FACETS}

    @cached_property
    def topic_of(self) -> dict[str, str]:
        """By key point, the topic that it is shown under."""
        shown = {spec.id for spec in self.codebook.topics if spec.is_shown}
        likely = {point: topic for point, topic in self.likeliest_topics.items() if topic in shown}
        return likely | topics_of_points(self.codebook, *self.questions.values())

    def options(self, facet: Facet, question: str | None) -> dict[str, str]:
        """What a response to this question can be given: ids, and their names."""
        if facet in ("side", "tone"):
            return {name: name for name in (SIDES if facet == "side" else TONES)}
        if facet == "key_points":
            points = (p for p in self.codebook.key_points if p.question == question)
            return {point.id: point.label or point.text for point in points if point.is_shown}
        scope = self.questions[question] if question and facet == "topics" else None
        topics = (t for t in self.codebook.topics if t.applies_to(scope))
        return {topic.id: topic.label for topic in topics if topic.id and topic.is_shown}

    def topic(self, topic_id: str) -> TopicSpec:
        for spec in self.codebook.topics:
            if spec.id == topic_id:
                return spec
        raise refusal("That topic is no longer there.")

    def point(self, point_id: str) -> KeyPointSpec:
        if point_id not in self.codebook.points_by_id:
            raise refusal("That key point is no longer there.")
        return self.codebook.points_by_id[point_id]

    def members(self, point_id: str) -> list[str]:
        """The analysed responses that make a key point."""
        return [
            response
            for response, points in self.values["key_points"].items()
            if point_id in points and response in self.question_of
        ]

    def change(self, **keys: object) -> Coding:
        """With new values for these top-level keys of topics.yaml."""
        return replace(self, codebook=changed(self.codebook, **keys))

    # Edits to responses

    def assign(self, facet: Facet, values: Values, *, is_mistake: bool = True) -> Coding:
        """Give these responses these values. To give one what it already has confirms it.

        A spot check counts a changed response as wrong. `is_mistake` is false for a split or a
        merge, which rearranges a coding that was right.
        """
        self._check(facet, values)
        coding = self
        if facet == "topics":
            for point_id, topic_id in self._points_that_follow(values).items():
                coding = coding.change_point(point_id, topic=topic_id)

        corrections = {facet: values}
        if facet == "key_points":
            corrections["side"] = coding._sides_implied_by(values)
            corrections["topics"] = coding._topics_implied_by(values)
        elif facet in ("topics", "side"):
            corrections["key_points"] = coding._points_that_still_fit(facet, values)
        coding = coding._with_corrections(corrections)

        if is_mistake and facet in SPOT_CHECKED:
            check, before = self.codebook.spot_check, self.values[facet]
            wrong = [r for r in check.sample if r in values and set(values[r]) != set(before[r])]
            corrected = list(dict.fromkeys([*check.corrected, *wrong]))
            coding = coding.change(spot_check=changed(check, corrected=corrected))
        return coding

    def mark(self, response: str, verdict: Literal["right", "wrong"]) -> Coding:
        """Mark a response in the spot check, and record the coding that the mark is given for."""
        check = self.codebook.spot_check
        if response not in check.sample or response not in self.question_of:
            raise refusal("That response is not in the sample.")
        if verdict == "right" and response in check.corrected:
            raise refusal("It had to be corrected, so it counts as wrong.")
        marks = {
            "right": [other for other in check.right if other != response],
            "wrong": [other for other in check.wrong if other != response],
        }
        marks[verdict].append(response)
        judged = check.judged
        for facet in SPOT_CHECKED:
            if response in self.values[facet]:
                value = {response: self.values[facet][response]}
                judged = write_pins(judged, facet, value, self.question_of)
        return self.change(spot_check=changed(check, judged=judged, **marks))

    def _check(self, facet: Facet, values: Values) -> None:
        """Refuse a response that is not there, or a value that its question does not have."""
        if not all(name in self.question_of and name in self.values[facet] for name in values):
            raise refusal("That does not apply to one of these responses.")
        distinct = {(self.question_of[response], names) for response, names in values.items()}
        for question, names in distinct:
            has_right_length = len(names) == 1 or facet not in ("side", "tone")
            if not (has_right_length and self.options(facet, question).keys() >= set(names)):
                raise refusal("That is not one of this question's choices.")

    def _with_corrections(self, corrections: dict[Facet, Values]) -> Coding:
        book = self.codebook
        for facet in ("topics", "workshop_topics"):
            # A move that was typed into the file would overrule the correction, so it goes. It may
            # hold for the other kind of topic too, where it becomes a correction.
            if typed := corrections.get(facet, {}).keys() & typed_moves(book, facet):
                other: Facet = "topics" if facet == "workshop_topics" else "workshop_topics"
                moves = typed_moves(book, other)
                corrections[other] = {name: moves[name] for name in moves if name in typed}
                book = _without_typed_moves(book, typed)
        pins = book.corrected
        for facet, values in corrections.items():
            if values:
                pins = write_pins(pins, facet, values, self.question_of)
        return replace(self, codebook=changed(book, corrected=pins))

    def _points_that_follow(self, new_topics: Values) -> dict[str, str]:
        """Key points whose every response is leaving for one other topic, and that topic."""
        touched = {point for name in new_topics for point in self.values["key_points"][name]}
        following = {}
        for point in touched & self.topic_of.keys():
            members = self.members(point)
            if self.point(point).topic and all(name in new_topics for name in members):
                first, *rest = (new_topics[name] for name in members)
                shared = [topic for topic in first if all(topic in topics for topics in rest)]
                if shared and self.topic_of[point] not in shared:
                    following[point] = shared[0]
        return following

    def _sides_implied_by(self, new_points: Values) -> Values:
        """Whoever gives reasons for only one side is on that side."""
        sides: Values = {}
        for response, points in new_points.items():
            argued = [side for point in points if (side := self.point(point).side)]
            if argued and set(argued).isdisjoint(self.values["side"].get(response, ())):
                sides[response] = (argued[0],)
        return sides

    def _topics_implied_by(self, new_points: Values) -> Values:
        """A response that gains a key point joins its topic, and leaves those of any it lost."""
        new_topics: Values = {}
        for response, points in new_points.items():
            old_points = self.values["key_points"][response]
            if not any(point not in old_points and point in self.topic_of for point in points):
                continue
            joined = [self.topic_of[point] for point in points if point in self.topic_of]
            left = {self.topic_of.get(point) for point in old_points}.difference(joined)
            before = self.values["topics"][response]
            after = tuple(dict.fromkeys([*(t for t in before if t not in left), *joined]))
            if after != before:
                new_topics[response] = after
        return new_topics

    def _points_that_still_fit(self, facet: Facet, values: Values) -> Values:
        """For each response whose new topics or side rule out some key points, the rest."""

        def fits(point: str, given: tuple[str, ...]) -> bool:
            if facet == "side":
                return self.point(point).side in (None, *given)
            return not self.point(point).topic or self.topic_of.get(point) in (None, *given)

        remaining: Values = {}
        for response in sorted(values.keys() & self.values["key_points"].keys()):
            points, given = self.values["key_points"][response], values[response]
            kept = tuple(point for point in points if fits(point, given))
            if given != self.values[facet][response] and kept != points:
                remaining[response] = kept
        return remaining

    # Edits to key points

    def change_point(self, point_id: str, **keys: object) -> Coding:
        new = changed(self.point(point_id), **keys)
        points = [new if point.id == point_id else point for point in self.codebook.key_points]
        return self.change(key_points=points)

    def move_point(self, point_id: str, topic_id: str) -> Coding:
        """Put a key point under another topic. Its responses go with it."""
        if topic_id not in self.options("topics", self.point(point_id).question):
            raise refusal("Choose a topic of this question.")
        old_topic = self.topic_of.get(point_id)
        corrected: Values = {}
        pinned: Values = {}
        for response in self.members(point_id):
            other_points = (p for p in self.values["key_points"][response] if p != point_id)
            stays_too = any(self.topic_of.get(point) == old_topic for point in other_points)
            kept = (t for t in self.values["topics"][response] if stays_too or t != old_topic)
            # The analyst has not read these, so only those that were corrections stay so.
            moved = corrected if response in self.corrections["topics"] else pinned
            moved[response] = tuple(dict.fromkeys([*kept, topic_id]))
        pins = write_pins(self.codebook.pinned, "topics", pinned, self.question_of)
        coding = self.change_point(point_id, topic=topic_id).change(pinned=pins)
        return coding.assign("topics", corrected, is_mistake=False)

    def merge_points(self, point_id: str, into: str) -> Coding:
        """Its responses first move to the topic of the key point that takes them in."""
        coding, topic = self, self.topic_of.get(into)
        if self.point(into).topic and topic and topic != self.topic_of.get(point_id):
            coding = self.move_point(point_id, topic)
        return coding.change_point(point_id, merge_into=into)

    # Edits to topics

    def add_topic(self, label: str, question: str | None) -> tuple[Coding, str]:
        """The coding with a new, empty topic, and that topic's id."""
        book = self.codebook
        spec = changed(TopicSpec(label=label), question=question, whole_workshop=not question)
        topic_id = own_id(spec, self.questions[question] if question else None)
        topic_id = unused_id(topic_id, {other.id for other in book.topics})
        spec = changed(spec, id=topic_id)
        seeds = book.pinned_with.seeds | {topic_id: seeds_checksum(spec)}
        topics = [*self._topics_freeing_label_of(spec), spec]
        pinned_with = changed(book.pinned_with, seeds=seeds)
        return self.change(topics=topics, pinned_with=pinned_with), topic_id

    def change_topic(self, topic_id: str, **keys: object) -> Coding:
        old, pinned_with = self.topic(topic_id), self.codebook.pinned_with
        new = changed(old, **keys)
        topics = [new if t.id == topic_id else t for t in self._topics_freeing_label_of(new)]
        # The analysis goes on using a topic's first name, so that renaming it reruns nothing.
        is_renamed = new.label != old.label and topic_id not in pinned_with.labels
        if is_renamed and self._has_responses(topic_id):
            first_labels = {topic_id: old.label} | pinned_with.first_labels
            pinned_with = changed(pinned_with, first_labels=first_labels)
        points = []  # one that names this topic by its label must now do so by its id
        for point in self.codebook.key_points:
            is_named_by_label = point.topic and point.topic != topic_id
            if is_named_by_label and self.topic_of.get(point.id) == topic_id:
                point = changed(point, topic=topic_id)
            points.append(point)
        topics = _without_lone_broad_topics(topics, pinned_with.labels)
        return self.change(topics=topics, key_points=points, pinned_with=pinned_with)

    def put_under(self, topic_ids: Sequence[str], broad: str | None) -> Coding:
        """Show these topics under the broad topic with this name, or under none."""
        coding = self
        for topic_id in topic_ids:
            coding = coding.change_topic(topic_id, under=broad)

        # To move all of a broad topic to a new name is to rename it, so it keeps its id.
        first = self.topic(topic_ids[0])
        siblings = [t for t in self.codebook.topics if first.covers(t) and t.is_shown]
        moves_all = {t.id for t in siblings if t.under == first.under} == set(topic_ids)
        if not (broad and moves_all) or any(topic.under == broad for topic in siblings):
            return coding
        prefix = f"{id_prefix(self.questions.get(first.question or ''))}-b"  # of broad topics' ids
        names = {
            broad_id: broad if label == first.under and broad_id.startswith(prefix) else label
            for broad_id, label in self.codebook.pinned_with.broad.items()
        }
        return coding.change(pinned_with=changed(self.codebook.pinned_with, broad=names))

    def merge_topics(self, facet: Facet, question: str | None, topic_id: str, into: str) -> Coding:
        if topic_id == into or into not in self.options(facet, question):
            raise refusal("Choose another topic of this question.")
        topic = self.topic(topic_id)
        if self.topic(into).covers(topic) and not topic.is_everywhere:
            return self.change_topic(topic_id, merge_into=into)

        # Other questions have this topic too, so it stays, and this question's responses move.
        moved = {
            response: tuple(dict.fromkeys(into if each == topic_id else each for each in topics))
            for response, topics in self.values[facet].items()
            if topic_id in topics
            and response in self.question_of
            and question in (None, self.question_of[response])
        }
        coding = self
        for point in self.codebook.key_points:
            is_under_it = point.topic and self.topic_of.get(point.id) == topic_id
            if is_under_it and point.question == question:
                coding = coding.change_point(point.id, topic=into)
        return coding.assign(facet, moved, is_mistake=False)

    def _has_responses(self, topic_id: str) -> bool:
        given = [*self.values["topics"].values(), *self.values["workshop_topics"].values()]
        return any(topic_id in topics for topics in given)

    def _topics_freeing_label_of(self, spec: TopicSpec) -> list[TopicSpec]:
        """The topics, changed so that `spec` can have its label and no merge goes astray.

        A hidden topic with that label is given another, and merges name their targets by id.
        """
        topics = []
        for other in self.codebook.topics:
            final = self.codebook.final_topic(other)
            if other.merge_into and other.merge_into != final.id:
                other = changed(other, merge_into=final.id)
            has_label = other.id != spec.id and other.label.casefold() == spec.label.casefold()
            if other.hide and has_label:
                other = changed(other, label=f"{other.label} ({other.id})")
            topics.append(other)
        return topics

    # Edits to findings

    def change_finding(self, finding_id: str, **keys: object) -> Coding:
        """An entry that is left with nothing but its id is removed."""
        findings = {finding.id: finding for finding in self.codebook.findings}
        findings[finding_id] = changed(
            findings.get(finding_id) or FindingSpec(id=finding_id), **keys
        )
        return self.change(findings=[f for f in findings.values() if f != FindingSpec(id=f.id)])


def _without_lone_broad_topics(topics: list[TopicSpec], made: Mapping[str, str]) -> list[TopicSpec]:
    """A broad topic that reportgen named after several topics goes once only one is left."""
    sizes = Counter((topic.question, topic.under) for topic in topics if topic.is_shown)

    def is_alone(topic: TopicSpec) -> bool:
        was_made = topic.under and made.get(f"{topic.id}-under") == topic.under
        return bool(was_made) and sizes[topic.question, topic.under] < 2

    return [changed(topic, under=None) if is_alone(topic) else topic for topic in topics]


def _without_typed_moves(book: Codebook, responses: Collection[str]) -> Codebook:
    topics = []
    for spec in book.topics:
        kept = [name for name in spec.responses if name not in responses]
        topics.append(spec if kept == spec.responses else changed(spec, responses=kept))
    other = [name for name in book.other if name not in responses]
    return changed(book, topics=topics, other=other)
