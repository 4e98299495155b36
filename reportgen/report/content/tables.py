"""The report's tables and lists of terms."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from reportgen.project.schema import Project
from reportgen.records.findings import Term, message
from reportgen.report import quotations
from reportgen.report.blocks import Excerpt
from reportgen.report.charts import Table
from reportgen.report.content import method
from reportgen.report.content.sentences import has_ends, leaders, rating_split
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope, TopicView
from reportgen.report.selections import SET_ASIDE, SIDES, TONES
from reportgen.report.text import Filter, Link, Text
from reportgen.report.wording import (
    bracketed,
    counted,
    decimal,
    joined,
    number,
    out_of,
    quoted,
    say,
    spaced,
    unit_heading,
)

MOST_GROUP_COLUMNS = 6
MOST_NAMES = 60
_TONES_AROUND = {-1: "negative", 0: "neutral", 1: "positive"}
_SIGNS = {-1: "▼ ", 0: "", 1: "▲ "}
_STRENGTHS = {"solid": message("solid"), "fair": message("fair"), "weak": message("weak")}
# Names that come from the analysis, listed here so that the catalogues have them.
_DIAGNOSTICS = (
    message("Model"),
    message("Topics asked for"),
    message("Responses when the topics were found"),
    message("Mean coherence (NPMI)"),
    message("Effective number of topics"),
    message("Perplexity of a held-out tenth"),
    message("Chains"),
    message("Sweeps"),
    message("Convergence across chains (R-hat)"),
    message("Language models"),
)
FEWEST_NAMING = 3  # people; what fewer name is mostly shouting, or the software's mistake


def phrases(outline: Outline, scope: Scope, first: int, last: int) -> Table:
    """The best phrases, with the people who used each and the tone around it, by group."""
    sizes = scope.group_sizes if scope.question else {}
    groups = [name for name in outline.groups if name in sizes]
    groups = groups if 2 <= len(groups) <= MOST_GROUP_COLUMNS else []
    rows: list[list[Text]] = []
    for term in scope.phrases[first:last]:
        selection = scope.term(term)
        lean = _lean(term.sentiment)
        rows.append([term.text, selection.count(), _SIGNS[lean] + say(TONES[_TONES_AROUND[lean]])])
        for name in groups:
            lean = _lean(term.usage[name].sentiment) if name in term.usage else 0
            rows[-1].append([_SIGNS[lean], selection.count(group=name)])
    toned = [say("Tone around it")] if scope.question else []  # not pooled over questions
    head = [say("Phrase"), unit_heading(scope.unit), *toned]
    head += [outline.groups[name].link.text for name in groups]
    return Table(head, [row[: len(head)] for row in rows])


def _lean(score: float) -> int:
    return 0 if abs(score) < 0.1 else 1 if score > 0 else -1


def terms(scope: Scope, found: Sequence[Term], limit: int, group: str | None = None) -> list[Text]:
    """Each term with its number of people."""
    return [[term.text, " ", scope.term(term).count(group=group)] for term in found[:limit]]


def coding(scope: Scope) -> Table | None:
    """People's codes against the topics."""
    agreement = scope.findings.topics.agreement
    if agreement is None:
        return None
    used = {topic for _, topic in agreement.cells}
    columns = {t.record.id: t.label for t in scope.finest} | {None: say("Other")}
    columns = {topic: label for topic, label in columns.items() if topic in used}
    rows: list[list[Text]] = []
    for code in sorted({code for code, _ in agreement.cells}):
        cells = [scope.coded.get((code, topic)) for topic in columns]
        rows.append([code, *(cell.count() if cell and cell.members else "" for cell in cells)])
    return Table([say("People's code"), *columns.values()], rows)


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
    for scope in (scope for scope in outline.questions if group in scope.group_sizes):
        if scope.poll:
            answers.append((scope, _group_chose(scope, scope.poll.by_group[group], group), None))
        elif scope.everyone.people(group):
            raised = [topic for topic in scope.subjects if topic.size_in(group)]
            raised.sort(key=lambda topic: -topic.size_in(group))
            quote = quotations.from_value(raised[0], group) if raised else None
            answers.append((scope, _group_wrote(scope, raised[:3], group), quote))
    return answers


def _group_chose(scope: Scope, counts: Mapping[str, int], group: str) -> Text:
    steps = {step: counts[step] for step in scope.steps}
    if scope.scale and has_ends(scope) and any(steps.values()):
        return rating_split(steps, scope.scale, scope.unit)
    base = scope.group_sizes[group]
    best = [bracketed(quoted(o), out_of(counts[o], base, scope.unit)) for o in leaders(counts)]
    return say("Most chosen: {answers}.", answers=joined(best))


