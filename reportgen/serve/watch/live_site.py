"""Serving the live report from memory, so that no request can reach a file on disk."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from reportgen.locations import bundled
from reportgen.serve.server import file_response


@dataclass(frozen=True, slots=True)
class _Edition:
    files: Mapping[str, bytes] = field(default_factory=dict)
    before: Mapping[str, bytes] = field(default_factory=dict)  # a page may still be loading these
    version: str = ""


class LiveSite:
    """Its `routes` take every address, so give the server any others first."""

    def __init__(self) -> None:
        self.routes = [Route("/_live/state.json", self._state), Route("/{name:path}", self._file)]
        self.has_problem = False  # the details name files and quote cells, so never come here
        self._edition = _Edition()
        self._own_files = {
            f"_live/{name}": (bundled("templates") / "live" / name).read_bytes()
            for name in ("reload.js", "reload.css", "waiting.html")
        }

    @property
    def is_up(self) -> bool:
        return bool(self._edition.files)

    def publish(self, files: Mapping[str, bytes]) -> None:
        self._edition = _Edition(files, self._edition.files, secrets.token_hex(8))

    def withdraw(self) -> None:
        """Every page waits, at its own address, for the next edition."""
        self._edition = _Edition()

    async def _state(self, _: Request) -> Response:
        return JSONResponse({"version": self._edition.version, "problem": self.has_problem})

    async def _file(self, request: Request) -> Response:
        edition, name = self._edition, request.path_params["name"] or "index.html"
        content = edition.files.get(name, self._own_files.get(name))
        if name.endswith(".html"):
            if content is None and edition.files:
                return RedirectResponse("/", 302)  # such as a topic that has dissolved
            page = content or self._own_files["_live/waiting.html"]
            return file_response(name, _with_reload(page, edition.version))
        if content is None and (content := edition.before.get(name)) is None:
            return PlainTextResponse("Not found", 404)
        return file_response(name, content)


def _with_reload(page: bytes, version: str) -> bytes:
    tags = (
        '<link rel="stylesheet" href="/_live/reload.css">'
        f'<script src="/_live/reload.js" data-version="{version}" defer></script></head>'
    )
    return page.replace(b"</head>", tags.encode(), 1)
