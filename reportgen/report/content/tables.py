"""The report's tables and lists of terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reportgen.project.schema import Project
from reportgen.records.findings import Term
from reportgen.report.blocks import Excerpt, Table
from reportgen.report.content.sentences import leaders
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import SET_ASIDE
from reportgen.report.text import Filter, Link, Text, counted, joined

MOST_GROUP_COLUMNS = 6
MOST_NAMES = 60
_TONES_AROUND = {-1: "▼ negative", 0: "neutral", 1: "▲ positive"}
_SIGNS = {-1: "▼ ", 0: "", 1: "▲ "}
ENTITY_KINDS = {
    "organisation": "Organisations",
    "place": "Places",
    "person": "People",
    "date": "Dates",
}


def phrases(outline: Outline, scope: Scope, first: int, last: int) -> Table:
    """The best phrases, with the people who used each and the tone around it, by group."""
    sizes = scope.group_sizes if scope.question else {}
    groups = [name for name in outline.groups if name in sizes]
    groups = groups if 2 <= len(groups) <= MOST_GROUP_COLUMNS else []
    rows: list[list[Text]] = []
    for term in scope.phrases[first:last]:
        selection = scope.term(term)
        rows.append([term.text, selection.count(), _TONES_AROUND[_lean(term.sentiment)]])
        for name in groups:
            lean = _lean(term.usage[name].sentiment) if name in term.usage else 0
            rows[-1].append([_SIGNS[lean], selection.count(group=name)])
    return Table(["Phrase", scope.unit.capitalize(), "Tone around it", *groups], rows)


def _lean(score: float) -> int:
    return 0 if abs(score) < 0.1 else 1 if score > 0 else -1


def terms(scope: Scope, found: Sequence[Term], limit: int, group: str | None = None) -> list[Text]:
    """Each term with its number of people."""
    return [[term.text, " ", scope.term(term).count(group=group)] for term in found[:limit]]


def options(scope: Scope) -> list[tuple[str, int]]:
    """A short scale whole and in order; of anything else, the most chosen options."""
    counts = scope.poll.counts if scope.poll else {}
    if scope.rating and len(counts) <= 11:
        return list(counts.items())
    return [(option, count) for option, count in Counter(counts).most_common(6) if count]


def coding(scope: Scope) -> Table | None:
    """People's codes against the topics."""
    agreement = scope.findings.topics.agreement
    if agreement is None:
        return None
    used = {topic for _, topic in agreement.cells}
    columns = {t.record.id: t.label for t in scope.finest} | {None: "Other"}
    columns = {topic: label for topic, label in columns.items() if topic in used}
    rows: list[list[Text]] = []
    for code in sorted({code for code, _ in agreement.cells}):
        cells = [scope.coded.get((code, topic)) for topic in columns]
        rows.append([code, *(cell.count() if cell and cell.members else "" for cell in cells)])
    return Table(["People's code", *columns.values()], rows)


def sources(outline: Outline, topic: TopicView) -> list[tuple[Link, Link]]:
    """The questions under which a topic of the whole workshop came up."""
    counts = Counter(outline.responses[key].question for key in topic.record.tally.members)
    links = {scope.question.id: scope.link for scope in outline.questions if scope.question}
    return [
        (links[id], Link(counted(n, "responses"), topic.selection.where(question=id)))
        for id, n in counts.most_common(8)
    ]


def group_answers(outline: Outline, group: str) -> list[tuple[Scope, Text, Excerpt | None]]:
    """What a group said most under each question on which it is named."""
    answers: list[tuple[Scope, Text, Excerpt | None]] = []
    for scope in outline.questions:
        if scope.poll and (counts := scope.poll.by_group.get(group)):
            best = leaders(counts)
            base = counted(scope.poll.people_by_group[group], scope.unit)
            size = f": {counts[best[0]]:,} of {base}{' each' if len(best) > 1 else ''}."
            answers.append((scope, ["Most chosen, ", joined([f"“{o}”" for o in best]), size], None))
        elif people := scope.everyone.people(group):
            raised = [t for t in scope.top if t.selection.people(group) and not t.leftovers]
            raised.sort(key=lambda topic: -topic.selection.people(group))
            each = [[t.link, " (", scope.size(t.selection, group), ")"] for t in raised[:3]]
            answered = scope.everyone.count(counted(people, scope.unit), group)
            text = ["Most raised: ", joined(each), "."] if each else ["Answers: ", answered, "."]
            answers.append((scope, text, raised[0].quote_from(group) if raised else None))
    return answers


