"""The distinct remarks of a question's responses, with who made each."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from reportgen.analysis.arrays import Floats, unit
from reportgen.analysis.pasted_texts import originals
from reportgen.language.en.remarks import ideas, wording
from reportgen.language.languages import language
from reportgen.language.networks.weights import WIDTH
from reportgen.language.remarks import Remark
from reportgen.language.words import plain_words
from reportgen.records.entries import Embed, Entry, Key, Span
from reportgen.records.findings import Stance

SIDES: tuple[Stance | None, ...] = (None, "agree", "disagree")
_LONGEST = 24  # words of a key point
_BRIEF = 8  # words, beyond which a key point is harder to take in
_USUAL = 30  # a small question's mean is mostly its largest point, so it is shrunk as by this many
_BLOCK = 10_000  # remarks embedded at once, to bound memory
_REASON = 3  # content words, beyond the proposal's, that make a verdict a reason
_JARGON = 3  # responses that must use a word which is in no dictionary, to vouch for its spelling


class RemarkTable:
    """Arrays and lists have a row for each distinct remark on each side."""

    def __init__(
        self, entries: Sequence[Entry], question: str, stances: Mapping[Key, Stance], embed: Embed
    ) -> None:
        self.entries, self._is_proposal = entries, bool(stances)
        self._asked = set(map(language("en").stem, plain_words(question)))
        self.original = originals([entry.text for entry in entries])
        uses: defaultdict[tuple[str, int], list[tuple[int, Remark]]] = defaultdict(list)
        known = {}
        for row, entry in enumerate(entries):
            if (stance := stances.get(entry.key)) == "unclear":
                continue
            for remark in entry.annotation.remarks:
                text = entry.quote(remark)
                uses[text.rstrip(".! ").casefold(), SIDES.index(stance)].append((row, remark))
                if len(remark) == len(entry.annotation.tokens):
                    known[text] = entry.annotation.vector
        self.uses = list(uses.values())
        self.sides = np.array([side for _, side in uses], int)
        self.texts = [self.text(*found[0]) for found in self.uses]
        self.vectors = np.empty((len(self.texts), WIDTH), np.float32)
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(self.texts), _BLOCK)]
        for block in blocks:
            unknown = [text for text in self.texts[block] if text not in known]
            made = ChainMap(known, dict(zip(unknown, embed(unknown), strict=True)))
            self.vectors[block] = [made[text] for text in self.texts[block]]
        self._mean = self.vectors.sum(axis=0) / (len(self.vectors) + _USUAL)
        for block in blocks:
            self.vectors[block] = self.centred(self.vectors[block])
        # All who pasted one text are one voice, so that a campaign cannot choose the key points.
        self.voices = np.array(
            [len({entries[self.original[row]].person for row, _ in found}) for found in self.uses],
            np.float32,
        )

    def __len__(self) -> int:
        return len(self.uses)

    def centred(self, vectors: Floats) -> Floats:
        """Without what all the remarks share, which is mostly the question's subject."""
        return unit(vectors - self._mean)

    def people(self, places: Iterable[int]) -> int:
        return len({self.entries[row].person for place in places for row, _ in self.uses[place]})

    def pasters(self, rows: Iterable[int]) -> int:
        """The most people, among these responses, who gave one text; 0 if no two did."""
        given = {(self.original[row], self.entries[row].person) for row in rows}
        most = max(Counter(text for text, _ in given).values())
        return most if most > 1 else 0

    def text(self, row: int, remark: Remark) -> str:
        return self.entries[row].quote(remark)

    def heading(self, place: int) -> tuple[float, int, Remark]:
        """How well a remark would head a key point (0 to 1), and in whose words."""
        options = []
        for row, remark in self.uses[place][:5]:
            words = wording(remark, reason=self._is_proposal)
            options.append((self._merit(row, words) if words else 0.0, row, words))
        return max(options, key=lambda option: option[0])

    def _merit(self, row: int, remark: Remark) -> float:
        words = [token for token in remark if token.text[0].isalpha()]
        lowered = (t.text.lower() for t in words if t.pos != "PROPN" or t.text.islower())
        if len(words) > _LONGEST or any(
            self._users[word] < _JARGON and not language("en").is_word(word)
            for word in lowered
            if word.isalpha()
        ):
            return 0.0
        own = [
            token
            for token in words
            if not token.stop and language("en").stem(token.text) not in self._asked
        ]
        # "It must stay open" takes a side, but gives no reason.
        is_verdict = self._is_proposal and any(t.lemma in ("should", "must") for t in words)
        if len(own) < (_REASON if is_verdict else 1):
            return 0.0
        text = self.text(row, remark)
        merit = 0.96 ** max(0, len(words) - _BRIEF) * 0.75 ** (ideas(remark) - 1)
        faults = [
            text.isupper() and len(text) > 6,
            text.endswith("?"),
            remark[0].form == "finite" or remark[0].pos in ("ADP", "SCONJ"),
            any(token.text == "i" for token in words),
            any(token.lemma in ("i", "my", "me", "you", "your") for token in words),
        ]
        return merit * 0.8 ** sum(faults) * (0.97 if text.islower() else 1)

    @cached_property
    def _users(self) -> Counter[str]:
        return Counter(
            word
            for entry in self.entries
            for word in {token.text.lower() for token in entry.annotation.tokens}
        )


def span(remark: Remark) -> Span:
    return remark[0].start, remark[-1].end
