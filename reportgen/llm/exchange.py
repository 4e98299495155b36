"""Carrying requests to a model and replies back. A folder of replies is all the state there is.

Every run starts from the beginning, and finds in the folder the replies that it has had already.
So a server, a folder of tasks and the workbench differ only in who puts the next reply there.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from reportgen.errors import Problem, ReportgenError
from reportgen.llm.replies import BadReply
from reportgen.llm.requests import Request, is_about
from reportgen.progress import Progress, quiet
from reportgen.project.files import decode, read_bytes, write_whole
from reportgen.records.workshop import Question

_LARGEST_REPLY = 5_000_000  # bytes
_REQUEST_FILE = re.compile(r".+-r[0-9a-f]{7}\.request\.txt")
USED = "used"  # the folder, within one of tasks, for those of finished runs

Answer = TypeVar("Answer")
Send = Callable[[str], str]  # a request's text to the reply's; may raise BadReply


class Unanswered(Exception):
    """The work on a question cannot go on until more replies have come."""


class Exchange:
    """Answers requests from the folder, or by `send`. Without that, they are left in `waiting`."""

    def __init__(self, folder: Path, send: Send | None = None, progress: Progress = quiet) -> None:
        self.folder, self._send, self._progress = folder, send, progress
        self.waiting: list[Request[Any]] = []
        self.problems: list[Problem] = []  # with the replies in the folder
        self._answered: list[Request[Any]] = []

    def ask(self, requests: Sequence[Request[Answer]]) -> Iterator[Answer]:
        """Yields each answer that there is, and then raises Unanswered if any is lacking."""
        before = len(self.waiting)
        for done, request in enumerate(requests):
            answer = self._stored(request)
            if answer is None and self._send:
                self._progress(request.title, done, len(requests))
                answer = self._fetched(request, self._send)
            if answer is None:
                self.waiting.append(request)
            else:
                self._answered.append(request)
                yield answer
        if len(self.waiting) > before:
            raise Unanswered

    def accept(self, request: Request[Answer], reply: str) -> Answer:
        """Keep a reply, unless it raises BadReply."""
        answer = request.read(reply)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self.reply_file(request), reply.encode(errors="replace"))
        return answer

    def write_requests(self) -> None:
        """Write those that wait. Older unanswered ones go, as they may hold excluded words."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        texts = {self.request_file(request): request.text for request in self.waiting}
        for path in list(self.folder.glob("*.request.txt")):
            reply = path.with_name(path.name.removesuffix("request.txt") + "reply.txt")
            if _REQUEST_FILE.fullmatch(path.name) and path not in texts and not reply.exists():
                path.unlink()
        for path, text in texts.items():
            write_whole(path, text.encode(errors="replace"))

    def set_aside(self) -> None:
        """Move the replies that were used, or a later run would credit them to its own model."""
        (self.folder / USED).mkdir(exist_ok=True)
        for request in self._answered:
            for path in filter(Path.exists, (self.request_file(request), self.reply_file(request))):
                path.replace(self.folder / USED / path.name)

    def forget(self, question: Question) -> None:
        """Delete every reply about `question`, including those that are out of date."""
        for path in list(self.folder.glob("*.reply.txt")):
            if is_about(path.name.removesuffix(".reply.txt"), question):
                path.unlink()

    @property
    def has_outdated_replies(self) -> bool:
        """Whether a step that is waiting was answered before, when its request was different."""
        steps = {request.name.removesuffix(request.code) for request in self.waiting}
        current = set(map(self.reply_file, self.waiting))
        replies = (path for path in self.folder.glob("*.reply.txt") if path not in current)
        return any(path.name.startswith(tuple(steps)) for path in replies)

    def request_file(self, request: Request[Any]) -> Path:
        return self.folder / f"{request.name}.request.txt"

    def reply_file(self, request: Request[Any]) -> Path:
        return self.folder / f"{request.name}.reply.txt"

    def _stored(self, request: Request[Answer]) -> Answer | None:
        path = self.reply_file(request)
        if not path.exists():
            return None
        reply, _ = decode(read_bytes(path, str(path), _LARGEST_REPLY), str(path))
        try:
            return request.read(reply)
        except BadReply as error:
            remedy = "Tell the model so, and save its whole new reply in this file."
            self.problems.append(Problem(str(path), str(error), remedy))
            return None

    def _fetched(self, request: Request[Answer], send: Send) -> Answer:
        """A model that slips is told how, and asked once more."""
        try:
            return self.accept(request, send(request.text))
        except BadReply as error:
            again = f"{request.text}\nAn earlier reply to this could not be used. {error}\n"
        try:
            return self.accept(request, send(again))
        except BadReply as error:
            raise ReportgenError(
                f"{request.title}: the model was asked twice, and its reply cannot be used. "
                f"{error} Nothing was changed. Run this again, try a larger model, or give a "
                "smaller --context for shorter requests."
            ) from None
