"""The organisations that the analyst has named: each one's position and main points."""

from collections.abc import Iterator

from reportgen.records.entries import Key, Span
from reportgen.records.results import Organisation
from reportgen.report.blocks import Branch, Exhibit, Finding, Leaf, Table, Tree
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.selections import QUOTABLE, SIDES
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Strong, Text
from reportgen.report.wording import joined, labelled, quoted, say, separated, spaced

MOST_PASSAGES = 3  # for one question
_PASSAGE_LENGTH = 220


def table(outline: Outline, scope: Scope) -> Exhibit | None:
    rows: list[list[Text]] = []
    for organisation in outline.public.organisations:
        stands = position(scope, organisation)
        points = [
            _passage(scope, *found) for found in passages(scope, organisation)[:MOST_PASSAGES]
        ]
        if stands or points:
            rows.append([organisation.name, stands, spaced(*points)])
    if not rows:
        return None
    head = [say("Organisation"), say("Position"), say("Main points")]
    used = [column for column in range(len(head)) if any(row[column] for row in rows)]
    filled = Table([head[c] for c in used], [[row[c] for c in used] for row in rows])
    return Exhibit(say("What each organisation said"), "", filled, is_text=True)


def tree(outline: Outline, most: int) -> Tree:
    """Each one's position on each proposal, and `most` of its passages, a question at a time."""
    branches = []
    for organisation in outline.public.organisations:
        positions = [
            labelled(say("Q{n}", n=scope.number), stands)
            for scope in outline.questions
            if scope.is_proposal and (stands := position(scope, organisation))
        ]
        turns = [
            (turn, scope, found)
            for scope in outline.open_questions
            for turn, found in enumerate(passages(scope, organisation))
        ]
        turns.sort(key=lambda each: (each[0], -each[1].people))
        leaves = [
            Leaf(_passage(scope, *found), say("Q{n}", n=scope.number))
            for _, scope, found in turns[:most]
        ]
        branches.append(Branch(organisation.name, separated(positions, " · "), leaves))
    return Tree(branches)


def by_side(outline: Outline, scope: Scope) -> Text:
    """On a proposal, the names of those in each position."""
    names: dict[str, list[str]] = {}
    for organisation in outline.public.organisations if scope.is_proposal else ():
        names.setdefault(position(scope, organisation), []).append(organisation.name)
    each = [[labelled(Strong(stands), joined(its)), "."] for stands, its in names.items() if stands]
    return spaced(*each)


def findings(outline: Outline) -> Iterator[Finding]:
    """A passage needs no second voice to be a finding."""
    for organisation in outline.public.organisations:
        for scope in outline.open_questions:
            for key, span in passages(scope, organisation):
                text = scope.responses.short(key, span, 2 * _PASSAGE_LENGTH)
                author = Link(organisation.name, scope.responses.opens(key))
                title = [Strong(quoted(text)), " ", say("From {author}.", author=author)]
                name = f"organisation/{slug(organisation.name)}/{scope.slug}/{slug(text)}"
                yield Finding(name, title, scope.link)


def position(scope: Scope, organisation: Organisation) -> str:
    if scope.closed:
        return ", ".join(organisation.choices.get(scope.id, ()))
    sentiments = [scope.responses.sentiments[key] for key in _written(scope, organisation)]
    if not scope.is_proposal or not sentiments:
        return ""
    sides = {sentiment.stance for sentiment in sentiments}.intersection(SIDES)
    reserved = any(sentiment.mixed_stance for sentiment in sentiments)
    if sides == {"agree"}:
        return say("For, with reservations") if reserved else say("For")
    if sides == {"disagree"}:
        return say("Against, with concessions") if reserved else say("Against")
    return say("Argues both ways") if sides or reserved else say("Unclear")


def passages(scope: Scope, organisation: Organisation) -> list[tuple[Key, Span]]:
    """Its sentences, the main ones first: its stand, what it asks for, then the rest in order."""
    ranked = []
    for key in _written(scope, organisation):
        response, asks = scope.responses[key], scope.responses.sentiments[key].requests
        # A letter's headings and salutations have no full stop.
        whole = [span for span in response.sentences if response.text[span[1] - 1] in ".!"]
        for place, (start, end) in enumerate(whole or response.sentences):
            is_asking = any(start < its_end and its_start < end for its_start, its_end in asks)
            is_stand = scope.is_proposal and place == 0
            is_full = end - start >= QUOTABLE.start
            ranked.append(((is_full, is_stand, is_asking), key, (start, end)))
    return [(key, span) for _, key, span in sorted(ranked, key=lambda each: each[0], reverse=True)]


def _written(scope: Scope, organisation: Organisation) -> list[Key]:
    return [key for key in organisation.responses if scope.responses[key].question == scope.id]


def _passage(scope: Scope, key: Key, span: Span) -> str:
    return quoted(scope.responses.short(key, span, _PASSAGE_LENGTH))
