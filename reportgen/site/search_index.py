"""Every token of every response, packed so that the browser can scan millions in a blink."""

import base64
import re

import numpy as np

from reportgen.language.en.stems import ENDING, SPELLINGS, fold, stem
from reportgen.records.results import PublicResults
from reportgen.site.data_files import script

# For responses that were not annotated. Scripts written without spaces go a character a token.
_TOKEN = re.compile(r"[^\W\u0e00-\u0e7f\u2e80-\u9fff]+|\S")
_PIECE = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def search_index(public: PublicResults) -> tuple[str, bytes]:
    """A token is the number of its form (spelling and lemma) and a score in hundredths."""
    forms: dict[tuple[str, str], int] = {}
    tokens: list[int] = []
    scores: list[float] = []
    lengths = []
    for response in public.responses:
        if response.tokens:
            found = [(token.text, token.lemma) for token in response.tokens]
            scores += public.analysis.sentiments[response.key].token_scores
        else:
            found = [(word, word.lower()) for word in _TOKEN.findall(response.text)]
            scores += [0.0] * len(found)
        tokens += [forms.setdefault(form, len(forms)) for form in found]
        lengths.append(len(found))
    wide = len(forms) > 0xFFFF
    hundredths = np.rint(100 * np.array(scores, dtype=np.float64))  # halves to even, as round()
    scored = np.flatnonzero(hundredths)
    stems: dict[str, int] = {}
    keys = [[stems.setdefault(key, len(stems)) for key in _stems(*form)] for form in forms]
    content = {
        "spellings": [text for text, _ in forms],
        "stems": list(stems),
        "keys": [found if len(set(found)) > 1 else found[0] for found in keys],
        "british": SPELLINGS,
        "ending": ENDING,
        "lengths": lengths,
        "wide": wide,
        "tokens": base64.b64encode(np.array(tokens, "<u4" if wide else "<u2").tobytes()).decode(),
        "scored": np.diff(scored, prepend=0).tolist(),
        "scores": hundredths[scored].astype(int).tolist(),
    }
    return script("search", content)


def _stems(text: str, lemma: str) -> list[str]:
    """Of the token, of its lemma, and of each word within it, as in "LGBTQ+" or "and/or"."""
    pieces = [] if text.isalnum() else _PIECE.findall(fold(text))
    return [stem(word) for word in (text.lower(), lemma, *pieces)]
