"""The short account of each export: what was used, what was left out, and why."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from reportgen.intake.columns.by_form import is_prose
from reportgen.intake.columns.withheld_rows import is_unasked
from reportgen.intake.formats.box_marks import TALLY, TRIAL_RUNS
from reportgen.intake.formats.known_headings import heading_words
from reportgen.intake.formats.sheet import DOCUMENT, Withheld
from reportgen.intake.layout.polis_files import POLIS
from reportgen.intake.layout.table import PERMISSION_ROLES, Column, Table
from reportgen.intake.name_patterns import quoted
from reportgen.intake.notes import Note, count_of, doubt
from reportgen.intake.questions.form import Form, Prompt
from reportgen.intake.questions.kinds import judge_kind
from reportgen.language.forms.form_model import FormModel
from reportgen.language.name_shapes import is_nobody
from reportgen.records.workshop import Account, Question

_LONGEST_KEY = 400  # characters; YAML allows 1,024. Headings differ most at their ends
_MOST_FILES = 8  # that get a line each


def yaml_text(text: str) -> str:
    """A heading as the project file would give it."""
    printable = "".join(letter if letter.isprintable() else "*" for letter in text)
    if len(text) > _LONGEST_KEY:
        printable = f"{printable[: _LONGEST_KEY // 2]}*{printable[-_LONGEST_KEY // 2 :]}"
    return json.dumps(printable, ensure_ascii=False)


def say_what_is_left_out(forms: list[Form], model: FormModel) -> Iterator[Note]:
    for form in (form for form in forms if form.table.layout not in POLIS):
        yield from (Note(f"{form.table.name}: {text}", unsure) for text, unsure in _doubts(form))
    yield from _left_out(forms, model)
    doubted: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for form in (form for form in forms if form.table.layout not in POLIS):
        for column in (column for column in (*form.table.columns, *form.held) if column.doubt):
            doubted[column.doubt][whole_name(column, form.table)] = None
    yield from (doubt(text.format(quoted(names, 20))) for text, names in doubted.items())


def count_up(
    questions: list[Question],
    accounts: tuple[Account, ...],
    excluded: Mapping[str, Counter[Withheld]],
) -> Iterator[Note]:
    """`excluded` is by file."""
    for account in accounts:
        reasons = [f"{why}: {n:,}" for why, n in excluded.get(account.source, {}).items()]
        if len(accounts) <= _MOST_FILES or reasons:
            counts = {
                "repeated or replaced": account.duplicate,
                "with no answer": account.non_answer,
                "in another language": account.other_language,
                f"excluded ({'; '.join(reasons)})": account.excluded,
            }
            rest = ", ".join(f"{n:,} {name}" for name, n in counts.items() if n)
            rest = rest and f", of which {rest}"
            read = count_of(account.cells - account.blank, "answer")
            yield Note(f"{account.source}: {read} read{rest}.")
    opened = sum(question.kind == "open" for question in questions)
    closed = count_of(len(questions) - opened, "closed question")
    yield Note(f"Read {opened:,} open and {closed} from {count_of(len(accounts), 'file')}.")


def _doubts(form: Form) -> Iterator[Note]:
    table = form.table
    if not form.rows or (table.layout == DOCUMENT and not any(row.cells for row in form.rows)):
        yield Note("It holds no responses.")
    elif not form.prompts:
        headings = quoted(column.key for column in table.columns)
        yield doubt(
            f"No column holds responses. Its columns are {headings}. Head the responses `text`, "
            "or name their column under `columns`."
        )
    elif len(table.columns) < 5 and any(
        TALLY.fullmatch(heading_words(c.heading)) for c in table.columns
    ):
        yield doubt("It looks like totals, but each row counts once. Export the responses instead.")
    for column in table.having("bookkeeping", "ignore"):
        pairs = (
            zip(form.rows, column.values, strict=True) if TRIAL_RUNS & column.counts.keys() else ()
        )
        if trials := {value for row, value in pairs if value in TRIAL_RUNS and not row.withheld}:
            yield doubt(
                f'Rows with {quoted(sorted(trials))} under "{column.heading}" are counted. To '
                "leave them out, see `exclude.where`."
            )
    declined = sum(row.withheld is Withheld.DECLINED for row in form.rows)
    asking = [c.key for c in table.having(*PERMISSION_ROLES) if not c.doubt]
    if asking and declined * 3 > len(form.rows) > 3:
        yield doubt(
            f"{declined:,} of its {len(form.rows):,} rows are left out, as they give no clear "
            f"consent under {quoted(asking)}. If that is wrong, write yes or no in those cells, "
            "or give the column as `respondent`."
        )
    if unasked := [column.key for column in table.having("consent") if is_unasked(column)]:
        yield doubt(
            f"Nobody answered {quoted(unasked)}, so it is taken for a notice, and withholds no "
            "row. If it was asked, nobody has consented: `skip` the file under `exports`."
        )
    if table.headless and len(form.prompts) > 1 and table.settings.header_row is None:
        yield doubt("Its questions have no wording. Add a row of headings, or reword them.")
    lost = [c.key for c in table.having("unused") if not c.hidden and is_prose(c.sample)]
    if lost and table.layout != DOCUMENT:
        yield doubt(f"These hold sentences, but are not used: {quoted(lost)}.")


def _left_out(forms: list[Form], model: FormModel) -> Iterator[Note]:
    held: dict[str, str] = {}
    idle = []
    for table in (form.table for form in forms if form.table.layout in ("", DOCUMENT)):
        for column in table.having(
            "identity", "respondent", "other", "unused", "bookkeeping", "ignore"
        ):
            if all(map(is_nobody, column.counts)):
                continue
            if column.role in ("bookkeeping", "ignore") and not column.reason:
                idle.append(column.key)
            elif (name := whole_name(column, table)) not in held:
                prompt = Prompt(column.part or column.heading)
                kind, rival = judge_kind(prompt, column.counts, model)
                if column.role == "other":
                    kind = "open"
                elif column.role == "respondent" and kind == "open":
                    kind = rival or kind
                kind = "multi" if name != column.key else kind
                held[name] = f"{kind}  # {column.reason or 'the project file says so'}"
    if held:
        lines = "".join(f"\n  {yaml_text(name)}: {line}" for name, line in held.items())
        yield Note(f"Columns held back. To publish one, make this its line under `columns`:{lines}")
    if asked := {column.key: column.reason for form in forms for column in form.held}:
        lines = "".join(f"\n  - text: {yaml_text(text)}  # {why}" for text, why in asked.items())
        yield Note(f"Questions held back. To publish one, list it under `sessions`:{lines}")
    if idle:
        yield Note(f"Left out as bookkeeping: {quoted(dict.fromkeys(idle))}.")


def whole_name(column: Column, table: Table) -> str:
    """What names all of a run of tick boxes at once, or else the column alone."""
    if not column.part or not column.is_tick_box or column.role in PERMISSION_ROLES:
        return column.key
    ticks = [c.is_tick_box for c in table.columns if c.stem == column.stem and c.part]
    return column.stem if ticks.count(True) > 1 and all(ticks[:-1]) else column.key
