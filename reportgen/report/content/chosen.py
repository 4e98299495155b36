"""The opening as the analyst left it. It knows findings only by their ids, blocks and numbers."""

import re
from collections.abc import Sequence

from reportgen.records.entries import Key
from reportgen.records.review import Choice
from reportgen.report.blocks import Block, Excerpt, Finding, Paragraph, Section
from reportgen.report.content.opening import candidates, opening
from reportgen.report.outline import Outline
from reportgen.report.text import Strong, filters
from reportgen.report.wording import labelled, say, spaced

OVERVIEW = 3  # differences of each kind, as the analyst saw them
_QUOTED = 600  # characters: the analyst chose the response, not a part of it
_IN_MARKS = re.compile(r"""^\s*["“‘«„'](.*)["”’»“'][.\s]*$""", re.DOTALL)


def chosen_opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """The findings that the analyst chose; or else `opening`, as the analyst has changed it."""
    if outline.public.review.opening and (sections := by_analyst(outline, quotes=quotes)):
        return sections
    return [
        section._replace(
            findings=[
                as_written(outline, f) for f in section.findings if f.id not in outline.hidden
            ]
        )
        for section in opening(outline, most, quotes)
    ]


def by_analyst(outline: Outline, headings: Sequence[str] = (), quotes: int = 1) -> list[Section]:
    """The findings that the analyst chose or wrote on, by heading. `headings` go first."""
    choices = outline.public.review.choices
    if not (wanted := _wanted(outline)):
        return []
    found = _by_id(candidates(outline, quotes))
    gathered: dict[str, list[Finding]] = {heading: [] for heading in headings}
    for name in (name for name in wanted if name in found):
        heading = choices.get(name, Choice()).heading
        gathered.setdefault(heading, []).append(as_written(outline, found[name]))
    note = say("Chosen and put in order by the analyst.")
    return [
        Section(heading or say("Key findings"), note, findings)
        for heading, findings in gathered.items()
        if findings
    ]


def _wanted(outline: Outline) -> Sequence[str]:
    review = outline.public.review
    written_on = [name for name, its in review.choices.items() if its != Choice() and not its.hide]
    return review.opening or written_on


def as_written(outline: Outline, finding: Finding) -> Finding:
    """Under the analyst's wording stands the sentence that it replaces, which has the counts."""
    if not (choice := outline.public.review.choices.get(finding.id)):
        return finding
    title, blocks = finding.title, list[Block](finding.blocks)
    behind = set(quotable(outline, finding))
    if keys := [key for key in choice.quotes if key in behind]:
        blocks = [block for block in blocks if not isinstance(block, Excerpt)]
        blocks += [outline.responses.excerpt(key, None, _QUOTED) for key in keys]
    if wording := _IN_MARKS.sub(r"\1", choice.wording).strip():
        counts = spaced(say("The heading is the analyst's wording."), title)
        title = Strong(wording)
        blocks.insert(0, Paragraph(counts, note=True))
    remarks = {
        say("Analyst's comment"): choice.comment,
        say("Analyst's recommendation"): choice.recommendation,
    }
    for kind, text in remarks.items():
        lines = filter(str.strip, text.splitlines())
        blocks += [Paragraph(labelled(Strong(kind), line)) for line in lines]
    return finding._replace(title=title, blocks=blocks)


def quotable(outline: Outline, finding: Finding) -> Sequence[Key]:
    """The responses that its numbers open; failing that, the answers to its question."""
    names = list(dict.fromkeys(each.set for each in filters(finding.title) if each.set))
    if finding.id.startswith("point/"):
        names = names[:1]  # never its opposite's
    if names:
        return list(dict.fromkeys(key for n in names for key in outline.selections[n].members))
    asked = finding.question and finding.question.target
    return next((s.everyone.members for s in outline.questions if s.link.target == asked), ())


def left_out(outline: Outline) -> list[str]:
    """The ids of findings that the analyst chose or wrote on, and that the report now lacks."""
    shown = _by_id(by_analyst(outline))
    return [name for name in _wanted(outline) if name not in shown]


def _by_id(sections: Sequence[Section]) -> dict[str, Finding]:
    return {finding.id: finding for section in sections for finding in section.findings}
