"""Finding words and phrases that have a score of opinion."""

import re
from collections.abc import Iterator, Mapping, Sequence

from reportgen.records.entries import Token

_GAPS = re.compile(r"[\s-]+")


def spelling(text: str) -> str:
    """Lower case, with straight apostrophes."""
    return text.lower().replace("’", "'")


class Phrases:
    """Finds scored words and phrases among tokens, however inflected, spaced or hyphenated.

    Phrases are compared with their gaps closed up, so it does not matter how the tokeniser cuts
    "kill-chain" or "can't".
    """

    def __init__(self, scores: Mapping[str, float]) -> None:
        self._scores = {_GAPS.sub("", spelling(text)): score for text, score in scores.items()}
        self._beginnings = {key[:end] for key in self._scores for end in range(1, len(key) + 1)}

    def mark(self, scores: list[float], words: list[str], tokens: Sequence[Token]) -> set[int]:
        """Put each phrase's score on its first token and zero on the rest; return their places."""
        covered: set[int] = set()
        for start, end, score in self._find(words, tokens):
            scores[start:end] = [score] + [0.0] * (end - start - 1)
            covered.update(range(start, end))
        return covered

    def _find(self, words: list[str], tokens: Sequence[Token]) -> Iterator[tuple[int, int, float]]:
        """The start, end and score of each match: leftmost first, then longest."""
        beginnings = self._beginnings
        if not beginnings:
            return
        free = 0
        for start, word in enumerate(words):
            if start < free or not (word in beginnings or tokens[start].lemma in beginnings):
                continue
            score = None
            stems = [""]
            for place in range(start, len(words)):
                word, lemma = words[place], tokens[place].lemma
                if word == "-":
                    continue
                forms = (word,) if word == lemma else (lemma, word)
                stems = [s + form for s in stems for form in forms if s + form in beginnings]
                if not stems:
                    break
                for stem in stems:
                    if stem in self._scores:
                        free, score = place + 1, self._scores[stem]
            if score is not None:
                yield start, free, score
