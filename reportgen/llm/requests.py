"""The four things that a model is asked, each with the way to read its reply."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar

import jinja2

from reportgen.llm import replies
from reportgen.llm.frame import Frame, Labels
from reportgen.llm.material import Brief
from reportgen.llm.passages import Passage, Remark, numbered
from reportgen.project.topic_ids import id_prefix
from reportgen.records.workshop import Question

Answer = TypeVar("Answer", covariant=True)

_FENCE = "\0"  # stands for the mark round the responses, until that is known


@dataclass(frozen=True, slots=True)
class Request(Generic[Answer]):
    name: str  # for its files. It changes with the text, so no reply outlives its request
    title: str  # for the analyst
    text: str
    code: str  # which the reply must repeat
    reader: Callable[[dict[str, Any]], Answer]

    def read(self, reply: str) -> Answer:
        """Raises BadReply."""
        return self.reader(replies.json_in(reply, self.code))


def draft_request(
    brief: Brief, frame: Frame, sample: Sequence[Passage], *, is_whole: bool, most: int
) -> Request[Frame]:
    """`is_whole` says that the sample has every response. `most` bounds the key points."""
    # The prompt suggests how many key points to make. New ones come ever more slowly as more
    # responses are read, so that grows with the square root.
    usual = min(most, round(3.5 * len(sample) ** 0.5))
    body = _rendered(
        "draft",
        brief=brief,
        frame=frame,
        lines=[f"- {passage.plain()}{passage.repeat_mark}" for passage in sample],
        is_whole=is_whole,
        fewest=usual * 2 // 5,
        usual=usual,
        most=min(most, usual * 3 // 2),
    )
    reader = partial(replies.read_draft, frame=frame)
    return _request(frame, "1-draft", "Drafting topics and key points", body, reader)


def label_request(
    brief: Brief, frame: Frame, passages: Sequence[Passage], step: str = "2-label"
) -> Request[Labels]:
    lines = [passage.marked(number) for number, passage in enumerate(passages, 1)]
    numbers = list(numbered(passages)) or [""]
    body = _rendered("label", brief=brief, frame=frame, lines=lines, numbers=numbers)
    reader = partial(replies.read_labels, frame=frame, passages=passages)
    return _request(frame, step, "Labelling the responses", body, reader)


def missed_request(
    brief: Brief,
    frame: Frame,
    passages: Sequence[Passage],
    coded: Mapping[Remark, Sequence[str]],
    most: int,
) -> Request[tuple[Frame, Labels]]:
    """`coded` has the key points that remarks have already. `most` bounds the new ones."""
    lines = [
        each.marked(number, coded) + each.repeat_mark for number, each in enumerate(passages, 1)
    ]
    body = _rendered("missed", brief=brief, frame=frame, lines=lines, most=most)
    reader = partial(replies.read_missed, frame=frame, remarks=numbered(passages))
    return _request(frame, "3-missed", "Looking for points that were missed", body, reader)


def summary_request(brief: Brief, frame: Frame, people: Mapping[str, int]) -> Request[list[str]]:
    """`people` has the key points to sum up, by their short names."""
    key_points = {name: frame.key_points[name] for name in people}
    lines = [f"{count} people: {frame.worded(name)}" for name, count in people.items()]
    body = _rendered("summary", brief=brief, frame=frame, lines=lines)
    reader = partial(replies.read_summary, key_points=key_points)
    return _request(frame, "4-summary", "Drafting a summary", body, reader)


def is_about(name: str, question: Question) -> bool:
    """Whether a request's name, such as `q1-2-label-3-r5c1e9a0`, is one of this question's."""
    return bool(re.fullmatch(rf"{id_prefix(question)}-\d-[a-z]+(-\d+)?-r[0-9a-f]{{7}}", name))


def _request(
    frame: Frame, step: str, title: str, body: str, reader: Callable[[dict[str, Any]], Answer]
) -> Request[Answer]:
    """Give the text its code, and the fence that marks where the responses begin and end.

    The fence is made from a hash of all the responses, so none of them can hold it. The code stands
    only on the first line, so a server that silently drops the start of a long request cannot get
    a reply accepted.
    """
    digest = hashlib.sha256(body.encode(errors="replace")).hexdigest()
    code, fence = f"r{digest[:7]}", f"DATA-{digest[-10:]}"
    text = f"Request code: {code}\n\n{body.replace(_FENCE, fence)}\n"
    name = f"{id_prefix(frame.question)}-{step}-{code}"
    return Request(name, f"{title} ({frame.question.id})", text, code, reader)


def _rendered(prompt: str, **values: object) -> str:
    return _prompts().get_template(f"{prompt}.txt").render(fence=_FENCE, **values).strip()


@cache
def _prompts() -> jinja2.Environment:
    loader = jinja2.PackageLoader("reportgen.llm", "prompts")
    return jinja2.Environment(loader=loader, trim_blocks=True, undefined=jinja2.StrictUndefined)
