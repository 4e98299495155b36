"""A model's coding in topics.yaml: what it replaces, and what of the analyst's it never does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from reportgen.llm.comparison import Coded
from reportgen.llm.frame import Frame, Labels
from reportgen.llm.material import Material, topic_of
from reportgen.project.codebook import (
    Codebook,
    Facet,
    KeyPointSpec,
    ModelCodingSpec,
    SpotCheckSpec,
    TopicSpec,
)
from reportgen.project.saving import changed
from reportgen.project.stored_coding import Values, checksum, seeds_checksum, write_pins
from reportgen.records.entries import Span
from reportgen.records.findings import Findings, Stance
from reportgen.records.headcount import headcount
from reportgen.records.workshop import Question

_FEWEST = 2  # people who must make a key point for it to be kept
# The parts of the coding that a model does. Tone stays reportgen's.
_REPLACED: tuple[Facet, ...] = ("topics", "key_points", "side")


def record_of(codebook: Codebook, question: Question) -> ModelCodingSpec:
    return codebook.model_codings.get(question.id, ModelCodingSpec())


def analysts_only(codebook: Codebook, question: Question, found: Findings) -> Codebook:
    """Without the question's pins, or any topic or key point that the analyst has left alone.

    What is left is where the model starts from. A topic or key point stays if the analyst wrote,
    reworded, hid or merged it, or if a correction, a merge or a finding refers to it.
    """
    record = record_of(codebook, question)
    drafted = set(record.drafted.split())
    corrected = [pin for pin in codebook.corrected if pin.question == question.id]
    used = {name for pin in corrected for name in pin.values}
    used |= {codebook.final_topic(t).id or "" for t in codebook.topics if t.merge_into}
    used |= {point.merge_into for point in codebook.key_points if point.merge_into}
    summary = [] if _draft_checksum(record.summary) in drafted else record.summary  # if edited
    mentions = " ".join([*codebook.opening, *(f.id for f in codebook.findings), *summary])
    made = codebook.pinned_with.labels  # the labels that reportgen gave

    def keeps_point(spec: KeyPointSpec) -> bool:
        if spec.question != question.id or spec.id in used or spec.id in mentions:
            return True
        is_worded = bool(spec.label or spec.description or not spec.source)
        return bool(
            spec.hide or spec.merge_into or (is_worded and _draft_checksum(spec) not in drafted)
        )

    def keeps_topic(spec: TopicSpec) -> bool:
        if spec.is_everywhere or not spec.applies_to(question) or not spec.id:
            return True
        if spec.id in used or spec.id in mentions:
            return True
        as_found = spec.label == made.get(spec.id) and spec.under == made.get(f"{spec.id}-under")
        is_worded = bool(spec.description) or not as_found
        is_steered = spec.keywords or spec.examples or spec.responses
        is_edited = is_steered or spec.hide or spec.merge_into
        return bool(is_edited or (is_worded and _draft_checksum(spec) not in drafted))

    points = list(filter(keeps_point, codebook.key_points))
    own = (point for point in points if point.question == question.id)
    used |= {topic_of(point, codebook, question, found) or "" for point in own}
    pins = [p for p in codebook.pinned if p.question != question.id or p.facet not in _REPLACED]
    models = {q: name for q, name in codebook.pinned_with.models.items() if q != question.id}
    return changed(
        codebook,
        # A closed list is the analyst's choice, whoever worded it.
        topics=codebook.topics if codebook.closed else list(filter(keeps_topic, codebook.topics)),
        key_points=[changed(p, remarks="") if p.question == question.id else p for p in points],
        pinned=pins,
        pinned_with=changed(codebook.pinned_with, models=models),
        model_codings=codebook.model_codings
        | {question.id: changed(record, summary=summary, read="", disputed="")},
    )


class ResponseLabels:
    """A model's labels by response. It labelled texts, and several people may have written one."""

    def __init__(self, frame: Frame, labels: Labels, material: Material) -> None:
        remarks = defaultdict(list)
        for remark, names in sorted(labels.remarks.items()):
            remarks[remark.text].append((remark.span, names))
        sides = defaultdict(list)
        for remark, side in labels.sides.items():
            sides[remark.text].append(side)

        self.entries = [entry for entry in material.entries if entry.text in remarks]
        # By key point and then by response, where it is made.
        self.spans: defaultdict[str, dict[str, Span]] = defaultdict(dict)
        self.topics: Values = {}
        self.sides = {
            entry.id: material.voted.get(entry.id) or _overall(sides[entry.text])
            for entry in self.entries
            if entry.text in sides
        }
        for entry in self.entries:
            of_points, others = [], []
            for span, names in remarks[entry.text]:
                for name in names:
                    if point := frame.key_points.get(name):
                        self.spans[point.id].setdefault(entry.id, span)
                        of_points.append(point.topic)
                    else:
                        others.append(frame.topics[name].id)
            # The main topic is the one that it says most on.
            counts = Counter(filter(None, [*of_points, *others]))
            self.topics[entry.id] = tuple(topic for topic, _ in counts.most_common())

    def key_points(self) -> Values:
        made: dict[str, list[str]] = {entry.id: [] for entry in self.entries}
        for point, members in sorted(self.spans.items()):
            for response in members:
                made[response].append(point)
        return {response: tuple(points) for response, points in made.items()}

    def coded(self) -> Coded:
        return Coded(self.key_points(), self.sides)


