"""Serving the live site from memory, so that no request can reach a file on disk."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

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
    problems: Sequence[str] = ()


class LiveSite:
    """Its `routes` take every address, so give the server any others first."""

    def __init__(self) -> None:
        self.routes = [Route("/_live/state.json", self._state), Route("/{name:path}", self._file)]
        self._edition = _Edition()
        self._own_files = {
            f"_live/{name}": (bundled("templates") / "live" / name).read_bytes()
            for name in ("reload.js", "reload.css", "waiting.html")
        }

    def publish(self, files: Mapping[str, bytes], problems: Sequence[str]) -> None:
        self._edition = _Edition(files, self._edition.files, secrets.token_hex(8), problems)

    def warn(self, problems: Sequence[str]) -> None:
        """Keep the pages as they are, under a banner."""
        self._edition = replace(self._edition, problems=problems)

    async def _state(self, request: Request) -> Response:
        edition = self._edition
        # Problems name files and quote cells, so only the facilitator's machine is told them.
        is_local = request.scope["client"][0] == request.scope["server"][0]
        vague = edition.problems and ["The facilitator's screen has the details."]
        problems = [p.encode(errors="replace").decode() for p in edition.problems]
        return JSONResponse(
            {"version": edition.version, "problems": problems if is_local else vague}
        )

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
