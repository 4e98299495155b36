"""All that may be sent about a question. No request is made from anything else.

Only analysed responses are entries, so none here is excluded or waits for approval.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from babel import Locale

from reportgen.analysis.proposals import preceding
from reportgen.disclosure.analyst_words import could_quote
from reportgen.language.words import one_line
from reportgen.llm.frame import Frame
from reportgen.llm.passages import shuffled
from reportgen.project.codebook import Codebook, KeyPointSpec, TopicSpec
from reportgen.project.topic_ids import report_id
from reportgen.records.entries import Entry
from reportgen.records.findings import Findings, Stance
from reportgen.records.workshop import Question
from reportgen.report.translation import report_language
from reportgen.reviewing import Report

_EXAMPLES = 5  # of each of the analyst's topics


@dataclass(frozen=True, slots=True)
class Brief:
    """What every request says about the question."""

    question: str
    client_questions: tuple[str, ...]
    language: str  # to write in
    proposal: str = ""  # the closed question just before, if this one asks for the reasons


@dataclass(frozen=True, slots=True)
class Material:
    """The model's task on one question."""

    brief: Brief
    frame: Frame  # to start from
    entries: tuple[Entry, ...]  # to be coded
    is_first: bool  # otherwise it adds to what a model has coded
    voted: Mapping[str, Stance]  # by response id. These sides are not sent, and overrule a model's


def unread(entries: Sequence[Entry], read: Collection[str], sample: int | None) -> list[Entry]:
    """The entries that are not in `read`: all, or enough to bring the total up to `sample`.

    Identical responses are sent once, so they count once. Otherwise a campaign could be the whole
    of a sample.
    """
    left = shuffled(entry for entry in entries if entry.id not in read)
    if sample is None:
        return left
    chosen = {entry.text for entry in entries if entry.id in read}
    for entry in left:
        if len(chosen) < sample:
            chosen.add(entry.text)
    return [entry for entry in left if entry.text in chosen]


def sides_of_voters(report: Report, question: Question) -> dict[str, Stance]:
    """By response id, where its author chose a side in the closed question just before."""
    sentiments = report.results.analysis.sentiments
    own = {e.id: sentiments[e.key] for e in report.results.entries if e.question == question.id}
    return {name: its.stance for name, its in own.items() if its.voted and its.stance}


def brief_for(report: Report, question: Question, mask: Callable[[str], str]) -> Brief:
    project, proposal = report.project, ""
    before = preceding(report.public.questions, ()).get(question.id)
    if before and sides_of_voters(report, question):
        proposal = one_line(mask(before.question.text))
    return Brief(
        question=one_line(mask(question.text)),
        client_questions=tuple(one_line(mask(wish)) for wish in project.client_questions),
        language=Locale("en").languages[report_language(project, report.public)],
        proposal=proposal,
    )


def starting_frame(
    report: Report, codebook: Codebook, question: Question, mask: Callable[[str], str]
) -> Frame:
    """What `codebook` has for the question.

    A codebook can quote a response that has since been masked or excluded, so its words are
    checked like any others.
    """
    found = report.results.analysis.questions[question.id]
    texts = [one_line(e.text) for e in report.results.entries if e.question == question.id]
    excluded = [r.text for r in report.results.workshop.responses if r.status == "excluded"]
    shown = {topic.id: topic.label for topic in found.topics.listed}

    def topic_to_send(spec: TopicSpec) -> TopicSpec:
        examples = [e for e in spec.examples if not could_quote(e, excluded)]
        return TopicSpec(
            id=spec.id,
            label=one_line(mask(shown.get(report_id(spec, question), spec.label))),
            description=one_line(mask(spec.description)),
            examples=[one_line(mask(each)) for each in [*spec.keywords, *examples[:_EXAMPLES]]],
        )

    def point_to_send(spec: KeyPointSpec) -> KeyPointSpec | None:
        quotations = [spec.text, *(p.text for p in found.key_points if p.id == spec.id)]
        still_said = (q for q in quotations if q and any(q in text for text in texts))
        wording = mask(spec.label) or next(still_said, "")
        if not wording:
            return None
        return KeyPointSpec(
            id=spec.id,
            question=question.id,
            label=one_line(wording),
            description=one_line(mask(spec.description)),
            topic=topic_of(spec, codebook, question, found),
            side=spec.side,
        )

    topics = [t for t in codebook.topics if t.applies_to(question) and not t.merge_into]
    own = [p for p in codebook.key_points if p.question == question.id and not p.merge_into]
    points = filter(None, map(point_to_send, own))
    ids = [*(t.id or "" for t in codebook.topics), *codebook.points_by_id]
    follows_a_vote = bool(sides_of_voters(report, question))
    return Frame(
        question=question,
        topics={f"T{number}": topic_to_send(spec) for number, spec in enumerate(topics, 1)},
        key_points={f"K{number}": spec for number, spec in enumerate(points, 1)},
        is_closed=codebook.closed and bool(topics),
        is_proposal=follows_a_vote or _is_proposal(codebook, question, found),
        taken=frozenset(ids),
    )


def topic_of(
    point: KeyPointSpec, codebook: Codebook, question: Question, found: Findings
) -> str | None:
    """The id of the listed topic that a key point sits under, through any merges."""
    name = point.topic or next((p.topic for p in found.key_points if p.id == point.id), None)
    for spec in codebook.topics:
        names = {spec.id or "", spec.label, report_id(spec, question)}
        if name and spec.applies_to(question) and name.casefold() in map(str.casefold, names):
            return codebook.final_topic(spec).id
    return None


def _is_proposal(codebook: Codebook, question: Question, found: Findings) -> bool | None:
    """The model decides, unless the project says, or earlier work rests on the answer."""
    is_settled = (
        question.statement is not None
        or any(pin.side for pin in codebook.corrected if pin.question == question.id)
        or any(point.side for point in codebook.key_points if point.question == question.id)
        or any(pin.facet == "key_points" for pin in codebook.pinned if pin.question == question.id)
    )
    return bool(found.stances) if is_settled else None
