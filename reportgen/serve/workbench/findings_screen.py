"""The Findings screen: the candidates that `report.content.opening` gives, and its edits."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from reportgen.project.codebook import FindingSpec
from reportgen.project.finding_ids import with_findings_moved
from reportgen.project.recoding import Coding, refusal
from reportgen.records.review import Choice
from reportgen.report.blocks import Excerpt, Finding
from reportgen.report.content import chosen
from reportgen.report.content.opening import candidates
from reportgen.report.outline import Outline
from reportgen.report.text import plain
from reportgen.serve.workbench.calls import Done, Json, Line, Text, given
from reportgen.serve.workbench.desk import Desk

_GOOD_TO_QUOTE = range(40, 241)  # characters. Responses of such a length are offered first


def findings(desk: Desk) -> Json:
    """Every finding that could open the report, and the analyst's that are no longer found."""
    outline = Outline(desk.report().public)
    book, choices = _with_current_ids(desk).codebook, outline.public.review.choices
    specs = {spec.id: spec for spec in book.findings}
    ids = {entry.key: name for name, entry in desk.analysed.entries.items()}

    def quoted_id(quote: Excerpt) -> str | None:
        place = quote.opens.response  # among all the report's responses
        return None if place is None else ids.get(outline.responses.all[int(place)].key)

    def row(finding: Finding, kind: str | None) -> Json:
        choice, written = choices.get(finding.id, Choice()), chosen.as_written(outline, finding)
        return {
            "id": finding.id,
            "kind": kind,
            "question": finding.question and finding.question.text,
            "claim": plain(finding.title),
            "quotes": [
                {
                    "id": quoted_id(quote),
                    "text": quote.before + quote.point + quote.after,
                    "source": quote.source,
                }
                for quote in written.blocks
                if isinstance(quote, Excerpt)
            ],
            # These three are masked, as a reader sees them. `typed` has them as they were typed.
            "wording": choice.wording and plain(written.title),
            "comment": choice.comment,
            "recommendation": choice.recommendation,
            "typed": specs.get(finding.id, FindingSpec(id=finding.id)).model_dump(),
        }

    rows = {
        f.id: row(f, section.title) for section in candidates(outline) for f in section.findings
    }
    opening = _opening(desk, outline)
    # The analyst's words must stay within reach even when their finding is gone.
    written_on = (
        spec.id for spec in book.findings if spec.recommendation or spec.comment or spec.wording
    )
    for name in [*opening, *written_on]:
        if name not in rows:
            rows[name] = row(Finding(name, name, None), None) | {"lost": True}
    return {
        "findings": list(rows.values()),
        "opening": opening,
        "analyst_chose_opening": bool(book.opening),
        "summary": book.summary,
        "headings": desk.project.client_questions,
    }


def quotable(desk: Desk, id: str) -> Json:
    """The responses that could be quoted under one finding."""
    outline = Outline(desk.report().public)
    ids = {entry.key: name for name, entry in desk.analysed.entries.items()}
    found = (f for section in candidates(outline) for f in section.findings if f.id == id)
    responses = (outline.responses[key] for f in found for key in chosen.quotable(outline, f))
    ordered = sorted(responses, key=lambda response: len(response.text) not in _GOOD_TO_QUOTE)
    return {"responses": [{"id": ids[r.key], "label": r.text, "hint": r.group} for r in ordered]}


def set_opening(desk: Desk, ids: list[Annotated[str, Field(min_length=1)]] | None) -> Done:
    """With None, the report chooses."""
    if ids == []:
        raise refusal("The report needs a finding to open with. Put another in first.")
    message = "Changed what opens the report." if ids else "reportgen chooses the findings again."
    return desk.save(
        message, _with_current_ids(desk).change(opening=list(dict.fromkeys(ids or ())))
    )


def change_finding(
    desk: Desk,
    id: str,
    wording: Line | None = None,
    quotes: list[str] | None = None,
    comment: Text | None = None,
    recommendation: Text | None = None,
    heading: Line | None = None,
) -> Done:
    """A finding that the analyst writes on is put in the opening, so that the words are seen."""
    keys = given(
        wording=wording,
        quotes=quotes,
        comment=comment,
        recommendation=recommendation,
        heading=heading,
    )
    opening = _opening(desk, Outline(desk.report().public))
    coding, message = _with_current_ids(desk).change_finding(id, **keys), "Changed the finding."
    if id not in opening and any(keys.values()):
        coding = coding.change(opening=[*opening, id])
        message += " It is now in the opening."
    return desk.save(message, coding)


def move_words(desk: Desk, id: str, to: str) -> Done:
    """All that the analyst wrote on one finding, and its place in the opening, go to another."""
    outline, coding = Outline(desk.report().public), _with_current_ids(desk)
    if to == id or all(f.id != to for section in candidates(outline) for f in section.findings):
        raise refusal("Choose another finding.")
    opening = list(dict.fromkeys([*_opening(desk, outline), id]))
    book = with_findings_moved(coding.change(opening=opening).codebook, {id: to})
    return desk.save("Moved your words to that finding.", replace(coding, codebook=book))


def set_summary(desk: Desk, text: Text) -> Done:
    message = "Changed the summary." if text else "reportgen composes the summary again."
    return desk.save(message, desk.coding.change(summary=text))


def _with_current_ids(desk: Desk) -> Coding:
    """The coding, with each finding under the id that it has after any merge or recount."""
    moves = desk.report().moved_findings
    return replace(desk.coding, codebook=with_findings_moved(desk.coding.codebook, moves))


def _opening(desk: Desk, outline: Outline) -> list[str]:
    """The ids of the findings that open the report: the analyst's choice, or else reportgen's."""
    sections = chosen.chosen_opening(outline, chosen.OVERVIEW)
    shown = [finding.id for section in sections for finding in section.findings]
    return list(dict.fromkeys(_with_current_ids(desk).codebook.opening)) or shown
