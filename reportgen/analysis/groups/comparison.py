"""Comparing by every breakdown at once, so that a report's chance of any false finding is 5%."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

import numpy as np

from reportgen.analysis.groups.ballots import receptions
from reportgen.analysis.groups.description import describe, with_common_ground, with_divisions
from reportgen.analysis.groups.max_t import LEVEL, adjust
from reportgen.analysis.groups.panels import (
    TERMS,
    Panel,
    Table,
    ballot_table,
    closed_table,
    open_table,
)
from reportgen.analysis.groups.permutation_test import Permuter, permutation_test
from reportgen.analysis.groups.rating_summary import is_rating
from reportgen.analysis.groups.stated_differences import differences
from reportgen.analysis.groups.tautologies import dependants, repeats
from reportgen.records.entries import Ballot, Entry, Key, Turnout, Vote
from reportgen.records.findings import Comparison, Difference, Findings, Item, Sentiment, Verdict
from reportgen.records.workshop import Question

_ENOUGH = 5  # "no clear difference" needs two values of this many people
_LONG_SCALE = 7  # steps; of a longer one, only the ends are worth a test
_MANY = 20  # people, beside whom "too few" would be absurd

Asked = TypeVar("Asked", Vote, Ballot)


@dataclass(frozen=True, slots=True)
class _Test:
    """One breakdown on one question, or the groups on the votes for one response."""

    question: str
    place: int  # of the breakdown
    panel: Panel
    ballot: Key | None = None
    stated: Sequence[Difference] = ()


def compare(
    findings: Sequence[Findings],
    questions: Sequence[Question],
    entries: Sequence[Entry],
    turnout: Turnout,
    sentiments: Mapping[Key, Sentiment],
    *,
    seed: int,
    test: bool = True,
) -> list[Findings]:
    """Each question's findings, with comparisons. Without `test`, counts and descriptions only."""
    by_key = {entry.key: entry for entry in entries}
    votes, silent = _by_question(turnout.votes), _by_question(turnout.silent)
    ballots = _by_question(turnout.ballots)
    untested = [dependants(breakdown, questions) for breakdown in turnout.breakdowns]
    described: dict[str, list[Comparison]] = defaultdict(list)
    tests: list[_Test] = []
    for question, found in zip(questions, findings, strict=True):
        if found.poll:
            table = closed_table(question, votes[question.id])
        else:
            table = open_table(found, by_key, sentiments)
        on_scale = _on_scale(question, votes[question.id])
        for place, panel in enumerate(_panels(table, silent[question.id], turnout)):
            comparison = Comparison("not_tested")
            if not repeats(turnout.breakdowns[place], question, panel):
                wanted = test and question.id not in untested[place]
                comparison = describe(question, panel, _verdict(panel, turnout, place, wanted))
                if on_scale:
                    panel = Panel(on_scale, place, turnout.breakdowns[place].values)
                if wanted and len(panel.sizes) > 1:
                    tests.append(_Test(question.id, place, panel.without(_untested(found))))
            padded = bool(place and silent[question.id])
            described[question.id].append(replace(comparison, padded=padded))
        for ballot in (b for b in ballots[question.id] if test and len(b.groups) > 1):
            panel = Panel(ballot_table(ballot, turnout.voters), 0, ballot.groups)
            tests.append(_Test(question.id, 0, panel, ballot.key))

    done: dict[tuple[str, int], list[_Test]] = defaultdict(list)
    for each in _run(_testable(tests), turnout, seed):
        done[each.question, each.place].append(each)
    compared = []
    for question, found in zip(questions, findings, strict=True):
        groups, *others = (
            _conclude(comparison, done[question.id, place])
            for place, comparison in enumerate(described[question.id])
        )
        groups = with_common_ground(groups, found)
        groups = with_divisions(groups, question, found, by_key, sentiments)
        differing = {each.ballot for each in done[question.id, 0] if each.ballot and each.stated}
        received = receptions(ballots[question.id], turnout.voters, differing)
        compared.append(replace(found, comparisons=(groups, *others), receptions=received))
    return compared


