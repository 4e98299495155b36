"""The summary sheets: as much of each question as fits one sheet of paper, or two."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from reportgen.report.blocks import (
    Block,
    Bullets,
    Excerpt,
    Finding,
    Heading,
    Paragraph,
    Prose,
    Section,
    Tree,
)
from reportgen.report.content import by_question, chosen, opening, organisations
from reportgen.report.content.trees import Detail
from reportgen.report.outline import Outline
from reportgen.report.ranking import has_result, telling
from reportgen.report.scope import Scope
from reportgen.report.text import Strong, Text, plain
from reportgen.report.wording import bracketed, say, say_count, shortened, spaced

# Sizes are in lines of one column, as templates/styles/summary.css and Word's styles set them.
# They are cautious, because fonts differ and US Letter is shorter than A4.
COLUMN = 58  # characters
SHEET = 2 * 60
_TITLE = 9  # with the date
_LEAD_LINE, _ACROSS = 105, 2.3  # characters in a line of the lead, and its height in both columns
_NOTE_LINE, _NOTE_ACROSS = 122, 2  # the same for its small print

FEWEST_ROWS, MOST_ROWS = 2, 30  # of an open question
_MOST_ON_ONE = 15  # questions of a small workshop that one sheet can hold
_FIRST_QUESTIONS = 10  # the most telling, which are given depth before any other gets a place
_ROWS_A_QUOTE = 4
_MOST_GAPS = 4  # between groups, and as many between waves
_MOST_PASSAGES = 6  # of an organisation
_QUOTE_LENGTH = 150
_ASKED_LENGTH = 160


def sheets(
    outline: Outline, lead: Sequence[Block], title: str, headings: Sequence[str]
) -> list[Block]:
    """What follows the title and `lead`. `headings` order the analyst's findings."""
    is_short = outline.small and len(outline.asked) <= _MOST_ON_ONE
    is_one = is_short and not outline.public.organisations
    room = SHEET * (1 if is_one else 2) - _TITLE - 4 * (len(title) // 60)
    room -= ceil(sum(map(_lead_height, lead)))

    first = _within(_listed(outline, chosen.by_analyst(outline, headings)), room / 2)
    last: list[Block] = []
    left = room - _height(first) - 2
    if outline.public.organisations:
        named: list[list[Block]] = [
            [Heading(say("Organisations, in their own words"), 2), organisations.tree(outline, n)]
            for n in range(_MOST_PASSAGES, -1, -1)
        ]
        last += next((blocks for blocks in named if _height(blocks) <= 0.7 * left), [])
    questions, omitted = _questions(outline, room - _height([*first, *last]) - 2)
    if omitted:
        more = say_count(
            "The full report has {n} more question.",
            "The full report has {n} more questions.",
            omitted,
        )
        last.append(Paragraph(more, note=True))
    return [*first, *questions, *last]


def _questions(outline: Outline, room: float) -> tuple[list[Block], int]:
    """The most telling that fit, then more rows for each in turn; and how many did not fit."""

    @cache
    def blocks(scope: Scope, rows: int) -> list[Block]:
        title, quotes = by_question.title(scope), rows // _ROWS_A_QUOTE
        detail = Detail(rows, quotes, _QUOTE_LENGTH, lone_remarks=outline.is_thin, is_summary=True)
        heading = Heading(title._replace(text=shortened(title.text, _ASKED_LENGTH)), 2)
        result = by_question.in_words(outline, scope, detail, outline.hidden_or_weak)
        rows_asked = [row.link for row in scope.grid or [scope]]
        return [heading, *result, *(_gap(gap) for gap in gaps if gap.question in rows_asked)]

    gaps = [f for section in opening.comparisons(outline, _MOST_GAPS) for f in section.findings]
    asked = [s for s in telling(outline.asked) if outline.is_thin or has_result(outline, s)]
    shown: dict[Scope, int] = {}

    def grow(scopes: Sequence[Scope], rows: int) -> None:
        nonlocal room
        for scope in scopes:
            before = _height(blocks(scope, shown[scope])) if scope in shown else 0
            if (growth := _height(blocks(scope, rows)) - before) <= room:
                shown[scope], room = rows, room - growth

    first = asked if outline.small else asked[:_FIRST_QUESTIONS]
    grow(first, FEWEST_ROWS)
    for rows in range(FEWEST_ROWS + 2, MOST_ROWS + 1, 2):
        grow([s for s in shown if not s.closed and shown[s] == rows - 2], rows)
    grow([scope for scope in asked[len(first) :] if scope.closed], FEWEST_ROWS)
    in_order = sorted(shown, key=lambda scope: scope.number)
    omitted = len(outline.questions) - sum(len(scope.grid) or 1 for scope in shown)
    return [block for scope in in_order for block in blocks(scope, shown[scope])], omitted


def _gap(finding: Finding) -> Paragraph:
    doubts = (block.text for block in finding.blocks if isinstance(block, Paragraph))
    return Paragraph(spaced(Strong(say("A clear difference:")), finding.title, *doubts))


def _listed(outline: Outline, sections: Sequence[Section]) -> list[Block]:
    """Findings in words alone, each with the number of its question."""
    numbers = {scope.link.target: scope.number for scope in outline.questions}

    def words(finding: Finding) -> Text:
        text = spaced(finding.title, *(b.text for b in finding.blocks if isinstance(b, Paragraph)))
        if finding.question and finding.id.startswith("answer/"):  # such as "Most were for"
            return spaced(shortened(finding.question.text, _ASKED_LENGTH), text)
        if finding.question and finding.question.target in numbers and len(numbers) > 1:
            return bracketed(text, say("Q{n}", n=numbers[finding.question.target]))
        return text

    blocks: list[Block] = []
    for section in sections:
        blocks += [Heading(section.title, 2), *(Bullets([words(f)]) for f in section.findings)]
    return blocks


def _within(blocks: Sequence[Block], room: float) -> list[Block]:
    """As many as fit, never ending on a heading."""
    kept = list(blocks)
    while kept and (_height(kept) > room or isinstance(kept[-1], Heading)):
        kept.pop()
    return kept


def _lead_height(block: Block) -> float:
    match block:
        case Paragraph(note=True):
            return _NOTE_ACROSS * _lines(block, _NOTE_LINE)
        case Paragraph([Strong() as question, *answer]):  # the question has a line of its own
            return _lead_height(Paragraph(plain(question))) + _lead_height(Paragraph(plain(answer)))
    return _ACROSS * _lines(block, _LEAD_LINE)


def _height(blocks: Sequence[Block]) -> float:
    return sum(_lines(block, COLUMN) for block in blocks)


def _lines(block: Block, width: int) -> float:
    """With the space around it."""

    def wrapped(*texts: Text, less: int = 0) -> int:
        return ceil(len(plain(spaced(*texts))) / (width - less))

    match block:
        case Heading(text):
            return wrapped(text, less=6) + 0.7
        case Paragraph(text):
            return wrapped(text) + 0.2
        case Prose(markdown):
            return sum(wrapped(line) + 0.3 for line in markdown.splitlines() if line)
        case Bullets(items):
            return sum(wrapped(item, less=3) + 0.3 for item in items)
        case Excerpt(before, point, after, _, source):
            return wrapped(before, point, after, source, less=3) + 0.3
        case Tree(branches):
            height = 0.0
            for branch in branches:
                height += wrapped(branch.label, branch.marks, branch.size, less=6) + 0.6
                for name, count, marks in branch.leaves:
                    height += wrapped(name, marks, less=3 + len(plain(count))) + 0.1
                height += _lines(branch.quote, width) if branch.quote else 0
            return height
    raise TypeError(f"The summary sheets have no room for a {type(block).__name__}.")
