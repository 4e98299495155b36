"""Key points that topics.yaml holds: their wording and their responses stay as it says."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.arrays import unit
from reportgen.analysis.key_points.leads import Lead
from reportgen.analysis.key_points.remark_table import SIDES, RemarkTable, span
from reportgen.analysis.tally import tally
from reportgen.project.codebook import Codebook, KeyPointSpec
from reportgen.project.coding import decided, listed, merged, with_sides_only
from reportgen.records.entries import Embed, Entry, Key, Span
from reportgen.records.findings import KeyPoint, Stance
from reportgen.records.workshop import Question

_CONSIDERED = 8  # responses whose remarks may word a key point


class HeldPoints:
    def __init__(
        self,
        codebook: Codebook,
        question: Question,
        table: RemarkTable,
        stances: Mapping[Key, Stance],
        embed: Embed,
    ) -> None:
        self._codebook = codebook = with_sides_only(codebook, {question.id: bool(stances)})
        self._table, self._stances, self._embed = table, stances, embed
        self._specs = {s.id: s for s in codebook.key_points if s.question == question.id}
        self.ids = self._specs.keys()
        by_hand = decided(codebook, "key_points", [question])
        self._said = listed(codebook, codebook.pinned, "key_points", [question]) | by_hand
        self._decided = {entry.key for entry in table.entries if entry.id in by_hand}
        self.new = {entry.key for entry in table.entries if entry.id not in self._said}
        self._remarks: defaultdict[int, list[tuple[int, Span]]] = defaultdict(list)
        for place, uses in enumerate(table.uses if self._specs else ()):
            for row, remark in uses:
                self._remarks[row].append((place, span(remark)))

    def leads(self) -> dict[Lead, tuple[str, list[int]]]:
        """For each, its key point's id and its members' remarks. Hidden ones gather too."""
        found = {}
        for name, rows in self._members(self._said).items():
            spec, table = self._specs[name], self._table
            nearest = {row: n for row, (n, _) in self._nearest(spec.text, rows).items() if n >= 0}
            for row, place in list(nearest.items())[:1]:
                side = SIDES.index(spec.side)
                lead = Lead(spec.text, row, place, side, table.vectors[place], given=True)
                found[lead] = name, list(nearest.values())
        return found

    def beside(self, found: Sequence[KeyPoint]) -> tuple[KeyPoint, ...]:
        """Those held, with the new responses that joined them, and those that new ones raised."""
        entries, said = self._table.entries, dict(self._said)
        by_key = {entry.key: entry for entry in entries}
        points = []
        for point in found:
            if point.id in self._specs:
                for name in (by_key[key].id for key in point.spans if key in self.new):
                    said[name] = (*said.get(name, ()), point.id)
            elif point.source not in self._decided and not self.new.isdisjoint(point.spans):
                spans = {key: at for key, at in point.spans.items() if key not in self._decided}
                points.append(
                    replace(point, spans=spans, tally=tally(map(by_key.__getitem__, spans)))
                )
        members = self._members(merged(self._codebook, "key_points", said))
        points += [self._point(spec, members[n]) for n, spec in self._specs.items() if n in members]
        opposites = self._opposites({point.id for point in points}, found)
        points.sort(key=lambda point: -point.tally.people)
        return tuple(replace(point, opposes=opposites.get(point.id)) for point in points)

    def _members(self, said: Mapping[str, tuple[str, ...]]) -> dict[str, list[int]]:
        """A reason for one side has nobody from another."""
        members = defaultdict(list)
        for row, entry in enumerate(self._table.entries):
            for name in said.get(entry.id, ()):
                if self._specs[name].side == self._stances.get(entry.key):
                    members[name].append(row)
        return members

    def _nearest(self, text: str, rows: Sequence[int]) -> dict[int, tuple[int, Span]]:
        """Each response's remark that is most like `text`, the likest first; or -1, and all."""
        table = self._table
        [target] = table.centred(self._embed([text]))
        best = {
            row: max(
                ((float(table.vectors[n] @ target), n, at) for n, at in self._remarks[row]),
                default=(-1.0, -1, (0, len(table.entries[row].text))),
            )
            for row in rows
        }
        return {row: best[row][1:] for row in sorted(rows, key=lambda row: -best[row][0])}

    def _point(self, spec: KeyPointSpec, rows: Sequence[int]) -> KeyPoint:
        entries = self._table.entries
        source, text = true_wording(spec, [entries[row] for row in rows], self._embed)
        nearest = self._nearest(text, rows)
        return KeyPoint(
            id=spec.id,
            question=spec.question,
            text=text,
            source=source.key,
            tally=tally(entries[row] for row in nearest),
            spans={entries[row].key: at for row, (_, at) in nearest.items()},
            side=spec.side,
            pasted=self._table.pasters(rows),
            label=spec.label,
        )

    def _opposites(self, shown: Collection[str], found: Sequence[KeyPoint]) -> dict[str, str]:
        final, specs = self._codebook.final_point, self._specs
        pairs = [
            (final(spec).id, final(specs[spec.opposes]).id)
            for spec in sorted(specs.values(), key=lambda spec: bool(spec.merge_into))
            if spec.opposes in specs
        ]
        pairs += [(p.id, p.opposes) for p in found if p.opposes and p.id not in specs]
        opposites: dict[str, str] = {}
        for one, other in pairs:
            if one != other and all(n in shown and n not in opposites for n in (one, other)):
                opposites[one], opposites[other] = other, one
        return opposites


def true_wording(spec: KeyPointSpec, members: Sequence[Entry], embed: Embed) -> tuple[Entry, str]:
    """Its own, unless its source has left it, or is excluded, or has had those words masked."""
    for entry in members:
        if entry.id == spec.source and spec.text in " ".join(entry.text.split()):
            return entry, spec.text
    return best_wording(members, members, embed)


def best_wording(
    sources: Sequence[Entry], members: Sequence[Entry], embed: Embed
) -> tuple[Entry, str]:
    """The remark in `sources` that speaks best for `members`."""
    middle = unit(np.sum([entry.annotation.vector for entry in members], axis=0))
    central = sorted(sources, key=lambda entry: (-(entry.annotation.vector @ middle), entry.key))
    options = [
        (entry, text)
        for entry in central[:_CONSIDERED]
        for text in [*map(entry.quote, entry.annotation.remarks)] or [" ".join(entry.text.split())]
    ]
    brevity = np.array([0.98 ** max(0, len(text.split()) - 8) for _, text in options])
    return options[int((embed([text for _, text in options]) @ middle * brevity).argmax())]
