"""What one person typed into a closed question is not published as one of its options."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.records.headcount import count_people
from reportgen.records.workshop import OTHER, Answer, Question


def fold_lone_options(
    question: Question, answers: Sequence[Answer]
) -> tuple[Question, Sequence[Answer], list[str]]:
    """The question and its answers with those options counted as "Other", and which they were."""
    if question.listed or question.grid or question.kind == "open":
        return question, answers, []
    choosers = count_people((answer.person, answer.options) for answer in answers).by_value
    steps = question.options if question.kind == "rating" else ()
    lone = [
        option
        for option in (*question.options, *question.off_scale)
        if choosers.get(option) == 1
        and option not in question.usual
        and not (option in steps and question.numbers)
    ]
    if not lone:
        return question, answers, []
    other = next((o for o in choosers if o.casefold() == OTHER.casefold()), OTHER)

    def folded(options: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(other if option in lone else option for option in options))

    kept, beside = (
        [o for o in its if o not in (*lone, other)]
        for its in (question.options, question.off_scale)
    )
    (beside if steps else kept).append(other)
    answers = [replace(a, options=folded(a.options)) for a in answers]
    return replace(question, options=tuple(kept), off_scale=tuple(beside)), answers, lone
