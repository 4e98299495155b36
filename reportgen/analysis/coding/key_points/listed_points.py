"""Key points that topics.yaml lists: their wording and their responses stay as it says."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reportgen.analysis.coding.grouping import Grouping
from reportgen.analysis.coding.key_points.judging import DENIES, Judge
from reportgen.analysis.coding.key_points.point import STANCES, Members
from reportgen.analysis.coding.key_points.wording import best_wording
from reportgen.analysis.coding.learning import Examples, Learner
from reportgen.analysis.coding.remarks import Use
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook, KeyPointSpec
from reportgen.project.stored_coding import analyst_values, read_pins, stored_key_points
from reportgen.records.entries import Entry
from reportgen.records.workshop import Question

FITS = 0.47  # the learner's score from which a remark counts under a listed key point
DRAWS = 0.7  # and from which it leaves a pinned one for one that has just been described
OVERRULES = 0.85  # and from which it counts although the judge finds that unlikely
STAYS = 0.2  # and from which it keeps the one that it had, when all are sorted afresh
UNLIKELY = -3.0  # the judge's log-odds
_CITATION = re.compile(r"(\S+):(\d+)-(\d+)")


class ListedPoints:
    """`made` has, for each response's row, its key points by number, with the remark of each."""

    def __init__(
        self, codebook: Codebook, question: Question, grouping: Grouping, annotator: Annotator
    ) -> None:
        self._codebook, self._table = codebook, grouping.space.remarks
        self.specs = [spec for spec in codebook.key_points if spec.question == question.id]
        self._numbers = {spec.id: number for number, spec in enumerate(self.specs)}
        self._rows = {entry.id: row for row, entry in enumerate(self._table.entries)}
        by_hand = analyst_values(codebook, "key_points", [question])
        said = read_pins(codebook, codebook.pinned, "key_points", [question]) | by_hand
        self._decided = {self._rows[name] for name in by_hand if name in self._rows}
        shown, standing = stored_key_points(codebook, [question]), {}
        for name in sorted(said.keys() & self._rows.keys(), key=self._rows.__getitem__):
            # A hidden key point keeps its remarks, or they would only make it again.
            hidden = [n for n in map(self._final, said[name]) if self.specs[n].hide]
            standing[self._rows[name]] = [*(self._numbers[point] for point in shown[name]), *hidden]
        self.free = {row for row in self._rows.values() if row not in standing}
        self.made: dict[int, dict[int, Use | None]] = {row: {} for row in self._rows.values()}
        if not self.specs:
            return
        seeds: list[list[str]] = [[] for _ in self.specs]
        for spec in self.specs:
            seeds[self._final(spec.id)] += filter(None, [spec.label, spec.description, spec.text])
        self._cited = self._citations()
        examples = Examples(seeds, standing, self._decided, self._cited)
        learner = Learner(grouping, examples, annotator.embed)
        for row, points in standing.items():
            self.made[row] = {point: learner.best_remark_for(row, point) for point in points}
        # One that the analyst has only just described may take from those who are pinned.
        filled = {point for points in standing.values() for point in points}
        drawing = {n for n, spec in enumerate(self.specs) if not (spec.text or n in filled)}
        self._add_learnt(learner, drawing, Judge(self._table, annotator))

    def open_uses(self) -> set[Use]:
        """Those of responses that the file says nothing about, and that have no key point yet."""
        uses = (use for row in self.free for use in self._table.of_response[row])
        return {use for use in uses if use not in self.made[use.row].values()}

    def members(self) -> dict[str, Members]:
        """By id, of each key point that is shown."""
        found: defaultdict[str, Members] = defaultdict(dict)
        for row, points in self.made.items():
            for number, use in points.items():
                if not self.specs[number].hide:
                    whole = 0, len(self._table.entries[row].text)
                    found[self.specs[number].id][row] = use.span if use else whole
        return found

    def _final(self, name: str) -> int:
        """The number of the key point that this one ends up as, through any merges."""
        return self._numbers[self._codebook.final_point(self.specs[self._numbers[name]]).id]

    def _citations(self) -> dict[tuple[int, int], Use]:
        cited = {}
        for spec in self.specs:
            for name, start, end in _CITATION.findall(spec.remarks):
                row = self._rows.get(name)
                if row is not None and (use := self._table.at(row, (int(start), int(end)))):
                    cited[row, self._final(spec.id)] = use
            row = self._rows.get(spec.source)
            if row is not None and (start := self._table.entries[row].text.find(spec.text)) >= 0:
                use = self._table.at(row, (start, start + len(spec.text)))
                cited |= {(row, self._final(spec.id)): use} if use else {}
        return cited

    def _add_learnt(self, learner: Learner, drawing: set[int], judge: Judge) -> None:
        table = self._table
        for (row, number), use in self._cited.items():
            if row in self.free and table.entries[row].id == self.specs[number].source:
                self.made[row][number] = use
        uses = self.open_uses()
        if drawing:
            pinned = self.made.keys() - self.free - self._decided
            uses |= {use for row in pinned for use in table.of_response[row]}
        if not uses:
            return
        remarks = np.unique([use.remark for use in uses])
        numbers, scores = learner.best(remarks, STAYS)
        had = {(use.remark, number) for (_, number), use in self._cited.items()}
        found = {
            remark: (number, score)
            for remark, number, score in zip(
                remarks.tolist(), numbers.tolist(), scores, strict=True
            )
            if score > learner.bar(FITS) or (remark, number) in had
            if not self._is_opposed(remark, self.specs[number])
        }
        offers = [
            (use, *found[use.remark])
            for use in sorted(uses)
            if use.remark in found and (use.row in self.free or found[use.remark][0] in drawing)
        ]
        wordings = [spec.text or spec.label for spec in self.specs]
        making, denying = judge.weigh([(use.remark, wordings[n], None) for use, n, _ in offers])
        for (use, number, score), odds, denial in zip(offers, making, denying, strict=True):
            others = {n: its for n, its in self.made[use.row].items() if its != use}
            is_free = len(others) == len(self.made[use.row])
            is_believed = denial < DENIES and (odds > UNLIKELY or score > OVERRULES)
            if is_believed and (is_free or score > DRAWS):
                self.made[use.row] = {number: use} | others

    def _is_opposed(self, remark: int, spec: KeyPointSpec) -> bool:
        return bool(spec.side) and spec.side == STANCES[-int(self._table.sides[remark])]


def true_wording(
    spec: KeyPointSpec, members: Sequence[Entry], annotator: Annotator
) -> tuple[Entry, str]:
    """Its own, unless its source has left it, or is excluded, or has had those words masked."""
    for entry in members:
        if spec.text and entry.id == spec.source and spec.text in " ".join(entry.text.split()):
            return entry, spec.text
    return best_wording(members, members, annotator)
