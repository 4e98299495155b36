"""What the Coding and Spot check screens show."""

import threading
from collections import defaultdict
from functools import cached_property

from reportgen.analysis.corrections.spot_check import accuracy, moved, recoded, why_outdated
from reportgen.analysis.corrections.suggestions import Adviser
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.project.codebook import Facet
from reportgen.project.coverage import lost_corrections, new_responses
from reportgen.project.recoding import Coding
from reportgen.project.stored_coding import FACETS
from reportgen.records.entries import Embed
from reportgen.serve.workbench.desk import Analysed, Desk
from reportgen.serve.workbench.messages import Json

# More than any other doubt, for a response that a model and the offline coder disagree on.
_DISPUTED = 10


def everything(desk: Desk) -> Json:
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
    rows = {}
    for facet in FACETS:
        now, sure = coding.values[facet], coding.decided[facet]
        then, was = (before.values[facet], before.decided[facet]) if before else ({}, {})
        names = sure.keys() ^ was.keys()
        names.update(() if now == then else (r for r, its in now.items() if then.get(r) != its))
        rows[facet] = [(r, now[r], r in sure) for r in names if r in coding.homes and r in now]
    scopes = {"": None, **coding.questions}
    return {
        "rows": rows,
        "excluded": desk.project.exclude.responses,
        "closed": book.closed,
        "new": new_responses(book, coding.homes),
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


def spot_check(desk: Desk) -> Json:
    coding, present = desk.coding, desk.present
    found = accuracy(coding.codebook.spot_check, present)
    questions = list(coding.questions.values())
    now = dict(coding.values)
    now["topics"] = {name: now["topics"][name] for name in present}
    outdated = why_outdated(coding.codebook, questions, now)
    return {
        "accuracy": [found.people, found.out_of, found.low, found.high]
        if found and not outdated
        else None,
        "outdated": outdated,
        "recoded": recoded(coding.codebook, questions, now),
        "moved": moved(coding.codebook, questions, present),
        "responses": len(present),
    }


class Advice:
    """The slower help with one analysis. It changes nothing, so no edit need wait for it."""

    def __init__(self, analysed: Analysed, embed: Embed) -> None:
        self._embed = embed
        self.analysed, self._lock = analysed, threading.Lock()
        self._advisers: dict[str, tuple[Adviser, list[str]]] = {}

    def doubts(self, coding: Coding, facet: Facet, question: str) -> Json:
        """For each response, how much it is in doubt, and where else it might belong."""
        with self._lock:
            adviser, names = self._adviser(facet, question)
            coded = [coding.values[facet].get(name, ()) for name in names]
            sure = {row for row, name in enumerate(names) if name in coding.decided[facet]}
            doubts, others = adviser.advise(coded, sure)
        if by_model := coding.codebook.model_codings.get(question):
            disputed = set(by_model.disputed.split())
            doubts = doubts + [_DISPUTED * (name in disputed) for name in names]
        return {
            "advice": list(zip(names, doubts.astype(float).round(3).tolist(), others, strict=True))
        }

    def similar(
        self, coding: Coding, facet: Facet, question: str, corrected: list[str], was: list[str]
    ) -> Json:
        """Responses that still have what those just corrected had, and may need the same."""
        with self._lock:
            adviser, names = self._adviser(facet, question)
        values, sure, done = coding.values[facet], coding.decided[facet], set(corrected)
        sides = coding.values["side"] if facet == "key_points" else {}
        side = {sides.get(name) for name in done}
        rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, name in enumerate(names):
            its = values.get(name, ())
            if name in done:
                rows["corrected"].append(row)
            elif (not set(was).isdisjoint(its) if its else "" in was) and sides.get(name) in side:
                rows["kept" if name in sure else "stayed"].append(row)
        can_offer = rows["corrected"] and rows["stayed"]
        found = (
            adviser.similar(rows["corrected"], rows["stayed"], rows["kept"]) if can_offer else []
        )
        return {"responses": [names[row] for row in found]}

    def split(self, coding: Coding, facet: Facet, question: str, responses: list[str]) -> Json:
        with self._lock:
            adviser, names = self._adviser(facet, question)
        given = set(responses)
        rows = [row for row, name in enumerate(names) if name in given]
        return {"responses": [names[row] for row in adviser.smaller_half(rows)] if rows else []}

    def forms(self, coding: Coding, words: list[str]) -> Json:
        """For each word of a search, its forms that somebody used."""
        return {"forms": [self._forms.get(language("en").stem(word), []) for word in words]}

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        text = " ".join(entry.text for entry in self.analysed.entries.values())
        forms = defaultdict(list)
        for word in sorted(set(plain_words(text))):
            forms[language("en").stem(word)].append(word)
        return forms

    def _adviser(self, facet: Facet, question: str) -> tuple[Adviser, list[str]]:
        scope, report = "" if facet == "workshop_topics" else question, self.analysed.report
        if scope not in self._advisers:
            entries = [entry for entry in report.results.entries if scope in ("", entry.question)]
            subject = "".join(q.text for q in report.results.workshop.questions if q.id == scope)
            adviser = Adviser(entries, subject, report.project.analysis.seed, self._embed)
            self._advisers[scope] = adviser, [entry.id for entry in entries]
        return self._advisers[scope]
