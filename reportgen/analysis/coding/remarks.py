"""The distinct remarks of a question's responses, with who made each and where."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.arrays import Ints
from reportgen.analysis.pasted_texts import originals
from reportgen.records.entries import Entry, Key, Span, Token
from reportgen.records.headcount import headcount

# A reason for a proposal, a reason against it, or neither.
FOR, NO_SIDE, AGAINST = 1, 0, -1
RemarkSides = Mapping[Key, Sequence[int]]  # for each response, the side of each of its remarks


class Use(NamedTuple):
    """One response's making of a remark."""

    row: int  # the response's place among the entries
    number: int  # the remark's place among that response's
    remark: int
    span: Span


class Remarks:
    """Remarks are numbered in the order of their texts, so the order of the rows plays no part."""

    def __init__(self, entries: Sequence[Entry], sides: RemarkSides | None = None) -> None:
        self.entries = entries
        self.original = originals([entry.text for entry in entries])
        keys = [_keys(entry, (sides or {}).get(entry.key)) for entry in entries]
        distinct = sorted({key for its in keys for key in its})
        numbers = {key: number for number, key in enumerate(distinct)}
        self.sides = np.array([side for _, side in distinct], np.int8)
        self.uses: list[list[Use]] = [[] for _ in distinct]
        self.of_response: list[list[Use]] = [[] for _ in entries]
        for row, entry in enumerate(entries):
            for number, tokens in enumerate(entry.annotation.remarks):
                use = Use(
                    row, number, numbers[keys[row][number]], (tokens[0].start, tokens[-1].end)
                )
                self.uses[use.remark].append(use)
                self.of_response[row].append(use)
        # All who pasted one text are one voice, so that a campaign cannot shape the coding.
        is_own = (self.original == np.arange(len(entries))).tolist()
        self.voices = np.array(
            [self.people(use for use in its if is_own[use.row]) for its in self.uses], np.float32
        )

    def __len__(self) -> int:
        return len(self.uses)

    def tokens(self, use: Use) -> Sequence[Token]:
        return self.entries[use.row].annotation.remarks[use.number]

    def text(self, remark: int) -> str:
        use = self.uses[remark][0]
        return self.entries[use.row].quote(self.tokens(use))

    def lemmas(self, remark: int) -> list[str]:
        """Its distinct content words."""
        tokens = self.tokens(self.uses[remark][0])
        return list(dict.fromkeys(token.lemma for token in tokens if not token.stop))

    def language(self, remark: int) -> str:
        return self.entries[self.uses[remark][0].row].annotation.language

    def people(self, uses: Iterable[Use]) -> int:
        return headcount(self.entries[use.row] for use in uses)

    def pasters(self, rows: Iterable[int]) -> int:
        """The most people, among these responses, who gave one text; 0 if no two did."""
        given = {(self.original[row], self.entries[row].person) for row in rows}
        most = max(Counter(text for text, _ in given).values())
        return most if most > 1 else 0

    def at(self, row: int, span: Span) -> Use | None:
        """The remark of a response that has most of this part of its text."""

        def overlap(use: Use) -> int:
            return min(use.span[1], span[1]) - max(use.span[0], span[0])

        uses = self.of_response[row]
        return uses[0] if len(uses) == 1 else max(uses, key=overlap, default=None)

    def cut_to(self, row: int, span: Span) -> Entry:
        """A response with only its remark at this part of its text."""
        entry, use = self.entries[row], self.at(row, span)
        if use is None or len(self.of_response[row]) == 1:
            return entry
        only = slice(use.number, use.number + 1)
        its = entry.annotation
        return replace(
            entry, annotation=replace(its, remarks=its.remarks[only], vectors=its.vectors[only])
        )

    @cached_property
    def owners(self) -> tuple[Ints, Ints]:
        """The row and the remark of every use, by row."""
        pairs = [(use.row, use.remark) for its in self.of_response for use in its]
        rows, remarks = np.array(pairs, np.intp).reshape(-1, 2).T
        return rows, remarks


def _keys(entry: Entry, sides: Sequence[int] | None) -> list[tuple[str, int]]:
    texts = [entry.quote(tokens).rstrip(".!; ").casefold() for tokens in entry.annotation.remarks]
    return list(zip(texts, sides or [NO_SIDE] * len(texts), strict=True))
