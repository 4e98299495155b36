"""Each question in turn: its result, and for the written report all that lies behind that."""

from collections.abc import Container, Iterator, Sequence

from reportgen.report.blocks import Block, Excerpt, Figure, Heading, Paragraph, Prose
from reportgen.report.content import (
    breakdowns,
    closed,
    differences,
    figures,
    highlights,
    organisations,
    proposals,
    sentences,
    trees,
    votes,
)
from reportgen.report.content.opening import as_a_whole, caution
from reportgen.report.content.trees import Detail
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.splits import Split, by_groups, splits
from reportgen.report.text import Link
from reportgen.report.wording import counted, labelled, say, spaced

MOST_BARS = 20
LISTED_LENGTH = 2000  # characters: on paper, the rest of an answer is not a click away


def title(scope: Scope) -> Link:
    """Of a question, or of the grid that it is the first row of."""
    if scope.grid and scope.question:
        text = f"{scope.number}–{scope.grid[-1].number}. {scope.question.grid}"
    else:
        text = f"{scope.number}. {scope.title}"
    return scope.link._replace(text=text)


def in_words(outline: Outline, scope: Scope, detail: Detail, hidden: Container[str]) -> list[Block]:
    """Its result with no chart, and without the findings whose ids are `hidden`."""
    if scope.closed:
        return [Paragraph(closed.gist(scope))]
    if votes.is_voted(scope):
        return [votes.tree(outline, scope, max(2, detail.rows // 2))]
    blocks: list[Block] = [Paragraph(proposals.result(scope))] if scope.is_proposal else []
    if named := organisations.by_side(outline, scope):
        blocks.append(Paragraph(named))
    tree = trees.tree(scope, detail, hidden)
    if tree.branches and not scope.is_proposal and not any(b.size for b in tree.branches):
        blocks.append(Paragraph(say("Out of {base}.", base=scope.answered), note=True))
    if tree.branches:
        blocks.append(tree)
    elif not blocks:
        blocks = [Paragraph(sentences.headline(scope)), *scope.first_answers(detail.quotes)]
    if scope.findings.receptions:
        blocks.append(votes.tree(outline, scope, detail.rows // 4))
    return blocks


def result(outline: Outline, scope: Scope, detail: Detail) -> list[Block]:
    """As `in_words`, with a closed question's chart and a proposal's sides."""
    if scope.closed:
        found = closed.finding(scope)
        return [
            figures.on_paper(found.figure, MOST_BARS) if found.figure else Paragraph(found.title)
        ]
    first, *rest = in_words(outline, scope, detail, outline.hidden)
    if votes.is_voted(scope):
        return [Paragraph(votes.summary(scope), note=True), first]
    return [first, *filter(None, [proposals.sides(scope)]), *rest]


def every_point(outline: Outline, scope: Scope, detail: Detail) -> list[Block]:
    """For a question's own page, which has the votes apart, and what the analyst has hidden too."""
    blocks: list[Block] = [*filter(None, [proposals.sides(scope)])]
    notes = sentences.both_ways(scope)
    blocks += [Paragraph(notes, note=True)] if scope.is_proposal and notes else []
    tree = trees.tree(scope, detail)
    return (
        [*blocks, tree]
        if tree.branches
        else [*blocks, *scope.first_answers(0 if scope.small else 30)]
    )


def every_answer(scope: Scope) -> Iterator[Block]:
    """For a question with few responses: each one once, with those on a side together."""
    sentiments = scope.responses.sentiments
    alike: dict[tuple[str, str], list[Excerpt]] = {}
    for key in sorted(scope.everyone.members, key=lambda key: sentiments[key].stance or ""):
        quote = scope.responses.excerpt(key, None, LISTED_LENGTH)
        alike.setdefault((scope.responses[key].text, quote.source), []).append(quote)
    for first, *rest in alike.values():
        times = counted(1 + len(rest), "responses") if rest else ""
        yield first._replace(source=" · ".join(filter(None, [first.source, times])))
    if scope.set_aside:
        aside = ([labelled(label, count), "."] for label, count in scope.set_aside)
        yield Paragraph(spaced(*aside), note=True)


def in_full(outline: Outline, scope: Scope, detail: Detail, tabled: bool) -> Iterator[Block]:
    """With `tabled`, tables take the place of charts."""
    if scope.question and scope.question.summary:
        yield Prose(scope.question.summary)
    if asked := breakdowns.waves_asked(scope):
        yield Paragraph(asked)
    if scope.grid:
        yield from _grid(scope.grid, tabled)
        return
    if scope.closed:
        found = closed.finding(scope)
        yield from _drawn(found.figure, tabled) if found.figure else [Paragraph(found.title)]
    elif not outline.small:  # whose summary sheet has said it
        yield from result(outline, scope, detail)
    yield from filter(None, [organisations.table(outline, scope)])
    if scope.small and not scope.closed:
        # A letter is quoted by its passages, in the table.
        named = {scope.responses.opens(key) for key in scope.responses.authors}
        yield from (b for b in every_answer(scope) if getattr(b, "opens", None) not in named)
    if votes.is_voted(scope):
        yield from votes.tables(outline, scope)
    elif outline.small:
        for split in (splits(scope)[by.place] for by in outline.later):
            if by_value := breakdowns.plain_counts(split):
                yield by_value._replace(title=say("By “{breakdown}”", breakdown=split.by.title))
    else:
        yield from _comparisons(outline, scope, tabled)


def _comparisons(outline: Outline, scope: Scope, tabled: bool) -> Iterator[Block]:
    groups = by_groups(scope)
    if groups.comparison.verdict == "differ":
        yield Heading(say("How the groups compare"), 3)
    yield from _stated(groups, 4)
    for found in breakdowns.later(outline, scope):
        if found.leads and found.split.scope is scope:
            yield from _compared(found, tabled)


def _grid(rows: Sequence[Scope], tabled: bool) -> Iterator[Block]:
    """One chart, and each row's clearest difference."""
    figure = closed.grid(rows)
    yield from _drawn(figure, tabled)
    for row in rows:
        if not figure:
            yield Paragraph(labelled(row.row_label, sentences.headline(row)))
        for split in splits(row):
            label = row.row_label
            if split.by.place and not split.by.is_wave:
                label = say("{row}, by “{breakdown}”", row=label, breakdown=split.by.title)
            for found in highlights.clearest(differences.differences(split), 1):
                yield Paragraph(labelled(label, spaced(found.text, found.doubt)))


def _drawn(figure: Figure | None, tabled: bool) -> Iterator[Block]:
    if figure:
        yield figure.exhibit if tabled or len(figure.chart.rows) > MOST_BARS else figure


def _compared(found: breakdowns.Compared, tabled: bool) -> Iterator[Block]:
    by = found.split.by
    yield Heading(f"{found.title} ({by.title})" if by.is_score else found.title, 3)
    yield from _stated(found.split, 3)
    charts = [figure for figure in found.figures if figure.chart.layout == "stacks"]
    if charts and not tabled:
        yield from charts
    elif found.counts:
        yield found.counts
    elif by.is_score:
        yield from (figure.exhibit for figure in found.figures[:1])
    yield from found.quotes


def _stated(split: Split, most: int) -> Iterator[Block]:
    if found := highlights.clearest(differences.differences(split), most):
        for statement in found:
            yield Paragraph(spaced(statement.text, statement.doubt))
            yield from caution(statement.topic)
    elif split.comparison.verdict == "differ":
        yield Paragraph(differences.verdict(split))
        yield from as_a_whole(split)
    elif split.compared or split.comparison.verdict == "too_few":
        yield Paragraph(differences.verdict(split), note=True)
