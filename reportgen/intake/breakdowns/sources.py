"""Find what the exports and the roster say of each person, for one breakdown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from reportgen.errors import InputError, Problem
from reportgen.intake.columns.column_uses import named_columns
from reportgen.intake.layout.table import Column, Table
from reportgen.intake.name_patterns import loose, matches, quoted
from reportgen.intake.people.roster import Roster
from reportgen.intake.questions.agenda import Agenda, Item, Placed
from reportgen.intake.questions.fields import Field, find_fields
from reportgen.intake.questions.form import Form, Prompt, Row
from reportgen.project.explaining import did_you_mean
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.schema import BreakdownSpec, GroupSpec, Project
from reportgen.records.workshop import WAVE


@dataclass(frozen=True, slots=True)
class Source:
    name: str | None  # None for the groups
    spec: BreakdownSpec
    stated: dict[Form, dict[Row, str]] = field(default_factory=dict)  # as typed, if not blank
    listed: Mapping[str, str] = field(default_factory=dict)  # in the roster, by participant
    prompt: Prompt = Prompt("")  # noqa: RUF009
    question: Item | None = None  # if it is published
    lasts: bool = True  # what a person says in one wave holds in one where they do not say


def groups_spec(project: Project) -> BreakdownSpec:
    return BreakdownSpec(name="groups", values=project.groups, other=project.other_group)


def stated_groups(form: Form, placed: Placed, by: Item | None) -> dict[Row, str]:
    """From each row's column or file, or its answer to the question named in `group_by`."""
    if by and by in placed.values():
        return _answers(form, placed, [by])
    return {row: row.group for row in form.rows if row.group}


def groups_source(
    stated: dict[Form, dict[Row, str]], by: Item | None, roster: Roster, project: Project
) -> Source:
    prompt = _prompt(by) if by else Prompt(project.group_by or "")
    return Source(None, groups_spec(project), stated, roster.groups, prompt)


def wave_source(forms: Mapping[Form, Placed], project: Project) -> Source:
    values = [GroupSpec(name=wave) for wave in project.waves]
    stated = {form: dict.fromkeys(form.rows, form.wave) for form in forms if form.wave}
    return Source(WAVE, BreakdownSpec(name=WAVE, values=values, ordered=True), stated, lasts=False)


def named_source(
    spec: BreakdownSpec,
    forms: Mapping[Form, Placed],
    agenda: Agenda,
    roster: Roster,
    grouped_by: Item | None,
) -> Source:
    """Raises InputError unless each of its names is that of a column or question."""
    stated: dict[Form, dict[Row, str]] = {}
    listed: dict[str, str] = {}
    items: list[Item] = []
    prompts: list[Prompt] = []
    for name in spec.columns or [spec.name]:
        found = len(prompts)
        items += filter(None, [agenda.find(name)])
        for form, placed in forms.items():
            if fields := _fields(form.table, name):
                stated[form] = _filled(zip(form.rows, _texts(fields), strict=True)) | stated.get(
                    form, {}
                )
                asked = {form.asked.get(column) for column in fields[0].columns}
                items += [item for (_, key), item in placed.items() if key in asked]
                prompts.append(fields[0].prompt)
            for key in (c.key for c in form.held if matches(loose(name), loose(c.key))):
                cells = ((row, cell) for row in form.rows for cell in row.held)
                stated[form] = {r: c.text for r, c in cells if loose(c.asked) == loose(key)}
                prompts.append(Prompt(key))
        if roster.table and (fields := _fields(roster.table, name)):
            listed |= {who: v for who, v in zip(roster.listed, _texts(fields), strict=True) if v}
            prompts.append(fields[0].prompt)
        if len(prompts) == found and not agenda.find(name):
            raise _unknown(name, forms, agenda, roster)
    for form, placed in forms.items():
        if form not in stated and any(item in items for item in placed.values()):
            stated[form] = _answers(form, placed, items)
    if grouped_by in items:
        raise _repeats_the_groups(spec.name)
    question = items[0] if items else None
    prompt = _prompt(question) if question else prompts[0]
    if len(prompts) and question and prompts[0].text != prompt.text and prompt.kind == "multi":
        prompt = prompts[0]  # one of its tick boxes
    is_code = not spec.columns and (
        "*" in spec.name or (question and loose(spec.name) == question.id)
    )
    name = (question and question.reworded) or prompt.text if is_code else spec.name
    return Source(name, spec, stated, listed, prompt, question, lasts=question is None)


def _prompt(item: Item) -> Prompt:
    if spec := item.spec:
        options = tuple(spec.options) or item.prompt.options
        return replace(item.prompt, options=options, kind=spec.kind or item.prompt.kind)
    return item.prompt


def _answers(form: Form, placed: Placed, items: list[Item]) -> dict[Row, str]:
    cells = ((row, cell) for row in form.rows for cell in row.cells[::-1])
    return {row: cell.text for row, cell in cells if placed[row.session, cell.asked] in items}


def _filled(texts: Iterator[tuple[Row, str]]) -> dict[Row, str]:
    return {row: text for row, text in texts if text}


def _fields(table: Table, name: str) -> list[Field]:
    """Its one question of that name, which each branch of a form may ask."""
    columns = named_columns(table, name)
    columns = columns or [c for c in table.columns if c.part and loose(c.part) == loose(name)]
    fields = [f for f in find_fields(columns) if f.columns[0].filled or f.ticks]
    fields = [f for f in fields if not f.prompt.optional] or find_fields(columns[:1])
    if len(headings := dict.fromkeys(f.columns[0].heading for f in fields)) > 1:
        cause = f'"{name}" names several columns of {table.name}: {quoted(headings, 4)}.'
        raise problem(cause, "Give the whole heading of one.")
    if any(column.role == "group" for column in columns):
        raise _repeats_the_groups(name)
    return [replace(f, prompt=replace(f.prompt, not_asked=table.not_asked)) for f in fields]


def _texts(fields: list[Field]) -> list[str]:
    boxes = [box for one in fields for box in one.cells()]
    return [next((cell.text for cell in cells if cell), "") for cells in zip(*boxes, strict=True)]


def problem(cause: str, remedy: str) -> InputError:
    return InputError(Problem(PROJECT_FILE, cause, remedy, "`breakdowns`"))


def _repeats_the_groups(name: str) -> InputError:
    return problem(f'"{name}" already gives the groups.', "Remove it from the list.")


def _unknown(name: str, forms: Mapping[Form, Placed], agenda: Agenda, roster: Roster) -> InputError:
    columns: list[Column] = [c for form in forms for c in (*form.table.columns, *form.held)]
    columns += roster.table.columns if roster.table else ()
    names = [
        column.stem if column.is_tick_box and column.stem else column.key for column in columns
    ]
    names = list(
        filter(None, dict.fromkeys(names + [i.prompt.text for i in agenda.items.values()]))
    )
    within = [known for known in names if f" {name.casefold()}" in f" {known.casefold()}"]
    guess = did_you_mean(name, names) or (within and f'Did you mean "{min(within, key=len)}"?')
    cause = f'No export has a column or question "{name}".'
    return problem(cause, guess or f"The columns are {quoted(names)}.")
