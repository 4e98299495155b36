"""Chat saved from Zoom, Teams, Meet, Webex or WhatsApp. A message is one response.

It is published only if it is to everyone, or if its opening is plainly one person's name in a log
that names no such recipient.
"""

import re
from dataclasses import replace
from itertools import groupby

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.chat_marks import (
    EVERYONE,
    FROM,
    NOT_A_MESSAGE,
    PRIVATELY,
    REPLY,
    TO,
    WITHIN_A_NAME,
)
from reportgen.intake.formats.sheet import TURNS, Sheet, Withheld, messages
from reportgen.intake.notes import Note, doubt
from reportgen.language.name_shapes import are_people, bare_name, is_name_shaped, names_a_thing

_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_DAY = rf"(?:{_DATE}|(?:[A-Z][a-z]+,? )?[A-Z][a-z]+ \d\d?, \d{{4}}|Yesterday|Today|\d\d?/\d\d?)"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_TIME = rf"(?P<time>(?:{_DAY},? )?{_CLOCK})"
_FROM, _TO = rf"(?i:{FROM})", rf"(?i:{TO})"
_NAME = r"(?:[^:\t\n]|:(?=\S)){1,120}"  # "Ann (leaving 11:30)" is one name
_SAYS = r":(?P<text>\s.*|)$"
# How a message opens. A file's layout is the one that opens most; within it, the first that fits.
_LAYOUTS = {
    "Zoom or Webex": (
        rf"{_TIME}\s+(?i:From)\s(?P<name>{_NAME})\s(?i:to)\s(?P<to>{_NAME}?){_SAYS}",
        rf"{_TIME}\s+{_FROM}\s(?P<name>{_NAME})\s{_TO}\s(?P<to>{_NAME}?){_SAYS}",
        rf"{_TIME}\s+{_FROM}\s(?P<name>.{{1,120}})\s(?i:to)\s(?P<to>.{{1,120}}):(?P<text>)$(?=\n\t)",
        rf"{_TIME}\s+{_FROM}\s(?P<name>{_NAME}?){_SAYS}",
        rf"{_FROM}\s(?P<name>{_NAME})\s{_TO}\s(?P<to>{_NAME}?):\s+{_TIME}(?P<text>)[ \t]*$",
    ),
    "WhatsApp": (
        rf"\[?(?P<time>{_DATE},? {_CLOCK})(?:\]| -) (?:(?P<name>{_NAME}?): ?(?<=: )|)(?P<text>.*)",
    ),
    "a time, then a name": (rf"\[?{_TIME}\]?[ \t]+(?P<name>{_NAME}?){_SAYS}",),
    "Teams or Meet": (
        rf"\[{_TIME}\] (?P<name>[^:\n]{{2,80}})(?P<text>)$",
        rf"\[(?P<name>[^\]\n]{{2,80}})\] {_TIME}(?P<text>)[ \t]*$",
        rf"(?P<name>[^\W\d][^:\n]{{1,80}}?)\s{{0,8}}[(\[]?{_TIME}[)\]]?(?::"
        rf"|$)(?P<text>(?<=:)\s.*|)$",
    ),
    "a name alone": (
        rf"(?P<name>[^:\d\n]{{2,80}}): {_TIME}: (?P<text>.*)",
        r"(?P<time>)(?P<name>[^:\d\n]{2,60}): (?P<text>.*)",
    ),
}
_OPENINGS = {
    layout: [re.compile(f"^{pattern}", re.MULTILINE) for pattern in patterns]
    for layout, patterns in _LAYOUTS.items()
}
_CAPTION = re.compile(r"\[[^\]]+\] \d\d?:\d\d:\d\d\s*")  # as Zoom saves them
_UNSURE = ("Teams or Meet", "a name alone")  # an ordinary list can look like these
_STAMPED = re.compile(
    rf"^\W{{0,3}}(?:{_DAY}\W{{1,3}}|\d{{4}}\S{{6}}T)?{_CLOCK}|[^\w\s]\s*{_CLOCK}\W*$"
)
_ADDRESSED = re.compile(
    rf"^<[^<>]{{2,40}}> |^[^:]{{2,80}} (?:->|→|>) [^:]{{2,60}}:|{_CLOCK}\W* [|\t]"
)
_BETWEEN_TWO = re.compile(rf"(?P<name>.+?) (?:(?i:to)|->|→|>|(\(){_TO}) (?P<to>.+?)(?(2)\))")
_USE_A_TABLE = "Put the public messages in a table with the columns `speaker` and `text`."
_INVISIBLE = str.maketrans({"\u200e": None, "\u200f": None, "\u202f": " ", "\xa0": " "})


