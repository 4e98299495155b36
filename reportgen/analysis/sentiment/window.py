"""The sentiment around a word, phrase or query: equation 46 of Malcolm and Buntine.

The site's search repeats these functions in JavaScript, so change both together.
"""

from collections.abc import Sequence


def windowed(token_scores: Sequence[float], matches: Sequence[Sequence[int]], window: int) -> float:
    """One response's sentiment around a query, from -1 to 1; 0 if there is no match.

    A match covers every token, punctuation included, that is at most `window` positions from
    one of its own. Add up round(100 * score) over the tokens that it covers, each once. Add
    those whole numbers over the matches, divide by (100 * number of matches), and clamp to
    -1..1. Whole numbers make the result the same in any order and in any language.
    """
    if not matches:
        return 0.0
    total = 0
    for match in matches:
        start = 0
        for position in sorted(match):
            end = position + window + 1
            for score in token_scores[max(start, position - window) : end]:
                if score:
                    total += round(100 * score)
            start = end
    return max(-1.0, min(1.0, total / (100 * len(matches))))
