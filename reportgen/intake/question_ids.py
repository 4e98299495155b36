"""The ids of sessions and questions. Users store them, so how they are made never changes."""

import re

from reportgen.intake.name_patterns import digest, loose
from reportgen.project.schema import Project, match_key

_SHORT_ID = re.compile(r"[A-Za-z]{0,2}\d{1,3}[a-z]?", re.ASCII)


def session_id(title: str) -> str:
    return f"s-{digest(match_key(title), length=6)}"


def hashed_id(place: str, key: str) -> str:
    return f"q-{digest(place, key, length=8)}"


def found_id(wording: str, session: str = "") -> str:
    """Of a question that an export words. A heading such as "Q4" is its own id."""
    short = not session and _SHORT_ID.fullmatch(wording)
    return loose(wording) if short else hashed_id(match_key(session), loose(wording))


def question_names(project: Project) -> list[str]:
    """Whatever the project's sessions call their questions."""
    questions = [question for session in project.sessions for question in session.questions]
    return [name for q in questions for name in (q.id, q.text, *q.aliases) if name]


def is_listed(wording: str, project: Project) -> bool:
    """Whether the project's `questions` has it, under this wording or a later one."""
    id_, key = found_id(wording), loose(wording)
    return any(found.id == id_ or loose(found.text) == key for found in project.questions)
