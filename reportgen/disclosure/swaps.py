"""Who else could have given each answer, with all that the site shows still true.

Two people of one group could have given each other's answers, unless some published count tells
them apart: one of them is in it, and they differ in the breakdown that it is by. Each count that is
let through, and each value that is shown on a response, strikes some such pairs out. Nothing is let
through that leaves anybody fewer than the minimum, themselves included.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import groupby, pairwise

from reportgen.records.workshop import Traits

_BLOCK = 4096  # people among whom stand-ins are sought, which keeps the work linear


class Swaps:
    """People are numbers. A set of the people in a block is an integer, with a bit for each."""

    def __init__(self, traits: Sequence[Traits], need: int, safe: Container[int] = ()) -> None:
        """Those who are `safe`, or among `need` who are just alike, need no watching."""
        self._traits, self._need = traits, need
        sizes = Counter(traits)
        rare = [n for n, its in enumerate(traits) if sizes[its] < need and n not in safe]
        self._blocks = _blocks(traits, {traits[n][0] for n in rare})
        self._seats = {
            n: (block, bit)
            for block, people in enumerate(self._blocks)
            for bit, n in enumerate(people)
        }
        self._stand_ins = {n: (1 << len(self._blocks[self._seats[n][0]])) - 1 for n in rare}
        self._alike: dict[tuple[int, str | None], dict[int, int]] = {}

    def allow(self, members: Collection[int], place: int, value: str | None = None) -> bool:
        """Let `members` be counted by each value of a breakdown, or by one against the rest."""
        if not self._stand_ins:
            return True
        inside, alike, kept = self._sets(members), self._same(place, value), {}
        for n, others in self._stand_ins.items():
            found = inside[self._seats[n][0]]
            kept[n] = others & (alike[n] | (found if n in members else ~found))
            if kept[n].bit_count() < self._need:
                return False
        self._stand_ins = kept
        return True

    def unlabelled(self, places: Sequence[int]) -> dict[int, set[int]]:
        """For each breakdown, the people whose responses must not show it. The first lose least."""
        hidden: dict[int, set[int]] = {place: set() for place in places}
        nearest = {}
        for n, others in self._stand_ins.items():
            for place in places:
                if self._enough(closer := others & self._same(place)[n]):
                    others = closer
                else:
                    hidden[place].add(n)
            nearest[n] = others
        already = {place: self._sets(people) for place, people in hidden.items()}
        for n, others in nearest.items():
            block, own = self._seats[n]
            for place in places:  # better those who have nothing more to lose
                if self._enough(spare := others & (self._same(place)[n] | already[place][block])):
                    others = spare
            others &= ~(1 << own)
            for _ in range(self._need - 1 if self._enough(nearest[n]) else 0):
                bit = others.bit_length() - 1
                others ^= 1 << bit
                other = self._blocks[block][bit]
                for place in places:
                    if self._traits[other][place] != self._traits[n][place]:
                        hidden[place].add(other)
                        already[place][block] |= 1 << bit
        return hidden

    def _enough(self, people: int) -> bool:
        return people.bit_count() >= self._need

    def _sets(self, people: Iterable[int]) -> list[int]:
        sets = [0] * len(self._blocks)
        for block, bit in filter(None, map(self._seats.get, people)):
            sets[block] |= 1 << bit
        return sets

    def _same(self, place: int, value: str | None = None) -> dict[int, int]:
        """For each who is watched, those whom this count would not tell from them."""
        if (place, value) not in self._alike:
            classes: dict[tuple[int, object], int] = defaultdict(int)

            def key(n: int) -> tuple[int, object]:
                values = self._traits[n][place]
                seen = values if value is None else (value in values, bool(values))
                return self._seats[n][0], seen

            for n, (_, bit) in self._seats.items():
                classes[key(n)] |= 1 << bit
            self._alike[place, value] = {n: classes[key(n)] for n in self._stand_ins}
        return self._alike[place, value]


def _blocks(traits: Sequence[Traits], groups: Container[tuple[str, ...]]) -> list[list[int]]:
    """The people of these groups, with those who are most alike together."""
    people = sorted((n for n, its in enumerate(traits) if its[0] in groups), key=traits.__getitem__)
    blocks = []
    for _, run in groupby(people, lambda n: traits[n][0]):
        group = list(run)
        parts = -(-len(group) // _BLOCK)
        cuts = [len(group) * part // parts for part in range(parts + 1)]
        blocks += [group[start:end] for start, end in pairwise(cuts)]
    return blocks
