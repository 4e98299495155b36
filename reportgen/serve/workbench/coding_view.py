"""What the Coding and Spot check screens show."""

import threading
from collections import defaultdict
from functools import cached_property

from reportgen.analysis.corrections.spot_check import accuracy, count_moved, recoded, why_outdated
from reportgen.analysis.corrections.suggestions import Adviser
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.project.codebook import Facet
from reportgen.project.lost_and_new import lost_corrections, new_responses
from reportgen.project.recoding import Coding
from reportgen.project.stored_coding import FACETS
from reportgen.records.entries import Embed
from reportgen.serve.workbench.calls import Json
from reportgen.serve.workbench.desk import Analysed, Desk

# Added to the doubt of a response on which a large language model and the offline coder disagree.
# Other doubts are at most 1, so these come first.
_DISPUTED = 10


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
    rows = {}
    for facet in FACETS:
        now, corrected = coding.values[facet], coding.corrections[facet]
        then = before.values[facet] if before else {}
        names = corrected.keys() ^ (before.corrections[facet].keys() if before else set())
        if now != then:
            names.update(name for name, values in now.items() if then.get(name) != values)
        rows[facet] = [
            (name, now[name], name in corrected)
            for name in names
            if name in coding.question_of and name in now
        ]
    scopes = {"": None, **coding.questions}
    return {
        "rows": rows,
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
        "moved": count_moved(coding.codebook, questions, present),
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
            sure = {row for row, name in enumerate(names) if name in coding.corrections[facet]}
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
        """Responses that still have what those just corrected had, and may need the same.

        `was` has the topics or key points that were taken from those, and "" if they had none.
        """
        with self._lock:
            adviser, names = self._adviser(facet, question)
        sides = coding.values["side"] if facet == "key_points" else {}
        just_corrected = set(corrected)
        their_sides = {sides.get(name) for name in just_corrected}
        moved, unchecked, confirmed = list[int](), list[int](), list[int]()
        for row, name in enumerate(names):
            has_the_same = not set(was).isdisjoint(coding.values[facet].get(name) or [""])
            if name in just_corrected:
                moved.append(row)
            elif has_the_same and sides.get(name) in their_sides:
                (confirmed if name in coding.corrections[facet] else unchecked).append(row)
        found = adviser.similar(moved, unchecked, confirmed) if moved and unchecked else []
        return {"responses": [names[row] for row in found]}

    def split(self, coding: Coding, facet: Facet, question: str, responses: list[str]) -> Json:
        """The smaller of the two parts into which these responses fall."""
        with self._lock:
            adviser, names = self._adviser(facet, question)
        given = set(responses)
        rows = [row for row, name in enumerate(names) if name in given]
        return {"responses": [names[row] for row in adviser.smaller_half(rows)] if rows else []}

    def forms(self, coding: Coding, words: list[str]) -> Json:
        """For each word of a search, its forms that somebody used."""
        forms = [
            [
                form
                for code, by_stem in self._forms.items()
                for form in by_stem.get(language(code).stem(word), ())
            ]
            for word in words
        ]
        return {"forms": forms}

    @cached_property
    def _forms(self) -> dict[str, dict[str, list[str]]]:
        """The words of the responses, by language and by stem."""
        words = defaultdict(set)
        for entry in self.analysed.entries.values():
            words[entry.annotation.language].update(plain_words(entry.text))
        forms: dict[str, dict[str, list[str]]] = {code: {} for code in words}
        for code, used in words.items():
            for word in sorted(used):
                forms[code].setdefault(language(code).stem(word), []).append(word)
        return forms

    def _adviser(self, facet: Facet, question: str) -> tuple[Adviser, list[str]]:
        """The adviser for a question or the whole workshop, and the response id of each row."""
        scope, report = "" if facet == "workshop_topics" else question, self.analysed.report
        if scope not in self._advisers:
            entries = [entry for entry in report.results.entries if scope in ("", entry.question)]
            subject = "".join(q.text for q in report.results.workshop.questions if q.id == scope)
            adviser = Adviser(entries, subject, report.project.analysis.seed, self._embed)
            self._advisers[scope] = adviser, [entry.id for entry in entries]
        return self._advisers[scope]
