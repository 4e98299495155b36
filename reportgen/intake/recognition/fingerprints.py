"""What is kept of an answer to know it again.

Whatever can recognise a text can also confirm a guess at it, and a salt that is kept beside it
would not help. So a fingerprint says next to nothing of the author, and its file is private.
"""

import base64
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# One byte. Every author's checksum fits one address in 256, so none can be found by trial.
AUTHOR_DIGITS = 2
_BINS = 32  # of a sketch, a byte each
_BATCH = 2000  # texts
_SKETCHED = 2000  # characters, from the start of a text
_SCATTER = np.uint32(0x9E3779B1)  # multiplicative hashing: 2**32 over the golden ratio
_EMPTY = np.iinfo(np.uint32).max


class Fingerprint(NamedTuple):
    """Checksums of an answer and of its surroundings. One that the export lacks is empty."""

    question: str  # its id
    text: str
    arrival: str  # the id that it gets if it is new
    row_id: str  # the collection tool's
    author: str
    minute: str  # a spreadsheet drops the seconds
    rest: str  # the sentences in the rest of its row
    before: str  # the answers above and below it
    after: str
    sketch: str = ""  # MinHash of the text, by which it is known after an edit


def checksum(text: str) -> str:
    return text and f"{zlib.crc32(text.encode(errors='replace')):08x}"


def sketches(texts: Sequence[str]) -> list[str]:
    """One-permutation MinHash of each text's trigrams, keeping a byte of each bin (0 if empty)."""
    found = []
    for start in range(0, len(texts), _BATCH):
        batch = [
            f" {text[:_SKETCHED].casefold()} ".encode(errors="replace")
            for text in texts[start : start + _BATCH]
        ]
        letters = np.frombuffer(b"".join(batch), np.uint8).astype(np.uint32)
        owners = np.repeat(np.arange(len(batch)), list(map(len, batch)))
        is_whole = owners[:-2] == owners[2:]
        hashes = (letters[:-2] << 16 | letters[1:-1] << 8 | letters[2:])[is_whole] * _SCATTER
        hashes = (hashes ^ hashes >> 15) * _SCATTER
        least = np.full((len(batch), _BINS), _EMPTY, np.uint32)
        np.minimum.at(least, (owners[:-2][is_whole], hashes // (2**32 // _BINS)), hashes)
        kept = np.where(least == _EMPTY, 0, least % 255 + 1).astype(np.uint8)
        found += [base64.b64encode(row.tobytes()).decode() for row in kept]
    return found


def likeness(one: bytes, other: bytes) -> float:
    """Estimates, from two decoded sketches, the Jaccard similarity of their texts' trigrams."""
    filled = [a == b for a, b in zip(one, other, strict=False) if a or b]
    return sum(filled) / len(filled) if filled else 0.0
