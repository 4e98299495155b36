"""Make each document a table of one row, with a column for each question that it may answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.intake.columns.by_form import is_prose
from reportgen.intake.columns.by_meaning import HOLD
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.formats.known_headings import asks
from reportgen.intake.layout.table import ANSWER_ROLES, PERMISSION_ROLES, Column, Table
from reportgen.intake.letters.matching import Asked, by_meaning, by_sections, repeated
from reportgen.intake.letters.passages import Letter, Passage, sort_paragraphs
from reportgen.intake.name_patterns import loose
from reportgen.intake.notes import Note, count_of
from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.kinds import judge_kind
from reportgen.language.forms.form_model import FormModel
from reportgen.project.schema import Project, Setting

GENERAL = "General comments"
_ASIDE = 0.6  # the chance from which a sentence among general comments gives no view
_SURE_ASIDE = 0.93  # the same, in a letter's first or last passage, wherever that belongs
_NUMBERED = re.compile(r"(?:Q(?:uestion)? ?)?(\d\d?)[.:)]? ", re.IGNORECASE)


def read_letters(
    documents: Sequence[Table], forms: Sequence[Table], project: Project, model: FormModel
) -> tuple[dict[Table, Table], list[Note]]:
    """The questions are the project's, those of the `forms`, and those that documents put."""
    letters = {table: sort_paragraphs(table.paragraphs, model) for table in documents}
    questions = _known_questions(forms, project, model) if documents else []
    is_one_question = len(questions) == 1 and bool(project.sessions)
    _add_own_questions(list(letters.values()), questions, model)
    sections = {
        table: by_sections(letter.passages, questions, model)
        for table, letter in letters.items()
        if questions and not table.settings.question
    }
    for passage, asked, _ in (section for its in sections.values() for section in its):
        if asked:
            asked.answers.append(passage.text)
    tables, guessed = {}, 0
    for table, letter in letters.items():
        found = sections.get(table, [])
        if table not in sections or (is_one_question and not any(asked for _, asked, _ in found)):
            views, asides = _without_asides(letter.passages, [True] * len(letter.passages))
            cells = {"text": "\n\n".join(filter(None, views))}
            tables[table] = _with_cells(table, letter.details | cells, {}, asides)
            continue
        matched = by_meaning(found, questions, model)
        guessed += sum(asked is None for _, asked, _ in found)
        passages = [passage for passage, _, _ in found]
        views, asides = _without_asides(passages, [asked is not None for asked in matched])
        cells = letter.details | _cells(views, matched, questions)
        opened = [*(asked.heading for asked in questions if asked.is_open), GENERAL]
        tables[table] = _with_cells(table, cells, dict.fromkeys(opened, "open"), asides)
    return tables, list(_notes(guessed, sum(letter.formalities for letter in letters.values())))


def _known_questions(forms: Sequence[Table], project: Project, model: FormModel) -> list[Asked]:
    found: dict[str, Asked] = {}
    for spec in (question for session in project.sessions for question in session.questions):
        is_closed = bool(spec.options) or spec.kind not in (None, "open")
        asked = _closed(spec.text, spec.options) if is_closed else Asked(spec.text, spec.text)
        found |= dict.fromkeys(map(loose, (spec.text, *spec.aliases, spec.id or spec.text)), asked)
    for table in forms:
        for asked in _put_in(table, model):
            known = found.setdefault(loose(asked.wording), asked)
            known.answers += asked.answers if known is not asked else []
    questions = list(dict.fromkeys(found.values()))
    stated = [_NUMBERED.match(question.wording) for question in questions]
    published = [question for question in questions if question.is_open]
    for question, number in zip(questions, stated, strict=True):
        if number:
            question.number = int(number[1])
        elif question.is_open and not any(stated):
            question.number = published.index(question) + 1
    return questions


def _put_in(table: Table, model: FormModel) -> list[Asked]:
    if (put := table.having("question")) and (texts := table.having("text")):
        answers: defaultdict[str, list[str]] = defaultdict(list)
        for question, text in zip(put[0].values, texts[0].values, strict=True):
            answers[question] += filter(None, [text])
        return [Asked(q, q, answers=its) for q, its in answers.items() if q and is_prose(its)]
    found: list[Asked] = []
    for column in table.having(*ANSWER_ROLES, *PERMISSION_ROLES, "respondent", "identity", "text"):
        heading = column.heading
        # "Are you responding as...?" comes before a consultation's Question 1.
        if column.role not in (*ANSWER_ROLES, "text") or model.subject(heading).capacity > 0.5:
            found.append(Asked(heading, heading, is_open=False))
        elif column.stem or (column.role == "text" and not asks(heading)):
            continue
        elif not _is_open(column, model):
            found.append(_closed(heading, list(column.counts)))
        elif (column.follows_up or heading.count(" ") < 2) and found and found[-1].options:
            # "Please give your reasons" takes what is said of the closed question before it.
            found[-1].heading, found[-1].answers = column.key, list(column.filled)
        else:
            found.append(Asked(heading, column.key, answers=list(column.filled)))
    return found


