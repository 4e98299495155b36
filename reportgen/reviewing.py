"""From an analysis to the report that the analyst has made of it. Nothing here analyses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from reportgen.analysis.corrections.analyst_names import renamed
from reportgen.analysis.corrections.analyst_review import read_review
from reportgen.analysis.corrections.spot_check import coded_as, why_outdated
from reportgen.disclosure.analyst_words import with_review
from reportgen.project.codebook import CODEBOOK_FILE, Codebook
from reportgen.project.finding_ids import (
    after_merges,
    after_recount,
    joined_wordings,
    with_findings_moved,
)
from reportgen.project.lost_and_new import lost_and_new_notes
from reportgen.project.schema import Project
from reportgen.records.findings import Analysis
from reportgen.records.results import PublicResults, Results
from reportgen.records.workshop import Workshop
from reportgen.report.content.chosen import left_out
from reportgen.report.content.opening import candidates
from reportgen.report.outline import Outline

_SHOWN = 60  # characters of the analyst's text, in a message


@dataclass(frozen=True, slots=True)
class Report:
    """All that the site, the hand-outs and the tables are made from."""

    project: Project
    results: Results
    public: PublicResults
    # Kept so that a change to the analyst's words alone needs no new analysis.
    unreviewed: "Report | None" = None
    moved_findings: Mapping[str, str] = field(default_factory=dict)  # by their id in topics.yaml
    warnings: tuple[str, ...] = ()  # those of its notes that say a decision no longer holds


def reviewed(report: Report, codebook: Codebook) -> Report:
    """With the analyst's names for topics, findings and spot check."""
    report = report.unreviewed or report
    workshop = report.results.workshop
    results = replace(report.results, analysis=_named(report.results.analysis, workshop, codebook))
    named = replace(report.public, analysis=_named(report.public.analysis, workshop, codebook))

    def published(moves: Mapping[str, str]) -> PublicResults:
        review = read_review(with_findings_moved(codebook, moves), results)
        has_codebook = bool(codebook.topics or codebook.key_points)
        privacy = report.project.privacy
        return with_review(named, review, workshop, privacy, has_codebook=has_codebook)

    # The analyst's words follow their finding through a merge, and then through a recount.
    moves = after_merges(codebook, workshop.questions)
    public = published(moves)
    warnings: list[str] = []
    if codebook.opening or codebook.findings:
        if recounted := _recounted(public):
            moves = recounted | {old: recounted.get(new, new) for old, new in moves.items()}
            public = published(moves)
        warnings += _about_findings(recounted, joined_wordings(codebook, moves), public)

    if codebook.spot_check.right or codebook.spot_check.wrong:
        coding = coded_as(results, codebook)
        if reason := why_outdated(codebook, workshop.questions, coding):
            warnings.append(f"The report gives no accuracy. {reason}")
    if not public.live:  # in a watch, the responses may be yet to come
        warnings += lost_and_new_notes(codebook, workshop)
    results = replace(results, workshop=replace(workshop, notes=(*workshop.notes, *warnings)))
    return Report(report.project, results, public, report, moves, tuple(warnings))


def _recounted(public: PublicResults) -> dict[str, str]:
    """For each of the analyst's findings that the counts no longer give, the one in its place."""
    outline = Outline(public)
    if not (lost := left_out(outline)):
        return {}
    found = (finding.id for section in candidates(outline) for finding in section.findings)
    present = [name for name in found if name not in outline.hidden]
    successors = {name: after_recount(name, present) for name in lost}
    return {name: new for name, new in successors.items() if new and new != name}


def _named(analysis: Analysis, workshop: Workshop, codebook: Codebook) -> Analysis:
    questions = {question.id: question for question in workshop.questions}
    whole = analysis.whole
    return replace(
        analysis,
        whole=renamed(whole, questions.get(whole.topics.question or ""), codebook),
        questions={
            name: renamed(found, questions.get(name), codebook)
            for name, found in analysis.questions.items()
        },
    )


def _about_findings(
    recounted: Mapping[str, str], joined: list[str], public: PublicResults
) -> Iterator[str]:
    def described(name: str) -> str:
        choice = public.review.choices.get(name)
        words = choice and (choice.recommendation or choice.wording or choice.comment)
        return f"{name} (“{' '.join(words.split())[:_SHOWN]}”)" if words else name

    for old, new in recounted.items():
        yield (
            f"The counts no longer give the finding {old}, so it has become {described(new)}. "
            "Check that your words still fit."
        )
    for name in joined:
        yield (
            "Two findings that you had reworded are now one, which has both wordings: "
            f"“{public.review.choices[name].wording}” Under Findings in `reportgen review`, you "
            "can reword it."
        )
    if lost := left_out(Outline(public)):
        yield (
            f"These findings of {CODEBOOK_FILE} no longer open the report: "
            f"{', '.join(map(described, lost))}. Under Findings in `reportgen review`, you can "
            "move your words to another."
        )
