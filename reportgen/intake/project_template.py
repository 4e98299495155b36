"""The project file that `reportgen init` writes. What was judged is set down, so it stays put."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from reportgen.intake.account import whole_name, yaml_text
from reportgen.intake.check_summary import ColumnReading, Description, FileReading
from reportgen.intake.columns.by_form import is_prose
from reportgen.intake.columns.verdicts import EITHER_WAY
from reportgen.intake.formats.plain_text import SPLITS
from reportgen.intake.formats.sheet import DOCUMENT
from reportgen.intake.layout.table import ANSWER_ROLES
from reportgen.project.schema import Setting, match_key

_TEMPLATE = """\
# Only the title is required. To use a setting, remove the "# " before it.
# `reportgen check` shows how each file and column is understood.
title: {title}
# summary: A few lines of Markdown that open the report.

# To compare groups, choose one column that divides the participants.
{group_by}

# To compare by more columns or closed questions as well:
# breakdowns: [{breakdowns}]

# To fix the groups' names and order, or to join other spellings:
# groups:
#   - {{name: Residents, aliases: [resident, local]}}
#   - {{name: Traders}}

# If the exports name people but not their groups, a file with both columns:
# participants: participants.csv

# How the columns were read, kept here so that more rows cannot change it. Each use is one of:
#   open, choice, multi, rating, ranking   a question, which is published
#   consent, confidential   "yes" allows its row to be published, or forbids it
#   text, question, session, group, time, code   responses, and what places them
#   upvotes, downvotes   how people voted on them
#   participant, id, identity, respondent, weight, ignore   never shown
# A "?" after a use marks a doubt. Remove it once you have checked.
columns:
{columns}
{questions}{exports}
# To leave responses out, by their id in tables/ or by a column's value:
# exclude:
#   responses: []
#   where: {{Moderated: [rejected]}}

# privacy:
#   minimum_group: 5
#   mask: [more names to hide]

