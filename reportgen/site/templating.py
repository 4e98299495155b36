"""The sandboxed Jinja environment, in which a workshop's own templates come first."""

from __future__ import annotations

import hashlib
import re
import traceback
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import markdown
import nh3
from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader, StrictUndefined, pass_context
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.exceptions import TemplateSyntaxError
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from reportgen.errors import InputError, Problem
from reportgen.locations import bundled, user_cache
from reportgen.report import wording
from reportgen.report.text import Filter, Link, Subject, Text, plain
from reportgen.report.theme import read_own_file
from reportgen.report.translation import current
from reportgen.site.addresses import address, to_html
from reportgen.site.chart_rows import lay_out


class Templates:
    def __init__(self, folder: Path | None) -> None:
        self._own = _own_templates(folder / "templates") if folder else {}
        self._environment = _environment(tuple(self._own.items()))

    @property
    def customised(self) -> bool:
        return bool(self._own)

    @property
    def has_own_pages(self) -> bool:
        return any(name.startswith(("pages/", "parts/")) for name in self._own)

    def source(self, name: str) -> str:
        """A script or stylesheet, which Jinja does not touch."""
        return self._own[name] if name in self._own else read_own_file(bundled("templates"), name)

    def compile_all(self) -> None:
        for name in self._environment.list_templates(extensions=["html"]):
            if name.startswith(("base", "pages/", "parts/")):
                self._environment.get_template(name)

    def render(self, name: str, context: Mapping[str, Any]) -> bytes:
        try:
            return self._environment.get_template(name).render(context).encode("utf-8", "replace")
        except Exception as error:
            if not self._own:
                raise
            raise InputError(self._problem(name, error)) from error

    def _problem(self, name: str, error: Exception) -> Problem:
        """Whatever fails inside a template of the workshop's is the workshop's to mend."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames if frame.filename in self._own]
        if isinstance(error, TemplateSyntaxError):
            places = [(error.name or name, error.lineno)]
        file, line = places[-1] if places else (name, None)
        remedy = "Correct it, or delete it to use the built-in template."
        cause = f"The template failed: {str(error).rstrip('.')}."
        return Problem(f"templates/{file}", cause, remedy, f"line {line}" if line else "")


def _own_templates(home: Path) -> dict[str, str]:
    names = [
        path.relative_to(home).as_posix()
        for path in sorted(home.rglob("*"))
        if path.suffix in (".html", ".css", ".js") and path.name[0] != "."
    ]
    return {name: read_own_file(home, name) for name in names}


class _OwnLoader(DictLoader):
    """Gives each template a file name, so that a traceback can be traced to it."""

    def get_source(self, environment: Any, template: str) -> Any:
        source, _, fresh = super().get_source(environment, template)
        return source, template, fresh


class _Compiled(FileSystemBytecodeCache):
    """The built-in templates, compiled. A read-only or damaged cache only costs time."""

    def __init__(self) -> None:
        # Jinja notices a change of template, but not one of its own version or options.
        recipe = hashlib.sha256(Path(__file__).read_bytes() + jinja2.__version__.encode())
        super().__init__(str(user_cache() / "templates"), f"{recipe.hexdigest()[:8]}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # unpickling a damaged file can raise anything
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@lru_cache(maxsize=2)
def _environment(own: tuple[tuple[str, str], ...]) -> SandboxedEnvironment:
    built_in = bundled("templates")
    # "default/base.html" always names the built-in one, so that an override can extend it.
    sources = dict(own)
    for name in dict(own):
        sources.setdefault(f"default/{name}", read_own_file(built_in, name))
    environment = SandboxedEnvironment(
        loader=ChoiceLoader([_OwnLoader(sources), FileSystemLoader(built_in)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=None if own else _Compiled(),  # nothing of a workshop's may be kept there
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {
        "inline": _inline,
        "href": _href,
        "drawing": lay_out,
        "plain": plain,
        "kind": lambda record: type(record).__name__,
        "joined": wording.joined,
        "counted": wording.counted,
        "percent": wording.percent,
        "number": wording.number,
        "decimal": wording.decimal,
        "markdown": render_markdown,
    }
    environment.globals |= {"say": _say, "say_count": _say_count, "language": lambda: current().tag}
    return environment


@pass_context
def _say(context: Context, english: str, /, **slots: Text | int) -> Markup:
    return _inline(context, wording.say(english, **slots))


@pass_context
def _say_count(context: Context, one: str, many: str, count: int, /, **slots: Text | int) -> Markup:
    return _inline(context, wording.say_count(one, many, count, **slots))


@pass_context
def _inline(context: Context, text: Text) -> Markup:
    return to_html(text, context.get("root"), subjects=not context.get("one_page"))


@pass_context
def _href(context: Context, to: Link | Subject | Filter) -> str:
    return f"{context['root']}{address(to.target if isinstance(to, Link) else to)}"


@lru_cache(maxsize=512)
def render_markdown(text: str) -> Markup:
    """The analyst's prose, with no script or image, and its headings below the page's own."""
    html = markdown.markdown(text, extensions=["tables", "sane_lists"])
    html = re.sub("<(/?)h1>", r"<\1h2>", html)
    return Markup(nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img", "area", "map"}))
