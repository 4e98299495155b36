"""What topics.yaml gives each response. The build and the workbench both read it through here.

The file speaks of a response in three places, of which the later overrules the earlier:

1. `pinned`, where reportgen or a large language model had put it;
2. `corrected`, which the workbench writes;
3. a move typed by hand, into a topic's `responses` or into `other`.

The last two are the analyst's. Merging or hiding a topic or key point rewrites none of them, so
that it can be undone. `apply_merges` follows those edits when the file is read.
"""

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
SPOT_CHECKED: tuple[Facet, ...] = ("topics", "key_points", "side")

# For one facet, by response id: the ids of its topics or key points, or its one side or tone.
Values: TypeAlias = dict[str, tuple[str, ...]]


def codebook_for(codebook: Codebook, question: Question | None) -> Codebook:
    """The part that bears on the analysis of one question, or of the whole workshop if None."""
    question_id, prefix = question.id if question else None, f"{id_prefix(question)}-"
    return Codebook.model_construct(
        closed=codebook.closed,
        other=codebook.other,
        topics=[
            spec
            for spec in codebook.topics
            # One that was moved to another question matters too, as its id must not be reused.
            if spec.applies_to(question) or (spec.id or "").startswith(prefix)
        ],
        key_points=[point for point in codebook.key_points if point.question == question_id],
        corrected=[pin for pin in codebook.corrected if pin.question == question_id],
        pinned=[pin for pin in codebook.pinned if pin.question == question_id],
        pinned_with=codebook.pinned_with,
    )


