"""spaCy's rules for tokens and its stop words, applied without spaCy.

To import spaCy and build a language takes 0.3 s in English and 2 s in French, before any other
work can start. So its rules are copied once to the user's cache. `TokenRules.split` follows
https://spacy.io/usage/linguistic-features#how-tokenizer-works, and is tested against spaCy.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

from reportgen.language.prepared import code_version, prepared

_NEVER = "(?!)"
_LONGEST_SPECIAL = 6  # tokens that affixes would make of a special case, such as ":-))"
# spaCy needs a further library for these languages. Its Chinese pipeline cuts at each character.
_STAND_INS = {"ja": "zh", "th": "zh", "ko": "xx", "vi": "xx", "no": "nb"}


class TokenRules:
    def __init__(self, rules: dict[str, Any]) -> None:
        self.stop_words = frozenset[str](rules["stop_words"])
        self.sentence_marks = frozenset[str](rules["sentence_marks"])
        self._specials: dict[str, list[str]] = rules["specials"]
        self._prefix, self._suffix, self._infix, self._whole, self._url = (
            re.compile(rules[name]) for name in ("prefix", "suffix", "infix", "whole", "url")
        )

    def split(self, text: str) -> list[str]:
        """The tokens of a text that has no spaces."""
        tokens = self._by_affixes(text, self._specials)
        return tokens if len(tokens) < 2 else list(self._with_specials_joined(tokens))

    def _by_affixes(self, text: str, specials: Mapping[str, list[str]]) -> list[str]:
        before: list[str] = []
        after: list[str] = []
        while text and text not in specials and not self._whole.match(text):
            prefix = found[0] if (found := self._prefix.search(text)) else ""
            rest = text[len(prefix) :]
            suffix = found[0] if (found := self._suffix.search(rest)) else ""
            if prefix and rest in specials:
                suffix = ""
            elif suffix and text.removesuffix(suffix) in specials:
                prefix = ""
            if not (prefix or suffix):
                break
            before.append(prefix)
            after.insert(0, suffix)
            text = text[len(prefix) :].removesuffix(suffix)
        middle = specials.get(text) or self._by_infixes(text)
        return [token for token in (*before, *middle, *after) if token]

    def _by_infixes(self, text: str) -> list[str]:
        infixes = [found for found in self._infix.finditer(text) if found.start()]
        if not infixes or self._whole.match(text) or self._url.match(text):
            return [text]
        edges = [0, *(edge for found in infixes for edge in found.span()), len(text)]
        return [text[start:end] for start, end in pairwise(edges)]

    def _with_specials_joined(self, tokens: Sequence[str]) -> Iterator[str]:
        """A special case that came apart with its neighbours, as in "good:)", is mended."""
        start = 0
        while start < len(tokens):
            for end in range(min(start + _LONGEST_SPECIAL, len(tokens)), start + 1, -1):
                joined = "".join(tokens[start:end])
                if joined in self._specials and self._by_affixes(joined, {}) == tokens[start:end]:
                    yield from self._specials[joined]
                    start = end
                    break
            else:
                yield tokens[start]
                start += 1


@cache
def token_rules(code: str) -> TokenRules:
    """Those of the language with this ISO 639-1 code."""
    name = f"tokens-{code}-{version('spacy')}-{code_version(Path(__file__))}"
    path = prepared(name, lambda: json.dumps(_spacy_rules(code)).encode())
    return TokenRules(json.loads(path.read_bytes()))


def _spacy_rules(code: str) -> dict[str, Any]:
    import spacy
    from spacy.lang.char_classes import ALPHA, ALPHA_LOWER

    try:
        pipeline: Any = spacy.blank(_STAND_INS.get(code, code))
    except ImportError:  # spaCy has no rules for this language
        pipeline = spacy.blank("xx")

    def pattern(name: str) -> str:
        method = getattr(pipeline.tokenizer, name, None)
        return method.__self__.pattern if method else _NEVER

    # French lists every letter of every alphabet hundreds of times, which takes long to compile.
    latin = "a-zß-öø-ÿœ"
    is_by_rule = isinstance(pipeline.tokenizer, spacy.tokenizer.Tokenizer)
    specials = pipeline.tokenizer.rules if is_by_rule else {}
    return {
        "prefix": pattern("prefix_search"),
        "suffix": pattern("suffix_search"),
        "infix": pattern("infix_finditer") if is_by_rule else ".",
        "whole": pattern("token_match").replace(ALPHA, latin).replace(ALPHA_LOWER, latin),
        "url": pattern("url_match"),
        "specials": {
            text: [token[spacy.attrs.ORTH] for token in tokens] for text, tokens in specials.items()
        },
        "stop_words": sorted(pipeline.Defaults.stop_words),
        "sentence_marks": spacy.pipeline.Sentencizer.default_punct_chars,
    }
