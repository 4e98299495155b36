"""Where topics.yaml and the exports have drifted apart.

A correction is *lost* if its response is gone. A response is *new* if it came after the coding was
pinned, and nobody has checked it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from reportgen.project.codebook import CODEBOOK_FILE, Codebook, TopicSpec
from reportgen.project.saving import changed
from reportgen.records.workshop import Question, Workshop

_NAMED = 5  # the most ids that a message lists


def lost_corrections(codebook: Codebook, workshop: Workshop) -> list[str]:
    """The ids that a person decided something of, and that no response to that question has."""
    asked = _questions_answered(workshop)
    quoted = (response for spec in codebook.findings for response in spec.quotes)
    lost = [response for response in [*codebook.other, *quoted] if response not in asked]
    for pin in codebook.corrected:
        lost += [r for r in pin.ids if r not in asked or pin.question not in (None, asked[r].id)]
    for spec in codebook.topics:
        lost += [r for r in spec.responses if not _can_join(spec, asked.get(r))]
    return list(dict.fromkeys(lost))


def without_lost_moves(codebook: Codebook, workshop: Workshop) -> Codebook:
    """Without typed moves of a response to a topic of another question.

    Such a move would take it out of its own question's topics, and put it in none.
    """
    asked = _questions_answered(workshop)
    topics = []
    for spec in codebook.topics:
        if spec.question and spec.responses:
            kept = [r for r in spec.responses if _can_join(spec, asked.get(r))]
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


def lost_and_new_notes(codebook: Codebook, workshop: Workshop) -> Iterator[str]:
    """What a build tells the analyst of lost corrections and new responses."""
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


def _questions_answered(workshop: Workshop) -> dict[str, Question]:
    """By response id."""
    questions = {question.id: question for question in workshop.questions}
    return {response.id: questions[response.question] for response in workshop.responses}


def _can_join(topic: TopicSpec, question: Question | None) -> bool:
    """Whether a response to `question` can be moved there. None is for a response that is gone."""
    return question is not None and (not topic.question or topic.applies_to(question))
