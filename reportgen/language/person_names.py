"""Masking the names of people who are in no roster: a teacher, a neighbour, a signature."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean

from reportgen.language.languages import language
from reportgen.language.reader import Reading
from reportgen.language.tokens import Word
from reportgen.language.words import fold
from reportgen.records.entries import Span
from reportgen.records.workshop import Workshop

_NAME = 0.15 * 255  # well under a half, for a missed name costs more than a lost word
_STRANGE = 0.1 * 255  # for a word with a capital that is in no dictionary
_POSSIBLE = 0.02 * 255  # a word is masked from here if it is a name in most other responses
_CERTAIN = 0.95 * 255  # and from here if it is not
_HYPHENATED = re.compile(r"(?:-[A-Z]\w+)+")
_LISTED = 8


def mask_people(
    workshop: Workshop, readings: Mapping[str, Reading], keep: Collection[str]
) -> Workshop:
    """With names masked in every response that a reader will see, and a note of the commonest.

    `readings` are by response id.
    """
    shown = [readings[r.id] for r in workshop.responses if r.status != "excluded"]
    masked, names = {}, Counter[str]()
    who = {question.id for question in workshop.questions if question.asks_for_a_person}
    naming = {response.masked for response in workshop.responses if response.question in who}
    unread = {r.masked for r in workshop.responses if r.status == "other_language"}
    for text, spans in find_people(shown, keep, naming, unread).items():
        names.update({text[start:end] for start, end in spans})
        masked[text] = text
        for start, end in reversed(spans):
            masked[text] = f"{masked[text][:start]}[name]{masked[text][end:]}"
    if not masked:
        return workshop
    responses = (
        replace(r, masked=masked[r.masked]) if r.masked in masked else r for r in workshop.responses
    )
    commonest = sorted(names, key=lambda name: (-names[name], name))[:_LISTED]
    note = (
        f"Names of people were masked in {len(masked):,} of the responses, most often: "
        f"{', '.join(f'{name} ({names[name]})' for name in commonest)}. To show one that is the "
        "subject, or is no person, list it in project.yaml: `privacy: {keep: [NAME]}`."
    )
    return replace(workshop, responses=tuple(responses), notes=(*workshop.notes, note))


def find_people(
    readings: Iterable[Reading],
    keep: Collection[str] = (),
    naming: Collection[str] = (),
    unread: Collection[str] = (),
) -> dict[str, list[Span]]:
    """The names in each text that has any.

    Those in `naming` answer a question such as "Who?". Those in `unread` are in a language that
    the reader does not know, so that any of their words may look like a name to it.
    """
    distinct = {reading.text: reading for reading in readings}
    doubtful = {
        text: list(zip(reading.words, chances, strict=True))
        for text, reading in distinct.items()
        if max(chances := reading.column("person"), default=0) >= _POSSIBLE
    }
    suspects = {fold(w) for its in doubtful.values() for (_, w), c in its if c >= _POSSIBLE}
    uses = defaultdict(list)
    for reading in distinct.values() if suspects else ():
        for (_, word), chance in zip(reading.words, reading.column("person"), strict=True):
            if (key := fold(word)) in suspects:
                uses[key].append(chance)
    usual = {word: (fmean(its), len(its)) for word, its in uses.items()}
    kept = [re.findall(r"\w+", fold(name)) for name in keep]
    found = {}
    for text, tokens in doubtful.items():
        code = distinct[text].language
        flags = [
            (chance >= _POSSIBLE and word[0] != "[")
            and (text in naming or _is_name(word, chance, *usual[fold(word)], code))
            for (_, word), chance in tokens
        ]
        if text in unread:
            openings = {point.start for point in distinct[text].points}
            flags = [
                flag and word.text[0].isupper() and place not in openings
                for place, (flag, (word, _)) in enumerate(zip(flags, tokens, strict=True))
            ]
        named = _spans(text, [token for token, _ in tokens], flags)
        if spans := [span for span in named if not _is_kept(text[slice(*span)], kept)]:
            found[text] = spans
    return found


def _is_name(word: str, chance: int, usual: float, uses: int, code: str) -> bool:
    """A word's other uses settle a doubtful one: "Julia" is a nurse here, and a language there."""
    if usual >= 2 * _NAME or chance >= (_CERTAIN if uses > 2 else _NAME):
        return True
    rules = language(code)
    has_telling_capital = word.istitle() and not rules.capitalises_nouns
    return (
        min(chance, usual) >= _STRANGE and has_telling_capital and not rules.is_word(word.lower())
    )


def _spans(text: str, tokens: Sequence[Word], flags: Sequence[bool]) -> Iterator[Span]:
    """Each name, with the rest of a hyphenated one. A "'s" stays."""
    end = 0
    for flag, run in groupby(zip(flags, tokens, strict=True), key=lambda pair: pair[0]):
        words = [(at, word) for _, (at, word) in run if flag and word[0].isalpha() and at >= end]
        if words:
            end = words[-1][0] + len(words[-1][1])
            end = rest.end() if (rest := _HYPHENATED.match(text, end)) else end
            yield words[0][0], end


def _is_kept(name: str, kept: Sequence[Sequence[str]]) -> bool:
    """Keeping "Ada Lovelace" keeps "Lovelace" too, but not "Ada Smith"."""
    words = set(re.findall(r"\w+", fold(name)))
    return any(words <= set(allowed) for allowed in kept)
