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
_STRANGE = 0.05 * 255  # for a rare word with a capital, in the middle of a sentence
_PLAIN = 0.75 * 255  # for an ordinary word with no capital
_POSSIBLE = 0.02 * 255  # a word is masked from here if it is a name in most other responses
_CERTAIN = 0.95 * 255  # and from here if it is not
_HYPHENATED = re.compile(r"(?:-[A-Z]\w+)+")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\. ?)+$")
_NAME_LIKE = re.compile(r"[@~]?[^\W\d_](?!.*//)")  # not a mark, a number or a link
_RARE = 2  # uses of a word, too few to tell how it is usually meant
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
        if max(chances := reading.column("person"), default=0) >= _POSSIBLE or text in naming
    }
    suspects = {fold(w) for its in doubtful.values() for (_, w), c in its if c >= _POSSIBLE}
    uses = defaultdict(list)
    for reading in distinct.values() if suspects else ():
        for word, chance in zip(reading.spellings, reading.column("person"), strict=True):
            if (key := fold(word)) in suspects:
                uses[key].append(chance)
    usual = {word: (fmean(its), len(its)) for word, its in uses.items()}
    kept = [re.findall(r"\w+", fold(name)) for name in keep]
    found = {}
    for text, tokens in doubtful.items():
        code, openings = distinct[text].language, {point.start for point in distinct[text].points}
        flags = []
        for place, ((_, word), chance) in enumerate(tokens):
            opens = place in openings
            cannot_tell = text in unread and (opens or not word[0].isupper())
            if word[0] == "[" or cannot_tell:
                is_name = False
            elif text in naming:
                is_strange = word.istitle() and not language(code).is_ordinary_word(word.lower())
                is_name = chance >= _POSSIBLE or is_strange
            else:
                is_name = chance >= _POSSIBLE and _is_name(
                    word, chance, *usual[fold(word)], code, opens
                )
            flags.append(is_name)
        named = _spans(text, tokens, flags if text in unread else _with_neighbours(tokens, flags))
        if spans := [span for span in named if not _is_kept(text[slice(*span)], kept)]:
            found[text] = spans
    return found


def _is_name(word: str, chance: int, usual: float, uses: int, code: str, opens: bool) -> bool:
    """A word's other uses settle a doubtful one: "Julia" is a nurse here, and a language there."""
    is_ordinary = language(code).is_ordinary_word(word.lower())
    if is_ordinary and word.islower():
        return chance >= _PLAIN
    if usual >= 2 * _NAME or chance >= (_CERTAIN if uses > _RARE else _NAME):
        return True
    is_strange = word.istitle() and not (is_ordinary or opens) and uses <= _RARE
    return is_strange and min(chance, usual) >= _STRANGE


def _with_neighbours(tokens: Sequence[tuple[Word, int]], flags: Sequence[bool]) -> list[bool]:
    """Mostly "Le" and "Grant" are ordinary words, but not in "Le Goff" and "Grant Wood"."""
    beside = [False, *flags, False]
    return [
        flag or (chance >= _NAME and (beside[place] or beside[place + 2]) and word.text[0] != "[")
        for place, (flag, (word, chance)) in enumerate(zip(flags, tokens, strict=True))
    ]


def _spans(text: str, tokens: Sequence[tuple[Word, int]], flags: Sequence[bool]) -> Iterator[Span]:
    """Each name, with its initials and the rest of a hyphenated one. A "'s" stays."""
    end = 0
    for flag, run in groupby(zip(flags, tokens, strict=True), key=lambda pair: pair[0]):
        words = [word for _, (word, _) in run if flag and word.start >= end]
        if words := [word for word in words if _NAME_LIKE.match(word.text)]:
            start = words[0].start + (not words[0].text[0].isalpha())
            initials = _INITIALS.search(text, max(end, start - 12), start)
            end = rest.end() if (rest := _HYPHENATED.match(text, words[-1].end)) else words[-1].end
            yield initials.start() if initials else start, end


def _is_kept(name: str, kept: Sequence[Sequence[str]]) -> bool:
    """Keeping "Ada Lovelace" keeps "Lovelace" too, but not "Ada Smith"."""
    words = set(re.findall(r"\w+", fold(name)))
    return any(words <= set(allowed) for allowed in kept)
