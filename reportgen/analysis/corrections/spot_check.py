"""How often a person found the coding right, and how much of it a person changed."""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile

from reportgen.analysis.groups.description import share
from reportgen.project.codebook import Codebook, Facet, SpotCheckSpec
from reportgen.project.stored_coding import (
    FACETS,
    SPOT_CHECKED,
    Values,
    analyst_values,
    apply_merges,
    pinned_values,
    spot_checked_values,
)
from reportgen.project.topic_ids import report_id
from reportgen.records.findings import Share
from reportgen.records.results import Results
from reportgen.records.workshop import Question

_GROWTH = 1.1  # once the responses have grown by this factor, the sample no longer describes them


def accuracy(check: SpotCheckSpec, present: Collection[str]) -> Share | None:
    """The share marked right, with its 95% interval. `present` are the analysed responses' ids.

    The count stops at the first that is unmarked. The start of a random order is a random sample;
    what is left once the hard ones are skipped is not. For the same reason, a mark still counts
    when its response is excluded.
    """
    wrong = {*check.wrong, *check.corrected}
    marked = wrong.union(check.right)
    sample = (name for name in dict.fromkeys(check.sample) if name in present or name in marked)
    judged = list(takewhile(marked.__contains__, sample))
    return share(sum(name not in wrong for name in judged), len(judged)) if judged else None


def recoded(
    codebook: Codebook, questions: Sequence[Question], now: Mapping[Facet, Values]
) -> list[str]:
    """Those marked right whose coding is no longer what was marked. Merges make no difference."""
    check = codebook.spot_check
    then = {
        facet: apply_merges(codebook, facet, spot_checked_values(codebook, facet, questions))
        for facet in SPOT_CHECKED
    }

    def differs(name: str) -> bool:
        return name not in then["topics"] or any(
            set(then[facet][name]) != set(now[facet].get(name, ()))
            for facet in SPOT_CHECKED
            if name in then[facet]
        )

    wrong = {*check.wrong, *check.corrected}
    return [n for n in check.right if n not in wrong and n in now["topics"] and differs(n)]


def why_outdated(
    codebook: Codebook, questions: Sequence[Question], now: Mapping[Facet, Values]
) -> str:
    """Empty if the spot check describes `now`, the coding of the analysed responses."""
    check, responses = codebook.spot_check, len(now["topics"])
    if check.right and now["topics"].keys().isdisjoint(check.sample):
        return "None of the spot check's responses is there any more. Start it again."
    if check.drawn_from and responses > _GROWTH * check.drawn_from:
        return (
            f"The spot check was drawn from {check.drawn_from:,} responses, and there are now "
            f"{responses:,}. Start it again."
        )
    if changed := recoded(codebook, questions, now):
        return (
            f"Of those that the spot check found right, the coding of {len(changed):,} has changed "
            "since. Mark them again, or start it again."
        )
    return ""


def coded_as(results: Results, codebook: Codebook) -> dict[Facet, Values]:
    """What a spot check judges of each analysed response, by the ids of topics.yaml."""
    values: dict[Facet, Values] = {facet: {} for facet in SPOT_CHECKED}
    if not codebook.spot_check.sample:
        return values
    analysis, ids = results.analysis, {entry.key: entry.id for entry in results.entries}
    stored_ids = {
        report_id(spec, question): spec.id
        for question in results.workshop.questions
        for spec in codebook.topics
        if spec.id and spec.applies_to(question)
    }
    for entry in results.entries:
        placed = analysis.questions[entry.question].topics.placements.get(entry.key)
        values["topics"][entry.id] = (
            tuple(stored_ids.get(t, t) for t in placed.topics) if placed else ()
        )
        if stance := analysis.sentiments[entry.key].stance:
            values["side"][entry.id] = (stance,)
    made = values["key_points"]
    for point in (point for found in analysis.questions.values() for point in found.key_points):
        for key in point.tally.members:
            made[ids[key]] = (*made.get(ids[key], ()), point.id)
    return values


def count_moved(codebook: Codebook, questions: Sequence[Question], present: Collection[str]) -> int:
    """How many responses a person gave other topics or key points, or another side or tone."""
    moved: set[str] = set()
    for facet in FACETS:
        if now := apply_merges(codebook, facet, analyst_values(codebook, facet, questions)):
            before = pinned_values(codebook, facet, questions)
            moved.update(response for response in now if before.get(response) != now[response])
    return sum(response in present for response in moved)
