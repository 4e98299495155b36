"""A network that is tuned to read headings, answers and letters, and a head for whole columns.

`training/train_forms.py` trains the network, once for each base, and `train_columns.py` the head.
"""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.language.cache import TextCache
from reportgen.language.forms import meanings as outputs
from reportgen.language.forms.headings import own_words
from reportgen.language.forms.meanings import Meaning, Parts, Sides, Sorts, Subjects, Uses
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL, Model
from reportgen.locations import installation
from reportgen.progress import Progress, quiet
from reportgen.records.entries import Vectors

COLUMN_HEAD = Path(__file__).with_name("column_head.npz")
LONGEST_ANSWER = 100  # characters that are read
_SURELY_ASKS = 0.8  # the chance that a heading, read with an option, is about publication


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
        self._rows: dict[tuple[str, str], Vectors] = {}  # by kind and text
        self._meanings: dict[str, Meaning] = {}
        self.base = self._choose_base(headings, answers)

    def subjects(self, headings: Sequence[str]) -> list[Subjects]:
        rows = self._scores([own_words(heading) for heading in headings])
        return [Subjects(*_chances(row[outputs.SUBJECTS])) for row in rows]

    def subject(self, heading: str) -> Subjects:
        return self.subjects([heading])[0]

    def uses(self, heading: str, answers: Mapping[str, int], signs: Sequence[float]) -> Uses:
        """`answers` counts a few of the column's values, and `signs` describe the form of all.

        By Bayes' rule: the head gives the likelihood of the values under each pair of a subject
        and a use, and the heading gives the chance of each subject.
        """
        sorts = np.array([meaning.sorts for meaning in self.meanings(answers).values()])
        inputs = np.concatenate([pooled_sorts(sorts, list(answers.values())), signs])
        head = _column_head()
        hidden = np.maximum(0, head["hidden"] @ inputs + head["hidden_bias"])
        likelihoods = _chances(head["output"] @ hidden + head["output_bias"])
        joint = np.array(self._subject_over(heading, answers))[head["subjects"]] * likelihoods
        return Uses(*np.bincount(head["uses"], joint / joint.sum()).tolist())

    def _subject_over(self, heading: str, answers: Iterable[str]) -> Subjects:
        """An option such as "Do not publish" may say what "Your preference" leaves unsaid."""
        own = self.subject(heading)
        if own.open + own.detail > 0.5:  # what one person typed there speaks only for them
            return own
        forbidding = [answer for answer in answers if self.meaning(answer).sort == "forbids"]
        for together in self.subjects([f"{heading} {answer}" for answer in forbidding]):
            asks = together.consent + together.confidential
            if asks > max(_SURELY_ASKS, own.consent + own.confidential):
                # The option sounds confidential, but says nothing of what a bare "yes" would mean.
                return own._replace(consent=asks - own.confidential)
        return own

    def meanings(self, answers: Iterable[str]) -> dict[str, Meaning]:
        answers = list(answers)
        new = [answer for answer in answers if answer not in self._meanings]
        for answer, row in zip(new, self._scores([a[:LONGEST_ANSWER] for a in new]), strict=True):
            sorts, sides = _chances(row[outputs.SORTS]), _chances(row[outputs.SIDES])
            place = float(row[outputs.PLACE])
            self._meanings[answer] = Meaning(Sorts(*sorts), Sides(*sides), place)
        return {answer: self._meanings[answer] for answer in answers}

    def meaning(self, answer: str) -> Meaning:
        return self.meanings([answer])[answer]

    def parts(self, sentences: Sequence[str]) -> list[Parts]:
        return [Parts(*_chances(row[outputs.PARTS])) for row in self._scores(sentences)]

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text, from the base model as it was published."""

        def make(missing: list[str]) -> Vectors:
            from reportgen.language.embedder import pretrained_vectors

            return pretrained_vectors(missing, self.base, self._progress)

        return np.array(self._cached("vector", texts, make), np.float32)

    def _scores(self, texts: Sequence[str]) -> list[Vectors]:
        def make(missing: list[str]) -> Vectors:
            from reportgen.language.forms.form_network import form_scores

            return form_scores(missing, self.base, self._progress)

        return self._cached("scores", texts, make)

    def _cached(
        self, kind: str, texts: Sequence[str], make: Callable[[list[str]], Vectors]
    ) -> list[Vectors]:
        """A row for each text, rounded as the cache keeps it."""
        if wanted := [text for text in dict.fromkeys(texts) if (kind, text) not in self._rows]:
            name = f"form {kind} {self.base.revision} {installation()}"
            found = self._cache.get(name, wanted)
            if missing := [text for text in wanted if text not in found]:
                rows = make(missing).astype(np.float16)
                made = {text: row.tobytes() for text, row in zip(missing, rows, strict=True)}
                self._cache.put(name, made)
                found |= made
            for text, stored in found.items():
                self._rows[kind, text] = np.frombuffer(stored, np.float16).astype(np.float32)
        return [self._rows[kind, text] for text in texts]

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


def pooled_sorts(sorts: Vectors, counts: Sequence[int]) -> Vectors:
    """The mean and the greatest chance of each sort, from [answer, sort]."""
    if not counts:
        return np.zeros(2 * len(Sorts._fields), np.float32)
    return np.concatenate([np.average(sorts, axis=0, weights=counts), sorts.max(axis=0)])


def _chances(scores: Vectors) -> list[float]:
    odds = np.exp(scores - scores.max())
    return [float(chance) for chance in odds / odds.sum()]


@cache
def _column_head() -> dict[str, NDArray[Any]]:
    with np.load(COLUMN_HEAD) as stored:
        return dict(stored)
