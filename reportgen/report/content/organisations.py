"""The organisations that the analyst has named: each one's position and main points."""

import math
import re
from collections.abc import Iterator, Sequence

from reportgen.language.languages import language
from reportgen.records.entries import Key, Span, token_places
from reportgen.records.findings import Stance
from reportgen.records.results import Organisation
from reportgen.report.blocks import Branch, Exhibit, Finding, Leaf, Tree
from reportgen.report.charts import Table
from reportgen.report.outline import Outline
from reportgen.report.ranking import has_result, telling
from reportgen.report.scope import Scope
from reportgen.report.selections import SIDE_NAMES, SIDES
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Strong, Text
from reportgen.report.wording import joined, labelled, quoted, say, separated, spaced

MOST_PASSAGES = 3  # for one question
_PASSAGE_LENGTH = 700  # characters
_ID_LENGTH = 440  # of the passage that a stored id is made from
_OPENING = 4  # sentences, which may be spent on who is writing
_ECHO = 4  # words of the question
_BARE_ANSWER = 15  # characters


def table(outline: Outline, scope: Scope) -> Exhibit | None:
    rows: list[list[Text]] = []
    for organisation in outline.public.organisations:
        stands = position(scope, organisation)
        main = sorted(passages(scope, organisation)[:MOST_PASSAGES], key=lambda found: found[1])
        points = [_passage(scope, *found) for found in main]
        if stands or points:
            rows.append([organisation.name, stands, spaced(*points)])
    if not rows:
        return None
    head = [say("Organisation"), say("Position"), say("Main points")]
    used = [column for column in range(len(head)) if any(row[column] for row in rows)]
    filled = Table([head[c] for c in used], [[row[c] for c in used] for row in rows])
    return Exhibit(say("What each organisation said"), "", filled, is_text=True)


def tree(outline: Outline, most: int) -> Tree:
    """For a summary: `most` passages of each, a question at a time, and no estimated position."""
    opinions = telling(outline.open_questions)
    asked = [s for s in outline.open_questions if s in opinions and has_result(outline, s)]
    asked = sorted(asked or outline.open_questions, key=lambda scope: not scope.is_proposal)
    branches = []
    for organisation in outline.public.organisations:
        positions = [
            labelled(say("Q{n}", n=scope.number), stands)
            for scope in asked
            if scope.is_proposal and (stands := _certain_position(scope, organisation))
        ]
        turns = [
            (turn, scope, found)
            for scope in asked
            for turn, found in enumerate(passages(scope, organisation))
            if _id(scope, organisation, *found) not in outline.hidden
        ]
        turns.sort(key=lambda each: each[0])
        as_written = sorted(turns[:most], key=lambda each: (each[1].number, each[2][1]))
        leaves = [Leaf(_passage(s, *found), say("Q{n}", n=s.number)) for _, s, found in as_written]
        branches.append(Branch(organisation.name, separated(positions, " · "), leaves))
    return Tree(branches)


def by_side(outline: Outline, scope: Scope) -> Text:
    """On a proposal, the names of those in each position that is certain, and then the others."""
    names: dict[str, list[str]] = {}
    for organisation in outline.public.organisations if scope.is_proposal else ():
        if _written(scope, organisation):
            names.setdefault(_certain_position(scope, organisation), []).append(organisation.name)
    each = [
        [labelled(Strong(stands or say("See their own words")), joined(names[stands])), "."]
        for stands in sorted(names, reverse=True)
    ]
    return spaced(say("The organisations' positions."), *each) if each else ""


def findings(outline: Outline) -> Iterator[Finding]:
    """A passage needs no second voice to be a finding."""
    for organisation in outline.public.organisations:
        for scope in outline.open_questions:
            for key, span in passages(scope, organisation):
                author = Link(organisation.name, scope.responses.opens(key))
                title = [
                    Strong(_passage(scope, key, span)),
                    " ",
                    say("From {author}.", author=author),
                ]
                yield Finding(_id(scope, organisation, key, span), title, scope.link)


def _id(scope: Scope, organisation: Organisation, key: Key, span: Span) -> str:
    text = scope.responses.short(key, span, _ID_LENGTH)
    return f"organisation/{slug(organisation.name)}/{scope.slug}/{slug(text)}"


