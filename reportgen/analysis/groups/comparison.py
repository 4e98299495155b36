"""Comparing by every breakdown at once, so that a report's chance of any false finding is 5%."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, takewhile

import numpy as np

from reportgen.analysis.groups.ballots import receptions
from reportgen.analysis.groups.description import describe, with_common_ground, with_polarisation
from reportgen.analysis.groups.max_t import LEVEL, adjust
from reportgen.analysis.groups.panels import (
    TERMS,
    Panel,
    Table,
    ballot_table,
    closed_table,
    open_table,
    with_profiles,
)
from reportgen.analysis.groups.permutation_test import Permuter, permutation_test
from reportgen.analysis.groups.rating_summary import is_rating
from reportgen.analysis.groups.stated_differences import differences
from reportgen.language.forms.wordings import spelling_key
from reportgen.language.question_roles import follows_up
from reportgen.records.entries import Entry, Key, Turnout, Vote, by_question
from reportgen.records.findings import Comparison, Difference, Findings, Item, Sentiment, Verdict
from reportgen.records.workshop import Breakdown, Question

_ENOUGH = 5  # people that two values must each have before "no clear difference" is said
_LONG_SCALE = 7  # steps. Of a longer scale, only the ends are worth a test
_MANY = 20  # people. If this many answered and they have one value, "too few" would mislead
_SAME_QUESTION = 0.9  # the share who chose their own value, if a question asks for it again


@dataclass(frozen=True, slots=True)
class _Test:
    """One breakdown on one question, or the groups on the votes for one response."""

    question: str
    place: int  # of the breakdown, in `Turnout.breakdowns`. The groups are at 0
    panel: Panel
    ballot: Key | None = None
    stated: Sequence[Difference] = ()  # its findings, once it has been run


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
    votes, silent = by_question(turnout.votes), by_question(turnout.silent)
    ballots = by_question(turnout.ballots)
    described: dict[str, list[Comparison]] = {}
    tests: list[_Test] = []
    following = [_follow_ups(breakdown, questions) for breakdown in turnout.breakdowns]
    for question, found in zip(questions, findings, strict=True):
        if found.poll:
            table = closed_table(question, votes[question.id])
        else:
            table = open_table(found, by_key)
            if test:
                table = with_profiles(table, found, by_key, sentiments)
        on_scale = _on_scale(question, votes[question.id])
        described[question.id] = []
        for place, panel in enumerate(_panels(table, silent[question.id], turnout)):
            breakdown = turnout.breakdowns[place]
            comparison = Comparison("not_tested")
            if not _asks_for(breakdown, question, panel):
                is_tested = test and question.id not in following[place]
                comparison = describe(question, panel, _verdict(panel, breakdown, is_tested))
                if on_scale:
                    panel = Panel(on_scale, place, breakdown.values)
                if is_tested and len(panel.sizes) > 1:
                    tests.append(_Test(question.id, place, panel.without(_redundant(found))))
            is_padded = place > 0 and bool(silent[question.id])
            described[question.id].append(replace(comparison, padded=is_padded))
        for ballot in ballots[question.id]:
            if test and len(ballot.groups) > 1:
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
        groups = with_polarisation(groups, question, found, by_key, sentiments)
        differing = {each.ballot for each in done[question.id, 0] if each.ballot and each.stated}
        received = receptions(ballots[question.id], turnout.voters, differing)
        compared.append(replace(found, comparisons=(groups, *others), receptions=received))
    return compared


def _panels(table: Table, silent: Sequence[Vote], turnout: Turnout) -> Iterator[Panel]:
    """One for each breakdown. Words and phrases are compared only by the groups."""
    groups, *others = turnout.breakdowns
    yield Panel(table, 0, groups.values)
    plain = table.without({item for item in table.items if item.kind in TERMS})
    plain = plain.padded(silent) if silent else plain
    yield from (Panel(plain, place, other.values) for place, other in enumerate(others, 1))


def _asks_for(breakdown: Breakdown, question: Question, panel: Panel) -> bool:
    """Whether the question is the breakdown's own, or asks for the same thing again."""
    if breakdown.question == question.id:
        return True
    if question.kind == "open" or not panel.sizes:
        return False
    values = [spelling_key(value) for value in panel.sizes]
    options = [spelling_key(name) if kind == "choice" else None for kind, name in panel.items]
    same = np.array([[value == option for option in options] for value in values], bool)
    return bool(panel.counts[same].sum() >= _SAME_QUESTION * sum(panel.sizes.values()))