def _group_wrote(scope: Scope, raised: Sequence[TopicView], group: str) -> Text:
    answered = scope.everyone.link(counted(scope.everyone.people(group), scope.unit), group)
    each = joined([bracketed(t.link, scope.size(t.selection, group)) for t in raised])
    topics = say("Most raised: {topics}.", topics=each) if raised else ""
    if not scope.findings.stances:
        return topics or say("Based on {base}.", base=answered)
    agree, disagree = (scope.stances[side].count(group) for side in SIDES)
    score = say("{agree} for, {disagree} against", agree=agree, disagree=disagree)
    return spaced(say("Of {base}, {parts}.", base=answered, parts=score), topics)


def acronyms(outline: Outline, project: Project) -> Table | None:
    """Those whose meaning the analyst or a participant gave."""
    rows: dict[str, list[Text]] = {
        text: [text, meaning, "0"] for text, meaning in project.glossary.items()
    }
    for acronym in (a for a in outline.public.analysis.acronyms if a.meanings):
        doubt = say("more than one meaning was given") if len(acronym.meanings) > 1 else ""
        count = outline.named("acronym", acronym.text, acronym.tally).count()
        rows[acronym.text] = [acronym.text, bracketed("; ".join(acronym.meanings), doubt), count]
    head = [say("Acronym"), say("Stands for"), unit_heading(outline.main.unit)]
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
        bracketed(
            joined([a.link, b.link]),
            Link(counted(n, "responses"), a.selection.where(also=b.selection.name)),
        )
        for (a, b), n in counts.most_common(limit)
    ]


def methods(outline: Outline, project: Project) -> dict[str, Any]:
    settings = [*_flattened(project.analysis.model_dump(), "analysis")]
    settings.append(("privacy.minimum_group", str(project.privacy.minimum_group)))
    versions = [(say(name), version) for name, version in outline.public.versions.items()]
    return {
        "account": account(outline),
        "settings": Table([say("Setting"), say("Value")], settings),
        "versions": Table([say("Software"), say("Version")], versions),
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

    def listed(size: int, **filters: str) -> Text:
        return Link(number(size), Filter(**filters)) if size else "0"

    rows: list[list[Text]] = [
        [say("Written answers, analysed"), listed(written, tone="analysed")],
        [say("Answers to closed questions, counted"), number(read.analysed - written)],
        *([say(label), listed(tones[why], tone=why)] for why, label in SET_ASIDE.items()),
        [say("Left blank"), number(read.blank)],
        [say("Repeated in another export"), number(read.duplicate)],
        [say("Excluded by the analyst or as private"), number(read.excluded)],
    ]
    if unlisted := read.non_answer - tones["nothing"] - tones["non_answer"]:
        rows.append([say("Not an answer, to a closed question"), number(unlisted)])
    rows.append([say("All answers read"), number(read.cells)])
    return Table([say("What became of it"), say("Answers")], rows)


def _diagnostics(scope: Scope) -> Table:
    rows: list[list[Text]] = []
    for topic in scope.finest:
        found = topic.record
        scores = (decimal(s, 2) for s in (found.stability, found.coherence, found.exclusivity))
        rows.append([topic.link, topic.selection.count(), say(_STRENGTHS[found.strength]), *scores])
    head = [say("Topic"), unit_heading(scope.unit), say("Verdict")]
    return Table([*head, say("Stability"), say("Coherence"), say("Exclusivity")], rows)


def _fit(scope: Scope) -> list[tuple[str, str]]:
    def shown(value: float | str) -> str:
        if isinstance(value, str):  # a setting, as it is written in project.yaml
            return value
        return number(value) if isinstance(value, int) else decimal(value, 3)

    return [(say(name), shown(value)) for name, value in scope.findings.topics.diagnostics.items()]


def _flattened(settings: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in settings.items():
        if isinstance(value, dict) and name != "words":
            yield from _flattened(value, f"{prefix}.{name}")
            continue
        if isinstance(value, dict | list):  # the analyst's own words may be people's names
            value = say("{n} added", n=len(value)) if value else "–"
        if isinstance(value, bool):
            value = say("Yes") if value else say("No")
        yield f"{prefix}.{name}", say("automatic") if value is None else str(value)
