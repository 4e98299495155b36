"""The edits of the Coding and Spot check screens.

Each checks what the page sent, makes the change through `project.recoding`, and saves it.
"""

import random
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from reportgen.analysis.coding.key_points.wording import best_wording
from reportgen.intake.notes import count_of
from reportgen.pinning.codebook_sheet import read_codes, with_codes
from reportgen.pinning.edited_workbook import has_coding, read_spreadsheet, take_coding
from reportgen.pinning.unpinning import without_found_topics, without_uncorrected_pins
from reportgen.project.codebook import Facet, KeyPointSpec, SpotCheckSpec
from reportgen.project.finding_ids import after_merges, joined_wordings
from reportgen.project.inputs import CACHE
from reportgen.project.recoding import Coding, refusal
from reportgen.project.saving import changed
from reportgen.project.schema import FoundQuestion, Project
from reportgen.project.stored_coding import SPOT_CHECKED, Values
from reportgen.project.topic_ids import key_point_id, unused_id
from reportgen.serve.workbench.calls import Done, Line, Text, given
from reportgen.serve.workbench.desk import Desk

_SomeValues = Annotated[Values, Field(min_length=1)]


def assign(
    desk: Desk, facet: Facet, values: _SomeValues, message: Line, new: Line | None = None
) -> Done:
    """Give responses these values. The page words the `message` that it will be shown.

    With `new`, a topic or key point is first made under that label, and the id "" stands for it.
    """
    coding, new_id = desk.coding, ""
    _require_present(desk, values)
    if new is not None:
        if facet == "key_points":
            coding, new_id = _with_new_point(desk, new, list(values))
        elif facet == "workshop_topics":
            coding, new_id = coding.add_topic(new, None)
        else:
            coding, new_id = coding.add_topic(new, coding.question_of[next(iter(values))])
        values = {name: tuple(each or new_id for each in ids) for name, ids in values.items()}
    is_split = new is not None and len(values) > 1
    coding = coding.assign(facet, values, is_mistake=not is_split)
    for other in SPOT_CHECKED:  # topics, key points and sides must agree, so say what followed
        before, after = desk.coding.values[other], coding.values[other]
        count = sum(before.get(name) != after.get(name) for name in values)
        if count and other != facet:
            message += f" That changed the {other.replace('_', ' ')} of {count:,} to match."
    return desk.save(message, coding)._replace(made=new_id)


def _require_present(desk: Desk, responses: Iterable[str]) -> None:
    if not all(response in desk.coding.question_of for response in responses):
        raise refusal("One of these responses is no longer there.")


def _with_new_point(desk: Desk, label: str, responses: list[str]) -> tuple[Coding, str]:
    """The coding with a key point for these responses, under their commonest topic; and its id."""
    coding, members = desk.coding, [desk.analysed.entries[name] for name in responses]
    sides = {side for response in responses for side in coding.values["side"].get(response, ())}
    if sides and len(sides - {"unclear"}) != 1:
        raise refusal("A key point of a proposal is a reason for one side. Choose from one side.")
    side = next(iter(sides - {"unclear"}), None)
    topics = Counter(topic for response in responses for topic in coding.values["topics"][response])
    topic = topics.most_common(1)[0][0] if topics else None

    source, text = best_wording(members, members, desk.pipeline.annotator)
    point_id = key_point_id(coding.questions[source.question], side, text)
    point_id = unused_id(point_id, coding.codebook.points_by_id)
    spec = KeyPointSpec(id=point_id, question=source.question, text=text, source=source.id)
    spec = changed(spec, label=label, side=side, topic=topic)
    return coding.change(key_points=[*coding.codebook.key_points, spec]), point_id


def change_topic(
    desk: Desk,
    id: str,
    label: Line | None = None,
    description: Text | None = None,
    hide: bool | None = None,
) -> Done:
    coding = desk.coding.change_topic(id, **given(label=label, description=description, hide=hide))
    if label:
        verb = "Renamed as"
    elif hide is None:
        verb = "Described"
    else:
        verb = "Dropped" if hide else "Restored"
    return desk.save(f"{verb} “{coding.topic(id).label}”.", coding)