def with_coding(codebook: Codebook, frame: Frame, coding: ResponseLabels, model: str) -> Codebook:
    """With the model's labels as pins, and those of its topics and key points that were used."""
    question = frame.question
    entries = {entry.id: entry for entry in coding.entries}
    new_points = [
        spec
        for spec in frame.key_points.values()
        if spec.id not in codebook.points_by_id
        and headcount(entries[name] for name in coding.spans.get(spec.id, ())) >= _FEWEST
    ]
    ids = {*codebook.points_by_id, *(spec.id for spec in new_points)}
    new_points = [p if p.opposes in ids else changed(p, opposes=None) for p in new_points]
    raised = {topic for topics in coding.topics.values() for topic in topics}
    listed = {spec.id for spec in codebook.topics}
    new_topics = [t for t in frame.topics.values() if t.id in raised and t.id not in listed]

    question_of = dict.fromkeys(entries, question.id)
    made = {r: tuple(p for p in its if p in ids) for r, its in coding.key_points().items()}
    pins = write_pins(codebook.pinned, "topics", coding.topics, question_of)
    pins = write_pins(pins, "key_points", made, question_of)
    pins = write_pins(pins, "side", {r: (side,) for r, side in coding.sides.items()}, question_of)

    topics = [*codebook.topics, *new_topics]
    # The model was shown the examples, but a keyword is a rule, which must still overrule it. An
    # empty checksum makes the next build take the keywords for new ones.
    seeds = {
        spec.id: "" if spec.keywords else seeds_checksum(spec)
        for spec in topics
        if spec.id and spec.applies_to(question)
    }
    known = codebook.pinned_with
    earlier = known.models.get(question.id, model).split("; ")
    models = known.models | {question.id: "; ".join(dict.fromkeys([*earlier, model]))}
    codebook = changed(
        codebook,
        topics=topics,
        key_points=[_with_remarks(spec, coding) for spec in [*codebook.key_points, *new_points]],
        pinned=pins,
        pinned_with=changed(known, seeds=known.seeds | seeds, models=models),
        spot_check=_still_true(codebook.spot_check, entries),
    )
    drafted = [*map(_draft_checksum, new_topics), *map(_draft_checksum, new_points)]
    return add_to_record(codebook, question, read=entries, drafted=drafted)


def with_summary(codebook: Codebook, question: Question, summary: list[str]) -> Codebook:
    record = changed(record_of(codebook, question), summary=summary)
    codebook = changed(codebook, model_codings=codebook.model_codings | {question.id: record})
    return add_to_record(codebook, question, drafted=[_draft_checksum(summary)])


def add_to_record(codebook: Codebook, question: Question, **lists: Iterable[str]) -> Codebook:
    """With more ids or checksums in the question's `read`, `disputed` or `drafted`."""
    record = record_of(codebook, question)
    for key, names in lists.items():
        record = changed(record, **{key: " ".join(sorted({*getattr(record, key).split(), *names}))})
    return changed(codebook, model_codings=codebook.model_codings | {question.id: record})


def _draft_checksum(drafted: TopicSpec | KeyPointSpec | Sequence[str]) -> str:
    """Of all that a model worded. If it no longer matches, the analyst has edited that since."""
    words: Sequence[str | None]
    if isinstance(drafted, TopicSpec):
        words = [drafted.label, drafted.description, drafted.under]
    elif isinstance(drafted, KeyPointSpec):
        words = [drafted.label, drafted.description, drafted.topic, drafted.side]
    else:
        words = list(drafted)
    return checksum(words)


def _with_remarks(spec: KeyPointSpec, coding: ResponseLabels) -> KeyPointSpec:
    """With the place in each response at which the model found this key point."""
    if spec.id not in coding.spans:
        return spec
    places = {place.rpartition(":")[0]: place for place in spec.remarks.split()}
    places |= {r: f"{r}:{start}-{end}" for r, (start, end) in coding.spans[spec.id].items()}
    return changed(spec, remarks=" ".join(places.values()))


def _still_true(check: SpotCheckSpec, recoded: Iterable[str]) -> SpotCheckSpec:
    """A spot check of version 0.2 did not record what it judged, so it ends with that coding."""
    if check.drawn_from or set(check.sample).isdisjoint(recoded):
        return check
    return SpotCheckSpec(earlier=check.earlier + 1)


def _overall(sides: Sequence[Stance]) -> Stance:
    """The side that most parts of a long response take."""
    lead = sides.count("agree") - sides.count("disagree")
    if lead == 0:
        return "unclear"
    return "agree" if lead > 0 else "disagree"
