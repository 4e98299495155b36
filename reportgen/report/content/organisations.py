"""The organisations that the analyst has named: each one's position and main points."""

import re
from collections.abc import Iterator

from reportgen.language.languages import language
from reportgen.records.entries import Key, Span, token_places
from reportgen.records.findings import Stance
from reportgen.records.results import Organisation
from reportgen.report.blocks import Branch, Exhibit, Finding, Leaf, Table, Tree
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.selections import SIDE_NAMES, SIDES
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
            if _id(scope, organisation, *found) not in outline.hidden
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
                yield Finding(_id(scope, organisation, key, span), title, scope.link)


def _id(scope: Scope, organisation: Organisation, key: Key, span: Span) -> str:
    text = scope.responses.short(key, span, 2 * _PASSAGE_LENGTH)
    return f"organisation/{slug(organisation.name)}/{scope.slug}/{slug(text)}"


def position(scope: Scope, organisation: Organisation) -> str:
    """Empty where no side was found: a letter that software cannot place is not undecided."""
    if scope.closed:
        return ", ".join(organisation.choices.get(scope.id, ()))
    if not scope.is_proposal:
        return ""
    sentiments = {key: scope.responses.sentiments[key] for key in _written(scope, organisation)}
    certain = {its.stance for key, its in sentiments.items() if _is_certain(scope, key)}
    if certain:
        return _named(certain)
    estimate = _named({its.stance for its in sentiments.values()})
    if not estimate and any(its.mixed_stance for its in sentiments.values()):
        estimate = say("Argues both ways")
    return say("{position} (estimated)", position=estimate) if estimate else ""


def _is_certain(scope: Scope, key: Key) -> bool:
    """Whether its author declared its side, or the analyst set it."""
    response, sentiment = scope.responses[key], scope.responses.sentiments[key]
    declared = language(response.language).declared_side(response.text, scope.title)
    is_declared = declared is not None and declared == sentiment.stance
    return is_declared or sentiment.voted or sentiment.settled


def _named(stances: set[Stance | None]) -> str:
    sides = [side for side in SIDES if side in stances]
    if len(sides) > 1:
        return say("Argues both ways")
    return say(SIDE_NAMES[sides[0]]) if sides else ""


def passages(scope: Scope, organisation: Organisation) -> list[tuple[Key, Span]]:
    """Its sentences, the main ones first."""
    weights: dict[tuple[Key, Span], float] = {}
    for key in _written(scope, organisation):
        response = scope.responses[key]
        # A letter's headings and salutations have no full stop.
        whole = [span for span in response.sentences if response.text[span[1] - 1] in ".!"]
        weights |= {(key, span): _weight(scope, key, span) for span in whole or response.sentences}
    return sorted(weights, key=lambda passage: -weights[passage])


def _weight(scope: Scope, key: Key, span: Span) -> float:
    """A main point asks for something, speaks to the question in its words, or passes judgement."""
    response, sentiment = scope.responses[key], scope.responses.sentiments[key]
    stem = language(response.language).stem
    places = token_places(response.tokens, *span)
    asked = {stem(word) for word in re.findall(r"\w+", scope.title.lower())}
    used = {stem(response.tokens[p].text.lower()) for p in places if not response.tokens[p].stop}
    is_asking = any(span[0] < end and start < span[1] for start, end in sentiment.requests)
    tone = sum(sentiment.token_scores[place] for place in places)
    if sentiment.stance == "disagree" and tone > 0 and not is_asking:
        return 0  # an objector's concession, which would misrepresent them if it stood alone
    return 2 * is_asking + min(2, len(asked & used)) + min(1, abs(tone))


def _written(scope: Scope, organisation: Organisation) -> list[Key]:
    return [key for key in organisation.responses if scope.responses[key].question == scope.id]


def _passage(scope: Scope, key: Key, span: Span) -> str:
    return quoted(scope.responses.short(key, span, _PASSAGE_LENGTH))
