"""What the browser loads on demand: scripts, because a page on disk cannot fetch JSON."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from reportgen.records.entries import Key
from reportgen.records.findings import Term, Topic
from reportgen.records.results import PublicResponse
from reportgen.report.breakdown_view import BreakdownView
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.selections import SET_ASIDE, TONES, votes_in_words
from reportgen.report.slugs import NO_GROUP, WITHHELD, slug
from reportgen.report.splits import splits
from reportgen.report.text import plain
from reportgen.report.wording import joined, say
from reportgen.site.addresses import address, parameters

TEXTS_A_FILE = 250
COMPARED_TERMS = 16  # the most used by each group, and by all


def script(name: str, content: Any) -> tuple[str, bytes]:
    """A data file's path and content, as templates/scripts/data.js receives it."""
    body = json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"data/{name}.js", f'Report.data.receive("{name}",{body});\n'.encode("utf-8", "replace")


def catalogue(outline: Outline, window: int, one_page: bool) -> tuple[str, bytes]:
    """The names of things, and what the filters need to know of each response."""
    responses = outline.responses
    groups: list[dict[str, Any]] = [
        {"id": slug(g.name), "name": g.link.text, "colour": g.colour}
        for g in outline.groups.values()
    ]
    sets = sorted({r.traits[0] for r in responses.all if len(r.traits[0]) > 1})
    groups += [  # for those who are in several
        {"id": "+".join(ids), "name": plain(joined(its)), "colour": "grey", "of": ids}
        for its in sets
        for ids in [list(map(slug, its))]
    ]
    groups += [
        {"id": NO_GROUP, "name": say("No group given"), "unnamed": True},
        {"id": WITHHELD, "name": say("Group not shown"), "unnamed": True, "withheld": True},
    ]
    group_place = {its: i for i, its in enumerate([*((g,) for g in outline.groups), *sets])}
    question_place = {s.question.id: i for i, s in enumerate(outline.questions) if s.question}
    tones = {tone: say(name) for tone, name in (TONES | SET_ASIDE).items()}
    tone_place = {tone: index for index, tone in enumerate(tones)}
    content = {
        "window": window,
        "textsAFile": TEXTS_A_FILE,
        "main": outline.main.slug,
        "scopes": sorted({name.partition("/")[0] for name in outline.selections}),
        "maps": [scope.slug for scope in outline.scopes if has_map(scope)],
        "groups": groups,
        "tones": [{"id": id, "name": name, "analysed": id in TONES} for id, name in tones.items()],
        "sessions": [{"id": slug(s.id), "name": s.link.text} for s in outline.sessions],
        "questions": [
            {
                "id": scope.slug,
                "name": scope.title,
                "session": slug(session.id),
                "open": not scope.closed,
                "unit": scope.unit,
            }
            for session in outline.sessions
            for scope in session.questions
        ],
        "topics": [
            {
                "set": t.selection.name,
                "name": t.label,
                "colour": t.colour,
                "href": address(t.selection.where() if one_page else t.link.target),
            }
            | {"scope": scope.slug, "under": t.parent and t.parent.selection.name}
            for scope in outline.scopes
            for t in scope.all_topics
        ],
        "points": [
            {"set": point.selection.name, "name": point.name, "scope": scope.slug}
            for scope in outline.questions
            for point in scope.points.values()
        ],
        "sides": [
            {"set": side.name, "name": side.title, "scope": scope.slug}
            for scope in outline.questions
            for side in scope.stances.values()
            if scope.is_proposal
        ],
        "question": [question_place[r.question] for r in responses.all],
        "group": [
            group_place.get(r.traits[0], len(group_place) + r.withheld) for r in responses.all
        ],
        "breakdowns": [_breakdown(by, responses.all) for by in outline.breakdowns[1:] if by.values],
        "authors": {responses.position[key]: name for key, name in responses.authors.items()},
        "tone": [tone_place[responses.tone[r.key]] for r in responses.all],
        "requests": _gaps(
            [responses.position[key] for key, s in responses.sentiments.items() if s.request]
        ),
    }
    return script("catalogue", content)


def _breakdown(by: BreakdownView, responses: Sequence[PublicResponse]) -> dict[str, Any]:
    """Each response has a label: the place of a set of values, or -1 if its own is held back."""
    labels: dict[tuple[str, ...], int] = {(): 0}
    column = [
        -1 if by.place in r.hidden else labels.setdefault(r.traits[by.place], len(labels))
        for r in responses
    ]
    return {
        "id": by.slug,
        "name": by.title,
        "values": [{"id": slug(value), "name": value} for value in by.values],
        "labels": [[by.values.index(value) for value in label] for label in labels],
        "label": column,
    }


def texts(outline: Outline) -> Iterator[tuple[str, bytes]]:
    """The only copy of each response's text, in small files so that a page loads few."""
    topics = (t for scope in outline.scopes for t in scope.all_topics)
    topic_place = {topic.record.id: index for index, topic in enumerate(topics)}
    analysis = outline.public.analysis
    made: dict[Key, list[list[int]]] = defaultdict(list)
    for place, point in enumerate(p for s in outline.questions for p in s.findings.key_points):
        for key, span in point.spans.items():
            made[key].append([place, *span])

    def describe(response: PublicResponse) -> list[Any]:
        """Text, [topic, start, end] for each point, each word's span and score, and flags.

        Then, if it has either, its votes and [key point, start, end] for each that it makes.
        """
        sentiment = analysis.sentiments.get(response.key)
        if sentiment is None:
            return [response.text, [], [], []]
        placement = analysis.questions[response.question].topics.placements.get(response.key)
        points = zip(placement.topics, placement.spans, strict=False) if placement else ()
        scored = zip(response.tokens, sentiment.token_scores, strict=True)
        voted = outline.responses.receptions.get(response.key)
        votes, its = votes_in_words(voted.votes) if voted else "", made.get(response.key, [])
        facts = {
            "mixed": sentiment.mixed,
            "request": sentiment.request,
            "both": sentiment.mixed_stance,
        }
        flags = [flag for flag, holds in facts.items() if holds]
        return [
            response.text,
            [[topic_place[topic], *span] for topic, span in points if topic in topic_place],
            [[t.start, t.start + len(t.text), round(100 * score)] for t, score in scored if score],
            [*flags, sentiment.stance] if sentiment.stance else flags,
            *([votes, its] if votes or its else ()),
        ]

    responses = outline.public.responses
    for start in range(0, len(responses), TEXTS_A_FILE):
        batch = responses[start : start + TEXTS_A_FILE]
        yield script(f"text/{start // TEXTS_A_FILE}", [describe(response) for response in batch])


