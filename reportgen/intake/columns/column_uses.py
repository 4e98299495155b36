"""Decide what each column of a table holds. It is published only once shown to be answers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from reportgen.intake.columns.doubts import doubt_about
from reportgen.intake.columns.private_columns import (
    is_prose,
    is_rated,
    said,
    share,
    why_private,
)
from reportgen.intake.columns.response_columns import settle_layout
from reportgen.intake.columns.shared_steps import find_grids, misjudged_rows
from reportgen.intake.columns.verdicts import (
    ANSWERS,
    BESIDE,
    BOOKKEEPING,
    DOUBTFUL,
    MAYBE_PERSONAL,
    ORGANISERS,
    PERSONAL,
    Verdict,
    Verdicts,
)
from reportgen.intake.columns.withheld_rows import governs_rows
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.dates import is_date, is_numeric_date
from reportgen.intake.layout.table import ANSWER_ROLES, VOTE_ROLES, Column, Table
from reportgen.intake.name_patterns import is_named, loose, matches
from reportgen.intake.question_ids import is_listed, question_names
from reportgen.language.en.forms.answer_words import TICKED, UNTICKED
from reportgen.language.en.forms.column_headings import (
    Role,
    asks,
    is_prompt,
    known_role,
    names_answers,
    plain_words,
)
from reportgen.language.en.forms.personal_questions import author_role, is_follow_up
from reportgen.language.en.forms.purposes import is_personal, purpose
from reportgen.language.en.forms.scales import grade
from reportgen.language.en.forms.wordings import gist
from reportgen.language.en.name_words import is_name_shaped, names_a_thing
from reportgen.project.schema import Project, Setting, fold, use_of

_PUBLISHED = (*ANSWER_ROLES, "text", "group", "session", "question")
_LONGEST_SURVEY = 5  # years; dates that span more are birthdays or the like
_DECIMALS = re.compile(r"[.,]\d\d")
_STEP = re.compile(r"-?(\d|1[0-2])(\.0)?")


def judge_columns(table: Table, project: Project) -> Table:
    """The table with a role for each column, from the project file or else judged."""
    uses, declared = _uses_set(table), set(map(fold, question_names(project)))
    grouping = named_columns(table, project.group_by) if project.group_by else []
    roles = {
        c: _chosen_role(c, use_of(uses[c]) if c in uses else None, declared, grouping, project)
        for c in table.columns
    }
    chosen = {column: role for column, role in roles.items() if role}
    judged = {column: _judge(column, table) for column in table.columns}
    grids = list(find_grids(table.columns, judged))
    gridded = {column for grid in grids for column in grid}
    judged |= {column: ANSWERS for grid in grids for column in misjudged_rows(grid, judged)}
    verdicts = judged | {
        column: Verdict(role, _reason_for(role, judged[column])) for column, role in chosen.items()
    }
    free = [column for column in table.columns if column not in chosen]
    verdicts |= _follow_ups(table, verdicts, chosen)
    verdicts |= _outranked(verdicts, chosen, grouping, project)
    verdicts |= _hidden(verdicts, chosen, project)
    verdicts |= settle_layout(table, verdicts, free)
    columns = []
    for column, (role, reason) in verdicts.items():
        unsure = uses.get(column, "").endswith("?")
        settled = replace(column, role=role, reason=reason, chosen=column in chosen, unsure=unsure)
        doubt = doubt_about(settled, table, in_grid=column in gridded)
        columns.append(replace(settled, doubt=doubt) if doubt else settled)
    return replace(table, columns=tuple(columns))


def agree_across(tables: list[Table]) -> list[Table]:
    """A few values may hide what many show, so the fullest column of a heading speaks for all."""
    roles = ("answers", "identity", "respondent")
    judged = [c for table in tables for c in table.having(*roles) if not c.chosen and not c.hidden]
    fullest = {c.key: c for c in sorted(judged, key=lambda column: len(column.filled))}
    held = {c: fullest[c.key] for c in judged if c.role == "answers" != fullest[c.key].role}
    return [
        replace(
            table,
            columns=tuple(
                replace(c, role=like.role, reason=like.reason, doubt=like.doubt)
                if (like := held.get(c))
                else c
                for c in table.columns
            ),
        )
        for table in tables
    ]


def named_columns(table: Table, name: str) -> list[Column]:
    """Those that the project file means by a name. A wave may word their heading a little anew."""
    exact = [column for column in table.columns if is_named(column.names, name)]
    key = gist if table.settings.wave else loose
    return exact or [column for column in table.columns if key(name) in map(key, column.names)]


def _uses_set(table: Table) -> dict[Column, Setting]:
    """By `columns`, whose last line to name a column wins."""
    by_name: defaultdict[str, list[Column]] = defaultdict(list)
    for column in table.columns:
        for name in column.names:
            by_name[fold(name)].append(column)
    uses: dict[Column, Setting] = {}
    for pattern, use in table.settings.columns.items():
        # A heading's own "*", which marks a required question, stands for nothing else.
        exact = "*" not in pattern or fold(pattern) in by_name
        names = [fold(pattern)] if exact else [name for name in by_name if matches(pattern, name)]
        uses |= {column: use for name in names for column in by_name.get(name, ())}
    return uses


def _chosen_role(
    column: Column, use: Role | None, declared: set[str], grouping: list[Column], project: Project
) -> Role | None:
    if column in grouping:
        whole = column.part and not matches(project.group_by or "", column.heading)
        return "answers" if whole else "group"
    if use:
        return use
    if any(is_named(column.names, pattern) for pattern in project.exclude.where):
        return known_role(column.heading) or author_role(column.heading) or "bookkeeping"
    asked = not declared.isdisjoint(map(fold, column.names))
    return "answers" if asked and known_role(column.heading) != "text" else None


def _reason_for(role: Role, judged: Verdict) -> str:
    if role == "ignore":
        idle = judged.role in ("bookkeeping", "id", "time")
        return judged.reason or ("" if idle else "the project file ignores it")
    return judged.reason if role == judged.role else PERSONAL.reason * (role == "respondent")


def _judge(column: Column, table: Table) -> Verdict:
    if not column.heading:
        return Verdict("unused", "it has no heading")
    if column.names_itself and len(table.columns) > 1 and column.heading.casefold() != "text":
        return ANSWERS
    values = said(column)
    known = known_role(column.heading) or known_role(column.tag)
    if known and not _belies(known, column, values, table):
        return Verdict(known, "it identifies people" * (known == "identity"))
    if _is_time(column):
        return why_private(replace(column, values=())) or Verdict("time")
    if governs_rows(column):
        return Verdict("bookkeeping", "it says which rows may be published")
    private = why_private(column)
    if column.system and not (private and private.role in ("identity", "group")):
        return BOOKKEEPING
    if table.headless and (signed := _in_a_headless_table(column, values, table, private)):
        return signed
    if private and private is not MAYBE_PERSONAL:
        return private
    shown = _shown_to_be(column, values, table)
    return private if private and shown in (ANSWERS, DOUBTFUL) else shown


def _belies(role: Role, column: Column, values: list[str], table: Table) -> bool:
    """Whether the values are not what a known heading promises, as with "Time" beside "Cost"."""
    if table.layout or not values:
        return False
    if role in VOTE_ROLES:
        return share(values, lambda value: cell_type(value) is CellType.NUMBER) < 0.8
    if role in ("session", "group"):
        return share(values, lambda v: len(v) > 15 and cell_type(v) is CellType.CODE) > 0.5
    if role in ("time", "bookkeeping", "participant") and not column.system:
        return is_prose(values) or is_rated(values)
    return False


def _is_time(column: Column) -> bool:
    """Dates under a question are answers about the respondent, unless a clock stamped them."""
    if share(column.sample, is_date) <= 0.8:
        return False
    years = [int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", " ".join(column.sample))]
    recent = not years or max(years) - min(years) < _LONGEST_SURVEY
    if recent and not asks(column.heading) and share(column.sample, is_numeric_date) > 0.8:
        return True
    return share(column.sample, lambda v: len(v) > 12 and ":" in v and "00:00" not in v) > 0.8


def _in_a_headless_table(
    column: Column, values: list[str], table: Table, private: Verdict | None
) -> Verdict | None:
    types = set(map(cell_type, values))
    if column is table.columns[0] and types and types <= {CellType.NUMBER, CellType.CODE}:
        return Verdict("id" if values[0].isdigit() else "participant")
    named = private and private.role == "identity" and types == {CellType.TEXT}
    return Verdict("participant") if named else None


def _shown_to_be(column: Column, values: list[str], table: Table) -> Verdict:
    """Of a column in which nothing private was found."""
    heading, distinct = column.heading, set(values)
    put = "?" in heading or (is_prompt(heading) and " " in heading) or bool(column.stem)
    worded = put or names_answers(heading)
    numbered = bool(re.fullmatch(r"q ?\d+\w?", plain_words(heading)))
    asked = purpose(heading)
    if (
        asked.admin > 0.8
        and "?" not in heading
        and " " in heading
        and " " in "".join(values)
        and not (column.stem or column.options or is_rated(values))
    ):
        return ORGANISERS
    if is_prose(values) or is_rated(values) or column.options or numbered:
        return ANSWERS
    if not heading.endswith("?") and _counts_up(column):
        return BOOKKEEPING
    is_label = not worded and not asks(heading.replace("_", ""))
    if is_label and asked.admin > (0.95 if _is_scale(distinct) else 0.8):
        return Verdict("bookkeeping", "it seems to be bookkeeping")
    constant = len(column.counts) == 1 and len(column.filled) == len(column.values) > 4
    if constant and len(table.columns) > 1 and not put and (is_label or not _is_scale(distinct)):
        return Verdict("bookkeeping", "it is the same in every row")
    if share(values, lambda value: cell_type(value) is CellType.NUMBER) > 0.8:
        if share(values, _DECIMALS.search) > 0.5 and len(distinct) * 2 > len(values):
            return ANSWERS if heading.endswith("?") else Verdict("unused", "it holds measurements")
        return ANSWERS if worded or asks(heading) or _is_scale(distinct) else DOUBTFUL
    invites = worded or asks(heading) or asked.things + asked.open > 0.7
    varied = len(distinct) > max(2, 0.7 * len(values))
    bare = varied and len(table.columns) > 1 and share(values, _is_bare_name) > 0.8
    return DOUBTFUL if bare and not invites else ANSWERS


def _is_bare_name(value: str) -> bool:
    return is_name_shaped(value) and grade(value) is None and not names_a_thing(value)


def _is_scale(values: Iterable[str]) -> bool:
    return all(
        _STEP.fullmatch(v) or v == "-99" or v.casefold() in TICKED | UNTICKED for v in values
    )


def _counts_up(column: Column) -> bool:
    numbers = [int(value) for value in column.filled[:100] if value.isdecimal() and len(value) < 10]
    whole = len(numbers) == len(column.values[:100]) > 5
    return whole and all(a < b for a, b in pairwise(numbers))


def _follow_ups(table: Table, verdicts: Verdicts, chosen: dict[Column, Role]) -> Verdicts:
    """What is typed after a question about the respondent is about the respondent too."""
    found = {}
    for before, column in pairwise(table.columns):
        personal = verdicts[before] in (PERSONAL, MAYBE_PERSONAL)
        personal |= before in chosen and is_personal(before.stem or before.heading)
        follows = is_follow_up(column.heading) or (
            not column.stem and column.heading.startswith(f"{before.heading}_")
        )
        if personal and follows and column not in chosen and verdicts[column].role == "answers":
            found[column] = PERSONAL
    return found


def _outranked(
    verdicts: Verdicts, chosen: dict[Column, Role], grouping: list[Column], project: Project
) -> Verdicts:
    """Where one column is enough, the analyst's choice wins, and `group_by` above all."""
    taken = set(chosen.values()) & {"question", "group", "participant", "session"}
    return {
        column: Verdict("identity") if role == "participant" else BESIDE
        for column, (role, _) in verdicts.items()
        if (role in taken and column not in chosen)
        or (role == "group" and project.group_by and column not in grouping)
    }


def _hidden(verdicts: Verdicts, chosen: dict[Column, Role], project: Project) -> Verdicts:
    """`columns` can release one, but not by a line that `init` wrote before it was hidden."""
    return {
        column: Verdict("unused", "it is hidden in the workbook")
        for column, (role, _) in verdicts.items()
        if column.hidden
        and role in (*_PUBLISHED, "unused", "ignore")
        and (column not in chosen or role == "ignore" or is_listed(column.heading, project))
    }
