"""The language that a report is being written in, and its catalogue in `translations/`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.messages.pofile import read_po

from reportgen.language.identification import language_of
from reportgen.project.schema import Project
from reportgen.records.results import PublicResults

CATALOGUES = Path(__file__).with_name("translations")
LOCALES = {"en": "en_GB", "fr": "fr_FR", "de": "de_DE", "es": "es_ES"}

_current = ContextVar("language", default="en")


class Translation(NamedTuple):
    locale: Locale
    messages: Mapping[str, tuple[str, ...]]  # by the English: one wording, or singular and plural

    @property
    def tag(self) -> str:
        """As HTML and Office write it: en-GB."""
        return str(self.locale).replace("_", "-")


def report_language(project: Project, public: PublicResults) -> str:
    """The project's choice; else that of the questions; else English."""
    if project.language:
        return project.language
    written = Counter(response.language for response in public.responses)
    usual = next((language for language, _ in written.most_common(1)), "en")
    asked = language_of([question.text for question in public.questions], usual=usual)
    return asked if asked in LOCALES else "en"


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Outside this, as in the workbench, a report's sentences are in English."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current() -> Translation:
    return _load(_current.get())


@cache
def _load(language: str) -> Translation:
    locale = Locale.parse(LOCALES[language])
    if language == "en":
        return Translation(locale, {})
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    messages = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = (message.string,) if isinstance(message.string, str) else message.string
        if english and forms and all(forms):
            messages[english] = tuple(forms)
    return Translation(locale, messages)