def read_chat(text: str, source: str) -> Sheet | None:
    """None if the text is no chat log. Raises if it is one in an unknown layout."""
    text = text.translate(_INVISIBLE)
    filled = sum(bool(line.strip()) for line in text.split("\n"))
    readings = {layout: _openings(text, patterns) for layout, patterns in _OPENINGS.items()}
    plausible = [layout for layout, o in readings.items() if _is_plausible(layout, o, text, filled)]
    if not plausible:
        _refuse_unknown_chat(text, source, filled)
        return None
    layout = max(plausible, key=lambda layout: len(readings[layout]))
    openings = readings[layout]
    unsure = set() if layout == "WhatsApp" else _unaddressed(openings, text, source)
    rows, withheld = [], {}
    number, position = 1, 0
    for opening, end in zip(openings, [*(o.start() for o in openings[1:]), len(text)], strict=True):
        number += text.count("\n", position, opening.start())
        position = opening.start()
        following = text[opening.end() : end].split("\n")[1:]
        for offset, line in enumerate(following, 1):
            if _opens_a_message(line):
                raise _unknown_layout(source, number + offset)
        speaker, recipient, said, reason = _message(opening, following)
        if speaker in unsure and not _parties(opening)[1]:
            reason = reason or Withheld.UNADDRESSED
        rows.append((number, opening["time"], speaker, recipient, said))
        if reason:
            withheld[number] = reason
    above = text[: openings[0].start()].strip()
    title = Note(f"The lines above line {rows[0][0]} were read as a title.", above.count("\n") > 3)
    if all(_CAPTION.fullmatch(opening[0]) for opening in openings):
        return messages(TURNS, "time speaker recipient text", _turns(rows))
    sheet = messages("a chat log", "time speaker recipient text", rows)
    notes = [title] if above else []
    if lines := [str(n) for n, reason in withheld.items() if reason is Withheld.UNADDRESSED]:
        cause = (
            f"Messages that may be private are left out, first on line {lines[0]}: {len(lines)}."
        )
        notes.append(doubt(f"{cause} {_USE_A_TABLE}"))
    return replace(sheet, withheld=withheld, notes=tuple(notes))


def _turns(rows: list[tuple[int, str, str, str, str]]) -> list[tuple[int, str, str, str, str]]:
    """Captions break a speaker's turn every few words."""
    runs = (list(run) for _, run in groupby(rows, lambda row: row[2]))
    return [(*run[0][:4], " ".join(row[4] for row in run)) for run in runs]


def _unaddressed(openings: list[re.Match[str]], text: str, source: str) -> set[str]:
    """The openings with no known recipient that may have one. Raises if every one seems to."""
    parties = set(map(_parties, openings))
    alone = {name for name, to in parties if not to}
    if any(EVERYONE.match(to) for _, to in parties):
        return alone
    words = [re.findall(r"[^\W\d]+", name) for name in sorted(alone)]
    shared = set.intersection(*(set(found[1:]) for found in words)) if len(words) > 1 else set()
    is_zoom = openings[0]["time"].count(":") > 1
    # A word such as "to" has different recipients after it. An employer's name has nothing.
    if any(is_zoom or len({(*found[found.index(w) :],) for found in words}) > 1 for w in shared):
        raise _unknown_layout(source, text.count("\n", 0, openings[0].start()) + 1)
    speakers = {bare_name(name) for name, _ in parties}
    return {
        name
        for name in alone
        if (is_zoom and not _is_one_name(name))
        or any(
            len(other) > 2 and re.search(rf".\b{re.escape(other)}\b.", f"{name} ")
            for other in speakers
            if other in name and (" " in other or not other.isascii())
        )
    }


