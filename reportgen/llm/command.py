"""`reportgen code`, by a server or by a folder of tasks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.llm.exchange import USED, Exchange
from reportgen.llm.job import CHAT_CONTEXT, UNNAMED, Job, Options, kept_replies
from reportgen.llm.steps import CodesWorse
from reportgen.pipeline import prepare
from reportgen.progress import Progress
from reportgen.project.codebook import CODEBOOK_FILE, Codebook
from reportgen.project.saving import open_codebook

if TYPE_CHECKING:  # its library is slow to import, and tasks do without it
    from reportgen.llm.server import ChatServer

# A build would read the requests as responses, publish them, or delete the replies.
_NOT_FOR_TASKS = ("responses", "templates", "themes", "site", "tables")


class CodeCommand:
    def __init__(self, folder: Path, options: Options, progress: Progress) -> None:
        self._folder, self._model = folder, options.model
        self._codebook = open_codebook(folder).model
        self.job = Job(prepare(folder, progress), self._codebook, options)

    def by_tasks(self, tasks: Path, context: int | None) -> list[str]:
        """Goes as far as the replies in `tasks` allow, and says what to do next."""
        if tasks.is_file():
            raise InputError(Problem("--tasks", f"{tasks} is a file.", "Give a folder."))
        for name in _NOT_FOR_TASKS:
            if tasks.resolve().is_relative_to((self._folder / name).resolve()):
                cause = f"Requests and replies do not belong in {name}/."
                raise InputError(Problem("--tasks", cause, "Choose another folder."))
        exchange = Exchange(tasks)
        try:
            codebook = self.job.run(exchange, context or CHAT_CONTEXT)
        except CodesWorse as error:
            raise ReportgenError(f"{error} For another model, give a new --tasks folder.") from None
        exchange.write_requests()
        if exchange.problems:
            raise InputError(*exchange.problems)
        if codebook:
            lines = self._save(codebook)
            exchange.set_aside()
            return [*lines, f"The requests and replies are now in {tasks / USED}."]
        lines = [f"The requests hold {self.job.size}."]
        if exchange.has_outdated_replies:
            lines.append(
                "Some earlier replies are not used, as the responses, the codebook or the options "
                "have changed since."
            )
        if self._model == UNNAMED:
            lines.append("Add --model NAME, so that the report can name the model.")
        lines.append("Paste each request into a new chat, and save the whole reply as shown:")
        for request in exchange.waiting:
            lines.append(f"  {exchange.request_file(request)}")
            lines.append(f"    -> {exchange.reply_file(request)}")
        return [*lines, "Then run this command again. Nothing changes until the last reply is in."]

    def by_server(self, server: ChatServer, context: int | None, progress: Progress) -> list[str]:
        with server:
            exchange = Exchange(kept_replies(self._folder, self._model), server.send, progress)
            lines = self._save(server.run(self.job, exchange, context))
        self.job.forget_replies(exchange)
        return lines

    def _save(self, codebook: Codebook) -> list[str]:
        file = open_codebook(self._folder)
        if file.model != self._codebook:
            cause = "It was edited while the model was working, so it is left as it is."
            remedy = "Run this again. The replies are kept."
            raise InputError(Problem(CODEBOOK_FILE, cause, remedy))
        file.with_model(codebook).write(self._folder)
        done = (
            f"Wrote {self._folder / CODEBOOK_FILE}. Check it with `reportgen review`, then build."
        )
        return [*self.job.outcome(codebook), done]
