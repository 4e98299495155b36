"""Comparisons whose result is known before anybody answers."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

import numpy as np

from reportgen.analysis.groups.panels import Panel
from reportgen.language.forms.wordings import spelling_key
from reportgen.language.question_roles import follows_up
from reportgen.records.workshop import Breakdown, Question

_ALIKE = 0.9  # of people, who chose the option that is named as their own value is


def repeats(breakdown: Breakdown, question: Question, panel: Panel) -> bool:
    """Whether the question is the breakdown's own, or asks for the same thing again."""
    if breakdown.question == question.id:
        return True
    if question.kind == "open" or not panel.sizes:
        return False
    values = [spelling_key(value) for value in panel.sizes]
    options = [spelling_key(name) if kind == "choice" else None for kind, name in panel.items]
    same = np.array([[value == option for option in options] for value in values], bool)
    return bool(panel.counts[same].sum() >= _ALIKE * sum(panel.sizes.values()))


def dependants(breakdown: Breakdown, questions: Sequence[Question]) -> set[str]:
    """The questions that follow from its own. Those are worth describing, but not testing."""
    later = list(dropwhile(lambda question: question.id != breakdown.question, questions))[1:]
    return {*breakdown.explains, *(q.id for q in takewhile(lambda q: follows_up(q.text), later))}
