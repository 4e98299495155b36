"""A person's edits, each as a new codebook. Nothing is analysed, so nothing else changes."""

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
from reportgen.project.topic_ids import id_prefix, own_id
from reportgen.records.workshop import Question

SIDES = ("agree", "disagree", "unclear")
TONES = ("positive", "neutral", "mixed", "negative")


def refusal(cause: str) -> InputError:
    return InputError(Problem("Not saved", cause))


@dataclass(frozen=True)
class Coding:
    """`codebook` must pin every response in `homes`, as `output.pinning.pinned` makes it."""

    codebook: Codebook
    questions: Mapping[str, Question]  # the open ones, by id
    homes: Mapping[str, str]  # the id of each response -> that of its question
    # Of key points that name none, as some of their responses are in other topics.
    likeliest_topics: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def values(self) -> dict[Facet, Values]:
        """What a build will give each response. Some that are no longer there may be among them."""
        questions = list(self.questions.values())
        book = self.codebook
        values: dict[Facet, Values] = {
            "topics": stored_topics(book, questions),
            "key_points": stored_key_points(book, questions),
        }
        return values | {f: stored_values(book, f, questions) for f in FACETS if f not in values}

    @cached_property
    def topic_of(self) -> dict[str, str]:
        """By key point."""
        shown = {spec.id for spec in self.codebook.topics if not (spec.hide or spec.merge_into)}
        found = {point: topic for point, topic in self.likeliest_topics.items() if topic in shown}
        for question in self.questions.values():
            found |= topics_of_points(self.codebook, question)
        return found

    @cached_property
    def decided(self) -> dict[Facet, Values]:
        return {
            facet: analyst_values(self.codebook, facet, self.questions.values()) for facet in FACETS
        }

    def options(self, facet: Facet, question: str | None) -> dict[str, str]:
        """What a response to this question can be given: ids, and their names."""
        if facet in ("side", "tone"):
            return {name: name for name in (SIDES if facet == "side" else TONES)}
        if facet == "key_points":
            points = (p for p in self.codebook.key_points if p.question == question)
            return {p.id: p.label or p.text for p in points if not (p.hide or p.merge_into)}
        scope = self.questions[question] if question and facet == "topics" else None
        topics = (t for t in self.codebook.topics if t.applies_to(scope))
        return {t.id: t.label for t in topics if t.id and not (t.hide or t.merge_into)}

    def topic(self, name: str) -> TopicSpec:
        for spec in self.codebook.topics:
            if spec.id == name:
                return spec
        raise refusal("That topic is no longer there.")

    def point(self, name: str) -> KeyPointSpec:
        if name not in self.codebook.points_by_id:
            raise refusal("That key point is no longer there.")
        return self.codebook.points_by_id[name]

    def change(self, **keys: object) -> Coding:
        return replace(self, codebook=changed(self.codebook, **keys))

    def assign(self, facet: Facet, values: Values, *, is_error: bool = True) -> Coding:
        """To give a response what it has confirms it. A split `is_error` of nobody's."""
        self._check(facet, values)
        if facet == "topics" and (following := self._points_following(values)):
            points = [
                changed(point, topic=following[point.id]) if point.id in following else point
                for point in self.codebook.key_points
            ]
            return self.change(key_points=points)._assigning(facet, values, is_error, self)
        return self._assigning(facet, values, is_error, self)

    def _points_following(self, topics: Values) -> dict[str, str]:
        """Key points whose every response is leaving for one other topic, and that topic."""
        touched = {name for response in topics for name in self.values["key_points"][response]}
        following = {}
        for name in touched & self.topic_of.keys():
            members = [
                r for r, its in self.values["key_points"].items() if name in its and r in self.homes
            ]
            if self.point(name).topic and all(response in topics for response in members):
                shared = [t for t in topics[members[0]] if all(t in topics[r] for r in members)]
                if shared and self.topic_of[name] not in shared:
                    following[name] = shared[0]
        return following

    def _assigning(self, facet: Facet, values: Values, is_error: bool, was: Coding) -> Coding:
        before, book = was.values[facet], self.codebook
        settled = {facet: values}
        if facet == "key_points":
            settled["side"] = self._sides_for(values)
            settled["topics"] = self._topics_for(values)
        elif facet in ("topics", "side"):
            settled["key_points"] = self._points_for(facet, values)
        for each in ("topics", "workshop_topics"):
            if typed := settled.get(each, {}).keys() & typed_moves(book, each):
                # A move that was typed into the file may hold for both kinds of topic.
                other: Facet = "topics" if each == "workshop_topics" else "workshop_topics"
                settled[other] = {
                    r: its for r, its in typed_moves(book, other).items() if r in typed
                }
                book = _without_moves(book, typed)
        corrected = book.corrected
        for each, its in settled.items():
            corrected = write_pins(corrected, each, its, self.homes) if its else corrected
        check = book.spot_check
        if is_error and facet in SPOT_CHECKED:
            found = [r for r in check.sample if r in values and {*values[r]} != {*before[r]}]
            check = changed(check, corrected=list(dict.fromkeys([*check.corrected, *found])))
        return replace(self, codebook=changed(book, corrected=corrected, spot_check=check))

    def _sides_for(self, points: Values) -> Values:
        """Whoever gives reasons for only one side is on that side."""
        sides: Values = {}
        for response, names in points.items():
            argued = [side for name in names if (side := self.point(name).side)]
            if argued and not set(argued) & set(self.values["side"].get(response, ())):
                sides[response] = (argued[0],)
        return sides

    def _topics_for(self, points: Values) -> Values:
        """A response goes to its key points' topics. A move takes it out of the one it has left."""
        topics: Values = {}
        for response, names in points.items():
            had, before = self.values["key_points"][response], self.values["topics"][response]
            above = [self.topic_of[name] for name in names if name in self.topic_of]
            if any(name not in had and name in self.topic_of for name in names):
                left = {self.topic_of.get(name) for name in had}.difference(above)
                after = tuple(dict.fromkeys([*(t for t in before if t not in left), *above]))
                topics |= {response: after} if after != before else {}
        return topics

    def _points_for(self, facet: Facet, values: Values) -> Values:
        """The responses' key points, less those that the new topics or side rule out."""

        def fits(name: str, given: tuple[str, ...]) -> bool:
            if facet == "side":
                return self.point(name).side in (None, *given)
            return not self.point(name).topic or self.topic_of.get(name) in (None, *given)

        points: Values = {}
        for response in values.keys() & self.values["key_points"].keys():
            had, given = self.values["key_points"][response], values[response]
            if given != self.values[facet][response] and not all(fits(n, given) for n in had):
                points[response] = tuple(name for name in had if fits(name, given))
        return dict(sorted(points.items()))

    def move_point(self, name: str, topic: str) -> Coding:
        """Under another topic, where its responses go with it."""
        if topic not in self.options("topics", self.point(name).question):
            raise refusal("Choose a topic of this question.")
        old, moved = self.topic_of.get(name), {}
        for response, names in self.values["key_points"].items():
            if name in names and response in self.homes:
                stays = any(n != name and self.topic_of.get(n) == old for n in names)
                kept = (t for t in self.values["topics"][response] if stays or t != old)
                moved[response] = tuple(dict.fromkeys([*kept, topic]))
        by_hand = {r: its for r, its in moved.items() if r in self.decided["topics"]}
        rest = {r: its for r, its in moved.items() if r not in by_hand}
        coding = self.change_point(name, topic=topic)
        coding = coding.change(pinned=write_pins(self.codebook.pinned, "topics", rest, self.homes))
        return coding.assign("topics", by_hand, is_error=False)

    def merge_points(self, name: str, into: str) -> Coding:
        is_elsewhere = self.point(into).topic and self.topic_of.get(into) not in (
            None,
            self.topic_of.get(name),
        )
        coding = self.move_point(name, self.topic_of[into]) if is_elsewhere else self
        return coding.change_point(name, merge_into=into)

    def add_topic(self, label: str, question: str | None) -> tuple[Coding, str]:
        """And its id. It has no responses yet."""
        scope = {"question": question} if question else {"whole_workshop": True}
        spec = changed(TopicSpec(label=label), **scope)
        name = own_id(spec, self.questions[question] if question else None)
        while any(other.id == name for other in self.codebook.topics):
            name += "x"
        spec, known = changed(spec, id=name), self.codebook.pinned_with
        known = changed(known, seeds=known.seeds | {name: seeds_checksum(spec)})
        topics = self._giving_way(spec)
        return self.change(topics=[*topics, spec], pinned_with=known), name

    def change_topic(self, name: str, **keys: object) -> Coding:
        new = changed(self.topic(name), **keys)
        topics = [new if t.id == name else t for t in self._giving_way(new)]
        old, known = self.topic(name), self.codebook.pinned_with
        if new.label != old.label and name not in known.labels and self._has_responses(name):
            known = changed(known, first_labels={name: old.label} | known.first_labels)
        points = [  # one that names it by its label must not lose it
            changed(point, topic=name)
            if point.topic and self.topic_of.get(point.id) == name != point.topic
            else point
            for point in self.codebook.key_points
        ]
        topics = _without_lone_broad(topics, known.labels)
        return self.change(topics=topics, key_points=points, pinned_with=known)

    def _has_responses(self, topic: str) -> bool:
        values = (self.values["topics"], self.values["workshop_topics"])
        return any(topic in its for each in values for its in each.values())

    def put_under(self, names: Sequence[str], under: str | None) -> Coding:
        """To move all of a broad topic to a new name renames it, so it keeps its id."""
        coding, first, known = self, self.topic(names[0]), self.codebook.pinned_with
        for name in names:
            coding = coding.change_topic(name, under=under)
        beside = [
            t for t in self.codebook.topics if first.covers(t) and not (t.hide or t.merge_into)
        ]
        is_whole = {t.id for t in beside if t.under == first.under} == set(names)
        if not (under and is_whole) or any(t.under == under for t in beside):
            return coding
        stem = f"{id_prefix(self.questions.get(first.question or ''))}-b"
        same = [
            n for n, label in known.broad.items() if label == first.under and n.startswith(stem)
        ]
        return coding.change(
            pinned_with=changed(known, broad=known.broad | dict.fromkeys(same, under))
        )

    def merge_topics(self, facet: Facet, question: str | None, name: str, into: str) -> Coding:
        if name == into or into not in self.options(facet, question):
            raise refusal("Choose another topic of this question.")
        if self.topic(into).covers(self.topic(name)) and not self.topic(name).is_everywhere:
            return self.change_topic(name, merge_into=into)
        values = {  # it is a topic of other questions too, where it stays
            response: tuple(dict.fromkeys(into if each == name else each for each in its))
            for response, its in self.values[facet].items()
            if name in its and response in self.homes and question in (None, self.homes[response])
        }
        coding = self
        for point in self.codebook.key_points:
            if point.question == question and point.topic and self.topic_of.get(point.id) == name:
                coding = coding.change_point(point.id, topic=into)
        return coding.assign(facet, values, is_error=False)

    def change_point(self, name: str, **keys: object) -> Coding:
        new = changed(self.point(name), **keys)
        return self.change(
            key_points=[new if p.id == name else p for p in self.codebook.key_points]
        )

    def mark(self, response: str, verdict: Literal["right", "wrong"]) -> Coding:
        """In the spot check, with the coding that the mark is given for."""
        check = self.codebook.spot_check
        if response not in check.sample or response not in self.homes:
            raise refusal("That response is not in the sample.")
        if verdict == "right" and response in check.corrected:
            raise refusal("It had to be corrected, so it counts as wrong.")
        marks = {
            key: [r for r in getattr(check, key) if r != response] for key in ("right", "wrong")
        }
        marks[verdict].append(response)
        pins = check.judged
        for facet in SPOT_CHECKED:
            if response in self.values[facet]:
                pins = write_pins(pins, facet, {response: self.values[facet][response]}, self.homes)
        return self.change(spot_check=changed(check, judged=pins, **marks))

    def change_finding(self, name: str, **keys: object) -> Coding:
        findings = {finding.id: finding for finding in self.codebook.findings}
        findings[name] = changed(findings.get(name) or FindingSpec(id=name), **keys)
        return self.change(findings=[f for f in findings.values() if f != FindingSpec(id=f.id)])

    def _giving_way(self, spec: TopicSpec) -> list[TopicSpec]:
        """The topics, where a hidden one gives up its label to `spec`, and merges go by id."""
        book, topics = self.codebook, []
        for other in book.topics:
            if other.merge_into and (final := book.final_topic(other)).id != other.merge_into:
                other = changed(other, merge_into=final.id)
            if (
                other.hide
                and other.id != spec.id
                and other.label.casefold() == spec.label.casefold()
            ):
                other = changed(other, label=f"{other.label} ({other.id})")
            topics.append(other)
        return topics

    def _check(self, facet: Facet, values: Values) -> None:
        if not all(name in self.homes and name in self.values[facet] for name in values):
            raise refusal("That does not apply to one of these responses.")
        for question, names in {(self.homes[r], its) for r, its in values.items()}:
            is_single = len(names) == 1 or facet not in ("side", "tone")
            if not is_single or not self.options(facet, question).keys() >= set(names):
                raise refusal("That is not one of this question's choices.")


def _without_lone_broad(topics: list[TopicSpec], made: Mapping[str, str]) -> list[TopicSpec]:
    """A broad topic that reportgen named after several topics goes once only one is left."""
    sizes = Counter((t.question, t.under) for t in topics if not (t.hide or t.merge_into))
    return [
        changed(t, under=None)
        if t.under and made.get(f"{t.id}-under") == t.under and sizes[t.question, t.under] < 2
        else t
        for t in topics
    ]


def _without_moves(book: Codebook, responses: Collection[str]) -> Codebook:
    def rest(names: Sequence[str]) -> list[str]:
        return [name for name in names if name not in responses]

    topics = [
        spec
        if rest(spec.responses) == spec.responses
        else changed(spec, responses=rest(spec.responses))
        for spec in book.topics
    ]
    return changed(book, topics=topics, other=rest(book.other))
