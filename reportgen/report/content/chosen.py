"""The opening as the analyst left it. It knows findings only by their ids, blocks and numbers."""

import re
from collections.abc import Iterator, Sequence

from reportgen.records.entries import Key
from reportgen.records.review import Choice
from reportgen.report.blocks import Block, Excerpt, Finding, Paragraph, Section
from reportgen.report.content.key_points import FLOOR
from reportgen.report.content.opening import candidates, opening
from reportgen.report.outline import Outline
from reportgen.report.text import Strong, filters

OVERVIEW = 3  # findings of each lesser kind, as the analyst saw them
_QUOTED = 600  # characters: the analyst chose the response, not a part of it
_IN_MARKS = re.compile(r"""^\s*["“‘«„'](.*)["”’»“'][.\s]*$""", re.DOTALL)


def chosen_opening(outline: Outline, most: int, quotes: int = 1) -> list[Section]:
    """As `opening`, but with every choice of the analyst's. Each medium opens with this."""
    review = outline.public.review
    found = _by_id(candidates(outline, quotes)) if review.opening else {}
    if findings := [as_written(outline, found[name]) for name in review.opening if name in found]:
        note = "Chosen and put in order by the analyst."
        counts_points = any("/point:" in str(name) for name in _told(findings))
        return [
            Section(
                "Key findings", f"{note} {FLOOR}" if counts_points else note, findings, wide=True
            )
        ]
    sections = []
    for section in opening(outline, max(most, OVERVIEW) if review.choices else most, quotes):
        shown = [f for f in section.findings if not review.choices.get(f.id, Choice()).hide]
        if shown or not section.findings:
            sections.append(section._replace(findings=[as_written(outline, f) for f in shown]))
    return sections or opening(outline, most, quotes)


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
        title, counts = Strong(wording), ["The heading is the analyst's wording. ", title]
        blocks.insert(0, Paragraph(counts, note=True))
    for kind, text in ("comment", choice.comment), ("recommendation", choice.recommendation):
        lines = filter(str.strip, text.splitlines())
        blocks += [Paragraph([Strong(f"Analyst's {kind}:"), " ", line]) for line in lines]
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
    review = outline.public.review
    wanted = review.opening or [name for name, its in review.choices.items() if not its.hide]
    shown = _by_id(chosen_opening(outline, OVERVIEW))
    return [name for name in wanted if name not in shown]


def _by_id(sections: Sequence[Section]) -> dict[str, Finding]:
    return {finding.id: finding for section in sections for finding in section.findings}


def told(sections: Sequence[Section]) -> set[object]:
    """What a reader has been shown: findings' ids, selections' names, what quotations open."""
    return set(_told([finding for section in sections for finding in section.findings]))


def _told(findings: Sequence[Finding]) -> Iterator[object]:
    for finding in findings:
        yield finding.id
        texts = [finding.title, *(b.text for b in finding.blocks if isinstance(b, Paragraph))]
        yield from (each.set for each in filters(texts))
        yield from (block.opens for block in finding.blocks if isinstance(block, Excerpt))