def glossary(outline: Outline, project: Project) -> dict[str, Any]:
    analysis = outline.public.analysis
    entries: dict[str, tuple[Sequence[str], Text]] = {
        text: ([meaning], "0") for text, meaning in project.glossary.items()
    }
    for acronym in analysis.acronyms:
        count = outline.named("acronym", acronym.text, acronym.tally).count()
        entries[acronym.text] = (acronym.meanings, count)
    entities = []
    for kind, heading in ENTITY_KINDS.items():
        found = sorted(
            (e for e in analysis.entities if e.kind == kind), key=lambda e: -e.tally.people
        )
        shown = [
            [e.text, " ", outline.named(kind, e.text, e.tally).count()] for e in found[:MOST_NAMES]
        ]
        if found:
            entities.append((heading, shown, len(found)))
    acronyms = [(text, *entries[text]) for text in sorted(entries, key=str.casefold)]
    return {"acronyms": acronyms, "entities": entities}


def methods(outline: Outline, project: Project) -> dict[str, Any]:
    settings = [*_flattened(project.analysis.model_dump(), "analysis")]
    settings.append(("privacy.minimum_group", str(project.privacy.minimum_group)))
    return {
        "account": _account(outline),
        "settings": Table(["Setting", "Value"], settings),
        "versions": Table(["Software", "Version"], list(outline.public.versions.items())),
        "diagnostics": [(s, _diagnostics(s), _fit(s)) for s in outline.scopes if s.topics],
        "minimum_group": project.privacy.minimum_group,
        "model": project.analysis.topics.model,
        "tone_method": project.analysis.sentiment.method,
        "window": project.analysis.sentiment.window,
    }


def _account(outline: Outline) -> Table:
    account = outline.public.account
    tones = Counter(outline.responses.tone.values())
    written = len(outline.responses.sentiments)

    def listed(number: int, **filters: str) -> Text:
        return Link(f"{number:,}", Filter(**filters)) if number else "0"

    rows: list[list[Text]] = [
        ["Written answers, analysed", listed(written, tone="analysed")],
        ["Answers to closed questions, counted", f"{account.analysed - written:,}"],
        *([label, listed(tones[reason], tone=reason)] for reason, label in SET_ASIDE.items()),
        ["Left blank", f"{account.blank:,}"],
        ["Repeated in another export", f"{account.duplicate:,}"],
        ["Excluded by the analyst or as private", f"{account.excluded:,}"],
    ]
    if unlisted := account.non_answer - tones["nothing"] - tones["non_answer"]:
        rows.append(["Not an answer, to a closed question", f"{unlisted:,}"])
    return Table(
        ["What became of it", "Answers"], [*rows, ["All answers read", f"{account.cells:,}"]]
    )


def _diagnostics(scope: Scope) -> Table:
    rows: list[list[Text]] = []
    for topic in scope.finest:
        found = topic.record
        scores = (f"{score:.2f}" for score in (found.stability, found.coherence, found.exclusivity))
        rows.append([topic.link, topic.selection.count(), found.strength, *scores])
    head = ["Topic", scope.unit.capitalize(), "Verdict", "Stability", "Coherence", "Exclusivity"]
    return Table(head, rows)


def _fit(scope: Scope) -> list[tuple[str, str]]:
    return [
        (name, value if isinstance(value, str) else f"{round(value, 3):,.10g}")
        for name, value in scope.findings.topics.diagnostics.items()
    ]


def _flattened(settings: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in settings.items():
        if isinstance(value, dict) and name != "words":
            yield from _flattened(value, f"{prefix}.{name}")
            continue
        if isinstance(value, dict | list):  # the analyst's own words may be people's names
            value = f"{len(value):,} added" if value else "none"
        if isinstance(value, bool):
            value = "yes" if value else "no"
        yield f"{prefix}.{name}", "automatic" if value is None else str(value)
