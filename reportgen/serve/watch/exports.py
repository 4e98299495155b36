"""Reading the exports from a copy, in which a damaged file stays as it last could be read.

So one file's fault neither takes its responses off the wall nor holds up a change to another.
"""

import os
from pathlib import Path
from typing import NamedTuple

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.export_files import FORMATS, RESPONSES, find_files
from reportgen.intake.limits import MAX_FILE_BYTES
from reportgen.intake.reading_steps import Reading, read_exports
from reportgen.intake.recognition.ledger import save_ledger
from reportgen.intake.workshop_reader import unknown_exclusions
from reportgen.project.files import read_bytes
from reportgen.project.inputs import LIVE
from reportgen.project.loading import PROJECT_FILE
from reportgen.project.moderation import Moderation
from reportgen.project.schema import Project
from reportgen.serve.watch.moderation import Moderator

Files = dict[str, bytes]  # by their path in the workshop folder


class Intake(NamedTuple):
    """One reading of the workshop's files."""

    reading: Reading
    problems: list[str]
    settings: Project  # that it was read with, less the facilitator's decisions
    is_paused: bool = False  # the settings or the roster are old, so may not mask what is new


class Exports:
    def __init__(self, folder: Path) -> None:
        self._folder, self._copy = folder, folder / LIVE / "inputs"
        self._copied = {name: path.read_bytes() for name, path in find_files(self._copy).items()}

    def read(self, moderator: Moderator) -> Intake:
        """Read them with project.yaml, or with its last good version if `check` would refuse it."""
        good = dict(self._copied)  # the files as they last could be read
        last, settings = moderator.last_good_project(), None
        try:
            text, settings = moderator.read_project()
            last = last and _as_strict_as(settings, last)
            reading, problems = self._read(moderator.decided.applied_to(settings), good)
            refused = reading.problems or unknown_exclusions(reading, settings)
            # A damaged export is no fault of the settings, but new ones cannot be tried on it.
            is_untried = last is not None and last != settings
            if refused and (is_untried or any(p.file == PROJECT_FILE for p in refused)):
                raise InputError(*refused)
            if reading.forms:
                moderator.seen.project = text
            read = Intake(reading, problems, settings)
        except InputError as error:
            if not (settings := last or settings):
                raise
            project = moderator.decided.applied_to(settings)
            reading, problems = self._read(project, good, old_roster=True)
            read = Intake(reading, [*map(str, error.problems), *problems], settings, is_paused=True)
        save_ledger(self._folder, reading.ids.ledger)
        return read

    def _read(
        self, project: Project, good: Files, *, old_roster: bool = False
    ) -> tuple[Reading, list[str]]:
        """The reading and its problems. A file that has one is read again from `good`."""
        files, problems = self._exports(good)
        roster = project.participants and Path(os.path.normpath(project.participants))
        if roster and (roster.is_absolute() or ".." in roster.parts):
            project = project.model_copy(
                update={"participants": str(self._folder.resolve() / roster)}
            )
        elif roster and old_roster and roster.as_posix() in good:
            files[roster.as_posix()] = good[roster.as_posix()]
        elif roster and (path := self._folder / roster).is_file():
            files[roster.as_posix()] = read_bytes(path, roster.as_posix(), MAX_FILE_BYTES)

        reading = self._read_copy(files, project)
        found = list(reading.problems)
        older = {name: good[name] for name in files if name in good and _has_problem(name, found)}
        if any(files[name] != content for name, content in older.items()):
            reading = self._read_copy(files | older, project)
        problems += [problem for problem in found if problem not in reading.problems]
        lines = [f"{problem} Its last readable version is in use." for problem in problems]
        return reading, [*lines, *map(str, reading.problems)]

    def _exports(self, good: Files) -> tuple[Files, list[Problem]]:
        files: Files = {}
        problems: list[Problem] = []
        for source, path in find_files(self._folder / RESPONSES).items():
            name = f"{RESPONSES}/{source}"
            try:
                is_read = path.suffix.lower() in FORMATS  # of the others, only the name is told
                files[name] = read_bytes(path, source, MAX_FILE_BYTES) if is_read else b""
            except InputError as error:
                problems += error.problems
                files[name] = good.get(name, b"")
        return files, problems

    def _read_copy(self, files: Files, project: Project) -> Reading:
        """Make the copy hold exactly these files, and read it."""
        for name in self._copied.keys() - files.keys():
            (self._copy / name).unlink(missing_ok=True)
        (self._copy / RESPONSES).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            if self._copied.get(name) != content or not (self._copy / name).exists():
                (self._copy / name).parent.mkdir(parents=True, exist_ok=True)
                (self._copy / name).write_bytes(content)
        self._copied = files
        return read_exports(self._copy, project, self._folder)


def _as_strict_as(new: Project, old: Project) -> Project:
    """`old`, with what `new` excludes by id and masks: to take something down is always safe."""
    stricter = Moderation(
        hidden=new.exclude.responses, masked=new.privacy.mask, approve=new.live.approve
    )
    return stricter.applied_to(old)


def _has_problem(name: str, problems: list[Problem]) -> bool:
    source = name.removeprefix(f"{RESPONSES}/")
    return any(p.file == source or p.file.startswith(f"{source}, sheet ") for p in problems)
