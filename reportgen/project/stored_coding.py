"""The coding that topics.yaml holds, response by response. The build and the workbench share it."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias, get_args

from reportgen.project.codebook import Codebook, Facet, KeyPointSpec, Pin, TopicSpec
from reportgen.project.saving import changed
from reportgen.project.schema import SentimentSettings
from reportgen.project.topic_ids import id_prefix
from reportgen.records.workshop import Question

FACETS: tuple[Facet, ...] = get_args(Facet)
SPOT_CHECKED: tuple[Facet, ...] = ("topics", "key_points", "side")  # what a spot check is about
Values: TypeAlias = dict[str, tuple[str, ...]]  # response id -> its topics, or its one side, ...


def codebook_for(codebook: Codebook, question: Question | None) -> Codebook:
    """All that bears on the analysis of one question, or of the whole workshop."""
    name, prefix = question.id if question else None, f"{id_prefix(question)}-"
    return Codebook.model_construct(
        closed=codebook.closed,
        other=codebook.other,
        topics=[
            spec
            for spec in codebook.topics
            if spec.applies_to(question) or (spec.id or "").startswith(prefix)  # the id is taken
        ],
        key_points=[point for point in codebook.key_points if point.question == name],
        corrected=[pin for pin in codebook.corrected if pin.question == name],
        pinned=[pin for pin in codebook.pinned if pin.question == name],
        pinned_with=codebook.pinned_with,
    )


def read_pins(
    codebook: Codebook, pins: Iterable[Pin], facet: Facet, questions: Iterable[Question]
) -> Values:
    """What `pins` say, before merges. To delete a topic or key point frees its responses."""
    scopes: Iterable[Question | None] = [None] if facet == "workshop_topics" else questions
    known = {scope.id if scope else None: _names(codebook, facet, scope) for scope in scopes}
    values: Values = {}
    for pin in pins:
        names = pin.values
        if pin.facet == facet and pin.question in known:
            there = known[pin.question]
            if there is not None and not there.issuperset(names):
                # Topics have a main one, without which the rest say little. Key points have none.
                if there.isdisjoint(names if facet == "key_points" else names[:1]):
                    continue
                names = tuple(name for name in names if name in there)
            values.update(dict.fromkeys(pin.ids, names))
    return values


def analyst_values(codebook: Codebook, facet: Facet, questions: Iterable[Question]) -> Values:
    """What a person has said, before merges."""
    return read_pins(codebook, codebook.corrected, facet, questions) | typed_moves(codebook, facet)


def spot_checked_values(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    """What the spot check's marks were given for, before merges."""
    if codebook.spot_check.drawn_from:
        return read_pins(codebook, codebook.spot_check.judged, facet, questions)
    return read_pins(codebook, codebook.pinned, facet, questions) | analyst_values(
        codebook, facet, questions
    )


def typed_moves(codebook: Codebook, facet: Facet) -> Values:
    """What `other` and the topics' own `responses` say."""
    if facet not in ("topics", "workshop_topics"):
        return {}
    values: Values = dict.fromkeys(codebook.other, ())
    for spec in codebook.topics:
        if not (spec.whole_workshop if facet == "topics" else spec.question):
            for name in dict.fromkeys(spec.responses):
                values[name] = (*values.get(name, ()), spec.id or spec.label)
    return values


def apply_merges(codebook: Codebook, facet: Facet, values: Values) -> Values:
    """Once merges are made and hidden topics or key points are dropped."""
    ends: dict[str | None, str | None] = {}
    if facet == "key_points":
        for point in codebook.key_points:
            if point.merge_into or point.hide:
                last = codebook.final_point(point)
                ends[point.id] = None if last.hide else last.id
    elif facet in ("topics", "workshop_topics"):
        for topic in codebook.topics:
            if topic.merge_into or topic.hide:
                final = codebook.final_topic(topic)
                ends[topic.id or topic.label] = None if final.hide else final.id or final.label
    if not ends:
        return values
    after = {
        names: tuple(filter(None, dict.fromkeys(ends.get(name, name) for name in names)))
        for names in set(values.values())
    }
    return {response: after[names] for response, names in values.items()}


