"""The one local server. The watch and the workbench each give it their routes."""

import errno
import mimetypes
import secrets
import socket
import threading
from collections.abc import Sequence
from typing import Self

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Router
from starlette.types import Message, Receive, Scope, Send

from reportgen.errors import InputError, Problem

THIS_MACHINE = "127.0.0.1"
_LOOPBACK = (THIS_MACHINE, "localhost")
# Python asks the Windows registry for these, and it often has them wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # The responses are in scripts, which another site could otherwise include.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # an address may hold a token
}


class Server:
    """Answers on one address, from a thread of its own, for as long as it is entered."""

    def __init__(self, host: str, port: int, routes: Sequence[BaseRoute]) -> None:
        self._socket = _listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://{host}:{self.port}/"
        names = _LOOPBACK if host in _LOOPBACK else (host.lower(),)
        self._hosts = {f"{name}:{self.port}" for name in names} | set(names)
        self._app = Starlette(routes=routes)
        settings = uvicorn.Config(
            self._answer,
            interface="asgi3",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(settings)
        self._thread = threading.Thread(
            target=self._server.run, args=([self._socket],), daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join(3)
        self._socket.close()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Otherwise any web page could read the report, by pointing its own name at this machine.
        is_ours = host in self._hosts and headers.get("origin") in (None, f"http://{host}")
        await (self._app if is_ours else _refusal())(scope, receive, with_headers)


class Private:
    """Routes that show originals or change files: for this machine, and whoever has the token.

    The token is part of the address, so reloads and further tabs work with no cookie, which
    every other port of this machine would be sent too.
    """

    def __init__(self, name: str, routes: Sequence[BaseRoute], token: str = "") -> None:
        self._token, self._router = token or new_token(), Router(routes)
        self.path = f"{name}/{self._token}/"
        self.route = Mount(f"/{name}/{{token}}", self._answer)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_here = scope["server"][0] == scope["client"][0] == THIS_MACHINE
        has_token = secrets.compare_digest(ascii(scope["path_params"]["token"]), ascii(self._token))
        await (self._router if is_here and has_token else _refusal())(scope, receive, send)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def file_response(name: str, content: bytes) -> Response:
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    return Response(content, media_type=kind or "application/octet-stream")


def _refusal() -> Response:
    return PlainTextResponse("Use the address that reportgen printed when it last started.", 403)


def _listen(host: str, port: int) -> socket.socket:
    if host in ("", "0.0.0.0"):
        remedy = "Give the address that others will type, such as 192.168.1.20."
        raise InputError(Problem("--host", "The server answers on one address only.", remedy))
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
            raise InputError(Problem("--host", cause, "Check --host and --port.")) from None
        remedy = f"Stop the other program, or choose another with --port {port % 65535 + 1}."
        raise InputError(Problem("--port", f"Port {port} is in use.", remedy)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener
