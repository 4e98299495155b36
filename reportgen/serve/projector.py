"""The page for the room: one question in large type."""

import hashlib
import time
from collections import defaultdict
from pathlib import Path

from reportgen.pipeline import Report
from reportgen.records.entries import Key
from reportgen.records.findings import Findings
from reportgen.records.workshop import Question
from reportgen.report.theme import load_logo, topic_colour
from reportgen.site.render import STYLESHEET
from reportgen.site.templating import Templates

_QUOTES = 3


class Projector:
    """Remembers the order in which answers arrived, to know the current question."""

    def __init__(self) -> None:
        self._arrived: dict[str, str] = {}  # answer's id -> its question, oldest first

    def pages(self, report: Report, folder: Path) -> dict[str, bytes]:
        """`projector.html`, which follows the newest answers, and a page fixed on each question."""
        self._note_arrivals(report)
        project, public = report.project, report.public
        keys = {entry.id: entry.key for entry in report.results.entries}
        texts = {response.key: response.text for response in public.responses}
        arrivals: dict[str, list[Key]] = defaultdict(list)
        for answer, question in self._arrived.items():
            if answer in keys:
                arrivals[question].append(keys[answer])

        templates, logo = Templates(folder), load_logo(project, folder)
        questions = public.questions
        paths = [_path(question) for question in questions]
        shared: dict[str, object] = {
            "title": project.title,
            "marking": project.appearance.marking,
            "logo": logo and logo.path,
            "stylesheet": STYLESHEET,
            "updated": time.strftime("%H:%M:%S"),
            "paths": paths,
        }

        def page(place: int | None, following: bool) -> bytes:
            context = shared | {"place": place, "following": following}
            if place is not None:
                question = questions[place]
                found = public.analysis.questions[question.id]
                newest = arrivals[question.id][: -_QUOTES - 1 : -1] if project.live.quotes else []
                context |= {
                    "question": question.text,
                    "people": found.poll.people if found.poll else found.tally.people,
                    "unit": found.unit,
                    "bars": _bars(found),
                    "quotes": [texts[key] for key in newest],
                }
            return templates.render("live/projector.html", context)

        places = {question.id: place for place, question in enumerate(questions)}
        latest = next(reversed(self._arrived.values()), "")
        return {
            "projector.html": page(places.get(latest, 0 if questions else None), True),
            "assets/projector.css": templates.source("live/projector.css").encode(),
            "assets/projector.js": templates.source("live/projector.js").encode(),
            **{path: page(place, False) for place, path in enumerate(paths)},
        }

    def _note_arrivals(self, report: Report) -> None:
        answers = report.results.workshop.everything
        by_time = sorted(answers, key=lambda answer: getattr(answer, "time", None) or "")
        present = {answer.id: answer.question for answer in by_time}
        known = {answer: present[answer] for answer in self._arrived if answer in present}
        self._arrived = known | present


def _path(question: Question) -> str:
    return f"projector-{hashlib.sha256(ascii(question.id).encode()).hexdigest()[:8]}.html"


def _bars(found: Findings) -> list[tuple[str, int, str, bool]]:
    """Label, people, colour, and whether it is new. In colour order, so that no bar moves."""
    if found.poll:
        return [(option, n, "accent", False) for option, n in found.poll.counts.items()]
    return [
        (topic.label, topic.tally.people, topic_colour(topic.colour), topic.new)
        for topic in sorted(found.topics.top, key=lambda topic: topic.colour)
    ]
