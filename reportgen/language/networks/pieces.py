"""Text as the numbered word pieces that an encoder reads."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from threading import Lock

from tokenizers import Tokenizer

from reportgen.language.networks.downloads import TOKENIZER, Model
from reportgen.language.networks.unigram import Unigram, unigram_index
from reportgen.language.networks.weights import CASE_STEP
from reportgen.language.prepared import code_version, prepared
from reportgen.language.tokens import chunks, tokens_of

_MOST = 40  # pieces that are read for one token: more is a link or a row of symbols
_loading = Lock()


class _WordPiece:
    """BERT's way to cut words, which the tokenizers library loads quickly."""

    def __init__(self, tokenizer: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()

    def __call__(self, text: str) -> list[int]:
        return self._tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def spelling(self, piece: int) -> str:
        return self._tokenizer.id_to_token(piece) or ""


class Pieces:
    def __init__(self, model: Model) -> None:
        self._cut = _unigram(model) if model.is_unigram else _WordPiece(model.checked(TOKENIZER))
        self.opening, self.closing, self._unknown = model.marks
        self._of_chunk = lru_cache(maxsize=1 << 16)(self._read_chunk)

    def __call__(self, text: str) -> list[int]:
        """With no opening or closing mark, even if the text spells one out."""
        return self._cut(text.encode(errors="replace").decode())

    def aligned(self, text: str, language: str) -> tuple[list[int], list[int]]:
        """The pieces, with their letter case, and for each token the place of its last piece."""
        pieces: list[int] = []
        places: list[int] = []
        for chunk in chunks(text):
            its_pieces, its_places = self._of_chunk(chunk.text, language)
            places += [len(pieces) + place for place in its_places]
            pieces += its_pieces
        return pieces, places

    def _read_chunk(self, chunk: str, language: str) -> tuple[list[int], list[int]]:
        words = tokens_of(chunk, language)
        pieces = self(chunk)[: _MOST * len(words)] or [self._unknown]
        ends = list(accumulate(map(self._letters, pieces)))
        last = len(pieces) - 1
        places = [*(min(bisect_left(ends, word.end), last) for word in words[:-1]), last]
        cases = [_case(words[bisect_left(places, place)].text) for place in range(len(pieces))]
        return [piece + CASE_STEP * case for piece, case in zip(pieces, cases, strict=True)], places

    def _letters(self, piece: int) -> int:
        spelt = self._cut.spelling(piece)
        return 1 if piece == self._unknown else len(spelt.lstrip("▁").removeprefix("##"))


def _unigram(model: Model) -> Unigram:
    name = f"pieces-{model.name}-{code_version(Path(__file__).with_name('unigram.py'))}"
    return Unigram(prepared(name, lambda: unigram_index(model.checked(TOKENIZER))))


def _case(word: str) -> int:
    if word == word.lower():
        return 0
    return 1 if word.istitle() else 2 if word.isupper() else 3


def pieces_of(model: Model) -> Pieces:
    """Loaded once, however many networks and threads ask."""
    with _loading:
        return _loaded(model)


_loaded = cache(Pieces)
