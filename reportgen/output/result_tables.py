"""tables/results.json. Its keys are documented in docs/results.md and are never taken away."""

import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from reportgen.records.entries import Key, by_question
from reportgen.records.findings import Difference, KeyPoint, Poll, Tally, Topic
from reportgen.records.headcount import count_people, headcount
from reportgen.records.results import Results
from reportgen.records.workshop import Answer, Breakdown, Response, Votes

FORMAT = 1

Row = dict[str, Any]
Tables = Mapping[str, list[Row]]  # by name, as in results.json


class _Counter:
    """Counts a tally's people afresh, since small values were hidden from the analysis."""

    def __init__(self, results: Results) -> None:
        responses = {response.id: response for response in results.workshop.responses}
        self.responses = {entry.key: responses[entry.id] for entry in results.entries}
        self._breakdowns = results.workshop.breakdowns
        # By question, the groups that the site names on it.
        self._named = {q: found.comparison.sizes for q, found in results.analysis.questions.items()}

    def counts(self, tally: Tally) -> Row:
        """The keys `people`, `responses` and `by_group`."""
        members = [self.responses[key] for key in tally.members]
        counted = count_people(
            (r.person, (group for group in r.traits[0] if group in self._named[r.question]))
            for r in members
        )
        return {
            "people": counted.people,
            "responses": len(members),
            "by_group": counted.by_value,
        }

    def broken_down(self, tally: Tally) -> Row:
        """The keys of `counts`, and `by_breakdown`."""
        members = [self.responses[key] for key in tally.members]
        by_breakdown = {}
        for place, breakdown in enumerate(self._breakdowns[1:], 1):
            held = count_people((r.person, r.traits[place]) for r in members).by_value
            if held:
                by_breakdown[breakdown.name] = {v: held[v] for v in breakdown.values if v in held}
        return self.counts(tally) | {"by_breakdown": by_breakdown}

    def ids(self, keys: Iterable[Key]) -> list[str]:
        return [self.responses[key].id for key in keys]


def result_tables(results: Results) -> dict[str, list[Row]]:
    """Every table of the results, as plain rows."""
    workshop, analysis, counter = results.workshop, results.analysis, _Counter(results)
    questions = list(analysis.questions.values())
    has_own_topics = analysis.whole.topics.question is None
    scopes = [*questions, analysis.whole] if has_own_topics else questions
    differences = [d for found in questions for each in found.comparisons for d in each.differences]
    return {
        "sessions": [{"id": session.id, "name": session.title} for session in workshop.sessions],
        "groups": [{"id": group, "name": group} for group in workshop.groups],
        "breakdowns": [
            {"name": b.name, "values": b.values, "question": b.question, "explains": b.explains}
            for b in workshop.breakdowns[1:]
        ],
        "questions": list(_questions(results, counter)),
        "account": [asdict(account) for account in workshop.account],
        "responses": list(_responses(results)),
        "typed_answers": [
            _origin(answer) | {"text": answer.text} for answer in workshop.answers if answer.text
        ],
        "key_points": [_key_point(point, counter) for point in _key_points(results)],
        "topics": [_topic(topic, counter) for scope in scopes for topic in scope.topics.listed],
        "broad_topics": [
            _topic(topic, counter) for scope in scopes for topic in scope.topics.broad
        ],
        "phrases": [
            {
                "question": found.question,
                "phrase": phrase.text,
                "score": round(phrase.score, 4),
                **counter.counts(phrase.tally),
                "sentiment": round(phrase.sentiment, 3),
            }
            for found in questions
            for phrase in found.terms.phrases
        ],
        "differences": [_difference(d, counter) for d in differences if d not in results.withheld],
        "withheld_differences": [
            _difference(d, counter) for d in differences if d in results.withheld
        ],
        "acronyms": [
            {"acronym": acronym.text, "meanings": acronym.meanings, **counter.counts(acronym.tally)}
            for acronym in analysis.acronyms
        ],
        "entities": [
            {"name": entity.text, "kind": entity.kind, **counter.counts(entity.tally)}
            for entity in analysis.entities
        ],
    }


def results_json(title: str, tables: Tables) -> bytes:
    """One row a line, so that two reports can be compared with a diff tool."""
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False)

    def encode(value: object) -> bytes:
        return encoder.encode(value).encode(errors="backslashreplace")

    file = io.BytesIO()  # which, unlike a join, holds no second copy of a large report
    file.write(b'{\n"format": %d,\n"title": %b' % (FORMAT, encode(title)))
    for name, rows in tables.items():
        file.write(b",\n%b: [" % encode(name))
        for number, row in enumerate(rows):
            file.write(b",\n  " if number else b"\n  ")
            file.write(encode(row))
        file.write(b"\n]")
    file.write(b"\n}\n")
    return file.getvalue()