def _by_question(records: Iterable[Asked]) -> dict[str, list[Asked]]:
    found = defaultdict(list)
    for record in records:
        found[record.question].append(record)
    return found


def _panels(table: Table, silent: Sequence[Vote], turnout: Turnout) -> Iterator[Panel]:
    """One for each breakdown. Words and phrases are compared only by the groups."""
    groups, *others = turnout.breakdowns
    yield Panel(table, 0, groups.values)
    plain = table.without({item for item in table.items if item.kind in TERMS})
    plain = plain.padded(silent) if silent else plain
    yield from (Panel(plain, place, other.values) for place, other in enumerate(others, 1))


def _on_scale(question: Question, votes: Sequence[Vote]) -> Table | None:
    """A rating is tested without those who chose, say, "Don't know". None if nobody did."""
    if not is_rating(question):
        return None
    rated = [vote for vote in votes if vote.options[0] in question.options]
    return closed_table(question, rated) if len(rated) < len(votes) else None


def _untested(findings: Findings) -> set[Item]:
    """What would only repeat another item's finding."""
    items = {Item("topic", topic.id) for topic in findings.topics.broad}
    bands = findings.poll.scale.bands if findings.poll and findings.poll.scale else {}
    if len(steps := [step for band in bands.values() for step in band]) > _LONG_SCALE:
        items |= {Item("choice", step) for step in steps}
    return items | {
        Item("rating", b) for b, steps in bands.items() if b == "middle" or len(steps) < 2
    }


def _verdict(panel: Panel, turnout: Turnout, place: int, tested: bool) -> Verdict:
    """Unless a test gives another."""
    if len(panel.sizes) > 1:
        return "too_few" if tested else "not_tested"
    few = len(turnout.breakdowns[place].values) > 1 and len(panel.table.rows) < _MANY
    return "too_few" if few and tested else "no_groups"


def _testable(tests: Sequence[_Test]) -> list[_Test]:
    """Those in which the starkest possible split would count as a finding."""
    chances = sorted((_starkest(list(t.panel.sizes.values())), n) for n, t in enumerate(tests))
    # As in Tarone's method, a question that is left out makes room for the others.
    while chances and chances[-1][0] * len(chances) > LEVEL:
        chances.pop()
    return [tests[n] for n in sorted(n for _, n in chances)]


def _starkest(sizes: Sequence[int]) -> float:
    """The chance that a shuffle leaves every value's people together."""
    same = sum(math.lgamma(sizes.count(size) + 1) for size in sorted(set(sizes)))
    within = sum(math.lgamma(size + 1) for size in sizes)
    return math.exp(same + within - math.lgamma(sum(sizes) + 1))


def _run(tests: Sequence[_Test], turnout: Turnout, seed: int) -> list[_Test]:
    """Each breakdown is shuffled by itself, and then all are judged together."""
    if not tests:
        return []
    tests = sorted(tests, key=lambda each: each.place)
    panels = [each.panel for each in tests]
    work = sum(len(panel.kept) * len(panel.sizes) for panel in panels)
    permutations = 3999 if work < 5_000 else 1999 if work < 500_000 else 999
    permuter, generator = Permuter(panels), np.random.default_rng(seed)
    null = [
        statistics
        for _, same in groupby(tests, lambda each: each.place)
        for statistics in permutation_test(
            [each.panel for each in same], permuter, permutations, generator
        )
    ]
    return [
        replace(each, stated=differences(each.question, name, each.panel, statistics.surprisal, p))
        for each, statistics, p in zip(tests, null, adjust(panels, null), strict=True)
        for name in [turnout.breakdowns[each.place].name]
    ]


def _conclude(described: Comparison, tests: Sequence[_Test]) -> Comparison:
    stated = [difference for each in tests for difference in each.stated]
    if not stated:
        enough = any(sorted(each.panel.sizes.values())[-2] >= _ENOUGH for each in tests)
        return replace(described, verdict="no_clear_difference") if enough else described
    stated.sort(key=lambda each: (each.kind != "overall", each.p_adjusted))
    items = (each for each in stated if each.kind != "overall")
    return replace(described, verdict="differ", differences=(stated[0], *items))
