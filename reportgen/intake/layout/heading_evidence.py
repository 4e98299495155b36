"""How much a cell reads like the heading of the values beneath it, rather than one of them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from string import digits

from reportgen.intake.formats.box_marks import NO, YES
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.known_headings import (
    author_role,
    is_prompt,
    known_role,
    names_answers,
)
from reportgen.language.name_shapes import are_people, has_a_given_name

SURE, LIKELY, FAINT = 1.0, 0.8, 0.3  # the weights of evidence; against a heading, they are negative

_NEVER_HEADINGS = (CellType.DATE, CellType.CONTACT, CellType.LINK, CellType.POSITION)


class Beneath:
    """The values under a cell."""

    def __init__(self, cells: Iterable[str]) -> None:
        cells = list(cells)
        self.counts = Counter(filter(None, cells))
        self.total = self.counts.total()
        self.is_full = 0 < self.total == len(cells)

    def _mostly(self, values: Iterable[str], share: float = 0.5) -> bool:
        return sum(self.counts[value] for value in values) > share * self.total

    @cached_property
    def type(self) -> CellType:
        types = Counter(map(cell_type, self.counts.elements()))
        return next((t for t, n in types.items() if n * 2 > self.total), CellType.TEXT)

    @cached_property
    def is_list(self) -> bool:
        """Whether a few values repeat, so that a new one is a surprise."""
        return self.total >= 6 and self._mostly((v for v, n in self.counts.items() if n > 1), 0.8)

    def _are_votes(self) -> bool:
        """Whether most values open with one of a few words, as "Agree" and "Agree, but..." do."""
        openings = Counter(re.split(r"\W", value)[0] for value in self.counts.elements())
        is_short = self._mostly(value for value in self.counts if not _is_sentence(value))
        return is_short and 0 < len(openings) < min(6, self.total)

    def evidence(self, cell: str) -> float:
        """For `cell` being their heading: first by its type, and else by its words."""
        kind = cell_type(cell)
        if kind in _NEVER_HEADINGS:
            return -2 * SURE if kind is self.type or "@" in cell else -FAINT
        if cell.casefold() == "text":
            return 2 * SURE
        if cell in self.counts:  # a tick box may repeat its heading, but then holds little else
            others = set(self.counts) - {cell, "0", "-99", "NA"}
            return -SURE if others or self.is_full or kind is CellType.NUMBER else LIKELY
        if kind is self.type is not CellType.TEXT:
            is_unlike = kind is CellType.CODE and self._is_another_code(cell)
            return FAINT if is_unlike or self.is_list else -SURE
        if self.type is not CellType.TEXT or known_role(cell) or names_answers(cell):
            return SURE
        return self._evidence_of_words(cell)

    def _is_another_code(self, cell: str) -> bool:
        """As "Q1" is over "R_001" and "R_002", by its letters and by its length."""
        letters = cell.rstrip(digits)
        return all(len(v) != len(cell) and v.rstrip(digits) != letters for v in self.counts)

    def _evidence_of_words(self, cell: str) -> float:
        if self._mostly(value for value in self.counts if value.casefold() in YES | NO):
            return -SURE if cell.casefold() in YES | NO else SURE
        if self._are_votes() and _is_sentence(cell):
            return SURE
        opening = " ".join(cell.split()[:2])
        is_a_label = author_role(cell) or (names_answers(opening) and cell[-1] not in ".!")
        if is_prompt(cell) or is_a_label or self.is_list:
            return LIKELY
        if has_a_given_name(cell) and are_people([cell, *self.counts]):
            return -SURE
        if self._mostly(filter(_is_sentence, self.counts)):
            return -FAINT if _is_sentence(cell) else FAINT
        return 0


def _is_sentence(cell: str) -> bool:
    return cell.count(" ") >= 3
