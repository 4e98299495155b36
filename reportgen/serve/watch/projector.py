"""The wall's pages: `projector.html`, which the facilitator steers, and one for each question."""

import hashlib
import secrets
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from reportgen.errors import InputError
from reportgen.project.schema import Project
from reportgen.report.theme import load_logo, load_theme
from reportgen.report.translation import in_language
from reportgen.serve.server import file_response
from reportgen.serve.watch.wall import Panel
from reportgen.site.render import base_stylesheet
from reportgen.site.templating import Templates

_STYLESHEET, _LOGO = "assets/projector-theme.css", "assets/projector-logo"
_CLOSED = 3.0  # seconds without a word from a wall
_MOST_SCREENS = 50


class Scene(NamedTuple):
    """All that the wall's pages are drawn from."""

    panels: tuple[Panel, ...] = ()
    current: str | None = None  # a question's id
    is_held: bool = False
    orders: int = 0  # times that the facilitator has chosen the question
    has_problem: bool = False  # the room is told no more than this


class _Screen(NamedTuple):
    """What one open wall last said of itself."""

    page: str
    orders: str  # `Scene.orders`, as far as it has followed them
    rows: tuple[str, ...]  # the marks of the quotations and key points that can be seen
    heard: float  # when it said so


class Projector:
    def __init__(self, folder: Path) -> None:
        self._folder, self.scene = folder, Scene()
        self._version = self._updated = ""
        self._screens: dict[str, _Screen] = {}  # by a name that each page makes for itself
        self._look: dict[str, object] = {}
        self._language = "en"
        self._set_look(Project(title="Workshop"), None)
        self.routes = [
            Route("/_live/wall.json", self._state),
            Route("/projector{name}", self._page),
            Route("/assets/projector{name}", self._asset),
        ]

    def set_look(self, project: Project) -> list[str]:
        """Take the workshop's look, or if that is at fault, the usual one. Gives the problems."""
        try:
            self._set_look(project, self._folder)
        except InputError as error:
            plain = project.appearance.model_copy(update={"logo": None, "colours": {}})
            self._set_look(Project(title=project.title, appearance=plain), None)
            return str(error).splitlines()
        return []

    @property
    def in_view(self) -> str | None:
        return self._held_there or self.scene.current

    @property
    def is_held(self) -> bool:
        return self.scene.is_held or self._held_there is not None

    @property
    def screens(self) -> list[_Screen]:
        """The walls that are open."""
        now = time.monotonic()
        return [screen for screen in self._screens.values() if now - screen.heard < _CLOSED]

    @property
    def quoted_ids(self) -> set[str]:
        """The ids of the responses whose words some wall shows."""
        rows = {row for screen in self.screens for row in screen.rows}
        found = set()
        for panel in self.scene.panels:
            found |= {name for name, text in panel.quotes if _mark(panel.id, text) in rows}
            found |= {p.source for p in panel.key_points if _mark(panel.id, p.label) in rows}
        return found - {""}

    @property
    def _held_there(self) -> str | None:
        """The question that a wall's own keys hold."""
        pages = {screen.page for screen in self.screens if screen.orders == str(self.scene.orders)}
        return next((panel.id for panel in self.scene.panels if _path(panel.id) in pages), None)

    def show(self, scene: Scene) -> None:
        if scene != self.scene or not self._version:
            self.scene = scene
            self._renew()

    def set_language(self, language: str) -> None:
        """Put the wall's own words into one of the report's languages."""
        if language != self._language:
            self._language = language
            self._renew()

    def _renew(self) -> None:
        self._updated, self._version = time.strftime("%H:%M:%S"), secrets.token_hex(8)

    def _set_look(self, project: Project, own: Path | None) -> None:
        self.set_language(project.language or self._language)
        templates, logo = Templates(own), load_logo(project, self._folder)
        files = {
            _STYLESHEET: base_stylesheet(templates, load_theme(project, self._folder)).encode(),
            "assets/projector.css": templates.source("live/projector.css").encode(),
            "assets/projector.js": templates.source("live/projector.js").encode(),
        }
        logo_path = logo and f"{_LOGO}{Path(logo.path).suffix}"
        if logo:
            files[str(logo_path)] = logo.content
        look: dict[str, object] = {
            "title": project.title,
            "marking": project.appearance.marking,
            "logo": logo_path,
            "stylesheet": _STYLESHEET,
            "look": zlib.crc32(b"".join(files.values())),
            "can_quote": project.live.quotes,
        }
        is_new = self._version and (look != self._look or templates.customised)
        self._templates, self._files, self._look = templates, files, look
        if is_new:
            self._renew()

    async def _state(self, request: Request) -> Response:
        """Only a page knows what fits on it, and what its keys have done, so it says as it asks."""
        said, now = request.query_params, time.monotonic()
        if name := said.get("screen"):
            others = [pair for pair in self._screens.items() if pair[0] != name]
            rows = tuple(said.get("rows", "").split())
            screen = _Screen(said.get("page", ""), said.get("orders", ""), rows, now)
            self._screens = dict([*others[-_MOST_SCREENS:], (name, screen)])
        return JSONResponse({"version": self._version, "orders": self.scene.orders})

    async def _asset(self, request: Request) -> Response:
        name = request.url.path[1:]
        return file_response(name, self._files[name]) if name in self._files else Response("", 404)

    async def _page(self, request: Request) -> Response:
        version, scene, asked = self._version, self.scene, request.url.path[1:]
        paths = [_path(panel.id) for panel in scene.panels]
        following = asked == "projector.html"
        path = _path(scene.current or "") if following else asked
        place = paths.index(path) if path in paths else None
        context = self._look | {
            "version": version,
            "updated": self._updated,
            "scene": scene,
            "paths": paths,
            "place": place,
            "panel": None if place is None else scene.panels[place],
            "following": following,
            "mark": _mark,
        }
        with in_language(self._language):
            try:
                page = self._templates.render("live/projector.html", context)
            except InputError:  # a workshop's own template must not freeze the wall
                page = Templates(None).render("live/projector.html", context)
        return file_response("projector.html", page)


def _mark(question: str, text: str) -> str:
    """Names a quotation by what the room can see of it, as its response's id is not the room's."""
    return f"{zlib.crc32(ascii((question, text)).encode()):x}"


def _path(question: str) -> str:
    return f"projector-{hashlib.sha256(ascii(question).encode()).hexdigest()[:8]}.html"
