"""The watch: update, wait for a change, and again, whatever state the files are in."""

import math
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.intake.workshop import read_workshop
from reportgen.output.folders import is_intact, private_cache, replace_folders
from reportgen.pipeline import Pipeline, summarise
from reportgen.project.inputs import CACHE, LIVE, input_roots
from reportgen.project.loading import load_project, no_workshop
from reportgen.project.schema import Project
from reportgen.records.workshop import Workshop
from reportgen.serve.changes import snapshot, wait_for_change
from reportgen.serve.live_site import LiveSite
from reportgen.serve.projector import Projector
from reportgen.serve.server import Server

Say = Callable[[str], None]

# The whole workshop's topics catch up after a lull, or in any case now and then. In seconds.
_LULL = 3.0
_MOST_BEHIND = 60.0


def watch(folder: Path, host: str, port: int, say: Say) -> None:
    """Serve a live report of `folder` until the user interrupts."""
    if not folder.is_dir():
        raise no_workshop(folder)
    private_cache(folder)
    site = LiveSite()
    try:
        with (
            FileLock(folder / CACHE / "watch.lock", timeout=0),
            Server(host, port, site.routes) as server,
        ):
            say(f"Live report: {server.url}")
            say(f"Projector:   {server.url}projector.html")
            say("Press Ctrl-C to stop.")
            for output in folder / LIVE / "site", folder / LIVE / "tables":
                if not is_intact(output):  # it is part of the cache, so damage is ours to clear
                    shutil.rmtree(output, ignore_errors=True)
            with Pipeline(folder, live=True) as pipeline:
                pipeline.annotator.warm_up()
                _Watch(folder, pipeline, site, say).run()
    except Timeout:
        cause = "Another `reportgen watch` is already running on it."
        raise InputError(Problem(str(folder), cause, "Use that one, or stop it.")) from None


class _Watch:
    def __init__(self, folder: Path, pipeline: Pipeline, site: LiveSite, say: Say) -> None:
        self._folder, self._pipeline, self._site, self._say = folder, pipeline, site, say
        self._projector = Projector()
        self._project: Project | None = None
        self._shown: Workshop | None = None

    def run(self) -> None:
        changed, caught_up = True, time.monotonic()
        while True:
            behind, hurry = False, changed and time.monotonic() - caught_up < _MOST_BEHIND
            # Taken before reading, so that a change during the update starts another.
            before = snapshot(input_roots(self._folder, self._project))
            try:
                self._project = load_project(self._folder)
                before = snapshot(input_roots(self._folder, self._project)) | before
                behind = self._update(self._project, hurry)
            except (ReportgenError, OSError) as error:
                self._hold(str(error).splitlines())
            except Exception as error:  # the room must keep its report, even through our own bug
                self._hold([f"The update failed unexpectedly: {error!r}."])
            roots = input_roots(self._folder, self._project)
            changed = wait_for_change(roots, before, _LULL if behind else math.inf)
            if not behind:
                caught_up = time.monotonic()

    def _update(self, project: Project, hurry: bool) -> bool:
        """Show the files as they are now. True if some of the work was put off."""
        workshop = read_workshop(self._folder, project, keep_going=True)
        if self._only_lost(workshop):
            gone = ["The exports are gone or empty. Put them back in responses/."]
            self._hold([str(problem) for problem in workshop.skipped] or gone)
            return False

        report = self._pipeline.prepare(project, workshop, hurry=hurry)
        site = self._pipeline.site(report)
        site |= self._projector.pages(report, self._folder)
        missing = [f"Missing from this report: {problem}" for problem in workshop.skipped]
        self._site.publish(site, missing)
        news, self._shown = workshop != self._shown, workshop

        live = self._folder / LIVE
        replace_folders({live / "site": site, live / "tables": self._pipeline.tables(report)})
        for line in (*missing, summarise(report.results)[-1]) if hurry or news else ():
            self._say(f"{time.strftime('%H:%M:%S')} {line}")
        return report.is_behind

    def _only_lost(self, workshop: Workshop) -> bool:
        """Whether showing `workshop` would take answers off the screen through a fault alone."""
        shown, read = _answers(self._shown), _answers(workshop)
        return read < shown and (bool(workshop.skipped) or not read)

    def _hold(self, problems: list[str]) -> None:
        lead = ["This is the last good report."] if self._shown else []
        self._site.warn([*lead, *problems])
        for problem in problems:
            self._say(f"{time.strftime('%H:%M:%S')} {problem}")


def _answers(workshop: Workshop | None) -> set[str]:
    return {answer.id for answer in workshop.everything} if workshop else set()
