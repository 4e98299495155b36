"""A question's key points: those that topics.yaml lists, then those found among the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import unit
from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.key_points.found_points import FoundPoints
from reportgen.analysis.coding.key_points.listed_points import ListedPoints, true_wording
from reportgen.analysis.coding.key_points.point import STANCES, Members, Point
from reportgen.analysis.coding.key_points.wording import best_wording
from reportgen.analysis.coding.remarks import Use
from reportgen.analysis.coding.space import Space
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook, KeyPointSpec
from reportgen.project.topic_ids import key_point_id
from reportgen.records.findings import KeyPoint
from reportgen.records.headcount import headcount, tally
from reportgen.records.workshop import Question


def find_key_points(
    grouping: Grouping,
    question: Question,
    codebook: Codebook,
    annotator: Annotator,
    language: str,
    earlier: Sequence[KeyPoint] = (),
) -> list[KeyPoint]:
    """Largest first, and as yet under no topic. `earlier` is the last view of a watch."""
    space = grouping.space
    listed = ListedPoints(codebook, question, grouping, annotator)
    points = _listed(listed, codebook, space, annotator)
    if listed.free:
        uses = listed.open_uses()
        is_open = np.zeros(len(space.remarks), bool)
        is_open[[use.remark for use in uses]] = True
        finder = FoundPoints(grouping, is_open, annotator, language)
        taken = {spec.id for spec in listed.specs}
        unlisted = [point for point in earlier if point.id not in taken]
        found = finder.find(unlisted)
        points += _found(found, finder, uses, question, space, annotator, taken)
    return sorted(points, key=lambda point: -point.tally.people)


def _listed(
    listed: ListedPoints, codebook: Codebook, space: Space, annotator: Annotator
) -> list[KeyPoint]:
    members = listed.members()
    opposites = _listed_opposites(listed.specs, codebook, members)
    points = []
    for spec in (spec for spec in listed.specs if spec.id in members):
        its = _central_first(members[spec.id], space)
        # Where a response makes several points, only its words for this one may head it.
        sources = [space.remarks.cut_to(row, span) for row, span in its.items()]
        source, text = true_wording(spec, sources, annotator)
        point = _record(spec.id, spec.question, text, source.key, its, space)
        points.append(
            replace(point, side=spec.side, label=spec.label, opposes=opposites.get(spec.id))
        )
    return points


def _listed_opposites(
    specs: Sequence[KeyPointSpec], codebook: Codebook, shown: Collection[str]
) -> dict[str, str]:
    by_id = {spec.id: spec for spec in specs}
    opposites: dict[str, str] = {}
    for spec in sorted(specs, key=lambda spec: bool(spec.merge_into)):
        if spec.opposes in by_id:
            one, other = (codebook.final_point(its).id for its in (spec, by_id[spec.opposes]))
            if one != other and all(n in shown and n not in opposites for n in (one, other)):
                opposites[one], opposites[other] = other, one
    return opposites


def _found(
    found: Sequence[Point],
    finder: FoundPoints,
    open_uses: Collection[Use],
    question: Question,
    space: Space,
    annotator: Annotator,
    taken: set[str],
) -> list[KeyPoint]:
    table = space.remarks
    records: dict[Point, KeyPoint] = {}
    for point in found:
        members: Members = {}
        for remark in sorted(point.remarks, key=lambda remark: -point.remarks[remark]):
            for use in table.uses[remark]:
                if use in open_uses:
                    members.setdefault(use.row, use.span)
        if headcount(table.entries[row] for row in members) < 2:
            continue
        source, text = table.entries[point.source], point.text
        if point.source not in members:  # a person has since put that response elsewhere
            sources = [table.cut_to(row, span) for row, span in members.items()]
            source, text = best_wording(sources, sources, annotator)
        name = point.id or key_point_id(question, STANCES[point.side], text)
        while name in taken:
            name += "x"
        taken.add(name)
        record = _record(name, question.id, text, source.key, members, space)
        records[point] = replace(record, side=STANCES[point.side])
    opposites = finder.opposites(sorted(records, key=lambda point: -records[point].tally.people))
    return _large_enough(records, opposites, len(table.entries))


def _large_enough(
    records: Mapping[Point, KeyPoint], opposites: Mapping[Point, Point], responses: int
) -> list[KeyPoint]:
    """It takes 2 people in a small workshop, 3 from 400 responses and 11 from 10,000.

    Two are enough to oppose a larger point, and to keep one that a watch has shown.
    """
    fewest = max(2, int(responses**0.5 / 10) + (responses >= 400))

    def stands(point: Point) -> bool:
        return bool(point.id) or records[point].tally.people >= fewest

    return [
        replace(record, opposes=records[opposites[point]].id) if point in opposites else record
        for point, record in records.items()
        if stands(point) or stands(opposites.get(point, point))
    ]


def _central_first(members: Members, space: Space) -> Members:
    uses = [use for row, span in members.items() if (use := space.remarks.at(row, span))]
    points = space.points([use.remark for use in uses])
    fits = dict(zip((use.row for use in uses), points @ unit(points.sum(axis=0)), strict=True))
    return {row: members[row] for row in sorted(members, key=lambda row: -fits.get(row, -1))}


def _record(
    name: str, question: str, text: str, source: str, members: Members, space: Space
) -> KeyPoint:
    entries = space.remarks.entries
    return KeyPoint(
        id=name,
        question=question,
        text=text,
        source=source,
        tally=tally(entries[row] for row in members),
        spans={entries[row].key: span for row, span in members.items()},
        pasted=space.remarks.pasters(members),
    )
