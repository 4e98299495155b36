"""Keeping what the analyst wrote with its finding, when that finding's id changes.

An id is a path such as `point/ID` or `difference/QUESTION/KIND/ITEM/GROUP`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from reportgen.project.codebook import Codebook, FindingSpec
from reportgen.project.saving import changed
from reportgen.project.topic_ids import report_id
from reportgen.records.workshop import Question

# A finding such as "every group made this point" can lapse when the counts change. The finding
# that only counts the same key point or topic then takes its place.
_PLAINER = {"common": "point", "shared": "topic", "request": "topic"}
_GROUP = 4  # the place of the group in a difference's id


def after_merges(codebook: Codebook, questions: Sequence[Question]) -> dict[str, str]:
    """The new id of each finding whose topic or key point was merged into another."""
    becomes = {p.id: codebook.final_point(p).id for p in codebook.key_points if p.merge_into}
    for spec in codebook.topics:
        if spec.merge_into:
            for scope in filter(spec.applies_to, [None, *questions]):
                becomes[report_id(spec, scope)] = report_id(codebook.final_topic(spec), scope)
    # A move would publish what was written on a hidden finding, or hide what was on a shown one.
    moved, hidden = {}, {spec.id for spec in codebook.findings if spec.hide}
    for name in [*codebook.opening, *(spec.id for spec in codebook.findings)]:
        new = "/".join(becomes.get(part, part) for part in name.split("/"))
        if new != name and hidden.isdisjoint((name, new)):
            moved[name] = new
    return moved


def after_recount(name: str, present: Collection[str]) -> str | None:
    """Of the findings that there now are, the one about the same thing as `name`."""
    kind, *path = parts = name.split("/")
    if (plainer := "/".join([_PLAINER.get(kind, kind), *path])) in present:
        return plainer
    if kind != "difference":
        return None

    def subject(parts: list[str]) -> list[str]:
        """A difference may now be stated of another group, so the group is left out."""
        return parts[:_GROUP] + parts[_GROUP + 1 :]

    return next((other for other in present if subject(other.split("/")) == subject(parts)), None)


def joined_wordings(codebook: Codebook, moves: Mapping[str, str]) -> list[str]:
    """The findings that `moves` would leave with two or more of the analyst's wordings."""
    wordings = defaultdict(set)
    for spec in codebook.findings:
        if spec.wording:
            wordings[moves.get(spec.id, spec.id)].add(spec.wording)
    return [name for name, texts in wordings.items() if len(texts) > 1]


def with_findings_moved(codebook: Codebook, moves: Mapping[str, str]) -> Codebook:
    """Where two findings become one, it has the texts of both."""
    if not moves:
        return codebook
    specs = {spec.id: spec for spec in codebook.findings if spec.id not in moves}
    for spec in codebook.findings:
        if name := moves.get(spec.id):
            specs[name] = _joined(specs.get(name) or FindingSpec(id=name), spec)
    opening = list(dict.fromkeys(moves.get(name, name) for name in codebook.opening))
    return changed(codebook, findings=list(specs.values()), opening=opening)


def _joined(own: FindingSpec, other: FindingSpec) -> FindingSpec:
    wordings = _distinct(own.wording, other.wording)
    if len(wordings) > 1:  # a wording is one line, so each becomes a sentence of it
        wordings = [f"{text}." if text[-1].isalnum() else text for text in wordings]
    return changed(
        own,
        wording=" ".join(wordings),
        heading=own.heading or other.heading,
        quotes=_distinct(*own.quotes, *other.quotes),
        comment="\n".join(_distinct(own.comment, other.comment)),
        recommendation="\n".join(_distinct(own.recommendation, other.recommendation)),
    )


def _distinct(*texts: str) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text]
