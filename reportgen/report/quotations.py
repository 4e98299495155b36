"""Choosing the responses that speak for a key point or a topic."""

from collections.abc import Sequence

from reportgen.records.entries import Key
from reportgen.report.blocks import Excerpt
from reportgen.report.scope import PointView, TopicView
from reportgen.report.selections import QUOTABLE

_READ = 60  # of a point's members, which come surest first
_FULL = 90  # characters: a part of a response that needs no more to be understood


def for_point(point: PointView, most: int, among: Sequence[Key] | None = None) -> list[Excerpt]:
    return [point.excerpt(key) for key in speakers(point, among)[:most]]


def speakers(point: PointView, among: Sequence[Key] | None = None) -> list[Key]:
    """Different responses that can speak for it, the best first."""
    responses, opposite = point.scope.responses, point.opposite
    different: dict[str, Key] = {}
    for key in _by_merit(point, point.record.tally.members if among is None else among):
        if not responses.lost(key) and not (opposite and key in opposite.record.spans):
            different.setdefault(responses[key].text.casefold(), key)
    return list(different.values())


def _by_merit(point: PointView, members: Sequence[Key]) -> list[Key]:
    """First those that surely make the point, and say more than its name does."""
    record, scope, keys = point.record, point.scope, members[:_READ]
    responses = scope.responses
    usual_tone = responses.tones(record.tally.members).most_common(1)[0][0]

    def merit(place: int) -> tuple[bool, bool, float]:
        key = keys[place]
        text, (start, end) = responses[key].text, record.spans[key]
        on_its_side = record.side in (None, responses.sentiments[key].stance)
        fuller = len(text.strip()) > len(record.text) + 12
        fitting = [
            len(text) in QUOTABLE,
            key != record.source,
            responses.tone[key] == usual_tone,
            "[" not in text,  # a mask
            not text.isupper(),
            scope.points_made[key] == 1,
            min(1, (end - start) / _FULL),
            (end - start) / len(text),  # the rest of it is about something else
            2 * (1 - place / len(keys)),
        ]
        return on_its_side, fuller, sum(fitting)

    return [keys[place] for place in sorted(range(len(keys)), key=merit, reverse=True)]


def from_value(topic: TopicView, value: str, place: int = 0) -> Excerpt | None:
    """What someone with a value said on a topic; if possible, not the topic's own lead."""
    scope, record = topic.scope, topic.record
    keys = scope.responses.with_value(record.tally.members, value, place)
    keys = [key for key in keys if key not in scope.dissent]
    if not keys:
        return None
    lead = [quote.key for quote in record.quotes[:1]]
    central = {quote.key: quote.span for quote in record.quotes}
    usual_tone = topic.tones.most_common(1)[0][0]
    made = {key for point in topic.points for key in point.record.spans}

    def merit(key: Key) -> tuple[float, ...]:
        typical = key in made, scope.responses.tone[key] == usual_tone
        return *typical, key not in lead, key in central, *_quotability(topic, key)

    key = max(keys, key=merit)
    return scope.responses.excerpt(key, central.get(key) or topic.span_in(key))


def requests(topic: TopicView, most: int) -> list[Excerpt]:
    """The most typical requests, each different, in the part that is on this topic."""
    responses = topic.scope.responses
    already_quoted = {quote.key for quote in topic.record.quotes}
    found: dict[str, Excerpt] = {}
    for key in sorted(
        topic.asking, key=lambda k: (k not in already_quoted, _quotability(topic, k)), reverse=True
    ):
        text = responses[key].text
        start, end = topic.span_in(key) or (0, len(text))
        spans = [s for s in responses.sentiments[key].requests if s[0] < end and s[1] > start]
        if spans and not responses.lost(key):
            found.setdefault(text[slice(*spans[0])].casefold(), responses.excerpt(key, spans[0]))
        if len(found) == most:
            break
    return list(found.values())


def _quotability(topic: TopicView, key: Key) -> tuple[bool, bool, float]:
    placement = topic.scope.findings.topics.placements[key]
    is_main = not topic.ids.isdisjoint(placement.topics[:1])
    return is_main, len(topic.scope.responses[key].text) in QUOTABLE, placement.typicality
