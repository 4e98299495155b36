"""The Coding screen's slower help: the least sure, the similar, where to split, and word forms."""

import threading
from collections import defaultdict
from functools import cached_property

from reportgen.analysis.corrections.suggestions import Adviser
from reportgen.language.languages import language
from reportgen.language.words import plain_words
from reportgen.project.codebook import Facet
from reportgen.project.recoding import Coding
from reportgen.records.entries import Embed
from reportgen.serve.workbench.calls import Json
from reportgen.serve.workbench.desk import Analysed

# Added to the doubt of a response on which a large language model and the offline coder disagree.
# Other doubts are at most 1, so these come first.
_DISPUTED = 10


class Advice:
    """For one analysis. It changes nothing, so no edit need wait for it."""

    def __init__(self, analysed: Analysed, embed: Embed) -> None:
        self.analysed, self._embed = analysed, embed
        self._lock = threading.Lock()  # calls come from several of the server's threads
        self._advisers: dict[str, tuple[Adviser, list[str]]] = {}

    def doubts(self, coding: Coding, facet: Facet, question: str) -> Json:
        """For each response: its id, how much it is in doubt, and where else it might belong."""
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
        # A key point is a reason for one side, so only responses on that side are offered.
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
        return {"forms": [self._forms_of(word) for word in words]}

    def _forms_of(self, word: str) -> list[str]:
        return [
            form
            for code, by_stem in self._forms.items()
            for form in by_stem.get(language(code).stem(word), ())
        ]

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
