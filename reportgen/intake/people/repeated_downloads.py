"""Count a response once when later downloads of a form repeat the earlier ones."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import PurePosixPath

from reportgen.intake.formats.dates import has_clock, instant, is_precise
from reportgen.intake.formats.sheet import Withheld
from reportgen.intake.name_patterns import family, natural, quoted
from reportgen.intake.notes import Note, count_of, doubt
from reportgen.intake.questions.form import Cell, Form, Row
from reportgen.project.schema import match_key

_Key = Callable[[Row], Hashable]
_COPY = re.compile(r"\(([0-9]{1,4})\)$")
_LONG_ID = 8  # characters; such an id is not a count that restarts in each form
_SHARED = 3  # sentences, before two headings can be taken for one
_DAY = 86_400  # seconds; two downloads' clocks differ by less, whatever their time zones


@dataclass(frozen=True, slots=True)
class Repeats:
    """What newer downloads did to the rows of older ones."""

    families: dict[Form, str]  # one name for the downloads of a form
    newest: dict[Row, Row] = field(default_factory=dict)  # the same row in the last download
    replaced: set[tuple[Row, Cell]] = field(default_factory=set)
    removed: dict[tuple[Row, Cell], Withheld] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def is_deleted(self, row: Row) -> bool:
        return bool(self.removed) and any((row, cell) in self.removed for cell in row.cells)


class _Download:
    """A form, with the keys by which its rows are recognised in another."""

    def __init__(self, form: Form, reworded: Mapping[str, str]) -> None:
        self.form, self.table = form, form.table
        self.rows = [row for row in form.rows if row.cells]
        headings = {key: match_key(prompt.text) for key, prompt in form.prompts.items()}
        self.asked = {key: reworded.get(heading, heading) for key, heading in headings.items()}
        self.contents = {row: self._content(row) for row in form.rows}
        self.exact_keys = set(map(self.exact, self.rows))
        self.has_seconds = any(is_precise(row.stamp) for row in self.rows)
        self.sure_keys = set(map(self.sure, self.rows)) - {None}

    def _content(self, row: Row) -> Hashable:
        return tuple(sorted((self.asked[c.asked], " ".join(c.text.split())) for c in row.cells))

    def _setting(self, row: Row) -> Hashable:
        """What places a row, apart from its answers. A row of a list answers just one question."""
        asked = row.cells[0].asked if row.cells else row.question
        question = None if self.form.row_is_person else self.asked.get(asked)
        return question, match_key(row.session), self.table.settings.question

    def exact(self, row: Row, *, seconds: bool = False) -> Hashable:
        time = row.stamp if seconds else row.stamp[:-3]
        author = row.names[:1], match_key(row.group)
        return row.id, time, author, self._setting(row), self.contents[row]

    def sure(self, row: Row) -> Hashable:
        """What only the same row can share, edited or not."""
        if len(row.id) >= _LONG_ID:
            return row.id, self._setting(row)
        if is_precise(row.stamp) and (row.id or row.names):
            return row.id or row.names[0], row.stamp, self._setting(row)
        return None

    def by_id(self, row: Row) -> Hashable:
        return (row.id, self._setting(row)) if row.id else None

    def by_time(self, row: Row) -> Hashable:
        timed = is_precise(row.stamp) and not row.id
        return (row.stamp, row.names[:1], self._setting(row)) if timed else None

    def by_person(self, row: Row) -> Hashable:
        alone = self.form.row_is_person and row.names and not row.id
        return (row.names[0], self._setting(row)) if alone else None

    def age(self) -> tuple[float, int, int, int, list[tuple[int, str]]]:
        """Judged by content, and then by the name, as in `export (2)`."""
        latest = max((instant(row.time) for row in self.form.rows), default=instant(None))
        name = str(PurePosixPath(self.table.source).with_suffix(""))
        # Of two with the same last response, the later may be the one with less in it.
        copy = _COPY.search(name) if any(is_precise(row.stamp) for row in self.rows) else None
        cells = sum(len(row.cells) for row in self.rows)
        return latest, int(copy[1]) if copy else 0, len(self.form.rows), cells, natural(name)


def find_repeats(forms: list[Form], declared: Iterable[str]) -> Repeats:
    """`declared` names the project's own questions, of which none is another reworded."""
    repeats = Repeats({form: form.family for form in forms})
    if len({form.table.source for form in forms}) < 2:
        return repeats
    reworded = _reworded_headings(forms, set(map(match_key, declared)))
    downloads = [
        _Download(form, reworded) for form in forms if form.table.settings.overlap is not False
    ]
    downloads.sort(key=_Download.age, reverse=True)
    holders: defaultdict[Hashable, list[int]] = defaultdict(list)
    doubtful: dict[str, None] = {}
    for place, old in enumerate(downloads):
        keys = [*old.exact_keys, *old.sure_keys, ("family", family(old.table.source))]
        near = {n for key in keys for n in holders[key][:20]}
        near |= set(holders["declared"]) | set(range(place) if old.table.settings.overlap else ())
        for new in (downloads[n] for n in sorted(near)):
            if new.table.source == old.table.source or all(r in repeats.newest for r in old.rows):
                continue
            verdict = _overlaps(old, new)
            if len({old.form.wave, new.form.wave} - {""}) == 2:
                repeats.notes.extend(_rows_in_both_waves(old, new))
            elif verdict:
                _supersede(old, new, repeats)
            elif verdict is None:
                doubtful |= dict.fromkeys((new.table.source, old.table.source))
        for key in [*keys, "declared"] if old.table.settings.overlap else keys:
            holders[key].append(place)
    if doubtful:
        text = (
            f"It cannot be told whether these files repeat each other's responses: "
            f"{quoted(sorted(doubtful))}. All are counted. Set `overlap: true` if they are "
            "downloads of one form, or `overlap: false` if not."
        )
        repeats.notes.append(doubt(text))
    return repeats


