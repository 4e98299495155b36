"""Where topics.yaml and the responses have drifted apart: corrections with no response, and
responses that nobody has looked at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from reportgen.project.codebook import CODEBOOK_FILE, Codebook
from reportgen.project.saving import changed
from reportgen.records.workshop import Workshop

_NAMED = 5  # the most ids that a message lists


def lost_corrections(codebook: Codebook, workshop: Workshop) -> list[str]:
    """The ids that a person decided something of, and that no response to that question has."""
    questions = {question.id: question for question in workshop.questions}
    question_of = {response.id: response.question for response in workshop.responses}
    quotations = (name for spec in codebook.findings for name in spec.quotes)
    lost = [name for name in [*codebook.other, *quotations] if name not in question_of]
    for pin in codebook.corrected:
        lost += [
            n for n in pin.ids if n not in question_of or pin.question not in (None, question_of[n])
        ]
    for spec in codebook.topics:
        lost += [
            name
            for name in spec.responses
            if name not in question_of
            or (spec.question and not spec.applies_to(questions[question_of[name]]))
        ]
    return list(dict.fromkeys(lost))


def without_lost_moves(codebook: Codebook, workshop: Workshop) -> Codebook:
    """Without typed moves of a response to a topic of another question.

    Such a move would take it out of its own question's topics, and put it in none.
    """
    questions = {question.id: question for question in workshop.questions}
    asked = {response.id: questions[response.question] for response in workshop.responses}
    topics = []
    for spec in codebook.topics:
        if spec.question and spec.responses:
            kept = [n for n in spec.responses if n in asked and spec.applies_to(asked[n])]
            spec = spec.model_copy(update={"responses": kept})
        topics.append(spec)
    return codebook if topics == codebook.topics else changed(codebook, topics=topics)


def new_responses(codebook: Codebook, question_of: Mapping[str, str]) -> list[str]:
    """Those that came after their question was pinned, and that no person has checked since.

    `question_of` gives the question of each analysed response.
    """
    pinned = defaultdict(set)
    for pin in codebook.pinned:
        pinned[pin.question].update(pin.ids)
    checked = {name for pin in codebook.corrected for name in pin.ids}
    checked.update(codebook.other, *(spec.responses for spec in codebook.topics))
    unchecked = set(codebook.unchecked.split())
    return [
        name
        for name, question in question_of.items()
        if name not in checked
        and (name in unchecked or (question in pinned and name not in pinned[question]))
    ]


def coverage_notes(codebook: Codebook, workshop: Workshop) -> Iterator[str]:
    """What a build tells the analyst of both."""
    if lost := lost_corrections(codebook, workshop):
        names = ", ".join(lost[:_NAMED]) + (", ..." if len(lost) > _NAMED else "")
        yield (
            f"Corrections in {CODEBOOK_FILE} that find no response: {len(lost):,} ({names}). "
            "They are kept, and will hold again if their responses come back. If you renamed or "
            "replaced an export, put the old one back in its place and build once."
        )
    question_of = {r.id: r.question for r in workshop.responses if r.status == "analysed"}
    counts = Counter(question_of[name] for name in new_responses(codebook, question_of))
    if counts:
        lines = (
            f"\n  {counts[q.id]:,} to “{q.text}”" for q in workshop.questions if q.id in counts
        )
        yield (
            f"New responses, which nobody has checked: {counts.total():,}. "
            f"`reportgen review` lists them under New.{''.join(lines)}"
        )
