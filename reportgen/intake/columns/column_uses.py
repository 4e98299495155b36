"""Decide what each column of a table holds: as the project says, or by its form or meaning."""

from collections import defaultdict
from dataclasses import replace

from reportgen.intake.columns import by_form, verdicts
from reportgen.intake.columns.by_meaning import (
    HOLD,
    SURE,
    ColumnUses,
    permission_verdict,
    private_verdict,
    public_verdict,
)
from reportgen.intake.columns.rankings import find_rankings
from reportgen.intake.columns.response_columns import settle_layout
from reportgen.intake.columns.verdicts import Verdict, Verdicts
from reportgen.intake.columns.withheld_rows import marked_values
from reportgen.intake.formats.known_headings import Role, author_role, known_role
from reportgen.intake.layout.table import ANSWER_ROLES, PERMISSION_ROLES, Column, Table
from reportgen.intake.name_patterns import is_named, loose, matches
from reportgen.intake.question_ids import is_listed, question_names
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.wordings import gist
from reportgen.project.schema import Project, Setting, match_key, use_of

MANY_TYPED = 20  # people, from whom the answers in an "Other" box are an open question
_PUBLISHED = (*ANSWER_ROLES, "text", "group", "session", "question")
_DOUBTS = {
    "respondent": verdicts.MAYBE_A_QUESTION,
    "consent": verdicts.MAYBE_NO_CONSENT,
    "confidential": verdicts.MAYBE_NO_CONSENT,
}


def judge_columns(table: Table, project: Project, model: FormModel) -> Table:
    """The table with a role for each column, from the project file or else judged."""
    settings, uses = _uses_set(table), ColumnUses(table.columns, model)
    grouping = named_columns(table, project.group_by) if project.group_by else []
    chosen = _chosen_roles(table, settings, grouping, project)
    unsure = {column for column, setting in settings.items() if setting.endswith("?")}
    found: Verdicts = {}
    before = verdicts.BOOKKEEPING
    for column in table.columns:
        judged = _judge(column, table, uses, before)
        if role := chosen.get(column):
            found[column] = _as_chosen(role, judged, is_unsure=column in unsure)
        else:
            found[column] = judged
        before = judged if found[column].role in ANSWER_ROLES and role else found[column]
    found |= _outranked(found, chosen, grouping, project)
    found |= _hidden(found, chosen, project)
    found |= settle_layout(table, found, [c for c in table.columns if c not in chosen], uses)
    # A ranking must be whole, and its form outweighs a doubt about one option's wording.
    doubted = [c for c in found if found[c].doubt == verdicts.MAYBE_A_QUESTION and c not in chosen]
    rankable = [c for c in table.columns if found[c].role in ("answers", "ranking") or c in doubted]
    rankings = find_rankings(rankable, model, [c for c in rankable if chosen.get(c) == "ranking"])
    found |= dict.fromkeys(rankings, Verdict("ranking"))

    def settled(column: Column) -> Column:
        role, reason, doubt = found[column]
        said = replace(column, role=role, reason=reason, doubt=doubt if column.filled else "")
        said = replace(said, chosen=column in chosen, unsure=column in unsure)
        if role not in (*ANSWER_ROLES, "other", "respondent"):
            return said
        return replace(
            said,
            personal=uses.of(column).private > 0.5,
            names_people=uses.of(column).identity > HOLD,
            is_other_box=uses.is_other_box(column),
            follows_up=uses.of(column).detail > 0.5,
            ranks=rankings.get(column, {}),
        )

    return replace(table, columns=tuple(map(settled, table.columns)))


def _judge(column: Column, table: Table, uses: ColumnUses, before: Verdict) -> Verdict:
    """`before` is the verdict on the column to its left."""
    if not column.heading:
        return Verdict("unused", "it has no heading")
    is_option = column.names_itself and column.heading.casefold() != "text"
    is_option &= len(table.columns) > 1
    if not is_option and (
        known := by_form.by_known_heading(column, table, lambda: uses.of(column))
    ):
        return known
    if by_form.is_time(column):
        is_birthday = ":" not in column.filled[0] and uses.of(column).trait > SURE
        return verdicts.PERSONAL if is_birthday else Verdict("time")
    if marked_values(column):
        return Verdict("bookkeeping", "it says which rows may be published")
    if table.headless and (signed := by_form.by_pattern(column, table)):
        return signed
    typed = None if is_option else by_form.by_types(column)
    if typed and (typed.role == "identity" or not column.system):
        return verdicts.IDENTIFIES if _is_a_persons_code(typed, column, uses) else typed
    if column.system:
        return _of_the_tool(column, uses)
    if permission := permission_verdict(column, uses.of(column), uses.model):
        return permission
    is_box = uses.is_other_box(column)
    if before.role == "respondent" and (is_box or uses.of(column).detail > 0.5):
        return before  # what is typed after a question about the respondent is about them too
    if is_box and (column.stem or before.role in (*ANSWER_ROLES, "group")):
        is_open = len(column.filled) >= MANY_TYPED or uses.asks_why(column)
        if not is_open or before.role == "group" or uses.of(column).private > SURE:
            return verdicts.FEW_TYPED
        return verdicts.ANSWERS
    if is_option:
        return verdicts.ANSWERS
    if private := private_verdict(column, uses.of(column)):
        return private
    if uses.is_among_ticks(column):
        return verdicts.ANSWERS
    if (
        column.part
        and column.is_tick_box
        and "?" not in column.stem
        and set(column.counts) <= {"0"}
    ):
        return verdicts.BOOKKEEPING
    is_form = len(table.columns) > 1 and not table.headless and not table.layout
    public = public_verdict(column, uses, is_form=is_form)
    return public if public.role == "weight" else by_form.by_pattern(column, table) or public