def stored_values(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    """The last word on each response that the file says anything about."""
    pinned = read_pins(codebook, codebook.pinned, facet, questions)
    return apply_merges(codebook, facet, pinned | analyst_values(codebook, facet, questions))


def topics_of_points(codebook: Codebook, question: Question) -> dict[str, str]:
    """For each key point that names a topic, the id (or else label) that this ends up with."""
    named = {
        name.casefold(): codebook.final_topic(spec)
        for spec in codebook.topics
        if spec.applies_to(question)
        for name in filter(None, (spec.label, spec.id))
    }
    return {
        point.id: topic.id or topic.label
        for point in codebook.key_points
        if point.question == question.id
        and (topic := named.get((point.topic or "").casefold()))
        and not topic.hide
    }


def stored_key_points(codebook: Codebook, questions: Sequence[Question]) -> Values:
    """As `stored_values`, less those that a person's choice of side or of topics rules out."""
    made, points = dict(stored_values(codebook, "key_points", questions)), codebook.points_by_id
    chosen = analyst_values(codebook, "key_points", questions)
    for response, (side,) in analyst_values(codebook, "side", questions).items():
        names = made.get(response, ())
        argues_both = response in chosen and any(points[name].side == side for name in names)
        if names and not argues_both:
            made[response] = tuple(name for name in names if points[name].side in (side, None))
    homes = {p: t for q in questions for p, t in topics_of_points(codebook, q).items()}
    topics = apply_merges(codebook, "topics", analyst_values(codebook, "topics", questions))
    for response, its in topics.items():
        if made.get(response) and response not in chosen:
            made[response] = tuple(n for n in made[response] if homes.get(n) in (None, *its))
    return made


def stored_topics(codebook: Codebook, questions: Sequence[Question]) -> Values:
    """As `stored_values`, with the topic of each of a stored response's key points."""
    topics = dict(stored_values(codebook, "topics", questions))
    homes = {p: t for q in questions for p, t in topics_of_points(codebook, q).items()}
    for response, names in stored_key_points(codebook, questions).items() if homes else ():
        if response in topics:
            above = (homes[name] for name in names if name in homes)
            topics[response] = tuple(dict.fromkeys([*topics[response], *above]))
    return topics


def write_pins(
    pins: Sequence[Pin], facet: Facet, values: Values, questions: Mapping[str, str]
) -> list[Pin]:
    """`pins`, now saying `values`. `questions` gives each response's. Others stay as they are."""
    joining: defaultdict[tuple[str | None, tuple[str, ...]], list[str]] = defaultdict(list)
    for response, names in values.items():
        joining[None if facet == "workshop_topics" else questions[response], names].append(response)
    result = []
    for pin in pins:
        if pin.facet == facet:
            new = joining.pop((pin.question, pin.values), [])
            if new or not values.keys().isdisjoint(pin.ids):
                ids = [*(name for name in pin.ids if name not in values), *new]
                result += [changed(pin, responses=" ".join(ids))] if ids else []
                continue
        result.append(pin)
    for question, names in sorted(joining, key=lambda pair: (pair[0] or "", pair[1])):
        value = names[0] if facet in ("side", "tone") else list(names)
        keys = {"question": question} if question else {}
        said = {facet.removeprefix("workshop_"): value}
        ids = joining[question, names]
        result.append(Pin.model_validate({**keys, **said, "responses": " ".join(ids)}))
    return result


def without_outdated_points(codebook: Codebook, are_proposals: Mapping[str, bool]) -> Codebook:
    """Without key points that were found before their question became a proposal, or ceased to."""
    had_sides = {pin.question for pin in codebook.pinned if pin.side}

    def stands(point: KeyPointSpec) -> bool:
        if point.question not in are_proposals:
            return True
        if point.side:
            return are_proposals[point.question]
        # On a proposal, a condition or a suggestion argues neither way.
        return not (are_proposals[point.question] and point.text) or point.question in had_sides

    kept = [point for point in codebook.key_points if stands(codebook.final_point(point))]
    return codebook if len(kept) == len(codebook.key_points) else changed(codebook, key_points=kept)


def seeds_checksum(spec: TopicSpec) -> str:
    return _checksum((spec.keywords, spec.examples))


def sentiment_checksum(settings: SentimentSettings) -> str:
    """Of the settings that bear on tone, by name, so that a new setting does not change it."""
    return _checksum((settings.method, sorted(settings.words.items()), sorted(settings.neutral)))


def _checksum(values: Collection[object]) -> str:
    return f"{zlib.crc32(ascii(values).encode()):08x}"


def _names(codebook: Codebook, facet: Facet, question: Question | None) -> set[str] | None:
    if facet in ("side", "tone"):
        return None
    if facet == "key_points":
        return {
            spec.id for spec in codebook.key_points if question and spec.question == question.id
        }
    return {spec.id for spec in codebook.topics if spec.id and spec.applies_to(question)}
