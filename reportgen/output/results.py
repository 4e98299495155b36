"""tables/results.json. Its keys are documented in docs/results.md and are never taken away."""

import io
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from reportgen.records.entries import Key
from reportgen.records.findings import Findings, KeyPoint, Poll, Tally, Topic
from reportgen.records.results import Results
from reportgen.records.workshop import Answer, Question, Response

FORMAT = 1

Row = dict[str, Any]


def result_tables(results: Results) -> dict[str, list[Row]]:
    """Every table of the results, as plain rows."""
    workshop, analysis = results.workshop, results.analysis
    ids = {entry.key: entry.id for entry in results.entries}
    questions = list(analysis.questions.values())
    has_own_topics = analysis.whole.topics.question is None
    scopes = [*questions, analysis.whole] if has_own_topics else questions
    return {
        "sessions": [{"id": session.id, "name": session.title} for session in workshop.sessions],
        "groups": [{"id": group, "name": group} for group in workshop.groups],
        "questions": [
            _question(question, analysis.questions[question.id], results.polls.get(question.id))
            for question in workshop.questions
        ],
        "account": [asdict(account) for account in workshop.account],
        "responses": list(_responses(results)),
        "typed_answers": [
            _origin(answer) | {"text": answer.text} for answer in workshop.answers if answer.text
        ],
        "key_points": [_key_point(point, ids) for point in _key_points(results)],
        "topics": [_topic(topic, ids) for scope in scopes for topic in scope.topics.listed],
        "broad_topics": [_topic(topic, ids) for scope in scopes for topic in scope.topics.broad],
        "phrases": [
            {
                "question": found.question,
                "phrase": phrase.text,
                "score": round(phrase.score, 4),
                **_counts(phrase.tally),
                "sentiment": round(phrase.sentiment, 3),
            }
            for found in questions
            for phrase in found.terms.phrases
        ],
        "differences": [
            {
                "question": difference.question,
                "kind": difference.kind,
                "item": difference.item,
                "group": difference.group,
                "p_adjusted": round(difference.p_adjusted, 6),
                "people": difference.within and difference.within.people,
                "out_of": difference.within and difference.within.out_of,
                "rest_people": difference.rest and difference.rest.people,
                "rest_out_of": difference.rest and difference.rest.out_of,
            }
            for found in questions
            for difference in found.comparison.differences
        ],
        "acronyms": [
            {"acronym": acronym.text, "meanings": acronym.meanings, **_counts(acronym.tally)}
            for acronym in analysis.acronyms
        ],
        "entities": [
            {"name": entity.text, "kind": entity.kind, **_counts(entity.tally)}
            for entity in analysis.entities
        ],
    }


def results_json(title: str, tables: Mapping[str, list[Row]]) -> bytes:
    """One row a line, so that two reports can be compared with a diff tool."""
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False)

    def encode(value: object) -> bytes:
        return encoder.encode(value).encode(errors="backslashreplace")

    file = io.BytesIO()
    file.write(b'{\n"format": %d,\n"title": %b' % (FORMAT, encode(title)))
    for name, rows in tables.items():
        file.write(b",\n%b: [" % encode(name))
        file.writelines(b"%b\n  %b" % (b"," * (n > 0), encode(row)) for n, row in enumerate(rows))
        file.write(b"\n]")
    file.write(b"\n}\n")
    return file.getvalue()


def _counts(tally: Tally) -> Row:
    return {"people": tally.people, "responses": len(tally.members), "by_group": tally.by_group}


def _question(question: Question, found: Findings, poll: Poll | None) -> Row:
    row: Row = {
        "id": question.id,
        "text": question.text,
        "session": question.session,
        "kind": question.kind,
        "people": poll.people if poll else found.tally.people,
        "unit": found.unit,
        "comparison": found.comparison.verdict,
    }
    if poll:
        row |= {"counts": poll.counts, "counts_by_group": poll.by_group}
    return row


def _key_points(results: Results) -> list[KeyPoint]:
    points = (point for found in results.analysis.questions.values() for point in found.key_points)
    return sorted(points, key=lambda point: -point.tally.people)


def _key_point(point: KeyPoint, ids: Mapping[Key, str]) -> Row:
    return {
        "id": point.id,
        "question": point.question,
        "topic": point.topic,
        "text": point.text,
        "label": point.label or None,
        "source": ids[point.source],
        **_counts(point.tally),
        "responses": [ids[key] for key in point.tally.members],
        "side": point.side,
        "opposes": point.opposes,
        "pasted": point.pasted,
    }


def _topic(topic: Topic, ids: Mapping[Key, str]) -> Row:
    return {
        "id": topic.id,
        "question": topic.question,
        "label": topic.label,
        "words": topic.words,
        **_counts(topic.tally),
        "stability": round(topic.stability, 3),
        "coherence": round(topic.coherence, 3),
        "exclusivity": round(topic.exclusivity, 3),
        "strength": topic.strength,
        "parent": topic.parent,
        "colour": topic.colour,
        "pinned": topic.pinned,
        "quotes": [ids[quote.key] for quote in topic.quotes],
    }


def _origin(answer: Response | Answer) -> Row:
    return {
        "id": answer.id,
        "source": answer.source,
        "row": answer.row,
        "question": answer.question,
        "group": next(iter(answer.traits[0]), None),
        "participant": answer.participant,
    }


def _responses(results: Results) -> Iterator[Row]:
    analysis = results.analysis
    keys = {entry.id: entry.key for entry in results.entries}
    whole = analysis.whole.topics
    made = defaultdict(list)
    for point in _key_points(results):
        for member in point.tally.members:
            made[member].append(point.id)
    for response in results.workshop.responses:
        key = keys.get(response.id, "")
        placed = analysis.questions[response.question].topics.placements.get(key)
        overall = whole.placements.get(key) if whole.question is None else None
        topics, workshop_topics = (found.topics if found else () for found in (placed, overall))
        pending = placed and whole.question is None and not overall  # only during a watch
        sentiment = analysis.sentiments.get(key)
        yield {
            **_origin(response),
            "time": response.time,
            "text": response.text,
            "masked": response.masked,
            "status": response.status,
            "topic": topics[0] if topics else None,
            "topics": topics,
            "workshop_topic": workshop_topics[0] if workshop_topics else None,
            "workshop_topics": None if pending else workshop_topics,
            "key_points": made.get(key, []),
            "sentiment": round(sentiment.score, 3) if sentiment else None,
            "tone": sentiment.tone if sentiment else None,
            "mixed": bool(sentiment and sentiment.mixed),
            "request": bool(sentiment and sentiment.request),
            "stance": sentiment.stance if sentiment else None,
            "code": response.code,
        }
