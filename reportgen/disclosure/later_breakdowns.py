"""Which counts by the breakdowns after the groups are shown, and which responses show a value."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from reportgen.disclosure.swaps import Swaps
from reportgen.records.entries import Entry, Vote
from reportgen.records.findings import Comparison, Difference, Findings, Item, Scale, Share
from reportgen.records.workshop import Breakdown, Traits

MOST_ROWS = 10  # key points, and topics. Each count that is shown costs some responses their label


def vet(
    findings: Findings,
    answers: Sequence[Entry | Vote],
    breakdowns: Sequence[Breakdown],
    need: int,
) -> tuple[Findings, dict[str, frozenset[int]]]:
    """The findings that may be shown, and for each person the breakdowns that may not.

    The stated differences have first claim, then waves and scores, then the largest items, and
    last the labels.
    """
    places = [n for n, comparison in enumerate(findings.comparisons) if n and comparison.sizes]
    places.sort(key=lambda n: (not breakdowns[n].is_wave, not breakdowns[n].explains))
    if not places:
        return findings, {}
    people = {answer.person: answer.traits for answer in answers}
    traits, number = list(people.values()), {person: n for n, person in enumerate(people)}
    members = _members(findings, answers, number)
    swaps = _closed(findings, members, traits, need) if findings.poll else _open(traits, need)

    # A difference on a rating also counts, as its base, those who chose a step.
    ends = [people for item, people in members.items() if item.kind == "rating"]
    base = [set().union(*ends)] if ends else []
    found = [(place, d) for place in places for d in findings.comparisons[place].differences]
    stated = {
        d
        for place, d in sorted(found, key=lambda pair: (pair[0] != places[0], pair[1].p_adjusted))
        if not d.about
        or all(swaps(d.about).allow(each, place, d.group) for each in (*base, members[d.about]))
    }
    wanted = _wanted(findings)
    first = [place for place in places if breakdowns[place].is_wave or breakdowns[place].explains]
    turns = [(item, place) for place in first for item in wanted]
    turns += [(item, place) for item in wanted for place in places if place not in first]
    shown = {(item, place) for item, place in turns if swaps(item).allow(members[item], place)}
    hidden = defaultdict(set) if findings.poll else swaps(None).unlabelled(places)
    written = {number[answer.person] for answer in answers if isinstance(answer, Entry)}

    comparisons = list(findings.comparisons)
    for place in places:
        unlisted = set() if findings.poll else hidden[place] | (set(number.values()) - written)
        comparisons[place] = _trimmed(
            comparisons[place],
            [item for item in wanted if (item, place) in shown],
            stated,
            {n: traits[n][place] for n in unlisted},
            members,
        )
        withheld = sum((item, place) not in shown for item in wanted)
        comparisons[place] = replace(comparisons[place], withheld=withheld)
    lost = {
        person: frozenset(place for place in places if n in hidden[place])
        for person, n in ({} if findings.poll else number).items()
    }
    return replace(findings, comparisons=tuple(comparisons)), lost


def _members(
    findings: Findings, answers: Sequence[Entry | Vote], number: Mapping[str, int]
) -> dict[Item, set[int]]:
    members: dict[Item, set[int]] = defaultdict(set)
    authors = {a.key: number[a.person] for a in answers if isinstance(a, Entry)}
    for item, tally in findings.tallies.items():
        members[item] = {authors[key] for key in tally.members if key in authors}
    for vote in (answer for answer in answers if isinstance(answer, Vote)):
        for option in vote.options:
            members[Item("choice", option)].add(number[vote.person])
    scale = findings.poll and findings.poll.scale
    for band, steps in scale.bands.items() if scale else ():
        members[Item("rating", band)] = set().union(*(members[Item("choice", s)] for s in steps))
    return members


def _open(traits: Sequence[Traits], need: int) -> Callable[[Item | None], Swaps]:
    """A response ties together all the items that it is listed under."""
    swaps = Swaps(traits, need)
    return lambda _: swaps


def _closed(
    findings: Findings, members: Mapping[Item, Set[int]], traits: Sequence[Traits], need: int
) -> Callable[[Item | None], Swaps]:
    """Nothing ties one tick to another, and a tick that enough gave could be any one's of them."""
    assert findings.poll
    options = [members[Item("choice", option)] for option in findings.poll.counts]
    everyone = range(len(traits))
    if sum(map(len, options)) == len(traits):  # one each, so a hidden row is the rest
        swaps = Swaps(
            traits, need, {n for people in options if len(people) >= need for n in people}
        )
        return lambda _: swaps
    unwatched = Swaps((), need)

    @cache
    def of(item: Item | None) -> Swaps:
        assert item
        ticked = members[item]
        if min(len(ticked), len(traits) - len(ticked)) >= need:
            return unwatched
        sides = ticked, set(everyone) - ticked
        return Swaps(traits, need, {n for side in sides if len(side) >= need for n in side})

    return of


def _wanted(findings: Findings) -> list[Item]:
    if poll := findings.poll:
        ends = [Item("rating", band) for band in (poll.scale.bands if poll.scale else ())]
        return ends + [Item("choice", option) for option, _ in Counter(poll.counts).most_common()]
    points = [Item("key_point", point.id) for point in findings.key_points[:MOST_ROWS]]
    topics = [Item("topic", topic.id) for topic in findings.topics.top]
    sides = [Item("choice", side) for side in findings.stances if side != "unclear"]
    return sides + [item for pair in zip_longest(points, topics) for item in pair if item]


def _trimmed(
    comparison: Comparison,
    items: Sequence[Item],
    stated: Set[Difference],
    unlisted: Mapping[int, tuple[str, ...]],
    members: Mapping[Item, Set[int]],
) -> Comparison:
    """With only these items and differences, each saying how many its list will lack."""

    def lacking(item: Item) -> list[tuple[str, ...]]:
        return [unlisted[n] for n in members[item] if unlisted.get(n)]

    def shares(item: Item) -> dict[str, Share]:
        counts = Counter(value for values in lacking(item) for value in values)
        found = comparison.shares[item]
        return {v: replace(s, unlisted=counts[v]) if counts[v] else s for v, s in found.items()}

    def differences() -> Iterator[Difference]:
        for found in (d for d in comparison.differences if d in stated):
            if found.about and found.within and found.rest:
                sides = Counter(found.group in values for values in lacking(found.about))
                within = replace(found.within, unlisted=sides[True])
                found = replace(
                    found, within=within, rest=replace(found.rest, unlisted=sides[False])
                )
            yield found

    def scales() -> Iterator[tuple[str, Scale]]:
        """A mean would give away a step that is not shown."""
        for value, scale in comparison.scales.items():
            steps = (Item("choice", step) for band in scale.bands.values() for step in band)
            if all(Item("rating", band) in items for band in scale.bands):
                yield value, scale if set(steps) <= set(items) else replace(scale, mean=None)

    return replace(
        comparison,
        differences=tuple(differences()),
        shares={item: shares(item) for item in items},
        scales=dict(scales()),
        unlisted=dict(Counter(value for values in unlisted.values() for value in values)),
    )
