"""What the facilitator has decided, and the settings that the watch goes by.

Decisions are saved in moderation.yaml at once. They are copied to project.yaml too, if that can be
read, so that it shows all that is excluded and masked.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import InputError, ReportgenError
from reportgen.project.loading import PROJECT_FILE, no_workshop, parse_yaml, read_text
from reportgen.project.moderation import Moderation, wording_checksums
from reportgen.project.recoding import refusal
from reportgen.project.saving import YamlFile, changed, open_moderation
from reportgen.project.schema import Project
from reportgen.records.workshop import Answer, Response, Workshop
from reportgen.serve.watch.deleted_rows import Deletion
from reportgen.serve.watch.state_file import StateFile


@dataclass(slots=True)
class Seen:
    """What one watch hands on to the next."""

    project: str = ""  # the file, as it last passed every check
    passed: set[str] = field(default_factory=set)  # checksums of wordings shown without approval
    deleted: dict[str, Deletion] = field(default_factory=dict)


class Moderator:
    """A decision holds on the wall at once, even if no file can be written."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._state = folder, StateFile(folder, "moderation", Seen)
        self.seen, self.save = self._state.value, self._state.save
        self.decided = Moderation()
        self._is_unsaved = False
        self._settings: Project | None = None
        self.problems: list[str] = []  # of moderation.yaml

    @property
    def project(self) -> Project | None:
        """The settings in use, with the facilitator's decisions."""
        return self._settings and self.decided.applied_to(self._settings)

    def read_project(self) -> tuple[str, Project]:
        """project.yaml as it stands: its text, and what it means."""
        if not (self._folder / PROJECT_FILE).is_file():
            raise no_workshop(self._folder)
        text = read_text(self._folder / PROJECT_FILE)
        return text, parse_yaml(PROJECT_FILE, text, Project)

    def last_good_project(self) -> Project | None:
        with suppress(InputError):  # there has been none
            return parse_yaml(PROJECT_FILE, self.seen.project, Project)
        return None

    def use(self, settings: Project) -> None:
        self._settings = settings

    def sync(self) -> None:
        """Read moderation.yaml, or write to it what could not be written before."""
        self.problems = []
        try:
            file = open_moderation(self._folder)
            if self._is_unsaved:
                file.with_model(self.decided).write(self._folder)
            else:
                self.decided = file.model
            self._is_unsaved = False
        except ReportgenError as error:
            self.problems = str(error).splitlines()
            if self._is_unsaved:
                self.problems.append("Your changes hold on the wall, but are not yet saved.")

    def hide(self, names: Collection[str]) -> None:
        self._decide(hidden=list(dict.fromkeys([*self.decided.hidden, *names])))
        with suppress(ReportgenError):
            self._edit_project(lambda project: _excluding(project, add=names))

    def show(self, answers: Collection[Response | Answer]) -> None:
        names = {answer.id for answer in answers}
        if self._settings and names & {name.strip() for name in self._settings.exclude.responses}:
            self._edit_project(lambda project: _excluding(project, remove=names))
        self.decided = self.decided.approving(answers)
        self._decide(hidden=[name for name in self.decided.hidden if name not in names])
        for name in names:
            self.seen.deleted.pop(name, None)

    def mask(self, word: str) -> None:
        def masking(project: Project) -> Project:
            words = list(dict.fromkeys([*project.privacy.mask, word]))
            return changed(project, privacy=changed(project.privacy, mask=words))

        self._decide(masked=list(dict.fromkeys([*self.decided.masked, word])))
        with suppress(ReportgenError):
            self._edit_project(masking)

    def set_approval(self, needed: bool) -> None:
        def setting(project: Project) -> Project:
            return changed(project, live=changed(project.live, approve=needed))

        try:
            self._edit_project(setting)
        except ReportgenError:
            if not needed and self._settings and self._settings.live.approve:
                raise
        self._decide(approve=needed)

    def hold_back(
        self, workshop: Workshop, answers: Iterable[Response | Answer], *, is_paused: bool
    ) -> frozenset[str]:
        """The ids of those of `answers` that must wait. The rest are about to be shown."""
        answers, needed = list(answers), bool(self.project and self.project.live.approve)
        if needed and self.seen.passed:  # what the room has seen stays up, and goes into a build
            self._decide(approved=self._approved_or_shown())
            self.seen.passed = set()
        waiting = self.decided.awaiting(workshop.questions, answers, needed=needed)
        if newly := waiting.difference(self.decided.waiting.split()):
            self._decide(waiting=" ".join([*self.decided.waiting.split(), *sorted(newly)]))
        if is_paused:  # the settings may be old, so nothing new is safe, not even a set option
            passed = Moderation(approved=self._approved_or_shown())
            return waiting | passed.awaiting((), answers, needed=True)
        if not needed:
            self.seen.passed = {
                mark for a in answers if a.id not in waiting for mark in wording_checksums(a)
            }
        return waiting

    def _approved_or_shown(self) -> str:
        return " ".join(sorted(self.seen.passed.union(self.decided.approved.split())))

    def _decide(self, **keys: object) -> None:
        self.decided, self._is_unsaved = changed(self.decided, **keys), True
        self.sync()

    def _edit_project(self, change: Callable[[Project], Project]) -> None:
        try:
            file = YamlFile.parse(PROJECT_FILE, self.read_project()[0], Project)
        except InputError:
            raise refusal(f"That is set in {PROJECT_FILE}, which must be mended first.") from None
        if (project := change(file.model)) != file.model:
            file.with_model(project).write(self._folder)
        self._settings = self._settings and change(self._settings)


def _excluding(
    project: Project, add: Collection[str] = (), remove: Collection[str] = ()
) -> Project:
    names = [name for name in project.exclude.responses if name.strip() not in remove]
    names = list(dict.fromkeys([*names, *add]))
    return changed(project, exclude=changed(project.exclude, responses=names))