def _reworded_headings(forms: list[Form], declared: set[str]) -> dict[str, str]:
    """Headings under which stand mostly the same sentences as under one in another file."""
    first_under: dict[str, str] = {}  # by sentence
    sizes: Counter[str] = Counter()
    reworded: dict[str, str] = {}
    for form in forms:
        headings = {key: match_key(prompt.text) for key, prompt in form.prompts.items()}
        sentences = defaultdict(set)
        for cell in (cell for row in form.rows for cell in row.cells):
            if cell.text.count(" ") >= 4:
                sentences[headings[cell.asked]].add(cell.text)
        own = {reworded.get(heading, heading) for heading in headings.values()}
        for heading, texts in sentences.items():
            shared = Counter(first_under[text] for text in texts if text in first_under)
            for other, count in shared.most_common(1) if heading not in sizes else ():
                is_most = count >= _SHARED and 2 * count > min(len(texts), sizes[other])
                are_apart = other in own or {heading, other} <= declared
                if is_most and other and heading and not are_apart:
                    reworded[heading] = other
            name = reworded.get(heading, heading)
            sizes[name] = max(sizes[name], len(texts))
            for text in sorted(texts):
                first_under.setdefault(text, name)
    return reworded


def _rows_in_both_waves(old: _Download, new: _Download) -> Iterator[Note]:
    """A form that was left open gives the first wave again with the second."""
    timed = [row for row in old.rows if has_clock(row.stamp)]
    if shared := len(list(_pairs(timed, new.rows, *_exact_keys(old, new)))):
        yield doubt(
            f"{old.table.name} and {new.table.name} are of different waves, but share "
            f"{count_of(shared, 'row')}, times and all. They count in both: delete them from one."
        )


def _overlaps(old: _Download, new: _Download) -> bool | None:
    """None where the files do not tell."""
    if not old.rows or not new.rows:
        return False
    related = not set(old.asked.values()).isdisjoint(new.asked.values())
    if old.table.settings.overlap or new.table.settings.overlap:
        return related
    if old.table.settings.group != new.table.settings.group:
        return False
    if not old.sure_keys.isdisjoint(new.sure_keys):
        return _same_round(old, new)
    same_name = family(old.table.source) == family(new.table.source)
    pairs = list(_pairs(old.rows, new.rows, *_exact_keys(old, new)))
    if not pairs:
        told_apart = all(row.stamp or row.names for row in old.rows)
        return None if same_name and related and not told_apart else False
    share = len(pairs) / min(len(old.rows), len(new.rows))
    repeats = Counter(cell.text for row in new.rows for cell in row.cells)
    telling = sum(  # rows with a sentence that two people would hardly both write
        any(cell.text.count(" ") >= 4 and repeats[cell.text] == 1 for cell in row.cells)
        for row, _ in pairs
    )
    signed = sum(bool(row.names or has_clock(row.stamp)) for row, _ in pairs)
    # Somebody may well say the same on two days, and that makes the others' answers no edits.
    timed = any(has_clock(row.stamp) for row, _ in pairs)
    many = share > 0.5 or (telling > 2 and not old.form.row_is_person)
    if telling and signed and (timed or many):
        return True
    if share >= 0.5 and same_name and (telling or signed):
        return True
    if share > 0.5:
        ends = (
            zip(old.rows, new.rows, strict=False),
            zip(old.rows[::-1], new.rows[::-1], strict=False),
        )
        aligned = max(sum(old.exact(a) == new.exact(b) for a, b in end) for end in ends)
        in_order = aligned == len(pairs) and (same_name or min(aligned, len(repeats) * 3) >= 10)
        if telling > 1 or signed > 2 or in_order:
            return True
    return None


def _same_round(old: _Download, new: _Download) -> bool | None:
    """People keep their ids from one round of a survey to the next, but not their times."""
    pairs = list(_pairs(old.rows, new.rows, old.sure, new.sure))
    if any(has_clock(a.stamp) and a.stamp[:-3] == b.stamp[:-3] for a, b in pairs):
        return True
    near = [
        (a, b)
        for a, b in pairs
        if not (a.time and b.time) or abs(instant(a.time) - instant(b.time)) < _DAY
    ]
    if not near:
        return False
    unchanged = sum(not {c.text for c in a.cells} - {c.text for c in b.cells} for a, b in near)
    return True if unchanged * 2 >= len(pairs) else None


