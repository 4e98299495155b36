"""`reportgen review`: the workbench's addresses. Each call is a function that takes the desk."""

import secrets
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.output.folders import private_cache
from reportgen.project.codebook import CODEBOOK_FILE
from reportgen.project.loading import PROJECT_FILE, no_workshop
from reportgen.serve.server import THIS_MACHINE, Private, Server, file_response
from reportgen.serve.workbench import (
    building,
    coding_edits,
    coding_view,
    findings_screen,
    model_screen,
    reading_screen,
)
from reportgen.serve.workbench.advice import Advice
from reportgen.serve.workbench.calls import (
    Done,
    Json,
    Outdated,
    checked_calls,
    json_response,
    page_routes,
)
from reportgen.serve.workbench.desk import Desk


def undo(desk: Desk) -> Done:
    return Done(desk.undo())


def redo(desk: Desk) -> Done:
    return Done(desk.redo())


_VIEWS = checked_calls(
    reading_screen.files,
    reading_screen.masked,
    coding_view.everything,
    coding_view.spot_check,
    findings_screen.findings,
    findings_screen.quotable,
    model_screen.model_requests,
    model_screen.server_notice,
)
_ADVICE = checked_calls(Advice.doubts, Advice.similar, Advice.split, Advice.forms)
_EDITS = checked_calls(
    undo,
    redo,
    reading_screen.set_use,
    reading_screen.set_groups,
    reading_screen.set_breakdown,
    reading_screen.join_values,
    reading_screen.set_privacy,
    reading_screen.set_excluded,
    reading_screen.publish,
    reading_screen.set_report,
    coding_edits.assign,
    coding_edits.change_topic,
    coding_edits.put_under,
    coding_edits.set_keywords,
    coding_edits.change_point,
    coding_edits.move_point,
    coding_edits.set_proposal,
    coding_edits.merge,
    coding_edits.exclude,
    coding_edits.close,
    coding_edits.sort_afresh,
    coding_edits.take_spreadsheet,
    coding_edits.draw,
    coding_edits.mark,
    findings_screen.set_opening,
    findings_screen.change_finding,
    findings_screen.move_words,
    findings_screen.set_summary,
    building.build,
    model_screen.paste_reply,
    model_screen.take_pasted,
    model_screen.forget_pasted,
    model_screen.ask_server,
)


def review(folder: Path, port: int, say: Callable[[str], None], *, browse: bool) -> None:
    """Serve the workbench until the user interrupts."""
    if not (folder / PROJECT_FILE).is_file():
        raise no_workshop(folder)
    try:
        with (
            FileLock(private_cache(folder) / "review.lock", timeout=0),
            closing(Desk(folder)) as desk,
        ):
            workbench = Workbench(desk)
            with Server(THIS_MACHINE, port, workbench.routes) as server:
                say(f"Workbench: {server.url}{workbench.path}")
                say("Every edit is saved as you make it. Press Ctrl-C to stop.")
                if browse:
                    address = server.url + workbench.ticket
                    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
                while True:
                    threading.Event().wait(1)  # on Windows, Ctrl-C cannot end a longer wait
    except Timeout:
        cause = "Another `reportgen review` is already running on it."
        raise InputError(Problem(str(folder), cause, "Use that one, or stop it.")) from None


class Workbench:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._advice: Advice | None = None
        private = Private(
            "review",
            [
                Route("/api/status", self._status),
                Route("/report/{name:path}", self._report),
                *page_routes("start.js", self._do, lambda: desk.revision),
            ],
        )
        self.path = private.path
        # Other users of a machine can see the address that a browser is started with. So it is
        # started with a ticket, which leads to the real address and works only once.
        self.ticket = f"open/{secrets.token_urlsafe(24)}"
        self._is_ticket_used = False
        self.routes: list[BaseRoute] = [private.route, Route(f"/{self.ticket}", self._let_in)]

    async def _let_in(self, _: Request) -> Response:
        was_used, self._is_ticket_used = self._is_ticket_used, True
        if was_used:
            return PlainTextResponse("Use the address that reportgen printed.", 403)
        return RedirectResponse(f"/{self.path}")

    async def _report(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in self._desk.site:
            return PlainTextResponse("Build the report in the workbench first.", 404)
        return file_response(name, self._desk.site[name])

    def _status(self, _: Request) -> Response:
        desk = self._desk
        if not desk.lock.acquire(blocking=False):
            return json_response({"task": desk.task})
        try:
            desk.refresh()
            title = desk.folder.resolve().name
            with suppress(ReportgenError):  # the screen that needs the files will say what is wrong
                title = desk.project.title
            is_new = not (desk.folder / CODEBOOK_FILE).exists()
            return json_response({"revision": desk.revision, "title": title, "new": is_new})
        finally:
            desk.lock.release()

    def _do(self, name: str, revision: int | None, arguments: Json) -> Json:
        """Views and edits take turns. Advice is slow and changes nothing, so it runs unlocked."""
        desk = self._desk
        with desk.lock:
            desk.task = ("", 0, 0)
            desk.refresh()
            if name in _VIEWS:
                return {**_VIEWS[name](desk, **arguments), "revision": desk.revision}
            if name in _EDITS:
                return self._edit(name, revision, arguments)
            if name not in _ADVICE:
                raise ReportgenError(f'The workbench cannot "{name}".')
            if not desk.is_open:
                raise Outdated
            if not self._advice or self._advice.analysed is not desk.analysed:
                self._advice = Advice(desk.analysed, desk.pipeline.annotator.embed)
            advice, coding = self._advice, desk.coding
        return dict(_ADVICE[name](advice, coding, **arguments))

    def _edit(self, name: str, revision: int | None, arguments: Json) -> Json:
        desk = self._desk
        if revision != desk.revision:
            raise Outdated
        analysed, before = (desk.analysed, desk.coding) if desk.is_open else (None, None)
        done: Json = _EDITS[name](desk, **arguments)._asdict()
        if desk.is_open and desk.analysed is analysed:  # otherwise the page loads everything again
            done["changes"] = coding_view.changes(desk, before)
        return done | {"revision": desk.revision}