def selections(outline: Outline) -> Iterator[tuple[str, bytes]]:
    """Every set of responses that a number can open. A scope's many terms have a file apart."""
    files: dict[str, list[Any]] = {}
    position = outline.responses.position
    counts: dict[str | None, dict[str, list[int]]] = defaultdict(dict)
    for split in (split for scope in outline.questions for split in splits(scope)):
        for opens, share in split.counts():
            counts[opens.set][parameters(opens._replace(set=None))] = [share.people, share.unlisted]
    for full_name, selection in outline.selections.items():
        scope, _, name = full_name.partition("/")
        entry: list[Any] = [
            name,
            selection.title,
            selection.term,
            _gaps([position[key] for key in selection.members]),
        ]
        entry.append(counts.get(full_name, {}))
        if selection.tally and selection.unit != "responses":
            entry += [selection.people(), [selection.people(group) for group in outline.groups]]
        sets, terms = (files.setdefault(f"{kind}/{scope}", []) for kind in ("sets", "terms"))
        (terms if selection.term else sets).append(entry)
    for path, entries in files.items():
        yield script(path, entries)


def has_map(scope: Scope) -> bool:
    return len(scope.top) >= 3 and not scope.small


def topic_map(scope: Scope) -> Iterator[tuple[str, bytes]]:
    """Topics clockwise, places in thousandths of the radius, and proportions apart."""
    if not has_map(scope):
        return
    found, position = scope.findings.topics, scope.responses.position
    placed = sorted((position[key], placement) for key, placement in found.placements.items())
    order = sorted(range(len(found.top)), key=lambda i: _bearing(*found.top[i].corner))
    top_place = {found.top[i].id: place for place, i in enumerate(order)}
    top_place |= {t.id: top_place[t.parent] for t in found.topics if t.parent in top_place}
    content = {
        "topics": [_corner(found.top[i], scope) for i in order],
        "responses": _gaps([index for index, _ in placed]),
        "topic": [top_place.get(p.topics[0], -1) if p.topics else -1 for _, p in placed],
        "typicality": [round(100 * p.typicality) for _, p in placed],
        "circle": [round(1000 * value) for _, p in placed for value in p.position],
        "distance": [round(1000 * value) for _, p in placed for value in p.proportional],
    }
    yield script(f"map/{scope.slug}", content)
    # Any response may match a search, so each has its line: a character a topic, in fiftieths.
    weights = np.array([p.weights for _, p in placed])[:, order]
    lines = np.rint(ord("A") + 50 * weights).astype(np.uint8).tobytes().decode()
    yield script(f"lines/{scope.slug}", lines)


def has_usage(scope: Scope) -> bool:
    terms = scope.findings.terms
    return sum(map(bool, terms.volume.values())) >= 2 and len(terms.words) >= 5 and not scope.small


def usage(outline: Outline, scope: Scope) -> tuple[str, bytes]:
    """How each group uses the commonest words and phrases, other than the question's own."""
    terms = scope.findings.terms
    names = [name for name in outline.groups if terms.volume.get(name)]
    asked = set(re.findall(r"\w+", scope.question.text.casefold() if scope.question else ""))

    def describe(found: Sequence[Term]) -> list[Any]:
        found = [term for term in found if not asked.issuperset(term.text.casefold().split())]
        wanted = {term.text for term in found[:COMPARED_TERMS]}
        for name in names:
            used = [(-t.usage[name].count, t.text) for t in found if name in t.usage]
            wanted.update(text for _, text in sorted(used)[:COMPARED_TERMS])
        return [
            {
                "text": term.text,
                "set": scope.term(term).name,
                "uses": [
                    [use.count, round(use.sentiment, 4), use.responses] if use else [0, 0, 0]
                    for use in map(term.usage.get, names)
                ],
            }
            for term in found
            if term.text in wanted
        ]

    content = {
        "groups": [
            {"id": slug(name), "name": group.link.text, "colour": group.colour}
            | {"volume": terms.volume[name]}
            for name, group in outline.groups.items()
            if name in names
        ],
        "words": describe(terms.words),
        "phrases": describe(terms.phrases),
    }
    return script(f"usage/{scope.slug}", content)


def _corner(topic: Topic, scope: Scope) -> dict[str, Any]:
    view = scope.topics[topic.id]
    names = {"name": view.label, "colour": view.colour, "set": view.selection.name}
    return names | {"words": topic.words[:5], "circle": topic.corner, "distance": topic.centre}


def _bearing(x: float, y: float) -> float:
    """The angle clockwise from (just before) the top of the circle."""
    return (math.atan2(x, y) + 0.01) % math.tau


def _gaps(positions: list[int]) -> list[int]:
    """Sorted positions as the steps between them, which are short numbers."""
    return [after - before for before, after in pairwise([0, *sorted(positions)])]
