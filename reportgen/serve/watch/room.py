"""What may be shown now. Each change reaches the wall before its method returns."""

import shutil
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from reportgen.intake.notes import count_of
from reportgen.intake.workshop_reader import assemble
from reportgen.output.folders import replace_folders
from reportgen.project.inputs import LIVE
from reportgen.project.saving import changed
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.records.findings import Findings
from reportgen.records.workshop import Answer, Response, Workshop
from reportgen.serve.watch.deleted_rows import Rows, rows_of, still_deleted
from reportgen.serve.watch.exports import Intake
from reportgen.serve.watch.live_site import LiveSite
from reportgen.serve.watch.moderation import Moderator
from reportgen.serve.watch.projector import Projector, Scene
from reportgen.serve.watch.state_file import StateFile
from reportgen.serve.watch.wall import Wall, panels, sorting_of

_NOTHING = Workshop((), (), (), (), ())


class Allowed(NamedTuple):
    """What may be analysed and shown."""

    project: Project
    workshop: Workshop  # in which all that is hidden or waiting is excluded

    @property
    def words(self) -> set[object]:
        """All that a report of it could quote."""
        questions, responses = self.workshop.questions, self.workshop.responses
        return {
            *((r.question, r.masked) for r in responses if r.status != "excluded"),
            *(text for q in questions for text in (q.text, *q.options)),
            *(value for breakdown in self.workshop.breakdowns for value in breakdown.values),
            *(("kept", name) for name in self.project.privacy.keep),
        }