def _questions(results: Results, counter: _Counter) -> Iterator[Row]:
    breakdowns = results.workshop.breakdowns
    answers = by_question(results.workshop.answers)
    for question in results.workshop.questions:
        found, poll = results.analysis.questions[question.id], results.polls.get(question.id)
        scale = poll and poll.scale
        score = scale and scale.net_promoter
        compared = list(zip(breakdowns, found.comparisons, strict=True))[1:]
        row: Row = {
            "id": question.id,
            "text": question.text,
            "session": question.session,
            "kind": question.kind,
            "people": headcount(answers[question.id]),
            "unit": "responses" if found.unit == "responses" else "people",
            "comparison": found.comparison.verdict,
            "comparisons": {b.name: each.verdict for b, each in compared if each.sizes},
            "off_scale": question.off_scale,
            "mean": round(scale.mean, 4) if scale and scale.mean is not None else None,
            "net_promoter": round(score.value, 2) if score else None,
            "net_promoter_interval": (round(score.low, 2), round(score.high, 2)) if score else None,
        }
        if poll:
            by_breakdown = _by_breakdown(breakdowns, poll, answers[question.id])
            row |= {"counts": poll.counts, "counts_by_group": poll.by_group}
            row |= {"counts_by_breakdown": by_breakdown}
            if poll.mean_ranks is not None:
                row["mean_ranks"] = {o: round(rank, 4) for o, rank in poll.mean_ranks.items()}
        else:
            counts = counter.broken_down(found.tally)
            row |= {name: counts[name] for name in ("people", "by_breakdown")}
        yield row


def _by_breakdown(breakdowns: Sequence[Breakdown], poll: Poll, answers: Sequence[Answer]) -> Row:
    """By breakdown and value, how many people chose each option."""
    by_breakdown = {}
    for place, breakdown in enumerate(breakdowns[1:], 1):
        by_value = defaultdict(list)
        for answer in answers:
            for value in answer.traits[place]:
                # Somebody who answered in two waves has other traits in each, and counts in each.
                by_value[value].append(((answer.person, answer.traits), answer.options))
        counts = {}
        for value in breakdown.values:
            if chosen := count_people(by_value[value]).by_value:
                counts[value] = {option: chosen.get(option, 0) for option in poll.counts}
        if counts:
            by_breakdown[breakdown.name or ""] = counts
    return by_breakdown


def _difference(found: Difference, counter: _Counter) -> Row:
    item = counter.responses[found.item or ""].id if found.kind == "vote" else found.item
    return {
        "question": found.question,
        "breakdown": found.breakdown,
        "kind": found.kind,
        "item": item,
        "group": found.group,
        "p_adjusted": round(found.p_adjusted, 6),
        "people": found.within and found.within.people,
        "out_of": found.within and found.within.out_of,
        "rest_people": found.rest and found.rest.people,
        "rest_out_of": found.rest and found.rest.out_of,
    }


def _votes(votes: Votes) -> Row:
    return {"agree": votes.agree, "disagree": votes.disagree, "pass": votes.passed}


def _key_points(results: Results) -> list[KeyPoint]:
    points = (point for found in results.analysis.questions.values() for point in found.key_points)
    return sorted(points, key=lambda point: -point.tally.people)


def _key_point(point: KeyPoint, counter: _Counter) -> Row:
    return {
        "id": point.id,
        "question": point.question,
        "topic": point.topic,
        "text": point.text,
        "label": point.label or None,
        "source": counter.responses[point.source].id,
        **counter.broken_down(point.tally),
        "responses": counter.ids(point.tally.members),
        "spans": {counter.responses[key].id: point.spans[key] for key in point.tally.members},
        "side": point.side,
        "opposes": point.opposes,
        "pasted": point.pasted,
    }


def _topic(topic: Topic, counter: _Counter) -> Row:
    return {
        "id": topic.id,
        "question": topic.question,
        "label": topic.label,
        "words": topic.words,
        **counter.broken_down(topic.tally),
        "stability": round(topic.stability, 3),
        "coherence": round(topic.coherence, 3),
        "exclusivity": round(topic.exclusivity, 3),
        "strength": topic.strength,
        "parent": topic.parent,
        "colour": topic.colour,
        "pinned": topic.pinned,
        "quotes": counter.ids(quote.key for quote in topic.quotes),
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
    named = [(n, b.name) for n, b in enumerate(results.workshop.breakdowns) if n and not b.explains]
    received = {r.key: r for found in analysis.questions.values() for r in found.receptions}
    made = defaultdict(list)
    for point in _key_points(results):
        for member in point.tally.members:
            made[member].append(point.id)
    for response in results.workshop.responses:
        key = keys.get(response.id, "")
        placed = analysis.questions[response.question].topics.placements.get(key)
        overall = whole.placements.get(key) if whole.question is None else None
        topics, workshop_topics = (found.topics if found else () for found in (placed, overall))
        sentiment, reception = analysis.sentiments.get(key), received.get(key)
        yield {
            **_origin(response),
            "groups": response.traits[0],
            "breakdowns": {name: response.traits[place] for place, name in named},
            "time": response.time,
            "text": response.text,
            "masked": response.masked,
            "status": response.status,
            "language": response.language,
            "topic": topics[0] if topics else None,
            "topics": topics,
            "workshop_topic": workshop_topics[0] if workshop_topics else None,
            "workshop_topics": workshop_topics,
            "key_points": made.get(key, []),
            "sentiment": round(sentiment.score, 3) if sentiment else None,
            "tone": sentiment.tone if sentiment else None,
            "mixed": bool(sentiment and sentiment.mixed),
            "request": bool(sentiment and sentiment.request),
            "stance": sentiment.stance if sentiment else None,
            "mixed_stance": sentiment.mixed_stance if sentiment else None,
            "code": response.code,
            "votes": response.votes and _votes(response.votes),
            "votes_by_group": reception and {g: _votes(v) for g, v in reception.by_group.items()},
            "standing": reception and reception.standing,
        }
