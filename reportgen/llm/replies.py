"""Reading a model's reply. Nothing in it is believed until all of it has been checked."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from reportgen.language.words import one_line
from reportgen.llm.frame import Frame, Labels
from reportgen.llm.passages import Passage, Remark, numbered
from reportgen.project.codebook import KeyPointSpec, TopicSpec
from reportgen.project.saving import changed
from reportgen.project.topic_ids import key_point_id, own_id, unused_id
from reportgen.records.findings import Stance

_MOST_LABELS = 6  # on one remark
_LISTED = 8  # mistakes of one kind that a message names
_CITATION = re.compile(r"\{(K\d+)\}")
_QUOTATION_MARKS = re.compile('["“”„]|«\\s?|\\s?»')
_LINK = re.compile(r"://|\bwww\.|\w@\w+\.\w")

Layout = TypeVar("Layout", bound=BaseModel)


class BadReply(Exception):
    """Its message is a sentence that the analyst, and the model, can act on."""


def _plain(text: str) -> str:
    """A model's words must never look like a participant's, or lead a reader elsewhere."""
    if _LINK.search(text):
        raise ValueError("it has a link or an address")
    return one_line(_QUOTATION_MARKS.sub("", text))


def _wording(text: str) -> str:
    if not any(map(str.isalpha, text)):
        raise ValueError("it has no words")
    return _plain(text).removesuffix(".")


_Wording = Annotated[str, Field(max_length=200), AfterValidator(_wording)]
_Prose = Annotated[str, Field(max_length=600), AfterValidator(_plain)]
_Names = Annotated[list[str], Field(max_length=_MOST_LABELS)]


# The layouts of the replies, as the files in prompts/ ask for them.
class _Topic(BaseModel):
    id: Annotated[str, Field(pattern=r"^T[0-9]{1,4}$")]
    label: _Wording
    description: _Prose = ""


class _KeyPoint(BaseModel):
    id: Annotated[str, Field(pattern=r"^K[0-9]{1,4}$")]
    topic: str
    wording: _Wording
    description: _Prose = ""
    side: Literal["agree", "disagree"] | None = None
    opposes: str | None = None


class _Additions(BaseModel):
    topics: list[_Topic] = []
    key_points: list[_KeyPoint]


class _Draft(_Additions):
    proposal: bool | None = None


class _Missed(_Additions):
    labels: dict[str, _Names]


class _Labelled(BaseModel):
    labels: dict[str, _Names]
    sides: dict[str, Stance] = {}


class _Summary(BaseModel):
    summary: Annotated[list[_Prose], Field(min_length=1, max_length=6)]


def json_in(reply: str, code: str) -> dict[str, Any]:
    """The object in a reply, among whatever a model thinks aloud or a chat window adds."""
    reply = reply.rpartition("</think>")[2]
    opening = re.search(r'\{\s*"', reply)
    if opening is None:
        said = " ".join(reply.split())[:120]
        raise BadReply(f'It holds no JSON object. It begins: "{said}".' if said else "It is empty.")
    try:
        found, _ = json.JSONDecoder(object_pairs_hook=_unique).raw_decode(reply, opening.start())
    except json.JSONDecodeError as error:
        if reply.count("{") > reply.count("}"):
            raise BadReply("It is cut off before its end.") from None
        raise BadReply(f"Its JSON is broken on line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise BadReply("Its JSON cannot be read.") from None
    if found.get("request") != code:
        raise BadReply(
            'Its "request" is not the code on the first line of the request. Either it answers '
            "another one, or the start of this one never reached the model."
        )
    return dict(found)


def read_draft(reply: dict[str, Any], frame: Frame) -> Frame:
    """The frame with the topics and key points that the model drew up."""
    draft = _validated(reply, _Draft)
    if frame.is_proposal is None:
        if draft.proposal is None:
            raise BadReply('It lacks "proposal".')
        frame = replace(frame, is_proposal=draft.proposal)
    frame = _extended(frame, draft)
    if not frame.topics:
        raise BadReply("It has no topics.")
    return frame


def read_labels(reply: dict[str, Any], frame: Frame, passages: Sequence[Passage]) -> Labels:
    labelled, remarks = _validated(reply, _Labelled), numbered(passages)
    _refuse_any(
        "It gives no label to these remarks", [n for n in remarks if n not in labelled.labels]
    )
    labels = Labels(_by_remark(labelled.labels, remarks, frame))
    if frame.is_proposal:
        firsts = {str(number): passage.remarks[0] for number, passage in enumerate(passages, 1)}
        lacking = [number for number in firsts if number not in labelled.sides]
        _refuse_any("It gives no side to these responses", lacking)
        labels.sides = {remark: labelled.sides[number] for number, remark in firsts.items()}
    return labels


def read_missed(
    reply: dict[str, Any], frame: Frame, remarks: Mapping[str, Remark]
) -> tuple[Frame, Labels]:
    missed = _validated(reply, _Missed)
    frame = _extended(frame, missed)
    return frame, Labels(_by_remark(missed.labels, remarks, frame))


def read_summary(reply: dict[str, Any], key_points: Mapping[str, KeyPointSpec]) -> list[str]:
    """Its sentences, citing key points by their ids in topics.yaml."""
    sentences = _validated(reply, _Summary).summary
    for number, sentence in enumerate(sentences, 1):
        parts = _CITATION.split(sentence)  # words and cited names alternate
        words, cited = " ".join(parts[::2]), parts[1::2]
        _refuse_any("It cites key points that were not given", set(cited) - key_points.keys())
        if not cited or any(map(str.isalnum, parts[-1])) or "{" in words:
            raise BadReply(f"Sentence {number} must end with one key point's id, in braces.")
        # A figure that is part of a key point, as in "bus 12", is no count.
        figures = re.findall(r"\d+", " ".join(key_points[name].label for name in cited))
        if not set(re.findall(r"\d+", words)) <= set(figures):
            raise BadReply(f"Sentence {number} has a number of its own.")
    return [_CITATION.sub(lambda m: f"{{{key_points[m[1]].id}}}", each) for each in sentences]


def _extended(frame: Frame, additions: _Additions) -> Frame:
    """The frame with the model's new topics and key points, each given its id in topics.yaml."""
    if frame.is_closed and additions.topics:
        raise BadReply("It adds topics, although the analyst has fixed them.")
    new: list[_Topic | _KeyPoint] = [*additions.topics, *additions.key_points]
    uses = Counter([*frame.topics, *frame.key_points, *(each.id for each in new)])
    _refuse_any("It uses these ids again", [name for name, count in uses.items() if count > 1])
    question, taken = frame.question, set(frame.taken)

    def claim_id(name: str) -> str:
        name = unused_id(name, taken)
        taken.add(name)
        return name

    topics = dict(frame.topics)
    for topic in additions.topics:
        if any(topic.label.casefold() == other.label.casefold() for other in topics.values()):
            raise BadReply(f"Topic {topic.id} has the label of another.")
        spec = TopicSpec(label=topic.label, question=question.id)
        name = claim_id(own_id(spec, question))
        topics[topic.id] = changed(spec, id=name, description=topic.description)
    _refuse_any(
        "It names topics that do not exist", {p.topic for p in additions.key_points} - {*topics}
    )

    ids = {name: spec.id for name, spec in frame.key_points.items()}
    ids |= {p.id: claim_id(key_point_id(question, None, p.wording)) for p in additions.key_points}
    key_points = dict(frame.key_points)
    for point in additions.key_points:
        key_points[point.id] = changed(
            KeyPointSpec(id=ids[point.id], question=question.id, label=point.wording),
            description=point.description,
            topic=topics[point.topic].id,
            side=point.side if frame.is_proposal else None,
            opposes=ids.get(point.opposes or "") if point.opposes != point.id else None,
        )
    return replace(frame, topics=topics, key_points=key_points, taken=frozenset(taken))


