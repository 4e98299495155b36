"""Finding the ids that a workshop's files name, where it has no ledger and its exports changed.

An id is a digest of what the export said. So each likely change is undone in turn, and an answer
is recognised only if that gives exactly an id that the workshop has stored.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from reportgen.intake.formats.dates import has_clock, is_precise
from reportgen.intake.name_patterns import family
from reportgen.intake.questions.form import Form, Row
from reportgen.intake.recognition.arrivals import Arrival
from reportgen.intake.recognition.matching import is_telling
from reportgen.project.codebook import CODEBOOK_FILE
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.moderation import MODERATION_FILE

_ID = re.compile(rb"\br[0-9a-f]{12}\b")
_EDITS = 500_000  # tried in all, which bounds both the time and the odds of a chance match
_ADDED = 5  # words, at most, that an edit put in

# What an export is often called before somebody gives it a proper name.
_STOCK_NAMES = ("answers", "data", "export", "form", "responses", "results", "survey")

_Found: TypeAlias = Iterator[tuple[Arrival, Arrival]]  # as it is, and as it was


class Stored(NamedTuple):
    """What a workshop's own files still say of its exports as they were."""

    ids: frozenset[str] = frozenset()  # less the numbers that tell apart answers that arrived alike
    families: frozenset[str] = frozenset()  # of the files that the last build read

    def names(self, response: str) -> bool:
        return response.partition("-")[0] in self.ids


def load_stored(folder: Path, *, has_ledger: bool) -> Stored:
    """The files are only searched, so that a mistake in one of them does not stop the reading."""
    ids, families = set[str](), set[str]()
    for name in PROJECT_FILE, CODEBOOK_FILE, MODERATION_FILE:
        with suppress(OSError):
            ids.update(found.decode() for found in _ID.findall((folder / name).read_bytes()))
    if ids and not has_ledger:
        with suppress(OSError, ValueError, LookupError, TypeError):
            results = json.loads((folder / "tables" / "results.json").read_bytes())
            families = {family(row["source"]) for row in results["account"]}
    return Stored(frozenset(ids), frozenset(families))


def find_stored(
    arrivals: Sequence[Arrival], stored: Stored, forms: Collection[Form]
) -> Mapping[Arrival, str]:
    """The stored id of each answer that would now be given another."""
    ids = {arrival: arrival.id for arrival in arrivals} if stored.ids else {}
    lost = set(stored.ids.difference(ids.values()))
    families = _former_names(stored, forms)
    former: dict[Arrival, str] = {}
    for search in partial(_renamed, families), _with_seconds, _before_an_edit:
        unknown = [a for a, name in ids.items() if name not in stored.ids and a not in former]
        found = {(now, was.id) for now, was in search(unknown, lost)} if lost else set()
        # Where two ids fit an answer, or different answers fit an id, nothing says which is right.
        choices = Counter(now for now, _ in found)
        rivals = Counter(name for name, _ in {(name, ids[now]) for now, name in found})
        former |= {now: name for now, name in found if choices[now] == rivals[name] == 1}
        lost.difference_update(former.values())
    return former


def _former_names(stored: Stored, forms: Collection[Form]) -> list[str]:
    """What the exports may have been called, the likeliest first. A wrong guess gives no id."""
    names = sorted(stored.families.union(form.family for form in forms))
    shortened = [name[: gap.start()] for name in names for gap in re.finditer("[ _-]", name)]
    stock = [spelling for name in _STOCK_NAMES for spelling in (name, name.capitalize())]
    return list(dict.fromkeys([*names, *shortened, *stock]))


def _renamed(families: Sequence[str], unknown: Sequence[Arrival], lost: set[str]) -> _Found:
    """Try each former name. It must fit sentences or most answers, as any file may hold "Yes"."""
    by_form = defaultdict(list)
    for now in unknown:
        if not (now.stamp or now.author):
            by_form[now.form].append(now)
    for answers in by_form.values():
        for name in families:
            pairs = [(now, now._replace(family=name)) for now in answers]
            pairs = [(now, was) for now, was in pairs if was.id in lost]
            if sum(is_telling(now.text) for now, _ in pairs) > 1 or 2 * len(pairs) > len(answers):
                yield from pairs
                break


def _with_seconds(unknown: Sequence[Arrival], lost: set[str]) -> _Found:
    """A spreadsheet drops the seconds when it saves a CSV."""
    by_form = defaultdict[Form, dict[Row, list[Arrival]]](dict)
    for now in unknown:
        if has_clock(now.stamp) and not is_precise(now.stamp):
            by_form[now.form].setdefault(now.row, []).append(now)
    for form, rows in by_form.items():
        minutes = defaultdict[tuple[str, str, str], dict[Row, list[str]]](dict)
        for row, answers in rows.items():
            minute = row.id_stamp[:-3]
            minutes[minute, row.id, answers[0].author][row] = [
                stamp
                for stamp in (f"{minute}:{second:02}" for second in range(1, 60))
                if any(now._replace(stamp=stamp).id in lost for now in answers)
            ]
        # If only a few ids were stored, one may be that of a deleted row of the same minute.
        is_pinned = 2 * sum(any(fits.values()) for fits in minutes.values()) > len(minutes)
        in_order = _is_oldest_first(form)
        for (_, row_id, author), fits in minutes.items():
            if is_pinned or row_id or author:
                for row, stamp in _one_each(fits, in_order=in_order).items():
                    yield from ((now, now._replace(stamp=stamp)) for now in rows[row])


def _one_each(fits: Mapping[Row, list[str]], *, in_order: bool) -> dict[Row, str]:
    """Rows of one minute are told apart only by their order, so all must be accounted for."""
    stamps = sorted(set(chain.from_iterable(fits.values())))
    if len(stamps) != len(fits) or not (in_order or len(fits) == 1):
        return {}
    paired = dict(zip(fits, stamps, strict=True))
    return paired if all(stamp in fits[row] for row, stamp in paired.items()) else {}


def _is_oldest_first(form: Form) -> bool:
    times = [row.time for row in form.rows if row.time]
    return len(set(times)) > 1 and all(one <= other for one, other in pairwise(times))


def _before_an_edit(unknown: Sequence[Arrival], lost: set[str]) -> _Found:
    """Undo small edits. Short answers are left alone, as "Bus" need not be a mended "Bugs"."""
    placed = [
        now
        for now in unknown
        if not now.is_anchored and (now.row.id or now.author or is_telling(now.text))
    ]
    tried = (
        (now, now._replace(text=text))
        for undo in (_without_added_words, _with_one_typo)
        for now in placed
        for text in undo(now.text)
    )
    return ((now, was) for now, was in islice(tried, _EDITS) if was.id in lost)


def _without_added_words(text: str) -> Iterator[str]:
    words = text.split(" ")
    for start in range(len(words)):
        for end in range(start + 1, min(start + _ADDED, len(words)) + 1):
            if 2 * (end - start) < len(words):
                yield " ".join(words[:start] + words[end:])


def _with_one_typo(text: str) -> Iterator[str]:
    letters = sorted({*ascii_lowercase, *text})
    for place in range(len(text) + 1):
        head, tail = text[:place], text[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in letters:
            yield head + letter + tail
            yield head + letter + tail[1:]
