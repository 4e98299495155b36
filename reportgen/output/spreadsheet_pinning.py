"""`reportgen pin --from`: an edited report.xlsx, or a codebook, into topics.yaml."""

from collections.abc import Callable
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.notes import count_of
from reportgen.intake.workshop_reader import read_workshop
from reportgen.output.codebook_sheet import read_codes, with_codes
from reportgen.output.edited_workbook import has_coding, read_spreadsheet, take_coding
from reportgen.output.pinning import open_codebook, pinned
from reportgen.output.result_tables import result_tables
from reportgen.project.loading import load_project
from reportgen.records.results import Results


def pin_from(folder: Path, path: Path, analyse: Callable[[], Results]) -> tuple[str, list[Problem]]:
    """What was taken, and each row that could not be used."""
    project, file = load_project(folder), open_codebook(folder)
    sheets = read_spreadsheet(path, path.name)
    if has_coding(sheets):
        coding = pinned(file.model, result_tables(analyse()), project.analysis.sentiment)
        coding, summary, problems = take_coding(coding, sheets, path.name)
        codebook = coding.codebook
    else:
        questions = [q for q in read_workshop(folder, project).questions if q.kind == "open"]
        codes, problems = read_codes(sheets, path.name, questions)
        codebook = with_codes(file.model, codes, questions)
        summary = f"Took {count_of(len(codes), 'code')}."
        if not codebook.closed:
            summary += f" If no other topic may exist, add `closed: true` to {file.name}."
    if bytes(open_codebook(folder)) != bytes(file):
        cause = "Another program changed it meanwhile, so nothing was taken."
        raise InputError(Problem(file.name, cause, "Run the command again."))
    file.with_model(codebook).write(folder)
    return summary, problems