def _is_a_persons_code(typed: Verdict, column: Column, uses: ColumnUses) -> bool:
    return typed.reason.endswith("codes") and uses.of(column).identity > SURE


def _of_the_tool(column: Column, uses: ColumnUses) -> Verdict:
    """A field that was sent in with the invitation may still hold a name, a consent or a weight."""
    if column.filled:
        found = uses.of(column)
        permission = permission_verdict(column, found, uses.model)
        if permission and found.permission > SURE:
            return permission
        if found.identity > SURE and private_verdict(column, found) == verdicts.IDENTIFIES:
            return verdicts.IDENTIFIES
        if found.weight > SURE:
            return public_verdict(column, uses, is_form=True)
    return verdicts.BOOKKEEPING


def _as_chosen(role: Role, judged: Verdict, *, is_unsure: bool) -> Verdict:
    """The project file's word, with the reason that the analyst is given for it."""
    if role in ("ignore", "bookkeeping") and judged.role in (*PERMISSION_ROLES, "weight"):
        return judged._replace(doubt="")  # to leave a column out is not to overrule a refusal
    if role in ANSWER_ROLES and role != "open" and judged == verdicts.FEW_TYPED:
        return judged  # the line is for the question that the box belongs to
    is_plain = judged.doubt in ("", verdicts.CONSENT_BY_ANSWERS)
    if role in ANSWER_ROLES and judged.role in PERMISSION_ROLES and is_plain:
        return Verdict(role, doubt=verdicts.CONSENT_UNHEEDED)
    doubt = _DOUBTS.get(role, judged.doubt if judged.role == "answers" else "") if is_unsure else ""
    if role == judged.role or (role == "ignore" and judged.reason):
        return Verdict(role, judged.reason, doubt)
    if role == "ignore" and judged.role not in ("bookkeeping", "id", "time"):
        return Verdict(role, "the project file ignores it")
    return Verdict(role, verdicts.PERSONAL.reason if role == "respondent" else "", doubt)


def agree_across(tables: list[Table]) -> list[Table]:
    """A few values may hide what many show, so the fullest column of a heading speaks for all."""
    roles = ("answers", "identity", "respondent", *PERMISSION_ROLES)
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
            by_name[match_key(name)].append(column)
    uses: dict[Column, Setting] = {}
    for pattern, use in table.settings.columns.items():
        # A heading's own "*", which marks a required question, stands for nothing else.
        exact = "*" not in pattern or match_key(pattern) in by_name
        names = (
            [match_key(pattern)] if exact else [name for name in by_name if matches(pattern, name)]
        )
        uses |= {column: use for name in names for column in by_name.get(name, ())}
    return uses


def _chosen_roles(
    table: Table, settings: dict[Column, Setting], grouping: list[Column], project: Project
) -> dict[Column, Role]:
    """Those that the project file gives, under `columns` or by naming a column elsewhere."""
    declared = set(map(match_key, question_names(project)))
    roles: dict[Column, Role] = {}
    for column in table.columns:
        heading = column.heading
        if column in grouping:
            is_one_box = column.part and not matches(project.group_by or "", heading)
            roles[column] = "answers" if is_one_box else "group"
        elif column in settings:
            roles[column] = use_of(settings[column])
        elif any(is_named(column.names, pattern) for pattern in project.exclude.where):
            roles[column] = known_role(heading) or author_role(heading) or "bookkeeping"
        elif (
            not declared.isdisjoint(map(match_key, column.names)) and known_role(heading) != "text"
        ):
            roles[column] = "answers"
    return roles


def _outranked(
    found: Verdicts, chosen: dict[Column, Role], grouping: list[Column], project: Project
) -> Verdicts:
    """Where one column is enough, the analyst's choice wins, and `group_by` above all."""
    taken = set(chosen.values()) & {"question", "group", "participant", "session"}
    return {
        column: Verdict("identity") if role == "participant" else verdicts.BESIDE
        for column, (role, _, _) in found.items()
        if (role in taken and column not in chosen)
        or (role == "group" and project.group_by and column not in grouping)
    }


def _hidden(found: Verdicts, chosen: dict[Column, Role], project: Project) -> Verdicts:
    """`columns` can release one, but not by a line that `init` wrote before it was hidden."""
    return {
        column: Verdict("unused", "it is hidden in the workbook")
        for column, (role, _, _) in found.items()
        if column.hidden
        and (role != "bookkeeping" or not column.system)
        and role in (*_PUBLISHED, "respondent", "bookkeeping", "unused", "ignore")
        and (column not in chosen or role == "ignore" or is_listed(column.heading, project))
    }
