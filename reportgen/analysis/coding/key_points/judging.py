"""Asking the judge about remarks. It knows only English, so elsewhere it has no opinion."""

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.arrays import Floats
from reportgen.analysis.coding.remarks import Remarks
from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH
from reportgen.language.languages import language

_DENIES, _NEITHER, _MAKES = range(3)
_SAME_TONE = 1.0  # of a range of 2
_SURE = 6.0  # log-odds
_NO_OPINION = -1.0  # most pairs that are asked about are no match

DENIES = 0.5  # the log-odds of a denial that no likeness outweighs: opposites look alike

# A remark, a wording, and the remark that the wording is taken from, if any.
Pair = tuple[int, str, int | None]


class Judge:
    def __init__(self, remarks: Remarks, annotator: Annotator) -> None:
        self._remarks, self._annotator = remarks, annotator

    def knows(self, *remarks: int | None) -> bool:
        return all(its is None or self._remarks.language(its) == ENGLISH for its in remarks)

    def may_oppose(self, remark: int, source: int) -> bool:
        """Whether two remarks differ in tone, in a denial or in a comparison, as opposites do."""
        (tone, turns), (other_tone, other_turns) = self._polarity(remark), self._polarity(source)
        return turns != other_turns or abs(tone - other_tone) > _SAME_TONE

    def weigh(self, pairs: Sequence[Pair]) -> tuple[Floats, Floats]:
        """The log-odds that each remark counts under the wording, and that it denies it."""
        making, denying = np.full(len(pairs), _NO_OPINION), np.full(len(pairs), -_SURE)
        asked = []
        for place, (remark, _, source) in enumerate(pairs):
            if remark == source:
                making[place] = _SURE
            elif self.knows(remark, source):
                asked.append(place)
        texts = [(self._remarks.text(pairs[place][0]), pairs[place][1]) for place in asked]
        scores = self._annotator.matches(texts)
        making[asked], denying[asked] = _odds(scores, _MAKES), _odds(scores, _DENIES)
        return making, denying

    def _polarity(self, remark: int) -> tuple[float, set[str]]:
        use = self._remarks.uses[remark][0]
        annotation = self._remarks.entries[use.row].annotation
        denials = language(annotation.language).denials
        tokens = self._remarks.tokens(use)
        turns = {t.text.lower() for t in tokens if t.form == "degree" or t.lemma in denials}
        return annotation.impression.positive - annotation.impression.negative, turns


def _odds(scores: Floats, output: int) -> Floats:
    rest = np.delete(scores, output, axis=1)
    return np.asarray(scores[:, output] - np.logaddexp(rest[:, 0], rest[:, 1]))
