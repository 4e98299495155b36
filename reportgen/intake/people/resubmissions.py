"""People who sent a form more than once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set

from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.dates import instant
from reportgen.intake.notes import Note, count_of, doubt
from reportgen.intake.questions.agenda import Item
from reportgen.intake.questions.form import Cell, Form, Row
from reportgen.language.name_shapes import has_a_given_name, is_name_shaped, is_nobody
from reportgen.project.schema import match_key

_TELLING = 40  # characters of one answer, or
_MANY = 12  # answers in a row, that two people hardly share by chance


def join_by_identity(authors: Mapping[Row, str], forms: list[Form]) -> dict[Row, str]:
    """Rows that name no author may still give a name or an address, under whatever heading.

    One e-mail address is one person's. Anything else that identifies may be somebody else's, such
    as a manager's name, so it joins only rows whose answers are all the same.
    """
    marks: dict[Row, Hashable] = {}
    for form in forms:
        for column in form.table.having("identity") if form.row_is_person else ():
            # What most rows share is an organiser's or a manager's.
            if len(column.counts) * 3 < len(column.filled) * 2:
                continue
            for row, value in zip(form.rows, column.values, strict=True):
                if row.names or is_nobody(value):
                    continue
                if "@" in value and cell_type(value) is CellType.CONTACT:
                    marks[row] = form.wave, match_key(value)
                elif len(row.cells) > 1 and _may_be_a_name(value):
                    marks.setdefault(row, (form, match_key(value), row.cells))
    firsts: dict[Hashable, str] = {}
    return {
        row: firsts.setdefault(marks[row], author) if row in marks else author
        for row, author in authors.items()
    }


def _may_be_a_name(value: str) -> bool:
    """Not "No thanks", an IP address or a map position, which a whole room may share."""
    is_name = is_name_shaped(value) or has_a_given_name(value)
    return is_name and cell_type(value) is CellType.TEXT


def _is_telling(row: Row, form: Form) -> bool:
    """Whether two people would hardly give all of its answers by chance."""
    typed = (cell.text for cell in row.cells if not form.prompts[cell.asked].listed)
    is_long = len(row.cells) >= _MANY or any(len(text) >= _TELLING for text in typed)
    return len(row.cells) > 1 and is_long


def answered_again(
    cells: Sequence[tuple[str, Form, Row, Cell, Item]],
    authors: Mapping[Row, str],
    closed: Set[Item],
) -> dict[str, str]:
    """The ids of the answers that their authors later replaced in the same wave, with the author.

    A second answer to an open question may add to the first, so it replaces only the same words
    in the same file.
    """
    latest: dict[tuple[object, ...], tuple[str, Row]] = {}
    replaced = {}
    rows = Counter(authors.values())
    again = [c for c in cells if c[1].row_is_person and rows[authors.get(c[2], "")] > 1]
    for id_, form, row, cell, item in sorted(again, key=lambda found: instant(found[2].time)):
        key = authors[row], form.wave, item, None if item in closed else (form, cell.text)
        if key in latest and latest[key][1] is not row:
            replaced[latest[key][0]] = authors[row]
        latest[key] = id_, row
    return replaced


def say_who_answered_again(replaced: Mapping[str, str]) -> Iterator[Note]:
    if replaced:
        yield doubt(
            f"{count_of(len(set(replaced.values())), 'participant')} answered more than once, so "
            f"{count_of(len(replaced), 'earlier answer')} gave way to the latest. If one account "
            "sent in several people's forms, give its column as `ignore`. If the files are rounds "
            "of a survey, give each a `wave` under `exports`."
        )


def say_what_is_identical(rows: Mapping[Row, Form]) -> Iterator[Note]:
    """With no author, a form that was sent twice cannot be told from a campaign's."""
    alike: defaultdict[Form, Counter[object]] = defaultdict(Counter)
    repeats = defaultdict(list)
    for row, form in rows.items():
        if form.row_is_person and not row.names and _is_telling(row, form):
            alike[form][row.cells] += 1
            if alike[form][row.cells] > 1:
                repeats[form].append(str(row.number))
    for form, numbers in repeats.items():
        yield doubt(
            f"{form.table.name}: {count_of(len(numbers), 'row')} gave exactly the answers of an "
            f"earlier one (row {', '.join(numbers[:8])}). With no author, each counts as a person. "
            "If they were sent twice, delete or exclude them."
        )