class Room:
    """Used by the reader, the analysis and the facilitator's view, each in its own thread."""

    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.lock, self._disk, self._say = threading.RLock(), threading.Lock(), say
        self.projector, self.site = Projector(folder), LiveSite()
        self.moderator = Moderator(folder)
        self.wake = threading.Event()  # asks for the files to be read again
        # It starts from the time, so that no page takes a new watch for the last.
        self.revision = time.time_ns() // 1_000_000
        self.incoming: dict[str, Response | Answer] = {}  # hidden ones too, oldest first
        self.hidden: set[str] = set()
        self.waiting: frozenset[str] = frozenset()
        self.allowed: Allowed | None = None
        self._problems: dict[str, Sequence[str]] = {}  # by the stage that found them
        self.doubts: list[str] = []
        self._live, self._wall = folder / LIVE, StateFile(folder, "wall", Wall)
        self._read: Intake | None = None
        self._everything: tuple[Rows, Workshop] = {}, _NOTHING  # with nothing hidden
        self._published: set[object] = set()  # the `words` of the live report
        self._erase()  # the files may have changed since an earlier watch wrote these

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(line for lines in self._problems.values() for line in lines))

    @property
    def is_paused(self) -> bool:
        """Whether new responses wait because the settings that would mask them cannot be read."""
        return bool(self.moderator.problems or (self._read and self._read.is_paused))

    def take(self, read: Intake) -> None:
        """Show a new reading of the files."""
        with self.lock:
            self.moderator.use(read.settings)
            project, seen = self.moderator.project, self.moderator.seen
            assert project
            unbarred = _excluding_only(project, ())
            workshop, notes, _ = assemble(read.reading, unbarred, keep_going=True)
            now = rows_of(read.reading), workshop
            seen.deleted = still_deleted(seen.deleted, self._everything, now)
            self._read, self._everything = read, now
            self._note_arrivals(read, workshop)
            doubts = [note.text for note in notes if note.doubt]
            is_empty = not read.reading.forms  # then a file that was passed over is the problem
            self.doubts = [] if is_empty else doubts
            problems = [*read.problems, *doubts] if is_empty else read.problems
            self.set_problems("exports", problems, draw=False)
            self.set_problems("look", self.projector.set_look(project), draw=False)
            self._moderate(unbarred)

    def allow_quotes(self, allowed: Allowed, screened: Workshop) -> None:
        """`screened` is its workshop once names and refusals have been found. It may be quoted."""
        with self.lock:
            wall = self._wall.value
            pairs = zip(allowed.workshop.responses, screened.responses, strict=True)
            wall.cleared = {
                old.masked: new.masked for old, new in pairs if new.status == "analysed"
            }
            wall.kept_names = allowed.project.privacy.keep
            self._draw()

    def show_coding(self, findings: Iterable[Findings], entries: Sequence[Entry]) -> None:
        sortings = {f.question or "": sorting_of(f, entries) for f in findings if f.tally.members}
        with self.lock:
            self._wall.value.sortings |= sortings
            self._draw()

    def publish(self, made_from: Allowed, site: Mapping[str, bytes]) -> bool:
        """Serve the site, unless something in it was taken down while it was being made."""
        with self.lock:
            if self.allowed and (words := made_from.words) <= self.allowed.words:
                self._published = words
                self.site.publish(site)
                return True
            return False

    def write(self, site: Mapping[str, bytes], tables: Mapping[str, bytes]) -> None:
        """Save the report that was just published, for `pin --live`, unless it is withdrawn."""
        with self._disk:
            if self.site.is_up:
                replace_folders({self._live / "site": site, self._live / "tables": tables})

    @contextmanager
    def changing(self) -> Iterator[Moderator]:
        """Gives the moderator for a facilitator's decision, which is then applied and saved."""
        with self.lock:
            self.moderator.sync()
            yield self.moderator
            self._moderate()
            self.moderator.save()
        self.wake.set()

    def hold(self, question: str | None) -> None:
        """Keep the wall on this question, or with None let it follow the newest answer."""
        with self.lock:
            self._wall.value.held = question
            self._wall.value.orders += 1
            self._draw()
            self._wall.save()

    def save(self) -> None:
        with self.lock:
            self.moderator.save()
            self._wall.save()

    def set_problems(self, stage: str, problems: Sequence[str], *, draw: bool = True) -> None:
        """Replace one stage's problems. A new one is printed in the terminal."""
        with self.lock:
            known, self._problems[stage] = self.problems, problems
            for problem in problems:
                if problem not in known:
                    self._say(f"{time.strftime('%H:%M:%S')} {problem}")
            if draw and self.problems != known:
                self._draw()

    def _note_arrivals(self, read: Intake, workshop: Workshop) -> None:
        """Bring `incoming` up to date. Those already there keep their order."""
        rows = ((form.table.source, row) for form in read.reading.forms for row in form.rows)
        times = {(source, row.number): row.time for source, row in rows}
        shown = (a for a in workshop.everything if getattr(a, "status", "") != "excluded")
        present = {
            a.id: a
            for a in sorted(shown, key=lambda a: (times.get((a.source, a.row)) or "", a.row))
        }
        self.incoming = {n: present[n] for n in self.incoming if n in present} | present

    def _moderate(self, assembled_with: Project | None = None) -> None:
        """Work out what is hidden or waits, and take down whatever shows it.

        `assembled_with` are the settings that `_everything` was just made with, to save time.
        """
        moderator, wall, project = self.moderator, self._wall.value, self.moderator.project
        if not (self._read and project):
            return
        workshop, excluded = self._everything[1], {n.strip() for n in project.exclude.responses}
        self.hidden = excluded | moderator.seen.deleted.keys()
        answers = (answer for name, answer in self.incoming.items() if name not in self.hidden)
        self.waiting = moderator.hold_back(workshop, answers, is_paused=self.is_paused)
        barred = self.hidden | self.waiting
        if (barring := _excluding_only(project, barred)) != assembled_with:
            workshop = assemble(self._read.reading, barring, keep_going=True)[0]
        self.allowed = Allowed(project, workshop)

        for name in self.incoming:
            if name not in barred:
                wall.arrived.setdefault(name, len(wall.arrived))
        if not set(wall.kept_names) <= set(project.privacy.keep):
            wall.cleared = {}
        self.set_problems("moderation", moderator.problems, draw=False)
        self._draw()
        if self.site.is_up and not self._published <= self.allowed.words:
            self.site.withdraw()
            self._erase()

    @property
    def notes(self) -> list[str]:
        """For the facilitator, though nothing is wrong with the wall."""
        excluded = self.allowed.project.exclude.responses if self.allowed else []
        if not (only_here := self.moderator.seen.deleted.keys() - excluded):
            return self.doubts
        note = (
            f"An older download still has {count_of(len(only_here), 'deleted answer')}, now under "
            "Hidden. A build would count them: delete the older file."
        )
        return [note, *self.doubts]

    def _draw(self) -> None:
        wall = self._wall.value
        self.site.has_problem = any(self._problems.values())
        found = panels(wall, self.allowed.workshop, self.allowed.project) if self.allowed else ()
        shown = self.incoming.keys() - self.hidden - self.waiting
        newest = max(shown, key=lambda name: wall.arrived.get(name, -1), default=None)
        latest = found[0].id if found else None
        if newest:
            latest = self.incoming[newest].question
        is_held = wall.held is not None
        self.projector.show(
            Scene(found, wall.held or latest, is_held, wall.orders, self.site.has_problem)
        )
        self.revision += 1

    def _erase(self) -> None:
        with self._disk:
            for name in "site", "tables":
                shutil.rmtree(self._live / name, ignore_errors=True)


def _excluding_only(project: Project, names: Iterable[str]) -> Project:
    """The project with just these excluded. The room itself settles what waits for approval."""
    exclude = changed(project.exclude, responses=sorted(names))
    return changed(project, exclude=exclude, live=changed(project.live, approve=False))
