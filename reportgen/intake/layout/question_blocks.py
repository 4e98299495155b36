"""A sheet with a block of rows for each question, as Mentimeter writes a session's results."""

import re
from itertools import takewhile

from reportgen.intake.formats.sheet import Sheet
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.limits import check_cells
from reportgen.intake.name_patterns import quoted
from reportgen.intake.notes import doubt
from reportgen.project.schema import ExportSpec

BLOCKS = "a block a question"

_OPENING = re.compile(r"(Question|Slide) \d+")
_FACTS = ("Date", "Date (UTC)", "Session", "Type", "Question", "Title", "Respondents")
_WRITTEN = ("Responses", "Questions", "Answers")
_TALLIED, _VOTES, _UPVOTES = "Choices", "Votes", "Upvotes"

_Rows = list[tuple[int, list[str]]]


def read_blocks(sheet: Sheet, settings: ExportSpec) -> Table | None:
    """One row an answer, with a tally of votes spread out again. None if it has no such blocks."""
    top = [row for row in sheet.rows[:30] if any(row)]
    if not any(map(_opens_a_block, top)) or sum(row[0] in _FACTS for row in top) < 2:
        return None
    rows = [(number, [*row, ""]) for number, row in enumerate(sheet.rows, 1) if any(row)]
    starts = [n for n, (_, row) in enumerate(rows) if _opens_a_block(row)]
    answers: list[tuple[int, str, str, str]] = []
    closed: dict[str, tuple[str, ...]] = {}
    unread = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        block = rows[start + 1 : end]
        about = list(takewhile(lambda numbered: numbered[1][0] not in (*_WRITTEN, _TALLIED), block))
        facts = {row[0]: row[1] for _, row in about}
        question = facts.get("Question") or facts.get("Title") or rows[start][1][0]
        if not (body := block[len(about) :]):
            if len(facts.keys() - _FACTS) > 1:  # more than a line that says "No votes"
                unread.append(question)
            continue
        if body[0][1][0] in _WRITTEN:
            at = body[0][1].index(_UPVOTES) if _UPVOTES in body[0][1] else 0
            answers += [
                (number, question, row[0], "".join(row[at : at + 1]) if at else "")
                for number, row in body[1:]
            ]
        elif tallies := _tallies(question, body):
            check_cells(sum(votes for *_, votes in tallies), settings.file)
            for number, asked, option, votes in tallies:
                closed[asked] = (*closed.get(asked, ()), option)
                answers += [(number, asked, option, "")] * votes
        else:
            unread.append(question)
    note = doubt(f"No answers can be read under these, so they are left out: {quoted(unread)}.")
    headings = enumerate(("question", "text", "upvotes"), 1)
    columns = [Column(name, [str(answer[n]) for answer in answers]) for n, name in headings]
    return Table(
        settings,
        [number for number, *_ in answers],
        tuple(columns),
        layout=BLOCKS,
        closed=closed,
        notes=(note,) if unread else (),
    )


def _opens_a_block(row: list[str]) -> bool:
    return bool(_OPENING.fullmatch(" ".join("".join(row).split())))


def _tallies(question: str, body: _Rows) -> list[tuple[int, str, str, int]]:
    """Votes for each choice, or for each step of each statement's scale."""
    (_, head), rows = body[0], body[1:]
    if _VOTES in head:
        at = head.index(_VOTES)
        return [
            (n, question, row[0], int(row[at]))
            for n, row in rows
            if "".join(row[at : at + 1]).isdecimal()
        ]
    return [
        (number, f"{question}: {row[0]}", step, int(votes))
        for number, row in rows
        for step, votes in zip(head, row, strict=False)
        if step.isdecimal() and votes.isdecimal()
    ]
