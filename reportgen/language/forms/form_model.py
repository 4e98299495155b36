"""Three small heads over a base model's pretrained vectors: for columns, answers and letters.

`training/train_forms.py` trains them, once for each base.
"""

import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from reportgen.language.cache import TextCache
from reportgen.language.forms.headings import core_of, own_words
from reportgen.language.forms.meanings import Meaning, Parts, Sides, Sorts, Uses
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL, Model
from reportgen.locations import installation
from reportgen.progress import Progress, quiet
from reportgen.records.entries import Vectors

HEADS = {
    MINILM: Path(__file__).with_name("heads") / "english.npz",
    MULTILINGUAL: Path(__file__).with_name("heads") / "multilingual.npz",
}
LONGEST_ANSWER = 100  # characters that are read


class FormModel:
    """It loads a network only for texts that are not in the cache, which is kept in `folder`."""

    def __init__(
        self,
        headings: Sequence[str],
        answers: Sequence[str],
        folder: Path | None = None,
        progress: Progress = quiet,
    ) -> None:
        """The headings and some of the answers choose the base. `progress` is of its download."""
        self._progress = progress
        self._cache = TextCache(folder)
        weakref.finalize(self, self._cache.close)
        self._vectors: dict[str, Vectors] = {}
        self._meanings: dict[str, Meaning] = {}
        self.base = self._choose_base(headings, answers)

    def uses(self, heading: str, answers: Mapping[str, int], signs: Sequence[float]) -> Uses:
        """`answers` counts a few of the column's values, and `signs` describe the form of all."""
        whole, core = self.vectors([own_words(heading), core_of(heading)])
        sorts = np.array([meaning.sorts for meaning in self.meanings(answers).values()])
        said = pooled_sorts(sorts, list(answers.values()))
        scores = self._run("columns", np.concatenate([(whole + core) / 2, said, signs]))
        return Uses(*_chances(scores))

    def meanings(self, answers: Iterable[str]) -> dict[str, Meaning]:
        answers = list(answers)
        if new := [answer for answer in answers if answer not in self._meanings]:
            vectors = self.vectors([answer[:LONGEST_ANSWER] for answer in new])
            for answer, vector in zip(new, vectors, strict=True):
                sorts, sides, place = np.split(
                    self._run("answers", vector), [len(Sorts._fields), -1]
                )
                self._meanings[answer] = Meaning(
                    Sorts(*_chances(sorts)), Sides(*_chances(sides)), float(place[0])
                )
        return {answer: self._meanings[answer] for answer in answers}

    def meaning(self, answer: str) -> Meaning:
        return self.meanings([answer])[answer]

    def parts(self, paragraphs: Sequence[str]) -> list[Parts]:
        return [Parts(*_chances(self._run("letters", v))) for v in self.vectors(paragraphs)]

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text, rounded as the cache keeps it."""
        kind = f"form vector {self.base.revision} {installation()}"
        wanted = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        found = self._cache.get(kind, wanted)
        if missing := [text for text in wanted if text not in found]:
            from reportgen.language.embedder import pretrained_vectors

            vectors = pretrained_vectors(missing, self.base, self._progress).astype(np.float16)
            made = {text: row.tobytes() for text, row in zip(missing, vectors, strict=True)}
            self._cache.put(kind, made)
            found |= made
        for text, stored in found.items():
            self._vectors[text] = np.frombuffer(stored, np.float16).astype(np.float32)
        return np.array([self._vectors[text] for text in texts], np.float32)

    def forget_unused(self) -> None:
        """So that nothing lingers of an answer that has left the exports."""
        self._cache.prune()

    def _choose_base(self, headings: Sequence[str], answers: Sequence[str]) -> Model:
        kind, key = f"form base {installation()}", ("\n".join(headings), "\n".join(answers))
        if not (found := self._cache.get(kind, [key])):
            from reportgen.language.identification import base_for, languages_of

            bases = {base_for(languages_of(texts)) for texts in (headings, answers)}
            found = {key: (MULTILINGUAL if MULTILINGUAL in bases else MINILM).revision.encode()}
            self._cache.put(kind, found)
        return MULTILINGUAL if found[key].decode() == MULTILINGUAL.revision else MINILM

    def _run(self, head: str, inputs: Vectors) -> Vectors:
        weights = _weights(self.base)
        hidden = np.maximum(0, weights[f"{head}.hidden"] @ inputs + weights[f"{head}.hidden_bias"])
        scores: Vectors = weights[f"{head}.output"] @ hidden + weights[f"{head}.output_bias"]
        return scores


def pooled_sorts(sorts: Vectors, counts: Sequence[int]) -> Vectors:
    """The mean and the greatest chance of each sort, from [answer, sort]."""
    if not counts:
        return np.zeros(2 * len(Sorts._fields), np.float32)
    return np.concatenate([np.average(sorts, axis=0, weights=counts), sorts.max(axis=0)])


def _chances(scores: Vectors) -> list[float]:
    odds = np.exp(scores - scores.max())
    return [float(chance) for chance in odds / odds.sum()]


@cache
def _weights(base: Model) -> dict[str, Vectors]:
    with np.load(HEADS[base]) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
