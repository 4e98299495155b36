"""The reading as `reportgen check` and `reportgen init` print it: one screen, or all of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from textwrap import wrap
from typing import NamedTuple

from reportgen.intake.account import whole_name
from reportgen.intake.check_summary import Description
from reportgen.intake.layout.table import ANSWER_ROLES
from reportgen.intake.notes import count_of
from reportgen.records.workshop import Question

_SCREEN = 38  # lines
_WIDTH = 100
_NAME_WIDTH = 40
_OPENING = 14  # characters that are kept of a question whose middle is cut out
_ENDING = 24  # and of the end of a longer line
_NARROWEST = 18  # characters of a heading that shares its line
_FEWEST_ROWS = 12  # of the table, however many decisions there are
_MOST_DECISIONS = 5
_KINDS = {"multi": "multi-select"}
_UNPUBLISHED = {  # by role, in the order of the table
    "consent": "consent",
    "confidential": "confidential",
    "respondent": "held back",
    "other": "Other box, held",
    "identity": "identity",
    "weight": "weights, unused",
    "group": "groups",
    "participant": "authors",
    "unused": "not used",
}


class _Row(NamedTuple):
    use: str
    answers: str
    names: list[str]  # of one question, or of all the columns that have an unpublished use
    detail: str = ""
    is_unsure: bool = False


def reading_lines(described: Description, *, everything: bool = False) -> list[str]:
    """What needs a decision comes first."""
    decisions = list(_decisions(described.doubts, everything=everything))
    files = list(_files(described, everything=everything))
    if everything:
        notes = [note for note in described.workshop.notes if note not in described.doubts]
        return [*decisions, *files, "", *_every_column(described), *notes]
    room = _SCREEN - _height(decisions) - len(files) - 3  # for two gaps and the last line
    table = _table(_questions(described), list(_unpublished(described)), room)
    ending = "`reportgen check --all` shows every column and note."
    if not described.is_screened:
        ending = "`reportgen check` also looks for answers that ask not to be published."
    return [*decisions, *files, "", *table, "", ending]


def _table(questions: list[_Row], others: list[_Row], room: int) -> list[str]:
    """Where there is room, each heading has a line to itself, with its answers beneath."""
    rows = [_Row("Read as", "Answers", ["Column"]), *questions, *others]
    spread = [line for row in rows for line in _spread_out(row)]
    if len(spread) <= room:
        return spread
    fitted = _fitted(_told_apart(questions), max(_FEWEST_ROWS, room - len(others) - 1))
    rows = [_Row("Read as", "Answers", ["Column"], "Such as"), *fitted, *others]
    return [_on_one_line(row) for row in rows]


def _decisions(doubts: tuple[str, ...], *, everything: bool) -> Iterator[str]:
    if not doubts:
        return
    yield f"To decide ({len(doubts)}):"
    for text in doubts if everything else doubts[:_MOST_DECISIONS]:
        first, *rest = text.split("\n")
        if not everything:
            first = _short(first, 3 * _WIDTH - 2, ending=_WIDTH + 40)
            more = [f"  and {len(rest) - 2} more"] if len(rest) > 3 else rest[2:]
            rest = [f"  {_short(line, _WIDTH - 2, ending=30)}" for line in (*rest[:2], *more)]
        yield "\n".join([f"- {first}", *rest])
    if not everything and len(doubts) > _MOST_DECISIONS:
        yield f"- and {len(doubts) - _MOST_DECISIONS} more"
    yield ""


def _files(described: Description, *, everything: bool) -> Iterator[str]:
    workshop = described.workshop
    if everything or len(described.files) <= 3:
        for file in described.files:
            yield f"{file.source}: {count_of(file.rows, 'row')}, {file.layout}"
    else:
        layouts = Counter(file.layout for file in described.files)
        told = "; ".join(f"{n} read as {layout}" for layout, n in layouts.most_common())
        yield f"{count_of(len(workshop.account), 'file')}: {told}"
    totals = {
        name: sum(getattr(account, name.replace(" ", "_")) for account in workshop.account)
        for name in ("analysed", "excluded", "duplicate", "non answer", "other language")
    }
    told = ", ".join(f"{n:,} {name}" for name, n in totals.items() if n or name == "analysed")
    yield f"Answers: {told}" if described.is_screened else f"Answers, before screening: {told}"
    if workshop.groups:
        yield _short(f"Groups: {', '.join(workshop.groups)}", _WIDTH)


def _questions(described: Description) -> list[_Row]:
    """A grid is one row."""
    workshop = described.workshop
    counts = Counter(answer.question for answer in workshop.answers)
    counts.update(r.question for r in workshop.responses if r.status == "analysed")
    samples = {r.question: r.masked for r in workshop.responses[::-1] if r.status == "analysed"}
    unsure = {c.question for f in described.files for c in f.columns if c.rival or c.column.doubt}
    grids: defaultdict[str, list[Question]] = defaultdict(list)
    for question in workshop.questions:
        grids[question.grid or question.id].append(question)
    rows = []
    for first, *rest in grids.values():
        kind = _KINDS.get(first.kind, first.kind)
        rows.append(
            _Row(
                f"{kind}, {len(rest) + 1} rows" if rest else kind,
                f"{max(counts[question.id] for question in (first, *rest)):,}",
                [first.grid or first.text],
                _options(first) or samples.get(first.id, ""),
                is_unsure=any(question.id in unsure for question in (first, *rest)),
            )
        )
    return sorted(rows, key=lambda row: not row.is_unsure)


def _told_apart(rows: list[_Row]) -> list[_Row]:
    """Questions that begin alike are shown from the word at which they differ."""
    alike = defaultdict(list)
    for name in (row.names[0] for row in rows):
        alike[_short(name, _NAME_WIDTH)].append(name)

    def telling(name: str) -> str:
        others = [other for other in alike[_short(name, _NAME_WIDTH)] if other != name]
        shared = max((len(commonprefix([name, other])) for other in others), default=0)  # noqa: RUF071
        start = max(name.rfind(" ", 0, shared) + 1, shared - _OPENING)
        return f"{name[:_OPENING]}…{name[start:]}" if start > _OPENING else name

    return [row._replace(names=[telling(row.names[0])]) for row in rows]


def _options(question: Question) -> str:
    joints = {"rating": " < ", "ranking": " > "}
    return joints.get(question.kind, " | ").join(question.options)


def _fitted(rows: list[_Row], room: int) -> list[_Row]:
    if len(rows) <= room:
        return rows
    rest = Counter(row.use.partition(",")[0] for row in rows[room - 1 :])
    told = ", ".join(f"{n} {use}" for use, n in rest.most_common())
    return [*rows[: room - 1], _Row(f"and {rest.total()} more", "", [told])]


def _unpublished(described: Description) -> Iterator[_Row]:
    """One row for all the columns of each use."""
    names: defaultdict[str, dict[str, None]] = defaultdict(dict)
    unsure = set()
    for form in (file.form for file in described.files):
        for column in (*form.table.columns, *form.held):
            if column.filled and column.role not in (*ANSWER_ROLES, "text", "question"):
                use = _UNPUBLISHED.get(column.role, "bookkeeping")
                names[use][whole_name(column, form.table)] = None
                unsure |= {use} if column.doubt else set()
    for use in (use for use in (*_UNPUBLISHED.values(), "bookkeeping") if use in names):
        yield _Row(use, "", list(names[use]), is_unsure=use in unsure)


def _margin(row: _Row) -> str:
    return f"{'?' if row.is_unsure else ' '} {row.use:<16}{row.answers:>7}  "


def _spread_out(row: _Row) -> list[str]:
    margin = _margin(row)
    width = _WIDTH - len(margin)
    names = " | ".join(_short(name, 2 * width, _ENDING) for name in row.names)
    first, *rest = wrap(names, width) or ["(no heading)"]
    if row.detail:
        rest.append(f"  {_short(row.detail, width - 2, _ENDING)}")
    return [margin + first, *(" " * len(margin) + line for line in rest)]


def _on_one_line(row: _Row) -> str:
    start = _margin(row)
    if row.detail:
        start += f"{_short(row.names[0], _NAME_WIDTH):<{_NAME_WIDTH}}  "
        ending = _OPENING if " < " in row.detail else 0  # a scale shows both its ends
        return start + _short(row.detail, _WIDTH - len(start), ending)
    if len(row.names) > 3:
        start += f"({len(row.names)}) "
    width = _WIDTH - len(start)
    each = max(_NARROWEST, width // len(row.names))
    return start + _short(" | ".join(_short(name, each) for name in row.names), width)


def _every_column(described: Description) -> Iterator[str]:
    for file in described.files:
        yield f"{file.source}:"
        for column in file.columns:
            samples = " | ".join(_short(sample, 30) for sample in column.samples)
            yield f"  {_short(column.heading, _WIDTH, ending=40)}"
            counts = f"{column.filled:,} filled, {column.distinct:,} distinct"
            yield f"    {column.use}; {counts}: {samples}"
        yield ""


def _height(lines: list[str]) -> int:
    return sum(1 + len(line) // (_WIDTH + 1) for text in lines for line in text.split("\n"))


def _short(text: str, length: int, ending: int = 0) -> str:
    """Cut to fit, keeping its last `ending` characters."""
    text = " ".join(text.split())
    return (
        text
        if len(text) <= length
        else f"{text[: length - 1 - ending]}…{text[len(text) - ending :]}"
    )
