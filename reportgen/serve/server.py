"""Serving the live site from memory, so that no request can reach a file on disk."""

import errno
import json
import mimetypes
import secrets
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from reportgen.errors import InputError, Problem
from reportgen.locations import bundled

_LOOPBACK = ("127.0.0.1", "localhost")
# Python asks the Windows registry for these, and it often has them wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}


@dataclass(frozen=True, slots=True)
class _Edition:
    files: Mapping[str, bytes] = field(default_factory=dict)
    before: Mapping[str, bytes] = field(default_factory=dict)  # a page may still be loading these
    version: str = ""
    problems: Sequence[str] = ()


class LiveServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64

    def __init__(self, host: str, port: int) -> None:
        if host in ("", "0.0.0.0"):
            remedy = "Give the address that others will type, such as 192.168.1.20."
            raise InputError(Problem("--host", "The server answers on one address only.", remedy))
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
                raise InputError(Problem("watch", cause, "Check --host and --port.")) from None
            remedy = f"Stop the other program, or choose another with --port {port % 65535 + 1}."
            raise InputError(Problem("watch", f"Port {port} is in use.", remedy)) from None
        names = _LOOPBACK if host in _LOOPBACK else (host.lower(),)
        self.hosts = {f"{name}:{self.server_port}" for name in names} | set(names)
        self.url = f"http://{host}:{self.server_port}/"
        self.edition = _Edition()
        self.own_files = {
            f"_live/{name}": (bundled("templates") / "live" / name).read_bytes()
            for name in ("reload.js", "reload.css", "waiting.html")
        }
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def publish(self, files: Mapping[str, bytes], problems: Sequence[str]) -> None:
        self.edition = _Edition(files, self.edition.files, secrets.token_hex(8), problems)

    def warn(self, problems: Sequence[str]) -> None:
        """Keep the pages as they are, under a banner."""
        self.edition = replace(self.edition, problems=problems)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a tab closed or reloaded mid-request
            super().handle_error(request, client_address)

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: LiveServer
    timeout = 30

    def do_GET(self) -> None:
        # Otherwise any web page could read the report, by pointing its own name at this machine.
        if self.headers.get("Host", "").lower() not in self.server.hosts:
            return self.send_error(HTTPStatus.FORBIDDEN, "Use the address that watch printed")
        edition = self.server.edition
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if name == "_live/state.json":
            # Problems name files and quote cells, so only the facilitator's machine is told them.
            local = self.client_address[0] == self.connection.getsockname()[0]
            problems = edition.problems and ["The facilitator's screen has the details."]
            state = {
                "version": edition.version,
                "problems": edition.problems if local else problems,
            }
            return self._send(name, json.dumps(state).encode())
        is_page = name.endswith(".html")
        content = edition.files.get(name, self.server.own_files.get(name))
        if content is None and not is_page:
            content = edition.before.get(name)
        if content is None and is_page and edition.files:
            return self._send(name, b"", HTTPStatus.FOUND)  # such as a topic that has dissolved
        if is_page:
            page = content or self.server.own_files["_live/waiting.html"]
            return self._send(name, _with_reload(page, edition.version))
        if content is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        return self._send(name, content)

    def _send(self, name: str, content: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
        self.send_response(status)
        if status is HTTPStatus.FOUND:
            self.send_header("Location", "/")
        self.send_header("Content-Type", f"{kind or 'application/octet-stream'}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        # The responses are in scripts, which another site could otherwise include.
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _with_reload(page: bytes, version: str) -> bytes:
    tags = (
        '<link rel="stylesheet" href="/_live/reload.css">'
        f'<script src="/_live/reload.js" data-version="{version}" defer></script></head>'
    )
    return page.replace(b"</head>", tags.encode(), 1)
