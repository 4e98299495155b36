"""Every token of every response, packed so that the browser can scan millions in a blink."""

import base64
import re
from collections.abc import Collection
from operator import attrgetter

import numpy as np

from reportgen.language.languages import Language, language
from reportgen.language.words import fold
from reportgen.records.results import PublicResults
from reportgen.site.data_files import script

# For responses that were not annotated. Scripts written without spaces go a character a token.
_TOKEN = re.compile(r"[^\W\u0e00-\u0e7f\u2e80-\u9fff]+|\S")
_PIECE = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def search_index(public: PublicResults) -> tuple[str, bytes]:
    """A token is the number of its form (spelling, lemma, language) and a score in hundredths."""
    forms: dict[tuple[str, str, Language], int] = {}
    tokens: list[int] = []
    scores: list[float] = []
    lengths: list[int] = []
    whole = {}  # by position: the scores of the responses whose words have none of their own
    for response in public.responses:
        rules = language(response.language)
        if response.tokens:
            found = [(token.text, token.lemma, rules) for token in response.tokens]
            sentiment = public.analysis.sentiments[response.key]
            scores += sentiment.token_scores
            if not rules.word_scores:
                whole[str(len(lengths))] = sentiment.score
        else:
            found = [(word, word.lower(), rules) for word in _TOKEN.findall(response.text)]
            scores += [0.0] * len(found)
        tokens += [forms.setdefault(form, len(forms)) for form in found]
        lengths.append(len(found))
    wide = len(forms) > 0xFFFF
    hundredths = np.rint(100 * np.array(scores, dtype=np.float64))  # halves to even, as round()
    scored = np.flatnonzero(hundredths)
    stems: dict[str, int] = {}
    doers = _doers(forms)
    keys = [
        [stems.setdefault(doers.get(key, key), len(stems)) for key in _stems(*form)]
        for form in forms
    ]
    languages = list(dict.fromkeys(sorted((rules for *_, rules in forms), key=attrgetter("code"))))
    content = {
        "spellings": [text for text, *_ in forms],
        "stems": list(stems),
        "keys": [found if len(set(found)) > 1 else found[0] for found in keys],
        "variants": [pair for rules in languages for pair in rules.spellings],
        "endings": [rules.ending for rules in languages if rules.ending],
        "alternatives": [rules.alternative for rules in languages if rules.alternative],
        "lengths": lengths,
        "whole": whole,
        "wide": wide,
        "tokens": base64.b64encode(np.array(tokens, "<u4" if wide else "<u2").tobytes()).decode(),
        "scored": np.diff(scored, prepend=0).tolist(),
        "scores": hundredths[scored].astype(int).tolist(),
    }
    return script("search", content)


def _doers(forms: Collection[tuple[str, str, Language]]) -> dict[str, str]:
    """From the stem of "dredger" to that of "dredging", if somebody used that too."""
    used = {rules.stem(text) for text, _, rules in forms}
    found = {}
    for _, lemma, rules in forms:
        deed = re.sub(*rules.doer, lemma) if rules.doer else lemma
        if deed != lemma and rules.stem(deed) in used:
            found[rules.stem(lemma)] = rules.stem(deed)
    return found


def _stems(text: str, lemma: str, rules: Language) -> list[str]:
    """Of the token, of its lemma, and of each word within it, as in "LGBTQ+" or "and/or"."""
    pieces = [] if text.isalnum() else _PIECE.findall(fold(text))
    return [rules.stem(word) for word in (text.lower(), lemma, *pieces)]
