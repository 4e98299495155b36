"""simplemma's dictionaries, kept as tries in the user's cache: German takes seconds to unpack."""

import unicodedata

import simplemma
from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from reportgen.locations import user_cache

_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs"}  # where simplemma has another code


class Dictionary:
    def __init__(self, code: str) -> None:
        folder = user_cache() / "dictionaries" / simplemma.__version__
        tries = TrieDictionaryFactory(disk_cache_dir=str(folder))
        self._code = code
        self._lookup = DictionaryLookupStrategy(tries)
        strategy = DefaultStrategy(dictionary_factory=tries)
        self._lemmatizer = simplemma.Lemmatizer(lemmatization_strategy=strategy)

    def has(self, word: str) -> bool:
        return self._lookup.get_lemma(unicodedata.normalize("NFC", word), self._code) is not None

    def lemma(self, word: str) -> str:
        return self._lemmatizer.lemmatize(word, self._code)


def dictionary_for(code: str) -> Dictionary | None:
    code = _CODES.get(code, code)
    return Dictionary(code) if code in SUPPORTED_LANGUAGES else None
