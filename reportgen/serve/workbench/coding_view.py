"""What the Coding and Spot check screens show."""

from dataclasses import asdict

from reportgen.analysis.corrections.spot_check import accuracy, count_moved, recoded, why_outdated
from reportgen.project.codebook import Facet
from reportgen.project.lost_and_new import lost_corrections, new_responses
from reportgen.project.recoding import Coding
from reportgen.project.stored_coding import FACETS
from reportgen.serve.workbench.calls import Json
from reportgen.serve.workbench.desk import Desk


def everything(desk: Desk) -> Json:
    """The whole coding, for the page's first load. People are given numbers in place of ids."""
    coding, results = desk.coding, desk.analysed.report.results
    entries, people = desk.analysed.entries, dict[str, int]()
    return {
        "questions": [{"id": q.id, "text": q.text} for q in coding.questions.values()],
        "responses": [
            {
                "id": r.id,
                "question": r.question,
                "person": people.setdefault(r.person, len(people)),
                "text": r.masked,
                "groups": r.traits[0],
                "place": f"{r.source}, row {r.row}",
            }
            | ({"original": r.text} if r.text.split() != r.masked.split() else {})
            for r in results.workshop.responses
            if r.id in entries
        ],
        "lost": len(lost_corrections(coding.codebook, results.workshop)),
        **changes(desk, None),
    }


def changes(desk: Desk, before: Coding | None) -> Json:
    """The lists of topics and key points, and each response that differs from `before`."""
    coding, book = desk.coding, desk.coding.codebook
    scopes = {"": None, **coding.questions}
    return {
        "rows": {facet: _changed_rows(facet, before, coding) for facet in FACETS},
        "excluded": desk.project.exclude.responses,
        "closed": book.closed,
        "new": new_responses(book, coding.question_of),
        "topics": [
            spec.model_dump(include={"id", "label", "description", "keywords", "under", "hide"})
            | {"scopes": [name for name, scope in scopes.items() if spec.applies_to(scope)]}
            for spec in book.topics
            if not spec.merge_into
        ],
        "key_points": [
            spec.model_dump(exclude={"remarks"}) | {"topic": coding.topic_of.get(spec.id)}
            for spec in book.key_points
            if not spec.merge_into
        ],
        "check": book.spot_check.model_dump(exclude={"judged"}),
    }


def _changed_rows(facet: Facet, before: Coding | None, after: Coding) -> list[object]:
    """Each is a response's id, its values, and whether a person decided them.

    They are not objects with keys, because the first load may have 100,000 of them.
    """
    values, corrected = after.values[facet], after.corrections[facet]
    old_values = before.values[facet] if before else {}
    old_corrected = before.corrections[facet] if before else {}
    differing = corrected.keys() ^ old_corrected.keys()
    if values != old_values:
        differing.update(name for name, value in values.items() if old_values.get(name) != value)
    return [
        (response, values[response], response in corrected)
        for response in differing
        if response in after.question_of and response in values
    ]


def spot_check(desk: Desk) -> Json:
    """The result so far, and why it no longer holds if it does not."""
    coding, present = desk.coding, desk.present
    found = accuracy(coding.codebook.spot_check, present)
    questions = list(coding.questions.values())
    now = dict(coding.values)
    now["topics"] = {name: now["topics"][name] for name in present}
    outdated = why_outdated(coding.codebook, questions, now)
    return {
        "accuracy": asdict(found) if found and not outdated else None,
        "outdated": outdated,
        "recoded": recoded(coding.codebook, questions, now),
        "moved": count_moved(coding.codebook, questions, present),
        "responses": len(present),
    }
