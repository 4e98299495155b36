"""Who else could have given each answer, with all that the site shows still true.

Two people of one group could have given each other's answers, unless some published count tells
them apart: one of them is in it, and they differ in the breakdown that it is by. Each count that is
let through, and each value that is shown on a response, strikes out some of a person's stand-ins.
Nothing is let through that leaves anybody fewer than the minimum, themselves included.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple, TypeAlias

from reportgen.records.workshop import Traits

Person: TypeAlias = int  # a position in `traits`
Bits: TypeAlias = int  # a set of the people in one block, with a bit for each

_BLOCK = 4096  # people among whom stand-ins are sought, which keeps the work linear


class _Seat(NamedTuple):
    block: int
    bit: int


class StandIns:
    """The stand-ins of everyone whose traits are rare. A `place` is that of a breakdown."""

    def __init__(self, traits: Sequence[Traits], need: int, safe: Container[Person] = ()) -> None:
        """Those who are `safe`, or among `need` who are just alike, need no watching."""
        self._traits, self._need = traits, need
        sizes = Counter(traits)
        watched = [p for p, its in enumerate(traits) if sizes[its] < need and p not in safe]
        self._blocks = _blocks(traits, groups={traits[person][0] for person in watched})
        self._seats = {
            person: _Seat(block, bit)
            for block, people in enumerate(self._blocks)
            for bit, person in enumerate(people)
        }
        self._stand_ins: dict[Person, Bits] = {
            person: (1 << len(self._blocks[self._seats[person].block])) - 1 for person in watched
        }
        self._alike_cache: dict[tuple[int, str | None], dict[Person, Bits]] = {}

    def allow(self, members: Collection[Person], place: int, value: str | None = None) -> bool:
        """Whether `members` may be counted by each value, or by one `value` against the rest.

        If they may, the count is taken as published, and the stand-ins that it rules out are lost.
        """
        if not self._stand_ins:
            return True
        members_by_block, alike = self._as_bits(members), self._alike(place, value)
        kept = {}
        for person, stand_ins in self._stand_ins.items():
            inside = members_by_block[self._seats[person].block]
            answered_the_same = inside if person in members else ~inside
            kept[person] = stand_ins & (alike[person] | answered_the_same)
            if not self._enough(kept[person]):
                return False
        self._stand_ins = kept
        return True

    def unlabelled(self, places: Sequence[int]) -> dict[int, set[Person]]:
        """For each breakdown, the people whose responses must not show their value.

        The earlier of `places` keep their labels first.
        """
        hidden: dict[int, set[Person]] = {place: set() for place in places}
        closest = {}
        for person, stand_ins in self._stand_ins.items():
            for place in places:
                if self._enough(closer := stand_ins & self._alike(place)[person]):
                    stand_ins = closer
                else:
                    hidden[place].add(person)
            closest[person] = stand_ins
        self._hide_stand_ins(closest, hidden)
        return hidden

    def _hide_stand_ins(self, closest: dict[Person, Bits], hidden: dict[int, set[Person]]) -> None:
        """A stand-in gives cover only if they too lose each label in which the two differ."""
        hidden_bits = {place: self._as_bits(people) for place, people in hidden.items()}
        for person, stand_ins in closest.items():
            if not self._enough(stand_ins):
                continue
            block, own_bit = self._seats[person]
            for place in hidden:  # prefer those who have nothing more to lose
                spare = stand_ins & (self._alike(place)[person] | hidden_bits[place][block])
                if self._enough(spare):
                    stand_ins = spare
            stand_ins &= ~(1 << own_bit)
            for _ in range(self._need - 1):
                bit = stand_ins.bit_length() - 1
                stand_ins ^= 1 << bit
                other = self._blocks[block][bit]
                for place in hidden:
                    if self._traits[other][place] != self._traits[person][place]:
                        hidden[place].add(other)
                        hidden_bits[place][block] |= 1 << bit

    def _enough(self, people: Bits) -> bool:
        return people.bit_count() >= self._need

    def _as_bits(self, people: Iterable[Person]) -> list[Bits]:
        """One set for each block."""
        sets = [0] * len(self._blocks)
        for person in people:
            if seat := self._seats.get(person):
                sets[seat.block] |= 1 << seat.bit
        return sets

    def _alike(self, place: int, value: str | None = None) -> dict[Person, Bits]:
        """For each who is watched, those whom this count would not tell from them."""

        def column(person: Person) -> tuple[int, object]:
            values = self._traits[person][place]
            seen_as = values if value is None else (value in values, bool(values))
            return self._seats[person].block, seen_as

        if (place, value) not in self._alike_cache:
            columns: dict[tuple[int, object], Bits] = defaultdict(int)
            for person, seat in self._seats.items():
                columns[column(person)] |= 1 << seat.bit
            self._alike_cache[place, value] = {p: columns[column(p)] for p in self._stand_ins}
        return self._alike_cache[place, value]


def _blocks(traits: Sequence[Traits], groups: Container[tuple[str, ...]]) -> list[list[Person]]:
    """The people of these groups, with those who are most alike together."""
    people = sorted((p for p, its in enumerate(traits) if its[0] in groups), key=traits.__getitem__)
    blocks = []
    for _, run in groupby(people, lambda person: traits[person][0]):
        group = list(run)
        parts = ceil(len(group) / _BLOCK)
        cuts = [len(group) * part // parts for part in range(parts + 1)]
        blocks += [group[start:end] for start, end in pairwise(cuts)]
    return blocks
