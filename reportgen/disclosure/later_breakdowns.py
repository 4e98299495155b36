"""Which counts by the breakdowns after the groups are shown, and which responses show a value.

Whatever is shown uses up some of people's stand-ins, so the order of asking is that of priority:
tested differences, then counts by wave or score, then other counts, and last the labels.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import TypeAlias

from reportgen.disclosure.stand_ins import Person, StandIns
from reportgen.records.entries import Entry, Vote
from reportgen.records.findings import Comparison, Difference, Findings, Item, Scale, Share
from reportgen.records.workshop import Breakdown, Traits

MOST_POINTS = 10  # each count that is shown costs some responses their label
Members: TypeAlias = Mapping[Item, Set[Person]]
StandInsFor: TypeAlias = Callable[[Item], StandIns]  # those whom a count of the item draws on


def vet(
    findings: Findings,
    answers: Sequence[Entry | Vote],
    breakdowns: Sequence[Breakdown],
    need: int,
) -> tuple[Findings, dict[str, frozenset[int]]]:
    """The findings that may be shown, and for each person the breakdowns that may not."""
    places = [n for n, comparison in enumerate(findings.comparisons) if n and comparison.sizes]
    places.sort(key=lambda n: (not breakdowns[n].is_wave, not breakdowns[n].explains))
    if not places:
        return findings, {}
    people = {answer.person: answer.traits for answer in answers}
    traits = list(people.values())
    number = {person: n for n, person in enumerate(people)}
    members = _members(findings, answers, number)

    # A response ties together all the items that it is listed under, so they share stand-ins.
    shared = StandIns(() if findings.poll else traits, need)
    stand_ins = _for_ticks(findings, members, traits, need) if findings.poll else lambda _: shared
    stated = _stated_differences(findings, places, members, stand_ins)
    wanted = _wanted(findings)
    shown = _shown_items(wanted, places, breakdowns, members, stand_ins)
    hidden = shared.unlabelled(places)

    no_text = set() if findings.poll else {number[a.person] for a in answers}
    no_text -= {number[answer.person] for answer in answers if isinstance(answer, Entry)}
    comparisons = list(findings.comparisons)
    for place in places:
        unlisted = {n: traits[n][place] for n in hidden[place] | no_text}
        trimmed = _trimmed(comparisons[place], shown[place], stated, unlisted, members)
        comparisons[place] = replace(trimmed, withheld=len(wanted) - len(shown[place]))
    unlabelled = {
        person: frozenset(place for place in places if n in hidden[place])
        for person, n in number.items()
        if not findings.poll
    }
    return replace(findings, comparisons=tuple(comparisons)), unlabelled


def _stated_differences(
    findings: Findings, places: Sequence[int], members: Members, stand_ins: StandInsFor
) -> set[Difference]:
    """Those of the first breakdown are asked about first, and otherwise the clearest."""
    # A difference on a rating also counts, as its base, those who chose a step.
    bands = [people for item, people in members.items() if item.kind == "rating"]
    base = [set[Person]().union(*bands)] if bands else []

    def is_allowed(found: Difference, place: int) -> bool:
        if not found.about:
            return True
        counts = *base, members[found.about]
        return all(stand_ins(found.about).allow(count, place, found.group) for count in counts)

    found = [(d, place) for place in places for d in findings.comparisons[place].differences]
    found.sort(key=lambda pair: (pair[1] != places[0], pair[0].p_adjusted))
    return {difference for difference, place in found if is_allowed(difference, place)}


def _shown_items(
    wanted: Sequence[Item],
    places: Sequence[int],
    breakdowns: Sequence[Breakdown],
    members: Members,
    stand_ins: StandInsFor,
) -> dict[int, list[Item]]:
    """By breakdown. A wave or a score asks for all its items at once, and the rest take turns."""
    first = [place for place in places if breakdowns[place].is_wave or breakdowns[place].explains]
    turns = [(item, place) for place in first for item in wanted]
    turns += [(item, place) for item in wanted for place in places if place not in first]
    shown: dict[int, list[Item]] = {place: [] for place in places}
    for item, place in turns:
        if stand_ins(item).allow(members[item], place):
            shown[place].append(item)
    return shown


def _members(
    findings: Findings, answers: Sequence[Entry | Vote], number: Mapping[str, Person]
) -> Members:
    """Who is counted under each item."""
    members: dict[Item, set[Person]] = defaultdict(set)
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


def _for_ticks(
    findings: Findings, members: Members, traits: Sequence[Traits], need: int
) -> StandInsFor:
    """Nothing ties one tick to another, and a tick that enough gave could be any one's of them."""
    assert findings.poll
    options = [members[Item("choice", option)] for option in findings.poll.counts]

    def in_a_crowd(sets: Sequence[Set[Person]]) -> set[Person]:
        return {person for people in sets if len(people) >= need for person in people}

    if sum(map(len, options)) == len(traits):  # one tick each, so a hidden row is the rest
        shared = StandIns(traits, need, safe=in_a_crowd(options))
        return lambda _: shared

    @cache
    def for_option(item: Item) -> StandIns:
        ticked = members[item]
        if min(len(ticked), len(traits) - len(ticked)) >= need:
            return StandIns((), need)  # nobody needs watching
        return StandIns(traits, need, safe=in_a_crowd([ticked, set(range(len(traits))) - ticked]))

    return for_option


def _wanted(findings: Findings) -> list[Item]:
    """The items that a reader would want counted, the most wanted first."""
    if poll := findings.poll:
        ends = [Item("rating", band) for band in (poll.scale.bands if poll.scale else ())]
        return ends + [Item("choice", option) for option, _ in Counter(poll.counts).most_common()]
    points = [Item("key_point", point.id) for point in findings.key_points[:MOST_POINTS]]
    topics = [Item("topic", topic.id) for topic in findings.topics.top]
    sides = [Item("choice", side) for side in findings.stances if side != "unclear"]
    return sides + [item for pair in zip_longest(points, topics) for item in pair if item]


def _trimmed(
    comparison: Comparison,
    items: Sequence[Item],
    stated: Set[Difference],
    unlisted: Mapping[Person, tuple[str, ...]],
    members: Members,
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