def _exact_keys(old: _Download, new: _Download) -> tuple[_Key, _Key]:
    seconds = old.has_seconds and new.has_seconds  # a spreadsheet drops them when it saves a CSV
    return partial(old.exact, seconds=seconds), partial(new.exact, seconds=seconds)


def _pairs(
    olds: list[Row], news: list[Row], old_key: _Key, new_key: _Key
) -> Iterator[tuple[Row, Row]]:
    """Rows with equal keys, each used once, so that two people who write "Cost" stay two."""
    waiting: defaultdict[Hashable, deque[Row]] = defaultdict(deque)
    for row in news:
        waiting[new_key(row)].append(row)
    for row in olds:
        key = old_key(row)
        if key is not None and waiting.get(key):
            yield row, waiting[key].popleft()


def _match(old: _Download, new: _Download) -> dict[Row, Row]:
    matched: dict[Row, Row] = {}
    for old_key, new_key in (
        _exact_keys(old, new),
        (old.sure, new.sure),
        (old.by_id, new.by_id),
        (old.by_time, new.by_time),
        (old.by_person, new.by_person),
    ):
        taken = set(matched.values())
        olds = [row for row in old.rows if row not in matched]
        matched.update(_pairs(olds, [r for r in new.form.rows if r not in taken], old_key, new_key))
    taken = set(matched.values())
    news = [row for row in new.form.rows if row.cells or row in taken]
    return matched | dict(_edited_in_place(old.rows, news, matched))


def _edited_in_place(
    olds: list[Row], news: list[Row], matched: dict[Row, Row]
) -> Iterator[tuple[Row, Row]]:
    """With no id, an edited row is known by its place: new rows come at an end, never between."""
    places = {row: place for place, row in enumerate(news)}
    taken = set(matched.values())
    marks = [(n, places[matched[row]]) for n, row in enumerate(olds) if row in matched]
    bounds = [(-1, -1), *marks, (len(olds), len(news))]
    for (old_start, new_start), (old_end, new_end) in pairwise(bounds):
        before = olds[old_start + 1 : old_end]
        after = news[new_start + 1 : min(new_end, new_start + 1 + len(before))]
        enclosed = old_end < len(olds) and old_end - old_start == new_end - new_start
        for a, b in zip(before, after, strict=False):
            same_author = not (a.id or b.id) and a.names[:1] == b.names[:1] and a.group == b.group
            same_question = not {c.asked for c in a.cells}.isdisjoint(c.asked for c in b.cells)
            edited = enclosed or _alike(a, b) or (a.names and a.stamp == b.stamp)
            if b not in taken and same_author and same_question and edited:
                taken.add(b)
                yield a, b


def _alike(a: Row, b: Row) -> bool:
    before, after = ({w for c in row.cells for w in c.text.casefold().split()} for row in (a, b))
    return len(before & after) * 2 > len(before) >= 3


def _supersede(old: _Download, new: _Download, repeats: Repeats) -> None:
    still_asked = set(new.asked.values())
    matched = _match(old, new)
    for row, newer in matched.items():
        repeats.newest.setdefault(row, repeats.newest.get(newer, newer))
        texts = {cell.text for cell in newer.cells}  # a question may have been reworded
        answered = {new.asked[cell.asked] for cell in newer.cells}
        for cell in row.cells:
            if old.asked[cell.asked] in answered or cell.text in texts:
                repeats.replaced.add((row, cell))
            elif old.asked[cell.asked] in still_asked:
                repeats.removed[row, cell] = Withheld.CLEARED
    gone = [row for row in _missing(old, new, matched) if row not in repeats.newest]
    if len(gone) > len(matched):
        text = (
            f"{new.table.name} lacks {count_of(len(gone), 'row')} of {old.table.name}, so it was "
            "taken for a selection, and they are counted. If they were deleted, remove the older."
        )
        repeats.notes.append(doubt(text))
    else:
        asked = [
            (r, cell) for r in gone for cell in r.cells if old.asked[cell.asked] in still_asked
        ]
        repeats.removed.update(dict.fromkeys(asked, Withheld.DELETED))
    shared = min(repeats.families[old.form], repeats.families[new.form])
    repeats.families[old.form] = repeats.families[new.form] = shared


def _missing(old: _Download, new: _Download, matched: dict[Row, Row]) -> list[Row]:
    """The old rows that the new download lacks, though it has others on both sides of them."""
    times = [instant(row.time) for row in new.form.rows if row.time]
    first, last = min(times, default=0), max(times, default=0)
    places = [place for place, row in enumerate(old.rows) if row in matched]
    return [
        row
        for place, row in enumerate(old.rows)
        if row not in matched
        and places
        and (
            first < instant(row.time) < last
            if row.time and times
            else places[0] < place < places[-1]
        )
    ]
