"""A workshop's files as they stand, the analysis of them, and the steps that can be undone.

An edit to the coding is made in memory and saved before it is shown. The responses are analysed
again only when they themselves change, or the files are changed by another program.
"""

import threading
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from reportgen.analysis.coding.key_points.listed_points import true_wording
from reportgen.analysis.corrections.analyst_names import with_first_names
from reportgen.errors import ReportgenError
from reportgen.intake.check_summary import Description, describe
from reportgen.intake.recognition.ledger import save_ledger
from reportgen.output.result_tables import result_tables
from reportgen.pinning.from_results import pinned_coding
from reportgen.pipeline import Pipeline, read
from reportgen.project.codebook import Codebook
from reportgen.project.inputs import input_roots
from reportgen.project.loading import PROJECT_FILE, read_text
from reportgen.project.moderation import Moderation
from reportgen.project.recoding import Coding, refusal
from reportgen.project.saving import YamlFile, open_codebook, open_moderation
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.reviewing import Report, reviewed
from reportgen.serve.changes import State, snapshot
from reportgen.serve.workbench.calls import Done, Outdated

_MOST_STEPS = 300  # that can be undone


class Files(NamedTuple):
    codebook: YamlFile[Codebook]  # written first: it pins what a change to the project would move
    project: YamlFile[Project]
    moderation: YamlFile[Moderation]

    @property
    def settings(self) -> Project:
        """What a build goes by."""
        return self.moderation.model.applied_to(self.project.model)


class _Step(NamedTuple):
    """One edit, as it can be undone and done again."""

    message: str
    before: Files
    after: Files
    needs_analysis: bool


@dataclass(frozen=True)
class Analysed:
    report: Report
    source: Files  # what it was made from

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.report.results.entries}


class _Open(NamedTuple):
    """An analysis, and the coding as it has been edited since."""

    analysed: Analysed
    coding: Coding
    draft: YamlFile[Codebook]  # with the coding pinned. It is saved with the first edit