def position(scope: Scope, organisation: Organisation) -> str:
    """Empty where no side was found: a letter that software cannot place is not undecided."""
    if scope.closed:
        return ", ".join(organisation.choices.get(scope.id, ()))
    if not scope.is_proposal:
        return ""
    if certain := _certain_position(scope, organisation):
        return certain
    sentiments = [scope.responses.sentiments[key] for key in _written(scope, organisation)]
    estimate = _named({its.stance for its in sentiments})
    if not estimate and any(its.mixed_stance for its in sentiments):
        estimate = say("Argues both ways")
    return say("{position} (estimated)", position=estimate) if estimate else ""


def _certain_position(scope: Scope, organisation: Organisation) -> str:
    keys = [key for key in _written(scope, organisation) if _is_certain(scope, key)]
    return _named({scope.responses.sentiments[key].stance for key in keys})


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
    """Its sentences, the main ones first. On a proposal they begin with where it stands."""
    weights: dict[tuple[Key, Span], float] = {}
    for key in _written(scope, organisation):
        response = scope.responses[key]
        whole = [span for span in response.sentences if _is_whole(response.text[slice(*span)])]
        weights |= {(key, span): _weight(scope, key, span) for span in whole or response.sentences}
        if scope.is_proposal and (stand := _where_it_stands(scope, key, whole)):
            weights = {p: w for p, w in weights.items() if p[0] != key or not _overlap(p[1], stand)}
            weights[key, stand] = math.inf
    return sorted(weights, key=lambda passage: -weights[passage])


def _is_whole(sentence: str) -> bool:
    """A heading has no full stop, and the rest of a broken line has no capital."""
    is_bare = len(sentence) <= _BARE_ANSWER
    return sentence.endswith((".", "!")) and not (sentence[0].islower() or is_bare)


def _where_it_stands(scope: Scope, key: Key, sentences: Sequence[Span]) -> Span | None:
    """An opening sentence that declares a side, or speaks of the proposal in its own words.

    Unless its side is certain, any one sentence may be a concession, so it is the whole paragraph.
    """
    response = scope.responses[key]
    declared_side = language(response.language).declared_side
    opening = sentences[:_OPENING]
    declaring = [s for s in opening if declared_side(response.text[slice(*s)], scope.title)]
    echoing = [span for span in opening if _words_of_question(scope, key, span) >= _ECHO]
    if not opening:
        return None
    start, end = [*declaring, *echoing, *opening][0]
    if not _is_certain(scope, key):
        before, after = response.text[:start], response.text[end:]
        return before.rfind("\n") + 1, end + len(after.partition("\n")[0])
    return 0 if start <= _BARE_ANSWER else start, end  # with a "No." that comes before it


def _words_of_question(scope: Scope, key: Key, span: Span) -> int:
    """How many of them a sentence uses."""
    tokens, stem = scope.responses[key].tokens, language(scope.responses[key].language).stem
    asked = {stem(word) for word in re.findall(r"\w+", scope.title.lower())}
    used = {stem(tokens[p].text.lower()) for p in token_places(tokens, *span) if not tokens[p].stop}
    return len(asked & used)


def _weight(scope: Scope, key: Key, span: Span) -> float:
    """A main point asks for something. Courtesies do too, but make no point that others make."""
    response, sentiment = scope.responses[key], scope.responses.sentiments[key]
    places = token_places(response.tokens, *span)
    is_asking = any(_overlap(span, request) for request in sentiment.requests)
    tone = sum(sentiment.token_scores[place] for place in places)
    if sentiment.stance in ("disagree", "unclear") and tone > 0 and not is_asking:
        return 0  # an objector's concession, which would misrepresent them if it stood alone
    made = [p for p in scope.findings.key_points if key in p.spans and _overlap(span, p.spans[key])]
    # A letter also cites the other side's reasons, in order to answer them.
    makes_a_point = any(point.side in (None, sentiment.stance) for point in made)
    relevance = min(1, _words_of_question(scope, key, span) / 2)
    return 2 * is_asking + 2 * makes_a_point + relevance + min(1, abs(tone))


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _written(scope: Scope, organisation: Organisation) -> list[Key]:
    return [key for key in organisation.responses if scope.responses[key].question == scope.id]


def _passage(scope: Scope, key: Key, span: Span) -> str:
    return quoted(scope.responses.short(key, span, _PASSAGE_LENGTH))
