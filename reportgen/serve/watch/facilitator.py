"""The facilitator's view: a screen of the workbench, which shows originals and steers the wall.

It does without the workbench's desk, so that no edit waits for an analysis or is out of date.
"""

from itertools import islice
from typing import Literal

from reportgen.intake.notes import count_of
from reportgen.project.recoding import refusal
from reportgen.records.workshop import Answer, Response
from reportgen.serve.server import Private
from reportgen.serve.watch.room import Room
from reportgen.serve.workbench.calls import Json, Line, checked_calls, page_routes

_ROWS = 200


def incoming(
    room: Room,
    among: Literal["all", "wall", "waiting", "hidden"],
    search: str,
    since: str | None,
    reading: str | None = None,
) -> Json:
    """`reading` is the response under the cursor, which is listed however many come after it."""
    projector, project = room.projector, room.moderator.project
    scene, quoted, walls = projector.scene, projector.quoted_ids, len(projector.screens)
    revision = f"{room.revision} {projector.in_view} {projector.is_held} {walls} {sorted(quoted)}"
    if since == revision:
        return {}
    lists = {
        "all": room.incoming.keys(),
        "wall": quoted,
        "waiting": room.waiting,
        "hidden": room.hidden & room.incoming.keys(),
    }
    answers = room.incoming.values()
    found = (
        {
            "id": answer.id,
            "text": _text(answer),
            "question": answer.question,
            "place": f"{answer.source}, row {answer.row}",
            "state": next((n for n in ("hidden", "waiting", "wall") if answer.id in lists[n]), ""),
        }
        for answer in (answers if among == "waiting" else reversed(answers))
        if answer.id in lists[among] and search.casefold() in _text(answer).casefold()
    )
    return {
        "revision": revision,
        "title": project.title if project else "",
        "rows": [*islice(found, _ROWS), *islice((r for r in found if r["id"] == reading), 1)],
        "counts": {name: len(ids) for name, ids in lists.items()},
        "questions": [{"id": panel.id, "label": panel.question} for panel in scene.panels],
        "current": projector.in_view,
        "held": projector.is_held,
        "walls": walls,
        "approving": bool(project and project.live.approve),
        "paused": room.is_paused,
        "problems": room.problems,
        "notes": room.notes,
    }


def hide(room: Room, responses: list[str]) -> Json:
    with room.changing() as moderator:
        moderator.hide([name for name in responses if name in room.incoming])
    return {"message": "Hidden from the wall and the report."}


def show(room: Room, responses: dict[str, str]) -> Json:
    """Each with the text that the facilitator read, so that no edit is approved unseen."""
    answers = [room.incoming[name] for name in responses if name in room.incoming]
    if len(answers) < len(responses) or any(_text(a) != responses[a.id] for a in answers):
        raise refusal("It has just changed. Look, and try again.")
    with room.changing() as moderator:
        moderator.show(answers)
    return {"message": "The room can see it."}


def mask(room: Room, text: Line) -> Json:
    if not text:
        raise refusal("Type the word.")
    with room.changing() as moderator:
        moderator.mask(text)
    return {"message": f"Masking: {text}."}


def set_approval(room: Room, needed: bool) -> Json:
    with room.changing() as moderator:
        moderator.set_approval(needed)
    if needed:
        return {"message": "New responses wait for your approval."}
    queue = f" Still waiting: {count_of(len(room.waiting), 'answer')}." if room.waiting else ""
    return {"message": f"New responses show at once.{queue}"}


def hold(room: Room, question: str | None) -> Json:
    room.hold(question)
    return {
        "message": "The wall holds that question." if question else "The wall follows the newest."
    }


_CALLS = checked_calls(incoming, hide, show, mask, set_approval, hold)


def facilitator_routes(room: Room, token: str) -> Private:
    def do(name: str, _: int | None, arguments: Json) -> Json:
        if name not in _CALLS:
            raise refusal(f'The facilitator\'s view cannot "{name}".')
        with room.lock:
            return dict(_CALLS[name](room, **arguments))

    return Private("facilitate", page_routes("facilitator.js", do, lambda: room.revision), token)


def _text(answer: Response | Answer) -> str:
    return answer.text or "; ".join(answer.options if isinstance(answer, Answer) else ())