class Desk:
    """The workshop that is open in the workbench. Each part of it is read when it is first needed.

    A caller must hold `lock`, and call `refresh`, before it uses anything else.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder, threading.Lock()
        self.revision = 0  # changes with the files, and with each analysis
        self.task = ("", 0, 0)  # what is taking long, and how far it has got
        self.site: dict[str, bytes] = {}  # as last built here
        self._seen: State | None = None  # of the input files, when they were last read or written
        self._files: Files | None = None
        self._description: Description | None = None
        self._open: _Open | None = None
        self._done: deque[_Step] = deque(maxlen=_MOST_STEPS)
        self._undone: list[_Step] = []

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.folder, self.progress)

    def progress(self, task: str, done: int, total: int) -> None:
        self.task = (task, done, total)

    def close(self) -> None:
        if "pipeline" in vars(self):
            self.pipeline.__exit__()

    def refresh(self) -> None:
        """Notice what another program has changed. Undoing past that would overwrite it."""
        if (state := self._files_on_disk()) != self._seen:
            self._seen, self._files, self._description, self._open = state, None, None, None
            self._done.clear()
            self._undone.clear()
            self.revision += 1

    @property
    def files(self) -> Files:
        if self._files is None:
            text = read_text(self.folder / PROJECT_FILE)
            project = YamlFile.parse(PROJECT_FILE, text, Project)
            self._files = Files(open_codebook(self.folder), project, open_moderation(self.folder))
            # The project may name more files. Those seen before reading keep their older state.
            self._seen = self._files_on_disk() | (self._seen or {})
        return self._files

    @property
    def project(self) -> Project:
        """As project.yaml has it, to be edited."""
        return self.files.project.model

    @property
    def description(self) -> Description:
        """How the exports are read. It needs no analysis."""
        if self._description is None:
            self.progress("Reading the exports", 0, 0)
            self._description = describe(self.folder, self.files.settings, keep_going=True)
            save_ledger(self.folder, self._description.reading.ids.ledger)
        return self._description

    @property
    def analysed(self) -> Analysed:
        return self._opened().analysed

    @property
    def coding(self) -> Coding:
        return self._opened().coding

    @property
    def present(self) -> dict[str, Entry]:
        """The analysed responses, less those that have been excluded since."""
        entries = dict(self.analysed.entries)
        for name in self.project.exclude.responses:
            entries.pop(name.strip(), None)
        return entries

    def report(self) -> Report:
        """As a build would make it now."""
        then, now = self.analysed.source, self.files
        before, after = (
            with_first_names(files.codebook.model).analysis_inputs for files in (then, now)
        )
        if then.settings != now.settings or before != after:
            self._open = None
        return reviewed(self.analysed.report, self.files.codebook.model)

    def save(self, message: str, coding: Coding, project: Project | None = None) -> Done:
        """An edit that needs no analysis. Of `project`, only what is excluded may have changed."""
        opened, file = self._opened(), self.files.project
        coding = self._with_true_wordings(coding, project or self.project)
        before = self.files._replace(codebook=opened.draft)
        after = before._replace(
            codebook=opened.draft.with_model(coding.codebook),
            project=file.with_model(project) if project else file,
        )
        self._commit(_Step(message, before, after, needs_analysis=False))
        self._open = opened._replace(coding=coding, draft=after.codebook)
        return Done(message)

    def save_and_analyse(
        self,
        message: str,
        project: Project,
        codebook: Codebook | None = None,
        *,
        pin: bool = True,
        description: Description | None = None,
        moderation: Moderation | None = None,
    ) -> Done:
        """An edit after which the responses must be analysed again, which is left until needed.

        With `pin`, the coding that is on show is saved too, so the new analysis does not change it.
        """
        start = self._open.draft if self._open and pin else self.files.codebook
        after = Files(
            start.with_model(codebook or start.model),
            self.files.project.with_model(project),
            self.files.moderation.with_model(moderation or self.files.moderation.model),
        )
        self._commit(_Step(message, self.files, after, needs_analysis=True))
        self._description, self._open = description, None
        return Done(message)

    def undo(self) -> str:
        if not self._done:
            raise refusal("There is nothing to undo.")
        self._return_to(self._done[-1], self._done[-1].before)
        self._undone.append(self._done.pop())
        return f"Undone: {self._undone[-1].message}"

    def redo(self) -> str:
        if not self._undone:
            raise refusal("There is nothing to redo.")
        self._return_to(self._undone[-1], self._undone[-1].after)
        self._done.append(self._undone.pop())
        return f"Done again: {self._done[-1].message}"

    @property
    def is_open(self) -> bool:
        """Whether `analysed` and `coding` are at hand, with no analysis to wait for."""
        return self._open is not None

    def _opened(self) -> _Open:
        """Analyses the responses, if that has not been done since they last changed."""
        if self._open is None:
            files, project = self.files, self.files.settings
            self.progress("Reading the exports", 0, 0)
            report = self.pipeline.prepare(project, read(self.folder, project))
            tables = result_tables(report.results)
            coding = pinned_coding(files.codebook.model, tables, project.analysis.sentiment)
            draft = files.codebook.with_model(coding.codebook)
            self.revision += 1  # a label with a masked word may have changed
            self._open = _Open(Analysed(report, files), coding, draft)
        return self._open

    def _with_true_wordings(self, coding: Coding, project: Project) -> Coding:
        """Reword each key point whose source has left it or been excluded, as a build would."""
        entries, excluded = self.analysed.entries, set(project.exclude.responses)
        made = coding.values["key_points"]
        for spec in coding.codebook.key_points:
            has_its_source = spec.source not in excluded and spec.id in made.get(spec.source, ())
            if has_its_source or not spec.is_shown:
                continue
            names = (name for name, points in made.items() if spec.id in points)
            members = [entries[name] for name in names if name in entries and name not in excluded]
            if members:
                source, text = true_wording(spec, members, self.pipeline.annotator)
                coding = coding.change_point(spec.id, source=source.id, text=text)
        return coding

    def _commit(self, step: _Step) -> None:
        self._write(step.after)
        self._done.append(step)
        self._undone.clear()
        self.revision += 1

    def _return_to(self, step: _Step, files: Files) -> None:
        """Undo or redo `step`, by writing the `files` from before it or after it."""
        # A response that was excluded before the analysis is not in it, so needs a new one.
        back = set(self.project.exclude.responses) - set(files.project.model.exclude.responses)
        self._write(files)
        self.revision += 1
        if (
            step.needs_analysis
            or not self._open
            or not back <= self._open.coding.question_of.keys()
        ):
            self._description = self._open = None
        else:
            coding = replace(self._open.coding, codebook=files.codebook.model)
            self._open = self._open._replace(coding=coding, draft=files.codebook)

    def _write(self, files: Files) -> None:
        """Write those that differ, unless another program has changed any input meanwhile."""
        if self._files_on_disk() != self._seen:
            raise Outdated
        for key, old, new in zip(Files._fields, self.files, files, strict=True):
            assert isinstance(new, YamlFile) and isinstance(old, YamlFile)
            if new.model != old.model:
                try:
                    new.write(self.folder)
                except ReportgenError:
                    self._seen = None  # the other file may have been written, so start afresh
                    raise
                self._seen = (self._seen or {}) | snapshot([self.folder / new.name])
                self._files = self.files._replace(**{key: new})
                if key != "codebook":
                    self._description = None

    def _files_on_disk(self) -> State:
        return snapshot(input_roots(self.folder, self._files and self._files.project.model))