def _follow_ups(breakdown: Breakdown, questions: Sequence[Question]) -> set[str]:
    """Questions such as "If yes, why?" after its own. Their answers must differ by its values."""
    later = list(dropwhile(lambda question: question.id != breakdown.question, questions))[1:]
    return {*breakdown.explains, *(q.id for q in takewhile(lambda q: follows_up(q.text), later))}


def _on_scale(question: Question, votes: Sequence[Vote]) -> Table | None:
    """A rating is tested without those who chose, say, "Don't know". None if nobody did."""
    if not is_rating(question):
        return None
    rated = [vote for vote in votes if vote.options[0] in question.options]
    return closed_table(question, rated) if len(rated) < len(votes) else None


def _redundant(findings: Findings) -> set[Item]:
    """The items that are not tested, because a finding on one would repeat that on another."""
    items = {Item("topic", topic.id) for topic in findings.topics.broad}
    if findings.poll and findings.poll.scale:
        bands = findings.poll.scale.bands
        steps = [step for band in bands.values() for step in band]
        if len(steps) > _LONG_SCALE:
            items.update(Item("choice", step) for step in steps)
        items.add(Item("rating", "middle"))
        items.update(Item("rating", band) for band in bands if len(bands[band]) < 2)
    return items


def _verdict(panel: Panel, breakdown: Breakdown, is_tested: bool) -> Verdict:
    """The verdict that stands unless a test gives another."""
    if len(panel.sizes) > 1:
        return "too_few" if is_tested else "not_tested"
    are_few = len(breakdown.values) > 1 and len(panel.table.rows) < _MANY
    return "too_few" if are_few and is_tested else "no_groups"


def _testable(tests: Sequence[_Test]) -> list[_Test]:
    """Without those that are too small ever to give a finding, and would only weaken the rest.

    This is Tarone's method: each that is left out relaxes the bar for the others.
    """
    smallest = [_smallest_p_value(list(each.panel.sizes.values())) for each in tests]
    kept = sorted(range(len(tests)), key=lambda place: smallest[place])
    while kept and smallest[kept[-1]] * len(kept) > LEVEL:
        kept.pop()
    return [tests[place] for place in sorted(kept)]


def _smallest_p_value(sizes: Sequence[int]) -> float:
    """The chance that a shuffle leaves every value's people together."""
    # Values of one size may change places, and so may the people within a value.
    log_swaps = sum(math.lgamma(sizes.count(size) + 1) for size in sorted(set(sizes)))
    log_orders_within = sum(math.lgamma(size + 1) for size in sizes)
    return math.exp(log_swaps + log_orders_within - math.lgamma(sum(sizes) + 1))


def _run(tests: Sequence[_Test], turnout: Turnout, seed: int) -> list[_Test]:
    """The tests with their findings. Each breakdown is shuffled alone, then all are adjusted."""
    if not tests:
        return []
    tests = sorted(tests, key=lambda each: each.place)
    panels = [each.panel for each in tests]
    permuter, generator = Permuter(panels), np.random.default_rng(seed)
    permutations = _permutations(panels)
    nulls = []
    for _, of_one_breakdown in groupby(tests, lambda each: each.place):
        its_panels = [each.panel for each in of_one_breakdown]
        nulls += permutation_test(its_panels, permuter, permutations, generator)
    done = []
    for each, null, p_values in zip(tests, nulls, adjust(panels, nulls), strict=True):
        breakdown = turnout.breakdowns[each.place].name
        stated = differences(each.question, breakdown, each.panel, null.surprisal, p_values)
        done.append(replace(each, stated=stated))
    return done


def _permutations(panels: Sequence[Panel]) -> int:
    """Fewer for a large workshop, to bound the time. With the real order, a round number."""
    work = sum(len(panel.kept) * len(panel.sizes) for panel in panels)
    if work < 5_000:
        return 3999
    return 1999 if work < 500_000 else 999


def _conclude(described: Comparison, tests: Sequence[_Test]) -> Comparison:
    """With the tests' verdict and findings. Of several overall findings, the clearest is kept."""
    stated = [difference for each in tests for difference in each.stated]
    if not stated:
        second_largest = (sorted(each.panel.sizes.values())[-2] for each in tests)
        has_enough = any(size >= _ENOUGH for size in second_largest)
        return replace(described, verdict="no_clear_difference") if has_enough else described
    stated.sort(key=lambda each: (each.kind != "overall", each.p_adjusted))
    items = (each for each in stated if each.kind != "overall")
    return replace(described, verdict="differ", differences=(stated[0], *items))
