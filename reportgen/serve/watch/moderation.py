"""What the facilitator has decided.

Hiding, masking and the need for approval are saved in project.yaml, so a build follows them. While
that file is broken they hold all the same, and are written to it once it is mended.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import ReportgenError
from reportgen.project.loading import PROJECT_FILE, no_workshop, read_text
from reportgen.project.saving import YamlFile, changed
from reportgen.project.schema import Project
from reportgen.records.workshop import Answer, Response, Workshop
from reportgen.serve.watch.deleted_rows import Deletion
from reportgen.serve.watch.state_file import StateFile


@dataclass(slots=True)
class Changes:
    hidden: dict[str, bool] = field(default_factory=dict)
    masked: list[str] = field(default_factory=list)
    approve: bool | None = None

    def made_to(self, project: Project) -> Project:
        if self.hidden:
            names = [name for name in project.exclude.responses if name.strip() not in self.hidden]
            names += [name for name, is_hidden in self.hidden.items() if is_hidden]
            project = changed(project, exclude=changed(project.exclude, responses=names))
        if self.masked:
            words = list(dict.fromkeys([*project.privacy.mask, *self.masked]))
            project = changed(project, privacy=changed(project.privacy, mask=words))
        if self.approve is not None:
            project = changed(project, live=changed(project.live, approve=self.approve))
        return project


@dataclass(slots=True)
class Decisions:
    project: str = ""  # the file, as it last could be read
    unsaved: Changes = field(default_factory=Changes)
    passed: set[str] = field(default_factory=set)  # wordings that were approved, or shown anyway
    deleted: dict[str, Deletion] = field(default_factory=dict)


class Moderation:
    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, StateFile(folder, "moderation", Decisions)
        self.decisions, self.save = self._file.value, self._file.save
        self.project: Project | None = None  # with what is unsaved
        self.problems: list[str] = []
        self.is_broken = False

    def load(self) -> None:
        """Read project.yaml, and write to it whatever is unsaved."""
        decisions, path = self.decisions, self._folder / PROJECT_FILE
        self.problems, self.is_broken = [], True
        try:
            if not path.is_file():
                raise no_workshop(self._folder)
            file = YamlFile.parse(PROJECT_FILE, text := read_text(path), Project)
            decisions.project, self.is_broken = text, False
            if (project := decisions.unsaved.made_to(file.model)) != file.model:
                (file := file.saying(project)).write(self._folder)
                decisions.project = bytes(file).decode()
            self.project, decisions.unsaved = project, Changes()
        except ReportgenError as error:
            self.problems = str(error).splitlines()
            if decisions.project:
                last = YamlFile.parse(PROJECT_FILE, decisions.project, Project).model
                self.project = decisions.unsaved.made_to(last)
            if decisions.unsaved != Changes():
                self.problems.append(f"Your changes hold here, but are not yet in {PROJECT_FILE}.")

    def approve(self, answers: Iterable[Response | Answer]) -> None:
        self.decisions.passed.update(mark for answer in answers for mark in _wordings(answer))

    def waiting(self, workshop: Workshop) -> set[str]:
        """The ids of those with words that nobody has passed. An edited one waits again."""
        set_out = {q.id for q in workshop.questions if q.listed or q.kind == "rating"}
        return {
            answer.id
            for answer in workshop.everything
            if (answer.text or answer.question not in set_out)
            and not self.decisions.passed.issuperset(_wordings(answer))
        }


def _wordings(answer: Response | Answer) -> list[str]:
    """So an option, or any other text, needs approving only once for a question."""
    texts = (answer.text, *(answer.options if isinstance(answer, Answer) else ()))
    return [
        hashlib.blake2b(ascii((answer.question, text)).encode(), digest_size=8).hexdigest()
        for text in texts
        if text
    ]
