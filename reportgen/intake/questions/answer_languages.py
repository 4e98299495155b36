"""Giving each response its language, and setting aside those that no model will read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.intake.notes import Note
from reportgen.records.workshop import Question, Response

_SAMPLE = 2000  # responses that tell a workshop's usual language


def with_languages(responses: Sequence[Response], questions: Sequence[Question]) -> list[Response]:
    """A question's answers are judged together, and expected to be in the workshop's language."""
    if not responses:
        return []
    from reportgen.language import identification  # it loads numpy

    saying = defaultdict(list)
    for response in responses:
        if response.status == "analysed":
            saying[response.question].append(response)
    texts = sorted({response.masked for answers in saying.values() for response in answers})
    asked_in = identification.language_of([question.text for question in questions])
    usual = identification.language_of(texts[:: len(texts) // _SAMPLE + 1], asked_in)
    found: dict[str, str] = {}
    for answers in saying.values():
        codes = identification.languages_of([response.masked for response in answers], usual)
        found |= {response.id: code for response, code in zip(answers, codes, strict=True)}
    base = identification.base_for(found.values())
    unread = {id_ for id_, code in found.items() if not identification.can_read(base, code)}
    return [
        replace(
            response,
            language=found.get(response.id, usual),
            status="other_language" if response.id in unread else response.status,
        )
        for response in responses
    ]


def say_what_is_unread(responses: Sequence[Response]) -> Iterator[Note]:
    counts = Counter(r.language for r in responses if r.status == "other_language")
    if counts:
        from babel import Locale  # few workshops need it

        names = Locale("en").languages
        listed = ", ".join(f"{names.get(code, code)} ({n:,})" for code, n in sorted(counts.items()))
        yield Note(
            f"Responses in these languages are counted, but not analysed: {listed}. Either there "
            "are very few, or the model does not know the language."
        )
