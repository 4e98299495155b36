"""Word pieces by a unigram model: the likeliest way to cut each word (Kudo, 2018).

The tokenizers library gives the same pieces, but takes up to a second and 300 MB to index the
vocabulary. So here it only normalises the text, with a vocabulary of single letters.
"""

import io
import json
import re
from functools import lru_cache
from math import inf
from pathlib import Path

import numpy as np
from marisa_trie import Trie
from tokenizers import Tokenizer

_WORD = re.compile("▁?[^▁]+|▁")  # the library marks the start of each word with ▁
_UNKNOWN_LETTER = "\x01"  # it sorts first, and the normaliser removes it from any text
_LONGEST = 32  # letters in a piece
_UNKNOWN_PENALTY = 10.0  # below the least score of any piece, as in SentencePiece


class Unigram:
    def __init__(self, index: Path) -> None:
        """From a file of what `unigram_index` gives."""
        with np.load(index) as stored:
            self._trie = Trie().frombytes(stored["trie"].tobytes())
            self._ids, self._scores = stored["ids"].data, stored["scores"].data  # by key
            self._keys = stored["keys"].data  # by id
            description = stored["normaliser"].tobytes().decode()
        self._normaliser = Tokenizer.from_str(description).compile()
        self._letters = [letter for letter, _ in json.loads(description)["model"]["vocab"]]
        self._unknown = self._ids[self._trie[_UNKNOWN_LETTER]]
        self._cut_word = lru_cache(maxsize=1 << 16)(self._viterbi)

    def __call__(self, text: str) -> list[int]:
        normal = "".join([self._letters[letter] for letter in self._normaliser.encode(text).ids])
        return [piece for word in _WORD.findall(normal) for piece in self._cut_word(word)]

    def spelling(self, piece: int) -> str:
        return str(self._trie.restore_key(self._keys[piece]))

    def _viterbi(self, word: str) -> list[int]:
        unknown = [(_UNKNOWN_LETTER, self._keys[self._unknown])]
        # For each length of prefix: its best score, and the start and id of its last piece.
        best = [0.0] + [-inf] * len(word)
        last = [(0, self._unknown)] * (len(word) + 1)
        for start in range(len(word)):
            found = list(self._trie.iter_prefixes_with_ids(word[start : start + _LONGEST]))
            has_letter = found and len(found[0][0]) == 1
            for spelling, key in found if has_letter else found + unknown:
                end, score = start + len(spelling), best[start] + self._scores[key]
                if score > best[end]:
                    best[end], last[end] = score, (start, self._ids[key])
        pieces: list[int] = []
        end = len(word)
        while end:
            end, piece = last[end]
            if piece != self._unknown or pieces[-1:] != [piece]:  # unknown letters run together
                pieces.append(piece)
        return pieces[::-1]


def unigram_index(tokenizer: Path) -> bytes:
    """What `Unigram` needs of a tokenizer.json."""
    description = json.loads(tokenizer.read_bytes())
    model = description["model"]
    spellings = [spelling for spelling, _ in model["vocab"]]
    scores = np.array([score for _, score in model["vocab"]])
    least = scores.min() - _UNKNOWN_PENALTY
    for mark in description["added_tokens"]:  # no text may spell one out
        if mark["id"] < len(scores):
            scores[mark["id"]] = -inf
    spellings[model["unk_id"]], scores[model["unk_id"]] = _UNKNOWN_LETTER, least
    trie = Trie(spellings)
    keys = np.array([trie[spelling] for spelling in spellings], np.int32)
    ids = keys.argsort().astype(np.int32)

    letters = [[letter, -1.0] for letter in sorted(set("".join(spellings)))]
    description["model"] = model | {"unk_id": 0, "vocab": letters}
    description |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    file = io.BytesIO()
    np.savez(
        file,
        trie=np.frombuffer(trie.tobytes(), np.uint8),
        ids=ids,
        scores=scores[ids],
        keys=keys,
        normaliser=np.frombuffer(json.dumps(description).encode(), np.uint8),
    )
    return file.getvalue()