def _is_one_name(name: str) -> bool:
    """Not "Tom Voss, a word, Li Wei", with or without a mark in brackets."""
    words = bare_name(name).split()
    capitals = [place for place, word in enumerate(words) if word[0].isupper()]
    inner = words[capitals[0] : capitals[-1]] if capitals else []
    if any(not word[0].isupper() and word not in WITHIN_A_NAME for word in inner):
        return False
    goes_on = re.search(r"[)）] *[^\W\d]+ +\w", name)
    return not goes_on and len(words) - len(WITHIN_A_NAME.intersection(words)) <= (
        4 if capitals else 2
    )


def _openings(text: str, patterns: list[re.Pattern[str]]) -> list[re.Match[str]]:
    found = {m.start(): m for pattern in reversed(patterns) for m in pattern.finditer(text)}
    return [found[start] for start in sorted(found)]


def _is_plausible(layout: str, openings: list[re.Match[str]], text: str, filled: int) -> bool:
    if not openings:
        return False
    early = len(text[: openings[0].start()].strip().splitlines()) < 2
    addressed = any("to" in opening.groupdict() for opening in openings)
    stamped = layout == "WhatsApp" or openings[0]["time"].count(":") > 1
    if addressed or (stamped and layout not in _UNSURE):
        return addressed or (early and len(openings) > 1) or len(openings) * 3 > filled
    names = [bare_name(_parties(opening)[0]) for opening in openings]
    people = [name for name in names if is_name_shaped(name) and not names_a_thing(name)]
    if layout == "a name alone":
        full = sum(" " in name for name in people) > 0.7 * len(names)
        takes_turns = 1 < len(set(names)) < len(names)
        return len(openings) * 2 > filled and (are_people(names) or (full and takes_turns))
    return len(people) * 2 > len(names) and (
        len(openings) * 6 > filled and (early or len(names) > 1)
    )


def _parties(opening: re.Match[str]) -> tuple[str, str]:
    """Who wrote the message, and to whom if it says."""
    name = opening["name"] or ""
    parties = opening if "to" in opening.groupdict() else _BETWEEN_TWO.fullmatch(name)
    return (parties["name"].strip(), parties["to"].strip()) if parties else (name.strip(), "")


def _message(opening: re.Match[str], following: list[str]) -> tuple[str, str, str, Withheld | None]:
    said = "\n".join(line.strip() for line in (opening["text"], *following)).strip()
    if reply := REPLY.match(said):
        said = said[reply.end() :].strip()
    speaker, to = _parties(opening)
    if (to and not EVERYONE.match(to)) or PRIVATELY.search(opening[0]):
        speaker, to = (PRIVATELY.sub("", name).strip() for name in (speaker, to))
        return speaker, to, said, Withheld.PRIVATE
    return speaker, "", said, Withheld.NOTICE if not speaker or NOT_A_MESSAGE.match(said) else None


def _opens_a_message(line: str) -> bool:
    """Joined to the message above, one in another layout would be published with it."""
    stamped = re.match(rf"\[?(?:{_DAY},? )?\d\d?:\d\d:\d\d", line) and ":" in line[20:]
    return bool(stamped or (PRIVATELY.search(line) and not line[0].isspace()))


def _refuse_unknown_chat(text: str, source: str, filled: int) -> None:
    marked = [
        (number, bool(PRIVATELY.search(line) and ":" in line))
        for number, line in enumerate(text.split("\n"), 1)
        if _STAMPED.search(line[:200]) or _ADDRESSED.search(line[:200]) or PRIVATELY.search(line)
    ]
    if any(private for _, private in marked) or (len(marked) > 1 and len(marked) * 4 >= filled):
        raise _unknown_layout(source, marked[0][0])


def _unknown_layout(source: str, line: int) -> InputError:
    cause = (
        "It looks like a chat log, but this layout is unknown, so its names and private messages "
        "cannot be told from its responses."
    )
    remedy = f"{_USE_A_TABLE} If it is no chat, give its `split` under `exports`."
    return InputError(Problem(source, cause, remedy, f"line {line}"))