def put_under(desk: Desk, ids: Annotated[list[str], Field(min_length=1)], under: Line) -> Done:
    coding = desk.coding.put_under(ids, under or None)
    where = f"“{under}”" if under else "no broad topic"
    return desk.save(f"Put {count_of(len(ids), 'topic')} under {where}.", coding)


def set_keywords(desk: Desk, id: str, keywords: list[Line]) -> Done:
    coding = desk.coding.change_topic(id, keywords=list(filter(None, keywords)))
    message = f"Changed the keywords of “{coding.topic(id).label}”."
    return desk.save_and_analyse(message, desk.project, coding.codebook)


def change_point(
    desk: Desk, id: str, label: Line | None = None, source: str = "", hide: bool | None = None
) -> Done:
    """`source` is the id of a response whose words the key point is to take."""
    coding, made = desk.coding, desk.coding.values["key_points"]
    keys = given(label=label, hide=hide)
    if source:
        members = {name: entry for name, entry in desk.present.items() if id in made[name]}
        if source not in members:
            raise refusal("A key point is worded by a response that makes it.")
        _, text = best_wording([members[source]], list(members.values()), desk.pipeline.annotator)
        keys |= {"source": source, "text": text, "label": ""}
    coding = coding.change_point(id, **keys)
    verb = {None: "Worded as", True: "Dropped", False: "Restored"}[hide]
    return desk.save(f"{verb} “{coding.point(id).label or coding.point(id).text}”.", coding)


def move_point(desk: Desk, id: str, topic: str) -> Done:
    coding = desk.coding.move_point(id, topic)
    return desk.save(f"Put the key point under “{coding.topic(topic).label}”.", coding)


def merge(desk: Desk, facet: Facet, question: str, id: str, into: str) -> Done:
    scope = None if facet == "workshop_topics" else question
    names = desk.coding.options(facet, scope)
    if id == into or not {id, into} <= names.keys():
        raise refusal("Choose another one of this question.")
    if facet == "key_points":
        coding = desk.coding.merge_points(id, into)
    else:
        coding = desk.coding.merge_topics(facet, scope, id, into)
    message = f"Merged “{names[id]}” into “{names[into]}”."
    if _joined_wordings(coding) - _joined_wordings(desk.coding):
        message += " You had reworded both findings, so check their joined wording under Findings."
    return desk.save(message, coding)


def _joined_wordings(coding: Coding) -> set[str]:
    moves = after_merges(coding.codebook, list(coding.questions.values()))
    return set(joined_wordings(coding.codebook, moves))


def exclude(desk: Desk, responses: list[str]) -> Done:
    _require_present(desk, responses)
    project, message = desk.project, f"Excluded {count_of(len(responses), 'response')}."
    names = list(dict.fromkeys([*project.exclude.responses, *responses]))
    project = changed(project, exclude=changed(project.exclude, responses=names))
    return desk.save(message, desk.coding, project)


def close(desk: Desk, closed: bool) -> Done:
    """Close the codebook to new topics, or open it."""
    message = (
        "Only the listed topics exist now." if closed else "New responses may make new topics."
    )
    return desk.save(message, desk.coding.change(closed=closed))


def sort_afresh(desk: Desk, question: str | None) -> Done:
    """Sort again the responses that the analyst has not touched.

    If there are corrections to learn from, the topics and key points stay. If not, the topics are
    found again too.
    """
    book = desk.coding.codebook
    scope = desk.coding.questions[question] if question else None
    facets: list[Facet] = ["topics", "key_points"] if question else ["workshop_topics"]
    if any(pin.question == question and pin.facet in facets for pin in book.corrected):
        message = "Sorted all that you had not touched again, learning from your corrections."
        book = without_uncorrected_pins(book, [scope], facets)
    else:
        message = "Sorted afresh all that you had not touched."
        book = without_found_topics(book, [scope])
    return desk.save_and_analyse(message, desk.project, book)


