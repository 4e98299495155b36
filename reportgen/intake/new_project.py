"""`reportgen init`: copy the exports in, and write a project file that builds as it is."""

import filecmp
import re
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.check_summary import Description, describe
from reportgen.intake.formats.export_files import FORMATS, RESPONSES, find_files
from reportgen.intake.name_patterns import quoted
from reportgen.intake.project_template import likely_groups, project_text
from reportgen.intake.reading_table import reading_lines
from reportgen.progress import Progress, quiet
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.schema import Project


def init_project(folder: Path, exports: Sequence[Path], progress: Progress = quiet) -> list[str]:
    """Returns the lines to tell the user. No file that exists is changed."""
    found = _files_to_copy(exports)
    files = [(name, path) for name, path in found if path.suffix.lower() in FORMATS]
    project_file = folder / PROJECT_FILE
    try:
        (folder / RESPONSES).mkdir(parents=True, exist_ok=True)
        lines = [_copy(path, folder / RESPONSES / name, folder) for name, path in files]
        if len(lines) > 2:
            lines = [f"Put {len(lines)} files in {RESPONSES}/."]
        if unread := [name for name, path in found if path.suffix.lower() not in FORMATS]:
            lines.append(
                f"Not copied, as files of their kind cannot be read: {quoted(unread, 50)}."
            )
        if project_file.exists():
            return [*lines, f"Kept the {PROJECT_FILE} that was already there."]
        title = re.sub(r"[\s_-]+", " ", folder.resolve().name).strip() or "Workshop"
        project = Project(title=title[0].upper() + title[1:])
        description = describe(folder, project, keep_going=True, progress=progress)
        with project_file.open("x", encoding="utf-8", newline="\n") as file:
            file.write(project_text(project.title, description))
    except OSError as error:
        cause = f"It cannot be written: {error.strerror}."
        raise InputError(
            Problem(str(error.filename or folder), cause, "Choose another folder.")
        ) from None
    if description.workshop.skipped:
        raise InputError(*description.workshop.skipped)
    return [*lines, f"Wrote {PROJECT_FILE}.", *_summary(description)]


def _files_to_copy(exports: Sequence[Path]) -> list[tuple[str, Path]]:
    files, problems = [], []
    for export in exports:
        if export.is_dir():
            inside = find_files(export).items()
            prefix = "" if export.resolve().name == RESPONSES else f"{export.resolve().name}/"
            files += [(prefix + name, path) for name, path in inside]
        elif not export.is_file():
            problems.append(Problem(str(export), "There is no such file.", "Check the path."))
        elif export.suffix.lower() not in FORMATS:
            remedy = f"Save it as one of {', '.join(FORMATS)}."
            problems.append(Problem(str(export), "Files of this kind cannot be read.", remedy))
        else:
            files.append((export.name, export))
    if problems:
        raise InputError(*problems)
    return files


def _copy(path: Path, wanted: Path, folder: Path) -> str:
    if path.resolve().is_relative_to((folder / RESPONSES).resolve()):
        return f"{path.name} is already in {RESPONSES}/."
    numbers = count(2)
    target = wanted
    while target.exists():
        if filecmp.cmp(path, target, shallow=False):
            return f"{path.name} is already in {RESPONSES}/."
        target = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)
    return f"Copied {path.name} to {target.relative_to(folder).as_posix()}."


def _summary(description: Description) -> list[str]:
    workshop = description.workshop
    if not description.files:
        return [*workshop.notes, f"Put the collection tool's exports in {RESPONSES}/."]
    lines = reading_lines(description)
    if not workshop.groups and (likely := likely_groups(description)):
        names = quoted((column.heading for column in likely), 2)
        lines.append(f"To compare groups, choose a `group_by` line in {PROJECT_FILE}: {names}.")
    return lines
