"""Where topics.yaml and the responses have drifted apart: corrections with no response, and
responses that nobody has looked at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from reportgen.project.codebook import CODEBOOK_FILE, Codebook
from reportgen.project.saving import changed
from reportgen.records.workshop import Workshop

_NAMED = 5  # ids, in a message


def lost_corrections(codebook: Codebook, workshop: Workshop) -> list[str]:
    """The ids that a person decided something of, and that no response to that question has."""
    questions = {question.id: question for question in workshop.questions}
    homes = {response.id: response.question for response in workshop.responses}
    anywhere = [*codebook.other, *(name for spec in codebook.findings for name in spec.quotes)]
    lost = [name for name in anywhere if name not in homes]
    for pin in codebook.corrected:
        lost += [n for n in pin.ids if n not in homes or pin.question not in (None, homes[n])]
    for spec in codebook.topics:
        lost += [
            name
            for name in spec.responses
            if name not in homes or (spec.question and not spec.applies_to(questions[homes[name]]))
        ]
    return list(dict.fromkeys(lost))


def without_lost_moves(codebook: Codebook, workshop: Workshop) -> Codebook:
    """A move to another question's topic would otherwise take a response out of all of its own."""
    questions = {question.id: question for question in workshop.questions}
    homes = {response.id: questions[response.question] for response in workshop.responses}
    topics = []
    for spec in codebook.topics:
        if spec.question and spec.responses:
            kept = [n for n in spec.responses if n in homes and spec.applies_to(homes[n])]
            spec = spec.model_copy(update={"responses": kept})
        topics.append(spec)
    return codebook if topics == codebook.topics else changed(codebook, topics=topics)


def new_responses(codebook: Codebook, homes: Mapping[str, str]) -> list[str]:
    """Those that came after their question was pinned, and that no person has checked since.

    `homes` gives the question of each analysed response.
    """
    pinned = defaultdict(set)
    for pin in codebook.pinned:
        pinned[pin.question].update(pin.ids)
    checked = {name for pin in codebook.corrected for name in pin.ids}
    checked.update(codebook.other, *(spec.responses for spec in codebook.topics))
    unchecked = set(codebook.unchecked.split())
    return [
        name
        for name, question in homes.items()
        if name not in checked
        and (name in unchecked or (question in pinned and name not in pinned[question]))
    ]


def coverage_notes(codebook: Codebook, workshop: Workshop) -> Iterator[str]:
    if lost := lost_corrections(codebook, workshop):
        names = ", ".join(lost[:_NAMED]) + (", ..." if len(lost) > _NAMED else "")
        yield (
            f"Corrections in {CODEBOOK_FILE} that find no response: {len(lost):,} ({names}). "
            "They are kept, and will hold again if their responses come back. If you renamed or "
            "replaced an export, put the old one back in its place and build once."
        )
    homes = {r.id: r.question for r in workshop.responses if r.status == "analysed"}
    counts = defaultdict[str, int](int)
    for name in new_responses(codebook, homes):
        counts[homes[name]] += 1
    if counts:
        lines = (
            f"\n  {counts[q.id]:,} to “{q.text}”" for q in workshop.questions if q.id in counts
        )
        yield (
            f"New responses, which nobody has checked: {sum(counts.values()):,}. "
            f"`reportgen review` lists them under New.{''.join(lines)}"
        )