def set_proposal(desk: Desk, question: str, is_proposal: bool) -> Done:
    """Say whether a question is a proposal. Its key points are then found again, to fit."""
    if question not in desk.coding.questions:
        raise refusal("That question is no longer there.")
    book, project = desk.coding.codebook, _with_statement(desk, question, is_proposal)
    pins = [
        pin
        for pin in book.pinned
        if pin.question != question or pin.facet not in ("key_points", "side")
    ]
    message = "It is now a proposal, with sides." if is_proposal else "It is now an open question."
    return desk.save_and_analyse(message, project, changed(book, pinned=pins))


def _with_statement(desk: Desk, question: str, statement: bool) -> Project:
    """The project with `statement` set on the question, under `sessions` or else `questions`."""
    project = desk.project
    if spec := desk.description.reading.agenda.items[question].spec:
        new, sessions = changed(spec, statement=statement), []
        for session in project.sessions:
            if spec in session.questions:
                questions = [new if other == spec else other for other in session.questions]
                session = changed(session, questions=questions)
            sessions.append(session)
        return changed(project, sessions=sessions)
    listed = {found.id: found for found in project.questions}
    listed.setdefault(
        question, FoundQuestion(id=question, text=desk.coding.questions[question].text)
    )
    listed[question] = changed(listed[question], statement=statement)
    return changed(project, questions=list(listed.values()))


def take_spreadsheet(
    desk: Desk, name: Line, content: Base64Bytes, question: str | None, closed: bool
) -> Done:
    """An edited report.xlsx, or a codebook, whose codes are for `question` unless they say."""
    with tempfile.TemporaryDirectory(dir=desk.folder / CACHE) as scratch:
        path = Path(scratch, "sheet.csv")  # a workbook is known by its content
        path.write_bytes(content)
        sheets = read_spreadsheet(path, name)
    if has_coding(sheets):
        coding, message, problems = take_coding(desk.coding, sheets, name)
        desk.save(message, coding)
        return Done(message, problems=tuple(map(str, problems)))

    questions = desk.coding.questions
    codes, problems = read_codes(sheets, name, list(questions.values()))
    codes = [
        code if code.question else changed(code, question=question, whole_workshop=not question)
        for code in codes
    ]
    book = with_codes(desk.coding.codebook, codes, list(questions.values()))
    message = f"Sorted by the {count_of(len(codes), 'code')} of {name}."
    labels = {code.label.casefold() for code in codes}
    listed = (t for t in book.topics if t.applies_to(questions.get(question or "")) and t.is_shown)
    if kept := [topic.label for topic in listed if topic.label.casefold() not in labels]:
        message += f" These stay too, as you had worked on them: {'; '.join(kept)}."
    desk.save_and_analyse(message, desk.project, changed(book, closed=closed))
    return Done(message, problems=tuple(map(str, problems)))


def draw(desk: Desk, size: Annotated[int, Field(ge=1, le=2000)], afresh: bool) -> Done:
    """Add to the spot check's sample. It is not seeded, so that nobody can foresee it."""
    check = desk.coding.codebook.spot_check
    if afresh:
        check = changed(SpotCheckSpec(), earlier=check.earlier + bool(check.sample))
    left = sorted(desk.present.keys() - set(check.sample))
    drawn = random.SystemRandom().sample(left, min(size, len(left)))
    drawn_from = check.drawn_from or len(desk.present)
    check = changed(check, sample=[*check.sample, *drawn], drawn_from=drawn_from)
    coding = desk.coding.change(spot_check=check)
    return desk.save(f"Drew {count_of(len(drawn), 'response')} at random.", coding)


def mark(desk: Desk, response: str, verdict: Literal["right", "wrong"]) -> Done:
    return desk.save(f"Marked {verdict}.", desk.coding.mark(response, verdict))
