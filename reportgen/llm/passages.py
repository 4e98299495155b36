"""Responses as a model reads them: one to a line, with a number before each remark."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reportgen.language.words import one_line
from reportgen.records.entries import Entry, Span
from reportgen.records.headcount import headcount

# No tokenizer is at hand. English has about four bytes a token, and few scripts have under three.
_BYTES_A_TOKEN = 3
# A remark's number in the request, and its number and label in the reply.
_TOKENS_A_REMARK = 18
# Responses with this cosine say nearly the same, and a sample needs only a few of them.
_ALIKE = 0.85
_MOST_ALIKE = 3
# What a response could type to pass for the start of another.
_FALSE_MARK = re.compile(r"\[(?=\s*\d)")


class Remark(NamedTuple):
    text: str  # of the whole response, masked
    span: Span


@dataclass(frozen=True, slots=True)
class Passage:
    """A response, or a part of a long one. Words that several people wrote are sent once."""

    entries: tuple[Entry, ...]
    span: Span
    remarks: tuple[Remark, ...]

    @property
    def text(self) -> str:
        return self.entries[0].text

    @property
    def tokens(self) -> int:
        """An estimate, which counts its labels in the reply too."""
        return tokens_in(self.text[slice(*self.span)]) + _TOKENS_A_REMARK * len(self.remarks)

    @property
    def repeat_mark(self) -> str:
        """Such as " (x3)", which tells the model that three people wrote these words."""
        people = headcount(self.entries)
        return f" (x{people})" if people > 1 else ""

    def plain(self) -> str:
        return _unmarked(self.text[slice(*self.span)])

    def marked(self, number: int, coded: Mapping[Remark, Sequence[str]] | None = None) -> str:
        """All of its text, since what lies between remarks can change their sense.

        `coded` has the key points that remarks have been given already.
        """
        cuts = [self.span[0], *(remark.span[0] for remark in self.remarks[1:]), self.span[1]]
        parts = []
        for place, (start, end) in enumerate(pairwise(cuts)):
            given = (coded or {}).get(self.remarks[place])
            has = f" has {', '.join(given)}" if given else ""
            parts.append(f"[{number}.{place + 1}{has}] {_unmarked(self.text[start:end])}")
        return " ".join(parts)


def tokens_in(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_A_TOKEN + 1


def shuffled(entries: Iterable[Entry]) -> list[Entry]:
    """In an order that is the same in every run, and tells nothing of who wrote what."""
    return sorted(entries, key=lambda e: hashlib.sha256(e.text.encode(errors="replace")).digest())


def cut_into_passages(entries: Iterable[Entry], longest: int) -> list[Passage]:
    """`longest` is in tokens."""
    alike = defaultdict(list)
    for entry in shuffled(entries):
        alike[entry.text].append(entry)
    return [passage for same in alike.values() for passage in _passages(tuple(same), longest)]


def numbered(passages: Sequence[Passage]) -> dict[str, Remark]:
    """The remarks by the numbers that a request gives them: "3.2" is the third passage's second."""
    return {
        f"{number}.{place}": remark
        for number, passage in enumerate(passages, 1)
        for place, remark in enumerate(passage.remarks, 1)
    }


def spanning_sample(
    passages: Sequence[Passage], room: int, most: int, *, is_marked: bool = True
) -> list[Passage]:
    """All the passages if they fit, or else a sample with few near-copies, and first parts first.

    The sample is random if the passages are shuffled, as `cut_into_passages` leaves them.
    `room` is in tokens and `most` in passages. `is_marked` says whether remarks will be numbered.
    """

    def tokens(passage: Passage) -> int:
        return (
            passage.tokens
            if is_marked
            else tokens_in(f"- {passage.plain()}{passage.repeat_mark}\n")
        )

    if len(passages) <= most and sum(map(tokens, passages)) <= room:
        return list(passages)
    parts: defaultdict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        parts[passage.text].append(passage)
    # Every response's first part has its turn before any response's second.
    turns = [(turn, part) for of_one in parts.values() for turn, part in enumerate(of_one)]
    sample: list[Passage] = []
    vectors = np.zeros((most, len(passages[0].entries[0].annotation.vector)), np.float32)
    for turn, passage in sorted(turns, key=lambda pair: pair[0]):
        if len(sample) == most:
            break
        if tokens(passage) > room:
            continue
        if turn == 0:
            vector = passage.entries[0].annotation.vector
            if np.count_nonzero(vectors @ vector > _ALIKE) >= _MOST_ALIKE:
                continue
            vectors[len(sample)] = vector
        sample.append(passage)
        room -= tokens(passage)
    return sample


def batches(passages: Sequence[Passage], room: int, most: int) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    used = 0
    for passage in passages:
        if batch and (len(batch) == most or used + passage.tokens > room):
            yield batch
            batch, used = [], 0
        batch.append(passage)
        used += passage.tokens
    if batch:
        yield batch


def _passages(entries: tuple[Entry, ...], longest: int) -> Iterator[Passage]:
    """One text, cut between remarks into the longest passages that fit."""
    text = entries[0].text
    # An annotation has each remark as its tokens. Here it is a span of characters.
    spans = [(tokens[0].start, tokens[-1].end) for tokens in entries[0].annotation.remarks]
    remarks = tuple(Remark(text, span) for span in spans or [(0, len(text))])
    cuts = [0, *(remark.span[0] for remark in remarks[1:]), len(text)]

    def fits(start: int, end: int) -> bool:
        return Passage(entries, (cuts[start], cuts[end]), remarks[start:end]).tokens <= longest

    start = 0
    while start < len(remarks):
        end = start + 1
        while end < len(remarks) and fits(start, end + 1):
            end += 1
        # Only a single remark can be too long, and its start is enough to label it by.
        words = text[cuts[start] : cuts[end]].encode(errors="replace")
        shown = words[: longest * _BYTES_A_TOKEN].decode(errors="ignore")
        yield Passage(entries, (cuts[start], cuts[start] + len(shown)), remarks[start:end])
        start = end


def _unmarked(text: str) -> str:
    """On one line, and with nothing that could pass for a remark's number."""
    return _FALSE_MARK.sub("(", one_line(text))
