"""Which leads stand, and which remarks make their points. Embeddings suggest; the judge decides."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Floats, Ints
from reportgen.analysis.key_points.leads import Lead
from reportgen.analysis.key_points.remark_table import RemarkTable

Judge = Callable[[Sequence[tuple[str, str]]], Floats]  # as Annotator.matches
Members = dict[int, float]  # a remark's place -> the evidence that it makes the point

_AGAINST, _NEITHER, _FOR = range(3)
_TRIES = 2  # leads that a remark is tried against in a round
_BLOCK = 5000


class Standard(NamedTuple):
    """A remark counts if the judge's log-odds + `slope` × (cosine - `even`) is above 0."""

    slope: float
    even: float
    near: float  # cosine below which the judge is not asked, for it would seldom be sure enough


# By the number of remarks.
_FOR_POINTS = {100: Standard(6, 0.53, 0.25), 1000: Standard(12, 0.65, 0.45)}
_FOR_REASONS = {
    100: Standard(4, 0.35, 0.15),
    200: Standard(5, 0.5, 0.25),
    500: Standard(5, 0.5, 0.25),
    1000: Standard(5, 0.6, 0.35),
}


def standard_for(remarks: int, *, reasons: bool) -> Standard:
    """The more remarks there are, the more of them lie near a lead and yet say something else."""
    sizes, standards = zip(*(_FOR_REASONS if reasons else _FOR_POINTS).items(), strict=True)
    columns = zip(*standards, strict=True)
    return Standard(*(float(np.interp(np.log(remarks), np.log(sizes), its)) for its in columns))