def _by_remark(
    labels: Mapping[str, list[str]], remarks: Mapping[str, Remark], frame: Frame
) -> dict[Remark, tuple[str, ...]]:
    _refuse_any(
        "It labels remarks that were not asked about", [n for n in labels if n not in remarks]
    )
    used = {name for names in labels.values() for name in names}
    _refuse_any("It uses ids that the codebook lacks", used - {*frame.topics, *frame.key_points})
    return {remarks[number]: tuple(dict.fromkeys(names)) for number, names in labels.items()}


def _validated(reply: dict[str, Any], layout: type[Layout]) -> Layout:
    try:
        return layout.model_validate(reply)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(str(step)[:40] for step in first["loc"])
        raise BadReply(f"It is not laid out as asked, at {place}: {first['msg']}.") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object. Python would otherwise keep the last of a repeated key, in silence."""
    uses = Counter(key for key, _ in pairs)
    _refuse_any("It gives these twice", [key for key, count in uses.items() if count > 1])
    return dict(pairs)


def _refuse_any(cause: str, names: Collection[str]) -> None:
    """Raise BadReply if there are any `names`."""
    if names:
        in_order = sorted(names) if isinstance(names, set) else list(names)
        shown = ", ".join(name[:40] for name in in_order[:_LISTED])
        more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
        raise BadReply(f"{cause}: {shown}{more}.")
