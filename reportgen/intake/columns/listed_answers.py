"""Answers that list several options, as ticks or as a ranking."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

_MOST_OPTIONS = 25
_NUMBERS = re.compile(r"[0-9]{1,2}([,;| ] ?[0-9]{1,2})*")
_CODES = re.compile(r"[a-z0-9_]+( [a-z0-9_]+)*")
_TIGHT_COMMA = re.compile(r",(?![ \d])")
_COMMA = re.compile(r", (?![^()]{0,200}\))")


def _share(counts: Mapping[str, int], answers: list[str]) -> float:
    return sum(counts[answer] for answer in answers) / max(1, sum(counts.values()))


def repeated_share(counts: Counter[str]) -> float:
    """The share of answers that are among the few that repeat."""
    return _share(counts, [answer for answer, n in counts.most_common(_MOST_OPTIONS) if n > 1])


def count_pieces(counts: Counter[str], parts: Mapping[str, list[str]]) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for answer, n in counts.items():
        pieces.update(dict.fromkeys(parts[answer], n))
    return pieces


def recombine(parts: Mapping[str, list[str]]) -> bool:
    """Whether a piece can come first or later. In "Yes, in part" and "Yes, fully" none can."""
    places = {
        (piece, min(place, 2)) for found in parts.values() for place, piece in enumerate(found)
    }
    return len(places) > len({piece for piece, _ in places})


def are_orders(parts: Mapping[str, list[str]]) -> bool:
    """Whether all the answers list the same options, in different orders."""
    return len(parts) > 1 and len({frozenset(found) for found in parts.values()}) == 1


def lists_of_codes(counts: Counter[str], spaced: bool) -> dict[str, list[str]]:
    """The options in answers such as "1,2,3" or "noise dog_mess", if all of them are such."""
    if all(map(_NUMBERS.fullmatch, counts)):
        parts = {answer: re.findall(r"\d+", answer) for answer in counts}
        lists = [found for found in parts.values() if len(found) > 1]
        rising = all(int(a) < int(b) for found in lists for a, b in pairwise(found))
        decimals = all(len(found) == 2 for found in lists) and "," in "".join(counts)
        unlike_halves = rising and {found[1] for found in lists} - {"5"}
        return parts if lists and (unlike_halves or not decimals) else {}
    if not all(map(_CODES.fullmatch, counts)) or not (spaced or any("_" in a for a in counts)):
        return {}
    parts = {answer: answer.split() for answer in counts}
    uses = Counter(code for answer in counts.elements() for code in parts[answer])
    firsts = {found[0] for found in parts.values()}
    recombined = any(code in firsts for found in parts.values() for code in found[1:])
    return parts if recombined and repeated_share(uses) >= 0.8 else {}


def split_answers(counts: Counter[str], spaced: bool = False) -> dict[str, list[str]]:
    """The options in each answer, which tools join with semicolons, bars, lines or commas."""
    if codes := lists_of_codes(counts, spaced):
        return codes
    for joint in (";", "|", "\n", " > "):
        if _share(counts, [answer for answer in counts if joint in answer]) > 0.1:
            return {answer: _trimmed(answer.split(joint)) or [answer] for answer in counts}
    slashed = {answer: _trimmed(answer.split(" / ")) or [answer] for answer in counts}
    if recombine(slashed) and not any(", " in answer for answer in counts):
        return slashed
    tight = _share(counts, [answer for answer in counts if _TIGHT_COMMA.search(answer)]) > 0.1
    comma = _TIGHT_COMMA if tight else _COMMA
    pieces = {answer: _trimmed(comma.split(answer)) or [answer] for answer in counts}
    seen: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for answer, n in counts.items():
        seen.update(dict.fromkeys(pieces[answer], n))
        pairs.update(dict.fromkeys(pairwise(pieces[answer]), n))
    # Pieces that never appear apart are one option with a comma in it.
    joined = {
        (a, b)
        for (a, b), n in pairs.items()
        if n >= 0.95 * max(seen[a], seen[b]) and (n >= 5 or b[0].islower())
    }
    parts: dict[str, list[str]] = {}
    for answer, found in pieces.items():
        parts[answer] = found[:1]
        for pair in pairwise(found):
            if pair in joined:
                parts[answer][-1] += f", {pair[1]}"
            else:
                parts[answer].append(pair[1])
    return parts


def _trimmed(pieces: list[str]) -> list[str]:
    return [piece.strip() for piece in pieces if piece.strip()]