# theme: default
"""
_QUESTIONS = "\n# To reword a question, change its text and keep its id.\nquestions:\n"
_EXPORTS = "\n# How these files were read.\nexports:\n"


def project_text(title: str, description: Description) -> str:
    group_by = [
        f"# group_by: {yaml_text(column.heading)}  # {', '.join(map(yaml_text, column.samples))}"
        for column in likely_groups(description)
    ]
    questions = "".join(f"  - {line}\n" for line in _question_lines(title, description))
    exports = "".join(f"  - {line}\n" for line in _export_lines(description))
    return _TEMPLATE.format(
        title=yaml_text(next(filter(None, (f.form.table.title for f in description.files)), title)),
        breakdowns=", ".join(yaml_text(c.heading) for c in likely_groups(description)[1:3])
        or "Age",
        group_by="\n".join(group_by) or "# group_by: The column's heading",
        columns="\n".join(_column_lines(description)) or '  # "A heading": open',
        questions=questions and _QUESTIONS + questions,
        exports=(_EXPORTS + exports if exports else "") + _wave_lines(description, bool(exports)),
    )


def _with_headings(description: Description) -> list[FileReading]:
    """The files that have responses under headings of their own, the fullest first."""
    files = [f for f in description.files if f.form.table.layout in ("", DOCUMENT)]
    files = [f for f in files if f.form.prompts and not f.form.table.headless]
    return sorted(files, key=lambda file: -file.rows)


def likely_groups(description: Description) -> list[ColumnReading]:
    """Columns with a few values that each many people share, those about the respondent first."""
    files = reversed(_with_headings(description))
    columns = list({column.heading: column for file in files for column in file.columns}.values())
    fullest = max((column.filled for column in columns), default=0)
    likely = [
        column
        for column in columns
        if column.role in ("respondent", "unused", "choice", "rating")
        and not column.column.hidden
        and 2 <= column.distinct <= min(12, column.filled // 2)
        and column.filled * 3 >= fullest
        and not (column.role == "rating" and column.samples[0].isdigit())
    ]
    return sorted(likely, key=lambda column: column.role in ("choice", "rating"))[:10]


def _column_lines(description: Description) -> Iterator[str]:
    """A column with nothing in it yet, or with two uses, is left to be judged."""
    uses: defaultdict[str, set[str]] = defaultdict(set)
    lines: dict[str, str] = {}
    workshop = description.workshop
    counting = {answer.question for answer in workshop.answers}
    counting |= {r.question for r in workshop.responses if r.status != "excluded"}
    for file in _with_headings(description):
        for reading in file.columns:
            column, use = reading.column, _use(reading)
            if reading.question and reading.question not in counting:
                use = ""  # all its answers are excluded, so nothing has shown its kind
            whole = use in ("multi", "respondent") or file.form.asked.get(column) == column.stem
            name = whole_name(column, file.form.table) if whole else column.key
            if column.heading == column.stem and not use:
                continue  # it only sums up its tick boxes
            key = match_key(yaml_text(name))  # long headings are cut short, and may then be alike
            uses[key].add(use)
            if not use:  # a line for the first column of its heading would take it in
                uses[match_key(yaml_text(column.heading))].add(use)
            lines.setdefault(key, f"{yaml_text(name)}: {_setting(use, reading)}")
    for name, line in lines.items():
        yield f"  {line}" if len(uses[name]) == 1 and all(uses[name]) else f"  # {line}"


def _setting(use: str, reading: ColumnReading) -> str:
    """The use, with a mark if it is in doubt, and a comment that says why."""
    setting = use or "open"
    if f"{use}?" in get_args(Setting) and (reading.rival or reading.column.doubt):
        setting += "?"
    if reading.column.reason:
        setting += f"  # {reading.column.reason}"
    return f"{setting}  # or {reading.rival}" if reading.rival else setting


def _use(reading: ColumnReading) -> str:
    column = reading.column
    if column.role in ANSWER_ROLES:
        is_box = reading.role == "multi" and column.part
        return reading.role if reading.role != "unused" and (reading.filled or is_box) else ""
    if column.role in ("bookkeeping", "unused"):
        in_doubt = (
            column.hidden or column.doubt or (column.role == "unused" and is_prose(column.sample))
        )
        return "ignore" if reading.filled and not in_doubt else ""
    is_open = column.role == "other" or column.doubt == EITHER_WAY
    return "" if is_open or (column.role == "time" and column.doubt) else column.role


def _question_lines(title: str, description: Description) -> Iterator[str]:
    """With its kind, where it has no column of its own to hold that."""
    in_rows = {
        item.id
        for form, placed in description.reading.forms.items()
        if form.table.having("question")
        for item in placed.values()
    }
    answered = {answer.question for answer in description.workshop.everything}
    for question in description.workshop.questions:
        if question.id in answered and question.text.partition(" (part ")[0] != title:
            kind = f", kind: {question.kind}" if question.id in in_rows else ""
            text = json.dumps(
                "".join(filter(str.isprintable, question.text)) or "?", ensure_ascii=False
            )
            yield f"{{id: {question.id}, text: {text}{kind}}}"


def _wave_lines(description: Description, has_exports: bool) -> str:
    """Offered where each of a few forms ended before the next began."""
    spans = sorted(
        (min(times), max(times), file.form.table.source)
        for file in _with_headings(description)
        if (times := [row.time for row in file.form.rows if row.time])
    )
    if not 1 < len(spans) < 10 or any(a[1][:10] >= b[0][:10] for a, b in pairwise(spans)):
        return ""
    lines = [
        f"#   - {{file: {yaml_text(source)}, wave: {start[:10]}}}\n" for start, _, source in spans
    ]
    opening = "\n# If these files are rounds of one survey, to show what changed:\n"
    return opening + ("" if has_exports else "# exports:\n") + "".join(lines)


def _export_lines(description: Description) -> Iterator[str]:
    for table in (file.form.table for file in description.files):
        if table.layout in SPLITS:
            yield f"{{file: {yaml_text(table.source)}, split: {SPLITS[table.layout]}}}"
