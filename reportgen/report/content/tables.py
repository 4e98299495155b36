"""The report's tables and lists of terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from reportgen.project.schema import Project
from reportgen.records.findings import Term
from reportgen.report.blocks import Excerpt, Table
from reportgen.report.content import method
from reportgen.report.content.sentences import SIDES, leaders, rating_split
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import SET_ASIDE
from reportgen.report.text import Filter, Link, Text, counted, joined

MOST_GROUP_COLUMNS = 6
MOST_NAMES = 60
_TONES_AROUND = {-1: "▼ negative", 0: "neutral", 1: "▲ positive"}
_SIGNS = {-1: "▼ ", 0: "", 1: "▲ "}
FEWEST_NAMING = 3  # people; what fewer name is mostly shouting, or the software's mistake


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
    toned = ["Tone around it"] if scope.question else []  # not pooled over questions
    head = ["Phrase", scope.unit.capitalize(), *toned, *groups]
    return Table(head, [row[: len(head)] for row in rows])


def _lean(score: float) -> int:
    return 0 if abs(score) < 0.1 else 1 if score > 0 else -1


def terms(scope: Scope, found: Sequence[Term], limit: int, group: str | None = None) -> list[Text]:
    """Each term with its number of people."""
    return [[term.text, " ", scope.term(term).count(group=group)] for term in found[:limit]]


def options(scope: Scope) -> list[tuple[str, int]]:
    """A short scale whole and in order; of anything else, the most chosen options."""
    counts = scope.steps if scope.scale else scope.poll.counts if scope.poll else {}
    if scope.scale and len(counts) <= 11:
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
        if group not in scope.group_sizes:
            continue
        counts = scope.poll.by_group[group] if scope.poll else {}
        if any(steps := [counts[step] for step in scope.steps]):
            split = rating_split(dict(zip(scope.steps, steps, strict=True)))
            answers.append((scope, f"Of {counted(sum(steps), scope.unit)}, {split}.", None))
        elif scope.poll:
            best = leaders(counts)
            base = counted(scope.poll.people_by_group[group], scope.unit)
            size = f": {counts[best[0]]:,} of {base}{' each' if len(best) > 1 else ''}."
            answers.append((scope, ["Most chosen, ", joined([f"“{o}”" for o in best]), size], None))
        elif people := scope.everyone.people(group):
            raised = [t for t in scope.top if t.selection.people(group) and not t.leftovers]
            raised.sort(key=lambda topic: -topic.selection.people(group))
            each = [[t.link, " (", scope.size(t.selection, group), ")"] for t in raised[:3]]
            answered = scope.everyone.count(counted(people, scope.unit), group)
            text: Text = (
                ["Most raised: ", joined(each), "."] if each else ["Answers: ", answered, "."]
            )
            if scope.findings.stances:
                agree, disagree = (scope.stances[side].count(group=group) for side in SIDES)
                text = [
                    "Of ",
                    answered,
                    ": ",
                    agree,
                    " for and ",
                    disagree,
                    " against. ",
                    text,
                ]
            answers.append((scope, text, raised[0].quote_from(group) if raised else None))
    return answers


def acronyms(outline: Outline, project: Project) -> Table | None:
    """Those whose meaning the analyst or a participant gave."""
    rows: dict[str, list[Text]] = {
        text: [text, meaning, "0"] for text, meaning in project.glossary.items()
    }
    for acronym in (a for a in outline.public.analysis.acronyms if a.meanings):
        doubt = " (more than one meaning was given)" if len(acronym.meanings) > 1 else ""
        count = outline.named("acronym", acronym.text, acronym.tally).count()
        rows[acronym.text] = [acronym.text, "; or ".join(acronym.meanings) + doubt, count]
    head = ["Acronym", "Stands for", outline.main.unit.capitalize()]
    return Table(head, [rows[text] for text in sorted(rows, key=str.casefold)]) if rows else None


def names(outline: Outline) -> list[Text]:
    """Names and unexplained acronyms in one list: software often mistakes what kind each is."""
    analysis = outline.public.analysis
    found = {
        e.text: outline.named(e.kind, e.text, e.tally)
        for e in analysis.entities
        if e.kind != "date"
    }
    for acronym in analysis.acronyms:
        found[acronym.text] = outline.named("acronym", acronym.text, acronym.tally)
        if acronym.meanings:
            del found[acronym.text]
    common = [selection for selection in found.values() if selection.people() >= FEWEST_NAMING]
    common.sort(key=lambda selection: -selection.people())
    return [[selection.title, " ", selection.count()] for selection in common[:MOST_NAMES]]


def pairs(scope: Scope, limit: int) -> list[Text]:
    """The topics that are most often raised in the same response."""
    places = {topic: place for place, topic in enumerate(scope.top)}
    counts: Counter[tuple[TopicView, TopicView]] = Counter()
    for key in scope.several.members:
        raised = (scope.topics[id] for id in scope.findings.topics.placements[key].topics)
        tops = sorted({topic.parent or topic for topic in raised}, key=places.__getitem__)
        counts.update(combinations(tops, 2))
    return [
        [
            a.link,
            " with ",
            b.link,
            ": ",
            Link(counted(n, "responses"), a.selection.where(also=b.selection.name)),
        ]
        for (a, b), n in counts.most_common(limit)
    ]


def methods(outline: Outline, project: Project) -> dict[str, Any]:
    settings = [*_flattened(project.analysis.model_dump(), "analysis")]
    settings.append(("privacy.minimum_group", str(project.privacy.minimum_group)))
    return {
        "account": account(outline),
        "settings": Table(["Setting", "Value"], settings),
        "versions": Table(["Software", "Version"], list(outline.public.versions.items())),
        "diagnostics": [
            (s, _diagnostics(s), _fit(s)) for s in outline.scopes if s.topics and not outline.small
        ],
        "sampled": project.analysis.topics.model != "guided",
        "methods": method.methods(outline, project),
        "codings": [(scope, table) for scope in outline.scopes if (table := coding(scope))],
    }


def account(outline: Outline) -> Table:
    read = outline.public.account
    tones = Counter(outline.responses.tone.values())
    written = len(outline.responses.sentiments)

    def listed(number: int, **filters: str) -> Text:
        return Link(f"{number:,}", Filter(**filters)) if number else "0"

    rows: list[list[Text]] = [
        ["Written answers, analysed", listed(written, tone="analysed")],
        ["Answers to closed questions, counted", f"{read.analysed - written:,}"],
        *([label, listed(tones[reason], tone=reason)] for reason, label in SET_ASIDE.items()),
        ["Left blank", f"{read.blank:,}"],
        ["Repeated in another export", f"{read.duplicate:,}"],
        ["Excluded by the analyst or as private", f"{read.excluded:,}"],
    ]
    if unlisted := read.non_answer - tones["nothing"] - tones["non_answer"]:
        rows.append(["Not an answer, to a closed question", f"{unlisted:,}"])
    return Table(["What became of it", "Answers"], [*rows, ["All answers read", f"{read.cells:,}"]])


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