class Matching:
    def __init__(self, table: RemarkTable, judge: Judge, standard: Standard) -> None:
        self._table, self._judge, self._standard = table, judge, standard
        self.members: dict[Lead, Members] = {}
        self.deniers: defaultdict[Lead, Members] = defaultdict(dict)
        self._judged: set[tuple[int, Lead]] = set()

    def free(self) -> Ints:
        """The remarks that have no key point."""
        taken = [place for found in self.members.values() for place in found]
        return np.delete(np.arange(len(self._table)), taken)

    def add(self, leads: Sequence[Lead]) -> None:
        """Add those of `leads` that repeat no other, and let each free remark try the nearest."""
        repeats = set()
        earlier = [*self.members, *leads]
        pairs = [
            (lead, other)
            for place, lead in enumerate(leads, len(self.members))
            for other in earlier[:place]
            if _cosine(lead, other) > self._standard.near and not lead.given
        ]
        scores = self._judge([(lead.text, other.text) for lead, other in pairs])
        weighed = self._evidence(scores, [_cosine(*pair) for pair in pairs])
        for (lead, other), evidence in zip(pairs, weighed, strict=True):
            if evidence > 0 and other not in repeats:
                repeats.add(lead)
        self.members |= {lead: lead.own() for lead in leads if lead not in repeats}
        self.gather()

    def gather(self) -> None:
        for _ in range(_TRIES):
            pairs = self._untried(self.free())
            self._judged.update(pairs)
            for (place, lead), making, denying in zip(pairs, *self._weigh(pairs), strict=True):
                if making > 0:
                    self.members[lead][place] = float(making)
                elif denying > 0:
                    self.deniers[lead][place] = float(denying)

    def offer(self, lead: Lead, places: Iterable[int]) -> None:
        """Let free remarks join a lead on the judge's word alone."""
        places = sorted(set(places).intersection(self.free().tolist()))
        odds = _odds(self._judge([(self._table.texts[n], lead.text) for n in places]), _FOR)
        self.members[lead] |= {n: float(x) for n, x in zip(places, odds, strict=True) if x > 0}

    def drop_lone(self) -> None:
        """Drop the leads that nobody has joined."""
        self.members = {
            lead: found
            for lead, found in self.members.items()
            if lead.given or self._table.people(found) > 1
        }

    def drop_repeats(self) -> None:
        """Of a lead and a wider one that it nearly repeats, keep the wider, which all would sign.

        But where the narrower has far more people of its own, it says more, and it stays.
        """
        people = {lead: self._table.people(found) for lead, found in self.members.items()}
        pairs = [pair for pair in permutations(people, 2) if _cosine(*pair) > self._standard.near]
        scores = self._judge([(one.text, other.text) for one, other in pairs])
        odds, gone = dict(zip(pairs, _odds(scores, _FOR), strict=True)), dict[Lead, Lead]()
        for narrow, wide in sorted(pairs, key=lambda pair: people[pair[0]]):
            forth, back = odds[narrow, wide], odds[wide, narrow]
            repeats = forth > 0 and (back > 0 or _cosine(narrow, wide) > self._standard.even)
            if repeats and gone.keys().isdisjoint((narrow, wide)):
                flip = people[narrow] > 2 * people[wide] or narrow.given
                loser, winner = (wide, narrow) if flip else (narrow, wide)
                if not loser.given:
                    gone[loser] = winner
        freed = {lead: self.members.pop(lead) for lead in gone}
        for lead, found in freed.items():
            if gone[lead] in self.members:
                self.offer(gone[lead], found)
        self.gather()

    def settle(self) -> None:
        """Move each remark to the lead that it fits best, which may have come after its own."""
        leads, table = list(self.members), self._table
        vectors, sides = np.array([lead.vector for lead in leads]), [lead.side for lead in leads]
        homes, pairs = {}, []
        for own, lead in enumerate(leads):
            places = [] if lead.given else [n for n in self.members[lead] if n != lead.place]
            cosines = table.vectors[places] @ vectors.T * np.equal(sides, lead.side)
            for place, row in zip(places, cosines, strict=True):
                nearest = np.argsort(-row, kind="stable")[: _TRIES + 1].tolist()
                near = (n for n in nearest if n != own and row[n] > self._standard.near)
                pairs += [(place, leads[n]) for n in near]
                homes[place] = lead
        for (place, lead), evidence in zip(pairs, self._weigh(pairs)[0].tolist(), strict=True):
            if evidence > self.members[homes[place]][place]:
                del self.members[homes[place]][place]
                self.members[lead][place], homes[place] = evidence, lead
        self.drop_lone()

    def denials(self, pairs: Sequence[tuple[Lead, Lead]]) -> Floats:
        """For each pair, the log-odds that the first denies the second."""
        return _odds(self._judge([(one.text, other.text) for one, other in pairs]), _AGAINST)

    def _weigh(self, pairs: Sequence[tuple[int, Lead]]) -> tuple[Floats, Floats]:
        """The evidence that each remark makes its lead's point, and that it denies it."""
        table = self._table
        scores = self._judge([(table.texts[place], lead.text) for place, lead in pairs])
        cosines = [float(table.vectors[place] @ lead.vector) for place, lead in pairs]
        return self._evidence(scores, cosines), self._evidence(scores[:, ::-1], cosines)

    def _evidence(self, scores: Floats, cosines: Sequence[float]) -> Floats:
        slope, even, _ = self._standard
        evidence = _odds(scores, _FOR) + slope * (np.array(cosines) - even)
        # Opposites have nearly the same embedding, so nearness must not outvote a denial.
        return np.where(scores[:, _AGAINST] > scores[:, _FOR] - 1, -1, evidence)

    def _untried(self, free: Ints) -> list[tuple[int, Lead]]:
        """For each remark, the nearest lead on its side that it has not been tried against."""
        leads, table = list(self.members), self._table
        pairs: list[tuple[int, Lead]] = []
        vectors, sides = np.array([lead.vector for lead in leads]), [lead.side for lead in leads]
        for start in range(0, len(free) * bool(leads), _BLOCK):
            places = free[start : start + _BLOCK]
            cosines = table.vectors[places] @ vectors.T * (table.sides[places, None] == sides)
            nearest = np.argsort(-cosines, axis=1, kind="stable")[:, : _TRIES + 1]
            for place, row, order in zip(places.tolist(), cosines, nearest.tolist(), strict=True):
                near = (leads[n] for n in order if row[n] > self._standard.near)
                untried = ((place, lead) for lead in near if (place, lead) not in self._judged)
                pairs += islice(untried, 1)
        return pairs


def _cosine(one: Lead, other: Lead) -> float:
    return float(one.vector @ other.vector) * (one.side == other.side)


def _odds(scores: Floats, output: int) -> Floats:
    rest = np.delete(scores, output, axis=1)
    return np.asarray(scores[:, output] - np.logaddexp(rest[:, 0], rest[:, 1]))
