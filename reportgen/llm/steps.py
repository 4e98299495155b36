"""The work on one question: draft a frame, label every response, then look for what was missed."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from reportgen.errors import InputError, Problem, ReportgenError
from reportgen.llm.exchange import Exchange
from reportgen.llm.frame import Frame, Labels
from reportgen.llm.material import Brief, Material
from reportgen.llm.passages import Passage, batches, cut_into_passages, spanning_sample, tokens_in
from reportgen.llm.requests import Request, draft_request, label_request, missed_request

_BATCH = 160  # responses labelled at once: over more, a model's attention flags
_BATCH_TOKENS = 36_000  # which keeps the reply within what a chat window will write
_SAMPLE = 500  # responses from which key points are drawn up at once
_KEY_POINT_TOKENS = 80  # with its description, in a reply
_MOST_KEY_POINTS = 100
_FRAME_SHARE = 0.25  # of the context, that the topics and key points may take up
_PASSAGE_SHARE = 0.08  # of the context, that one passage may take up

Check = Callable[[Frame, Labels], None]  # may raise CodesWorse


class CodesWorse(ReportgenError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} Nothing was changed. Try a larger model, or exclude any response that gives "
            "it orders. To take its coding anyway, add --accept-worse."
        )
        self.cause = cause


class NoRoom(InputError):
    def __init__(self, context: int) -> None:
        self.cause = (
            f"A context of {context:,} tokens leaves no room for responses beside the codebook."
        )
        super().__init__(Problem("--context", self.cause, "Run the model with a longer one."))


def code_question(
    material: Material, exchange: Exchange, context: int, check: Check
) -> tuple[Frame, Labels]:
    """`context` is in tokens. Raises Unanswered where a reply is yet to come."""
    brief, frame = material.brief, material.frame
    passages = cut_into_passages(material.entries, int(context * _PASSAGE_SHARE))
    most = min(_MOST_KEY_POINTS, int(context * _FRAME_SHARE) // _KEY_POINT_TOKENS)

    if material.is_first:
        empty = draft_request(brief, frame, [], is_whole=False, most=most)
        room = _room(context, empty, most * _KEY_POINT_TOKENS)
        sample = spanning_sample(passages, room, _SAMPLE, is_marked=False)
        is_whole = len(sample) == len(passages)
        [frame] = exchange.ask([draft_request(brief, frame, sample, is_whole=is_whole, most=most)])

    labels = Labels()
    for batch in exchange.ask(list(_label_requests(brief, frame, passages, context, "2-label"))):
        check(frame, batch)
        labels.remarks |= batch.remarks
        labels.sides |= batch.sides

    frame = _add_missed(brief, frame, passages, labels, exchange, context, most // 3)
    check(frame, labels)
    return frame, labels


def _add_missed(
    brief: Brief,
    frame: Frame,
    passages: Sequence[Passage],
    labels: Labels,
    exchange: Exchange,
    context: int,
    most: int,
) -> Frame:
    """Adds to `labels` the key points that were missed, and returns the frame with any new ones.

    Only passages in which some remark has no key point are read again.
    """
    coded = {remark: frame.key_points_among(names) for remark, names in labels.remarks.items()}
    left = [passage for passage in passages if not all(map(coded.get, passage.remarks))]
    if sum(len(passage.entries) for passage in left) < 2:
        return frame
    room = _room(context, missed_request(brief, frame, [], coded, most), most * _KEY_POINT_TOKENS)
    sample = spanning_sample(left, room, _SAMPLE)
    [(wider, found)] = exchange.ask([missed_request(brief, frame, sample, coded, most)])
    later = [found]
    if len(wider.key_points) > len(frame.key_points):
        # Those outside the sample may make the new points too. Their sides are known.
        seen = {passage.remarks for passage in sample}
        rest = [passage for passage in left if passage.remarks not in seen]
        sideless = replace(wider, is_proposal=False)
        later += exchange.ask(list(_label_requests(brief, sideless, rest, context, "3-relabel")))
    for batch in later:
        for remark, names in batch.remarks.items():
            points = wider.key_points_among(names)
            if coded[remark]:  # it keeps what it has, and can gain only a new key point
                new = (name for name in points if name not in frame.key_points)
                labels.remarks[remark] = (*labels.remarks[remark], *new)
            elif points:
                labels.remarks[remark] = names
    return wider


def _label_requests(
    brief: Brief, frame: Frame, passages: Sequence[Passage], context: int, step: str
) -> Iterator[Request[Labels]]:
    if not passages:
        return
    room = min(_BATCH_TOKENS, _room(context, label_request(brief, frame, []), 0))
    batch_count = math.ceil(len(passages) / _BATCH)
    even_size = math.ceil(len(passages) / batch_count)
    for number, batch in enumerate(batches(passages, room, even_size), 1):
        yield label_request(brief, frame, batch, f"{step}-{number}")


def _room(context: int, empty: Request[Any], reply: int) -> int:
    """The tokens left for responses, beside a request that has none yet and a `reply` so long."""
    room = context - tokens_in(empty.text) - reply
    if room < 2 * context * _PASSAGE_SHARE:
        raise NoRoom(context)
    return room