def stored_values(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    """The file's last word on each response that it mentions."""
    return apply_merges(codebook, facet, _before_merges(codebook, facet, questions))


def stored_key_points(codebook: Codebook, questions: Sequence[Question]) -> Values:
    """As `stored_values`, less the key points that the analyst's side or topics rule out."""
    points, specs = stored_values(codebook, "key_points", questions), codebook.points_by_id
    corrected = analyst_values(codebook, "key_points", questions)

    for response, (side,) in analyst_values(codebook, "side", questions).items():
        names = points.get(response, ())
        argues_both_ways = response in corrected and any(specs[n].side == side for n in names)
        if names and not argues_both_ways:
            points[response] = tuple(name for name in names if specs[name].side in (side, None))

    topic_of = topics_of_points(codebook, *questions)
    moved = apply_merges(codebook, "topics", analyst_values(codebook, "topics", questions))
    for response, topics in moved.items():
        names = points.get(response, ())
        if names and response not in corrected:
            points[response] = tuple(n for n in names if topic_of.get(n) in (None, *topics))
    return points


def stored_topics(codebook: Codebook, questions: Sequence[Question]) -> Values:
    """As `stored_values`, with each response also in the topics of its key points."""
    topics = stored_values(codebook, "topics", questions)
    if topic_of := topics_of_points(codebook, *questions):
        for response, points in stored_key_points(codebook, questions).items():
            if response in topics:
                above = (topic_of[point] for point in points if point in topic_of)
                topics[response] = tuple(dict.fromkeys([*topics[response], *above]))
    return topics


def pinned_values(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    """Where reportgen or a model had put each response, whatever the analyst has done to it."""
    return apply_merges(codebook, facet, read_pins(codebook, codebook.pinned, facet, questions))


def analyst_values(codebook: Codebook, facet: Facet, questions: Iterable[Question]) -> Values:
    """The analyst's corrections and moves, before merges."""
    return read_pins(codebook, codebook.corrected, facet, questions) | typed_moves(codebook, facet)


def spot_checked_values(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    """The coding that the spot check's marks were given for, before merges."""
    if codebook.spot_check.drawn_from:
        return read_pins(codebook, codebook.spot_check.judged, facet, questions)
    return _before_merges(codebook, facet, questions)  # version 0.2 did not record it


def read_pins(
    codebook: Codebook, pins: Iterable[Pin], facet: Facet, questions: Iterable[Question]
) -> Values:
    """What `pins` give the responses to these questions, before merges.

    A response is left out, to be sorted again, if its main topic or all of its key points have
    been deleted from the file.
    """
    scopes: Iterable[Question | None] = [None] if facet == "workshop_topics" else questions
    existing = {scope.id if scope else None: _ids_in(codebook, facet, scope) for scope in scopes}
    values: Values = {}
    for pin in pins:
        if pin.facet != facet or pin.question not in existing:
            continue
        names, ids = pin.values, existing[pin.question]
        if facet not in ("side", "tone") and not ids.issuperset(names):
            if ids.isdisjoint(names if facet == "key_points" else names[:1]):
                continue
            names = tuple(name for name in names if name in ids)
        values.update(dict.fromkeys(pin.ids, names))
    return values


def write_pins(
    pins: Sequence[Pin], facet: Facet, values: Values, question_of: Mapping[str, str]
) -> list[Pin]:
    """`pins`, changed to give these responses these values. Other pins stay as they are."""
    arriving: defaultdict[tuple[str | None, tuple[str, ...]], list[str]] = defaultdict(list)
    for response, names in values.items():
        question = None if facet == "workshop_topics" else question_of[response]
        arriving[question, names].append(response)

    result = []
    for pin in pins:
        if pin.facet != facet:
            result.append(pin)
            continue
        new = arriving.pop((pin.question, pin.values), [])
        if not new and values.keys().isdisjoint(pin.ids):
            result.append(pin)
        elif ids := [*(name for name in pin.ids if name not in values), *new]:
            result.append(changed(pin, responses=" ".join(ids)))

    for question, names in sorted(arriving, key=lambda pair: (pair[0] or "", pair[1])):
        keys: dict[str, object] = {"question": question} if question else {}
        keys[facet.removeprefix("workshop_")] = names[0] if facet in ("side", "tone") else [*names]
        keys["responses"] = " ".join(arriving[question, names])
        result.append(Pin.model_validate(keys))
    return result


def typed_moves(codebook: Codebook, facet: Facet) -> Values:
    """The moves that were typed by hand, into `other` and into the topics' `responses`."""
    if facet not in ("topics", "workshop_topics"):
        return {}
    values: Values = dict.fromkeys(codebook.other, ())
    for spec in codebook.topics:
        is_of_facet = not spec.whole_workshop if facet == "topics" else not spec.question
        if is_of_facet:
            for response in dict.fromkeys(spec.responses):
                values[response] = (*values.get(response, ()), spec.id or spec.label)
    return values


def apply_merges(codebook: Codebook, facet: Facet, values: Values) -> Values:
    """With merged topics or key points replaced by what took them in, and hidden ones dropped."""
    becomes: dict[str, str | None] = {}
    if facet == "key_points":
        for point in codebook.key_points:
            if point.merge_into or point.hide:
                last = codebook.final_point(point)
                becomes[point.id] = None if last.hide else last.id
    elif facet in ("topics", "workshop_topics"):
        for topic in codebook.topics:
            if topic.merge_into or topic.hide:
                final = codebook.final_topic(topic)
                becomes[topic.id or topic.label] = None if final.hide else final.id or final.label
    if not becomes:
        return values
    replaced = {
        names: tuple(filter(None, dict.fromkeys(becomes.get(name, name) for name in names)))
        for names in set(values.values())
    }
    return {response: replaced[names] for response, names in values.items()}


def topics_of_points(codebook: Codebook, *questions: Question) -> dict[str, str]:
    """For each key point that names a shown topic, that topic's id, or its label if it has none."""
    found = {}
    for question in questions:
        by_name = {
            name.casefold(): codebook.final_topic(spec)
            for spec in codebook.topics
            if spec.applies_to(question)
            for name in filter(None, (spec.label, spec.id))
        }
        for point in codebook.key_points:
            topic = by_name.get((point.topic or "").casefold())
            if point.question == question.id and topic and not topic.hide:
                found[point.id] = topic.id or topic.label
    return found


def without_outdated_points(codebook: Codebook, are_proposals: Mapping[str, bool]) -> Codebook:
    """Without key points that were found before their question became a proposal, or ceased to."""
    pinned_with_sides = {pin.question for pin in codebook.pinned if pin.side}

    def still_fits(point: KeyPointSpec) -> bool:
        if point.question not in are_proposals:
            return True
        if point.side:
            return are_proposals[point.question]
        if not are_proposals[point.question]:
            return True
        # A proposal may have key points with no side, such as conditions. They are kept if the
        # analyst wrote them, or if they were found when the question already had sides.
        return not point.text or point.question in pinned_with_sides

    kept = [point for point in codebook.key_points if still_fits(codebook.final_point(point))]
    return codebook if len(kept) == len(codebook.key_points) else changed(codebook, key_points=kept)


def seeds_checksum(spec: TopicSpec) -> str:
    """Of a topic's keywords and examples, which overrule the pins only once they have changed."""
    return checksum((spec.keywords, spec.examples))


def sentiment_checksum(settings: SentimentSettings) -> str:
    """Of the settings that bear on tone, by name, so that a new setting does not change it."""
    return checksum((settings.method, sorted(settings.words.items()), sorted(settings.neutral)))


def checksum(values: Collection[object]) -> str:
    """Stored in topics.yaml, so the way in which it is made must never change."""
    return f"{zlib.crc32(ascii(values).encode()):08x}"


def _before_merges(codebook: Codebook, facet: Facet, questions: Sequence[Question]) -> Values:
    pinned = read_pins(codebook, codebook.pinned, facet, questions)
    return pinned | analyst_values(codebook, facet, questions)


def _ids_in(codebook: Codebook, facet: Facet, question: Question | None) -> set[str]:
    """The ids of the question's key points, or else of its topics."""
    if facet == "key_points":
        return {p.id for p in codebook.key_points if question and p.question == question.id}
    return {spec.id for spec in codebook.topics if spec.id and spec.applies_to(question)}
