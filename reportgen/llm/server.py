"""A model behind an OpenAI-compatible server. Nowhere else does reportgen send any text."""

import ipaddress
import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.llm.exchange import Exchange
from reportgen.llm.job import CHAT_CONTEXT, Job
from reportgen.llm.replies import BadReply
from reportgen.project.codebook import Codebook

KEY_VARIABLE = "REPORTGEN_API_KEY"
_TIMEOUT = 900  # seconds for one reply, which a model on a laptop may need
_RETRIES = 4
_UNSTATED_CONTEXT = 32_000  # tokens
_SMALLEST_CONTEXT = 4000
_TOO_LONG = ("context_length_exceeded", "exceed_context_size_error")  # OpenAI's, and llama.cpp's


@dataclass(frozen=True, slots=True)
class Address:
    """Where a server is, and whether text would leave this machine to reach it."""

    url: httpx2.URL

    @classmethod
    def parse(cls, text: str) -> Self:
        remedy = "Give one such as http://localhost:8080/v1."
        try:
            url = httpx2.URL(text.strip())
        except httpx2.InvalidURL:
            url = httpx2.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise InputError(Problem("--server", "This is not a web address.", remedy))
        if url.userinfo or url.query:
            cause = "The address may have no password and no query."
            raise InputError(Problem("--server", cause, f"Put a key in {KEY_VARIABLE}."))
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        return cls(url.copy_with(path=path or "/v1"))

    @property
    def is_local(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.url.host).is_loopback
        return self.url.host == "localhost"

    def announcement(self, size: str) -> str:
        if self.is_local:
            return f"To be sent to the server on this machine: {size}."
        how = "" if self.url.scheme == "https" else ", unencrypted"
        return f"To be sent to {self.url.host}, which is not this machine{how}: {size}."

    def require_consent(self, named: str | None) -> None:
        if not self.is_local and (named or "").strip().strip("[]").lower() != self.url.host:
            remedy = f"If the responses may go there, add --send-to {self.url.host}."
            raise InputError(Problem("--server", "Nothing was sent.", remedy))


# The parts of a server's answers that are used. The `openai` library does not check their shape.
class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Details(BaseModel):
    n_ctx: int | None = None


class _Model(BaseModel):
    id: str
    max_model_len: int | None = None  # vLLM's
    meta: _Details | None = None  # llama.cpp's


class _Models(BaseModel):
    data: list[_Model]


class _TooLong(ReportgenError):
    """The server has refused a request for its length, which costs nothing."""


def _headers_meant_for_openai() -> list[str]:
    """The library fills these from the environment, and they may hold another service's key."""
    lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    custom = [line.partition(":")[0].strip() for line in lines if ":" in line]
    names = ["OpenAI-Organization", "OpenAI-Project", *custom]
    return [name for name in names if name.lower() != "authorization"]


def _http_client(address: Address) -> httpx2.Client:
    # A proxy is another host, so it may carry only what it cannot read.
    may_use_proxy = address.url.scheme == "https" and not address.is_local
    try:
        return httpx2.Client(follow_redirects=False, trust_env=may_use_proxy)
    except (ValueError, ImportError, httpx2.InvalidURL):  # its words could show the password
        cause = "The proxy that the environment names cannot be used."
        remedy = "Give HTTPS_PROXY an http or https address, and unset ALL_PROXY."
        raise InputError(Problem("--server", cause, remedy)) from None


class ChatServer:
    def __init__(
        self, address: Address, send_to: str | None, model: str, timeout: float | None = None
    ) -> None:
        timeout = timeout or _TIMEOUT
        address.require_consent(send_to)
        self._address, self._model, self._timeout = address, model, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(Problem(KEY_VARIABLE, "No key has such characters.", "Set it again."))
        self._client = openai.OpenAI(
            base_url=str(address.url),
            # Each is given, or the library would take from the environment what is OpenAI's.
            api_key=self._key or "none",
            admin_api_key="",
            default_headers={
                **dict.fromkeys(_headers_meant_for_openai(), openai.omit),  # type: ignore[arg-type]
                "Authorization": f"Bearer {self._key or 'none'}",
            },
            timeout=timeout,
            max_retries=_RETRIES,
            http_client=_http_client(address),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def run(self, job: Job, exchange: Exchange, context: int | None) -> Codebook:
        """Not every server states its context length, so one that refuses gets half as much."""
        context = context or min(CHAT_CONTEXT, self._stated_context() or _UNSTATED_CONTEXT)
        while True:
            try:
                codebook = job.run(exchange, context)
            except _TooLong:
                context //= 2
                if context < _SMALLEST_CONTEXT:
                    raise
            else:
                assert codebook, "an exchange with a server never waits"
                return codebook

    def send(self, request: str) -> str:
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._model, messages=[{"role": "user", "content": request}]
            )
            choice = _Completion.model_validate_json(response.content).choices[0]
        except openai.APIError as error:
            raise self._explained(error) from None
        except ValidationError:
            raise self._failure("did not answer as a chat server does. Check --server.") from None
        if choice.message.refusal or choice.finish_reason == "content_filter":
            said = self._excerpt(choice.message.refusal or "its content filter stopped the reply")
            raise self._failure(f"refused a request: {said}.")
        if choice.finish_reason == "length":
            raise BadReply("It is cut off at the server's limit of length.")
        return self._without_key(choice.message.content or "")

    def _stated_context(self) -> int | None:
        try:
            response = self._client.with_options(max_retries=0).models.with_raw_response.list()
            models = _Models.model_validate_json(response.content).data
        except (openai.APIError, ValidationError):
            return None  # if something is really wrong, the first request will say what
        for model in models:
            if model.id == self._model or len(models) == 1:
                return model.max_model_len or (model.meta.n_ctx if model.meta else None)
        return None

    def _explained(self, error: openai.APIError) -> ReportgenError:
        if isinstance(error, openai.APITimeoutError):
            return self._failure(f"gave no reply in {self._timeout:g} seconds. Raise --timeout.")
        if not isinstance(error, openai.APIStatusError):
            return self._failure("cannot be reached. Check that it is running, and --server.")
        status = error.status_code
        if 300 <= status < 400:
            return self._failure(
                "redirects elsewhere, and no redirect is followed. Check --server."
            )
        if status in (401, 403):  # its words are left out, as they often show part of the key
            return self._failure(f"refused the key (status {status}). Set {KEY_VARIABLE}.")
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        cause = f"answered with status {status}: {self._excerpt(str(said or 'no reason given'))}."
        if status == 413 or error.code in _TOO_LONG or error.type in _TOO_LONG:
            return _TooLong(*self._failure(f"{cause} Give it a longer context.").args)
        return self._failure(f"{cause} Check --server and --model." if status == 404 else cause)

    def _failure(self, what: str) -> ReportgenError:
        return ReportgenError(
            f"The server at {self._address.url} {what} Nothing was changed, and any replies so "
            "far are kept for the next run."
        )

    def _excerpt(self, text: str) -> str:
        """The server's own words, cut short for a message."""
        return " ".join(self._without_key(text).split())[:300].rstrip(".")

    def _without_key(self, text: str) -> str:
        # A local server's key is often a dummy such as "1", which a reply may well hold.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text
