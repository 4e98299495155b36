"""Which question each passage of a letter answers.

A repeated or numbered question opens a section. Elsewhere each passage goes by its likeness to the
questions and to others' answers, along the best path through the letter (Viterbi's algorithm), as
a writer tends to stay on a question and then take the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from reportgen.intake.letters.passages import LONGEST_READ, Passage
from reportgen.intake.name_patterns import loose
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.headings import own_words
from reportgen.records.entries import Vectors

_REPEATS = 0.78  # the cosine at which a question in a letter is one of the consultation's
_SHORTENED = 0.65  # the same, where no other question comes near
_CLEAR_LEAD = 0.2
_SAME = 0.9  # the same, where it bears another question's number
_MOST_ANSWERS = 40  # of others to one question, that a passage is compared with
_NEAREST = 3
# All in cosines.
_GENERAL = 0.17  # the likeness under which a passage answers nothing
_ASIDE = 0.45  # added to that for a passage that surely gives no view
_STAY = 0.04
_BACK = 0.08  # the cost of going back to an earlier question
_BARE_NUMBER = 0.06
_INTRODUCTION = 0.25


@dataclass(slots=True, eq=False)
class Asked:
    """A question that letters may answer."""

    wording: str
    heading: str  # of the column that takes a passage about it
    number: int | None = None
    options: frozenset[str] = frozenset()  # an answer that is just one of these is counted as such
    is_open: bool = True  # it is known to be published, so passages may be matched to it by meaning
    answers: list[str] = field(default_factory=list)


def repeated(passage: Passage, questions: Sequence[Asked], model: FormModel) -> Asked | None:
    """The question that a passage puts again, in the same words or nearly."""
    if not questions or not passage.words:
        return None
    key = loose(passage.words)
    if same := [q for q in questions if key in (loose(q.wording), loose(own_words(q.wording)))]:
        return next((q for q in same if q.number == passage.number), same[0])
    if not passage.may_be_a_question:
        return None
    likeness = _wordings(questions, model) @ model.vectors([passage.words])[0]
    best = int(likeness.argmax())
    is_other = passage.names_its_number and questions[best].number not in (None, passage.number)
    is_clear = len(questions) > 1 and likeness[best] - np.sort(likeness)[-2] > _CLEAR_LEAD
    least = _SAME if is_other else _SHORTENED if is_clear else _REPEATS
    return questions[best] if likeness[best] > least else None


def by_sections(
    passages: Sequence[Passage], questions: Sequence[Asked], model: FormModel
) -> list[tuple[Passage, Asked | None, str]]:
    """The passages that are no headings, each with any question and any heading above it."""
    found: list[tuple[Passage, Asked | None, str]] = []
    section, heading, is_first = None, "", False
    for passage in passages:
        numbered = [q for q in questions if q.number == passage.number is not None]
        named = numbered[0] if passage.names_its_number and numbered else None
        if asked := repeated(passage, questions, model):
            section, heading, is_first = asked, "", True
        elif named and (passage.is_a_heading or passage.is_a_question):
            section, heading, is_first = named, "", True
        elif named:
            section, heading, is_first = None, "", False
            found.append((passage, named, ""))
        elif passage.is_a_heading and not is_first and _has_a_body(passage, passages):
            section, heading = None, passage.text
            if passage.is_a_question:  # the writer's own, which may be making a point
                found.append((passage, None, heading))
        else:
            # What closes a letter follows its last section, but is not of it.
            is_closing = passage.aside > 0.5 and not is_first and passage in passages[-2:]
            found.append((passage, None if is_closing else section, heading))
            is_first = False
    return found


def _has_a_body(heading: Passage, passages: Sequence[Passage]) -> bool:
    """An item of a list is followed by another, and a heading by sentences."""
    following = passages[passages.index(heading) + 1 :][:1]
    before = passages[: passages.index(heading)][-1:]
    is_listed = any(p.is_a_heading and p.number for p in before) and heading.number is not None
    return not is_listed and any(len(p.words.split()) > 12 for p in following)


def by_meaning(
    sections: Sequence[tuple[Passage, Asked | None, str]],
    questions: Sequence[Asked],
    model: FormModel,
) -> list[Asked | None]:
    """The question of each passage, or None for a general comment."""
    states = [question for question in questions if question.is_open]
    if not states or all(asked for _, asked, _ in sections):
        return [asked for _, asked, _ in sections]
    scores = np.array([_scores(*section, states, model) for section in sections])
    numbers = [passage.number for passage, _, _ in sections]
    if max(filter(None, numbers), default=0) <= len(states):  # else they count paragraphs
        scores[:, :-1] += [
            [_BARE_NUMBER * (s.number == n is not None) for s in states] for n in numbers
        ]
    # Where a letter has sections, what stands above them introduces it.
    first = next((place for place, (_, asked, _) in enumerate(sections) if asked), 0)
    scores[: min(first, 1), -1] += _INTRODUCTION
    path = _best_path(scores)
    return [
        asked or (states[state] if state < len(states) else None)
        for (_, asked, _), state in zip(sections, path, strict=True)
    ]


def _scores(
    passage: Passage, asked: Asked | None, heading: str, states: Sequence[Asked], model: FormModel
) -> Vectors:
    """For each question, and last for a general comment."""
    if asked:
        return np.array([*(float(state is asked) for state in states), 0], np.float32)
    vector, wordings = model.vectors([passage.words[:LONGEST_READ]])[0], _wordings(states, model)
    scores = wordings @ vector
    # Its first words often name its subject, as in "Turning to parking".
    opening = heading or " ".join(passage.words.split()[:12])
    scores += (0.6 if heading else 0.3) * (wordings @ model.vectors([opening])[0] - scores)
    if all(state.answers for state in states):
        scores = (scores + np.array([_like_answers(vector, state, model) for state in states])) / 2
    return np.append(scores, _GENERAL + _ASIDE * passage.aside)


def _wordings(questions: Sequence[Asked], model: FormModel) -> Vectors:
    return model.vectors([own_words(question.wording) for question in questions])


def _like_answers(vector: Vectors, asked: Asked, model: FormModel) -> float:
    answers = sorted(set(asked.answers), key=lambda text: (-len(text), text))[:_MOST_ANSWERS]
    likeness = model.vectors([answer[:LONGEST_READ] for answer in answers]) @ vector
    return float(np.sort(likeness)[-_NEAREST:].mean())


def _best_path(scores: Vectors) -> list[int]:
    """From [passage, state]. To and from the last state, a general comment, costs nothing."""
    states = np.arange(scores.shape[1])
    moves = np.where(states[:, None] > states, -_BACK, 0.0) + _STAY * np.eye(len(states))
    moves[-1, :] = moves[:, -1] = 0
    best, came_from = scores[0], []
    for row in scores[1:]:
        totals = best[:, None] + moves
        came_from.append(totals.argmax(axis=0))
        best = totals.max(axis=0) + row
    path = [int(best.argmax())]
    for earlier in reversed(came_from):
        path.append(int(earlier[path[-1]]))
    return path[::-1]