def _is_open(column: Column, model: FormModel) -> bool:
    if column.role == "answers":
        return judge_kind(Prompt(column.heading), column.counts, model).kind == "open"
    return column.role in ("open", "text")


def _closed(wording: str, options: Sequence[str]) -> Asked:
    return Asked(wording, f"{wording} (comments)", options=frozenset(map(loose, options)))


def _add_own_questions(letters: list[Letter], questions: list[Asked], model: FormModel) -> None:
    """One letter's own question may be rhetorical, so it counts only where no others are known."""
    has_questions = any(question.is_open for question in questions)
    put = [passage for letter in letters for passage in letter.passages if passage.is_a_question]
    askers = Counter(
        key for letter in letters for key in {loose(p.words) for p in letter.passages if p.words}
    )
    for passage in sorted(put, key=lambda passage: -askers[loose(passage.words)]):
        is_shared = askers[loose(passage.words)] > 1
        is_marked = passage.number is not None or passage.stands_out
        # Two questions of one form may be worded much alike.
        is_new = is_shared and not has_questions
        is_new &= all(loose(passage.words) != loose(question.wording) for question in questions)
        if not is_new and (asked := repeated(passage, questions, model)):
            if is_shared and passage.number is not None:
                asked.number = passage.number
        elif is_shared or (is_marked and not has_questions):
            wording = " ".join(passage.words.split())
            questions.append(
                Asked(wording, wording, passage.number, is_open=_invites(wording, model))
            )
    if not has_questions:
        questions.sort(key=lambda question: question.number or 0)


def _invites(wording: str, model: FormModel) -> bool:
    uses = judge_uses(model, wording, Counter())
    return uses.private + uses.permission < HOLD


def _without_asides(passages: list[Passage], answering: list[bool]) -> tuple[list[str], str]:
    """The text of each passage, and apart from them the letter's thanks and introductions."""
    views, asides = [], []
    for passage, is_an_answer in zip(passages, answering, strict=True):
        is_at_an_end = passage is passages[0] or passage is passages[-1]
        least = _ASIDE if not is_an_answer else _SURE_ASIDE if is_at_an_end else 1
        apart = [text for text, chance in passage.sentences if chance > least and text[-1] in ".!"]
        kept = [text for text, _ in passage.sentences if text not in apart]
        views.append(" ".join(kept) if apart else passage.text)
        asides += apart
    if not any(views):
        return [passage.text for passage in passages], ""
    return views, " ".join(asides)


def _cells(views: list[str], matched: list[Asked | None], questions: list[Asked]) -> dict[str, str]:
    texts: dict[str, list[str]] = {question.heading: [] for question in questions}
    for view, asked in zip(views, matched, strict=True):
        if asked and loose(view) in asked.options and asked.wording not in texts:
            texts[asked.wording] = [view.rstrip(".")]
        elif view:
            texts.setdefault(asked.heading if asked else GENERAL, []).append(view)
    return {heading: "\n\n".join(its) for heading, its in texts.items() if its}


def _with_cells(
    table: Table, cells: dict[str, str], uses: dict[str, Setting], asides: str
) -> Table:
    columns = tuple(Column(heading, [text], key=heading) for heading, text in cells.items())
    own = {heading: use for heading, use in uses.items() if heading in cells}
    settings = table.settings.model_copy(update={"columns": own | table.settings.columns})
    return replace(table, columns=columns, numbers=[1], settings=settings, asides=asides)


def _notes(guessed: int, formalities: int) -> Iterator[Note]:
    if guessed:
        yield Note(
            f"Letters: {count_of(guessed, 'passage')} named no question, and went to the likeliest "
            f'or to "{GENERAL}". To move one, type its question above it in the document.'
        )
    if formalities:
        yield Note(f"Letters: {count_of(formalities, 'line')} of greeting or signature left out.")
