"""Entries in, key points out. This file holds the order of the steps."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, islice

from reportgen.analysis.corrections.held_points import HeldPoints
from reportgen.analysis.key_points.leads import Lead, propose
from reportgen.analysis.key_points.matching import Matching, Members, standard_for
from reportgen.analysis.key_points.opposites import find_opposites
from reportgen.analysis.key_points.remark_table import SIDES, RemarkTable, span
from reportgen.analysis.tally import tally
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook
from reportgen.project.topic_ids import key_point_id
from reportgen.records.entries import Entry, Key, Span
from reportgen.records.findings import KeyPoint, Stance, TopicSet
from reportgen.records.workshop import Question

_ROUNDS = (30, 20, 10)  # leads that each proposes
_REASON_ROUNDS = (12, 10, 8, 8)  # reasons lie close together: many leads at once would split one
_RESTATES = 0.85  # plain cosine to a proposal, above which a remark gives no reason


def find_key_points(
    entries: Sequence[Entry],
    question: Question,
    stances: Mapping[Key, Stance],
    annotator: Annotator,
    held: Sequence[KeyPoint] = (),
    codebook: Codebook | None = None,
) -> tuple[KeyPoint, ...]:
    """Largest first. `stances` is empty unless the question is a proposal.

    The points `held`, from the last view of a watch, keep their wording while their source lasts.
    Those of `codebook` stay as it says, and only responses that it does not know are matched.
    """
    table = RemarkTable(entries, question.text, stances, annotator.embed)
    fixed = HeldPoints(codebook or Codebook(), question, table, stances, annotator.embed)
    is_open = len(table) and fixed.new
    return fixed.beside(_found(table, question, stances, annotator, held, fixed) if is_open else ())


def _found(
    table: RemarkTable,
    question: Question,
    stances: Mapping[Key, Stance],
    annotator: Annotator,
    held: Sequence[KeyPoint],
    fixed: HeldPoints,
) -> tuple[KeyPoint, ...]:
    fewest, given = _fewest(len(table.entries)), fixed.leads()
    ids = {lead: name for lead, (name, _) in given.items()}
    standard = standard_for(len(table), reasons=bool(stances))
    matching = Matching(table, annotator.reasons if stances else annotator.matches, standard)
    matching.members |= {lead: dict.fromkeys(places, 1.0) for lead, (_, places) in given.items()}
    matching.add(list(_held_leads(table, [point for point in held if point.id not in fixed.ids])))
    tried: set[int] = set()
    # Each round seeks leads among the remarks that those before it left out.
    for most in _REASON_ROUNDS if stances else _ROUNDS:
        proposed = propose(table, matching.free(), tried, fewest - 0.8, standard.near - 0.1)
        leads = list(islice(proposed, most))
        if stances:
            proposal, *vectors = annotator.embed([question.text, *(lead.text for lead in leads)])
            leads = list(compress(leads, [proposal @ vector < _RESTATES for vector in vectors]))
        matching.add(leads)
        matching.drop_lone()
    matching.drop_repeats()
    if stances:  # elsewhere it would move people from a point to narrower wordings of it
        matching.settle()
    opposites = find_opposites(table, matching)
    points = {
        lead: _key_point(table, question, lead, found, ids.get(lead))
        for lead, found in matching.members.items()
    }
    points = dict(sorted(points.items(), key=lambda item: -item[1].tally.people))
    return tuple(
        replace(point, opposes=points[opposites[lead]].id) if lead in opposites else point
        for lead, point in points.items()
        if max(point.tally.people, points[opposites.get(lead, lead)].tally.people)
        >= (2 if lead.given else fewest)
    )


def under_topic(point: KeyPoint, topics: TopicSet) -> KeyPoint:
    """With the topic that most of its members have, if half of them have one."""
    found = Counter(name for key in point.spans for name in topics.placements[key].topics)
    homes = [name for name, count in found.most_common(1) if 2 * count >= len(point.spans)]
    return replace(point, topic=next(iter(homes), None))


def _held_leads(table: RemarkTable, held: Sequence[KeyPoint]) -> Iterator[Lead]:
    sources = {(point.source, point.spans[point.source]): point for point in held}
    for place, uses in enumerate(table.uses if held else ()):
        for row, remark in uses:
            point = sources.get((table.entries[row].key, span(remark)))
            if point and point.side == SIDES[side := int(table.sides[place])]:
                yield Lead(point.text, row, place, side, table.vectors[place], given=True)


def _fewest(responses: int) -> int:
    """The people that it takes: 2 in a small workshop, 3 from 400 responses, 11 from 10,000."""
    return max(2, int(responses**0.5 / 10) + (responses >= 400))


def _key_point(
    table: RemarkTable, question: Question, lead: Lead, members: Members, name: str | None
) -> KeyPoint:
    places = sorted(members, key=lambda place: -members[place])
    spans: dict[int, Span] = {}
    for row, remark in (use for place in places for use in table.uses[place]):
        spans.setdefault(row, span(remark))
    return KeyPoint(
        id=name or key_point_id(question, SIDES[lead.side], lead.text),
        question=question.id,
        text=lead.text,
        source=table.entries[lead.row].key,
        tally=tally(table.entries[row] for row in spans),
        spans={table.entries[row].key: found for row, found in spans.items()},
        side=SIDES[lead.side],
        pasted=table.pasters(spans),
    )
