"""Serving the workbench's page, and turning its calls into plain functions and back."""

import json
import traceback
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    StringConstraints,
    ValidationError,
    validate_call,
)
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from reportgen.errors import ReportgenError
from reportgen.locations import bundled
from reportgen.project.explaining import first_mistake
from reportgen.serve.server import file_response

_LARGEST = 70_000_000  # bytes of a request, which may hold a workbook of 50 MB
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"

Json: TypeAlias = dict[str, Any]
# What the analyst may type: one line, such as a label, or a longer text, such as a comment.
Line: TypeAlias = Annotated[
    str, StringConstraints(max_length=500), AfterValidator(lambda text: " ".join(text.split()))
]
Text: TypeAlias = Annotated[
    str,
    StringConstraints(max_length=10_000, strip_whitespace=True),
    AfterValidator(lambda text: text.replace("\xa0", " ")),
]


class Done(NamedTuple):
    """What the page is told after an edit."""

    message: str  # a sentence for the status line
    made: str = ""  # the id of a new topic or key point
    problems: tuple[str, ...] = ()  # shown in a dialog


class Outdated(ReportgenError):
    """An edit was made while looking at files that have changed since."""

    def __init__(self) -> None:
        super().__init__("Not saved: the files had just changed elsewhere. Look, and try again.")


class _Call(BaseModel):
    revision: int | None = None  # of the files, as the page last showed them
    arguments: Json = {}


def checked_calls(*calls: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    """The functions by name, each refusing arguments that its annotations do not allow."""
    config = ConfigDict(arbitrary_types_allowed=True)
    return {call.__name__: validate_call(config=config)(call) for call in calls}


def page_routes(
    script: str, do: Callable[[str, int | None, Json], Json], revision: Callable[[], int]
) -> list[Route]:
    """The files of `templates/review/`, with `script` as the first, and `/api/NAME` for `do`.

    These match every address, so put any other routes before them.
    """
    files = {path.name: path.read_bytes() for path in (bundled("templates") / "review").iterdir()}
    files["index.html"] = files["index.html"].replace(b"start.js", script.encode())

    async def file(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in files:
            return PlainTextResponse("Not found", 404)
        response = file_response(name, files[name])
        response.headers["Content-Security-Policy"] = _POLICY
        return response

    async def call(request: Request) -> Response:
        if int(request.headers.get("content-length", _LARGEST)) >= _LARGEST:
            return json_response({"error": "That is larger than the limit of 50 MB."}, 413)
        return await run_in_threadpool(answer, request.path_params["name"], await request.body())

    def answer(name: str, body: bytes) -> Response:
        try:
            given = _Call.model_validate_json(body)
            return json_response(do(name, given.revision, given.arguments))
        except (ReportgenError, OSError) as error:
            message, status = str(error), 409 if isinstance(error, Outdated) else 422
        except ValidationError as error:
            message, status = f"Not saved: {first_mistake(error)}", 400
        except Exception as error:  # the analyst must never take a failure for a save
            traceback.print_exc()
            message, status = f"That failed unexpectedly: {error!r}.", 500
        return json_response({"error": message, "revision": revision()}, status)

    return [Route("/api/{name}", call, methods=["POST"]), Route("/{name:path}", file)]


def given(**arguments: object) -> dict[str, object]:
    """Those of an edit's optional arguments that the page sent."""
    return {name: value for name, value in arguments.items() if value is not None}


def json_response(value: Json, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")
