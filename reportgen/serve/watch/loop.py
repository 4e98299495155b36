"""The watch's two loops, which go on whatever state the files are in: reading, and analysing."""

import gc
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from reportgen.analysis.coding.live import Memory
from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.language.screening import screen
from reportgen.output.folders import private_cache
from reportgen.pipeline import Pipeline, summarise
from reportgen.project.inputs import input_roots
from reportgen.project.loading import no_workshop
from reportgen.report.translation import report_language
from reportgen.serve.changes import State, snapshot, wait_for_change
from reportgen.serve.server import THIS_MACHINE, Server, new_token
from reportgen.serve.watch.exports import Exports
from reportgen.serve.watch.facilitator import facilitator_routes
from reportgen.serve.watch.room import Allowed, Room
from reportgen.serve.watch.state_file import StateFile

Say = Callable[[str], None]

# Times, in seconds.
_LULL = 3.0  # with no change, after which responses that were placed in a hurry are coded in full
_MOST_BEHIND = 60.0  # after which that is done even with no lull
_REPORT_BEHIND = 5.0  # that the report may lag behind the wall, while responses pour in
_TIDY = 5.0  # between garbage collections, which are otherwise too rare for a watch
_SLOW_SAVE = 1.0  # to wait when many responses vanish, since a file may be half written
_SHRUNK = 0.8  # the share of the responses below which many have vanished


def watch(folder: Path, host: str, port: int, say: Say) -> None:
    """Serve the wall, a live report and the facilitator's view until the user interrupts."""
    if not folder.is_dir():
        raise no_workshop(folder)
    try:
        with FileLock(private_cache(folder) / "watch.lock", timeout=0):
            room = Room(folder, say)
            public = Server(host, port, [*room.projector.routes, *room.site.routes])
            own, own_path = _facilitators_server(folder, room)
            say(f"Live report: {public.url}")
            say(f"Projector:   {public.url}projector.html")
            say(f"Facilitator, on your own screen only: {own.url}{own_path}")
            say("Press Ctrl-C to stop.")
            reader = _Reader(folder, room)
            reader.read()  # so the first wall is the last one, less whatever has gone meanwhile
            with public, own, Pipeline(folder, live=True) as pipeline, reader.running(pipeline):
                pipeline.annotator.warm_up()
                _Reporter(folder, room, pipeline, say).run(reader.news)
    except Timeout:
        cause = "Another `reportgen watch` is already running on it."
        raise InputError(Problem(str(folder), cause, "Use that one, or stop it.")) from None


@dataclass(slots=True)
class _Address:
    port: int = 0
    token: str = field(default_factory=new_token)


def _facilitators_server(folder: Path, room: Room) -> tuple[Server, str]:
    """The server and its path. It keeps the last watch's, so that an open page goes on working."""
    kept = StateFile(folder, "address", _Address)
    try:
        private = facilitator_routes(room, kept.value.token)
        server = Server(THIS_MACHINE, kept.value.port, [private.route])
    except InputError:  # another program has that port now, and may have been sent the token
        kept.value = _Address()
        private = facilitator_routes(room, kept.value.token)
        server = Server(THIS_MACHINE, 0, [private.route])
    kept.value.port = server.port
    kept.save()
    return server, private.path


@contextmanager
def _surviving(room: Room, stage: str) -> Iterator[None]:
    """Show any error as this stage's problem, and go on."""
    try:
        yield
    except (ReportgenError, OSError) as error:
        room.set_problems(stage, str(error).splitlines())
    except Exception as error:  # the room must keep its wall, even through our own bug
        room.set_problems(stage, [f"The update failed unexpectedly: {error!r}."])
    else:
        room.set_problems(stage, [])


class _Reader:
    """Reads and masks the files whenever they change, and puts each result in `news`."""

    def __init__(self, folder: Path, room: Room) -> None:
        self._folder, self._room, self._exports = folder, room, Exports(folder)
        self._seen: State = {}
        self._is_stopped = False
        self.news: queue.Queue[Allowed] = queue.Queue()

    @contextmanager
    def running(self, pipeline: Pipeline) -> Iterator[None]:
        thread = threading.Thread(target=self._run, args=(pipeline,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._is_stopped = True
            self._room.wake.set()
            thread.join(3)
            self._room.save()

    def read(self) -> None:
        room = self._room
        room.wake.clear()
        # Taken before reading, so that a change during the update starts another.
        self._seen = snapshot(self._roots())
        with _surviving(room, "reading"):
            with room.lock:
                room.moderator.sync()
            read = self._exports.read(room.moderator)
            # The settings may name more files. Those seen before reading keep their older state.
            self._seen = snapshot(input_roots(self._folder, read.settings)) | self._seen
            room.take(read)

    def _roots(self) -> list[Path]:
        return input_roots(self._folder, self._room.moderator.project)

    def _run(self, pipeline: Pipeline) -> None:
        room = self._room
        while True:
            with _surviving(room, "masking"):
                if allowed := room.allowed:
                    privacy = allowed.project.privacy
                    room.allow_quotes(
                        allowed, screen(allowed.workshop, pipeline.annotator, privacy)
                    )
                    self.news.put(allowed)
            if not self._is_stopped:
                wait_for_change(self._roots(), self._seen, room.wake)
            if self._is_stopped:
                return
            self.read()


class _Reporter:
    """Analyses the newest reading, and gives the result to the wall and the live report."""

    def __init__(self, folder: Path, room: Room, pipeline: Pipeline, say: Say) -> None:
        self._room, self._pipeline, self._say = room, pipeline, say
        self._memory = StateFile(folder, "topics", Memory)
        pipeline.memory = self._memory.value
        self._published = 0.0

    def run(self, news: queue.Queue[Allowed]) -> None:
        allowed: Allowed | None = None
        tidied = time.monotonic()
        behind, caught_up, size = False, time.monotonic(), 0
        while True:
            try:
                allowed, is_news = news.get(timeout=_LULL), True
            except queue.Empty:
                is_news = False
            if not (allowed and (is_news or behind)):
                continue
            if len(allowed.workshop.responses) < _SHRUNK * size:
                with suppress(queue.Empty):
                    allowed = news.get(timeout=_SLOW_SAVE)
            while not news.empty():
                allowed = news.get()
            if not behind:
                caught_up = time.monotonic()
            behind, size = False, len(allowed.workshop.responses)
            hurry = is_news and time.monotonic() - caught_up < _MOST_BEHIND
            with _surviving(self._room, "analysis"):
                behind = self._update(allowed, news, hurry=hurry, is_news=is_news)
            if time.monotonic() - tidied > _TIDY:
                gc.collect()
                tidied = time.monotonic()

    def _update(
        self, allowed: Allowed, news: queue.Queue[Allowed], *, hurry: bool, is_news: bool
    ) -> bool:
        """True if some of the work was put off."""
        room, pipeline = self._room, self._pipeline
        report = pipeline.prepare(
            *allowed,
            hurry=hurry,
            first=(room.projector.in_view or "", lambda f, its: room.show_coding([f], its)),
        )
        room.projector.set_language(report_language(report.project, report.public))
        room.show_coding(report.public.analysis.questions.values(), report.results.entries)
        self._memory.save()
        room.save()
        if not news.empty() and time.monotonic() - self._published < _REPORT_BEHIND:
            return True
        if room.publish(allowed, site := pipeline.site(report)):
            self._published = time.monotonic()
            room.write(site, pipeline.tables(report))
            if is_news:
                self._say(f"{time.strftime('%H:%M:%S')} {summarise(report.results)[-1]}")
        return pipeline.is_behind
