"""From an analysis to the report that the analyst has made of it. Nothing here analyses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from reportgen.analysis.corrections.analyst_names import renamed
from reportgen.analysis.corrections.analyst_review import read_review
from reportgen.analysis.corrections.spot_check import coded_as, why_outdated
from reportgen.disclosure.analyst_words import with_review
from reportgen.project.codebook import CODEBOOK_FILE, Codebook
from reportgen.project.coverage import coverage_notes
from reportgen.project.finding_ids import after_merges, after_recount, with_findings_moved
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
    project: Project
    results: Results
    public: PublicResults
    unreviewed: "Report | None" = (
        None  # to make it again from, when only the analyst's words change
    )
    moved_findings: Mapping[str, str] = field(default_factory=dict)  # by their id in topics.yaml
    warnings: tuple[str, ...] = ()  # those of its notes that say a decision no longer holds

    @property
    def is_behind(self) -> bool:
        """Whether, in a hurry, the newest responses were left out of the workshop's topics."""
        return len(self.results.analysis.whole.topics.placements) < len(self.results.entries)


def reviewed(report: Report, codebook: Codebook) -> Report:
    """With the analyst's names for topics, findings and spot check."""
    report = report.unreviewed or report
    workshop = report.results.workshop
    results = replace(report.results, analysis=_named(report.results.analysis, workshop, codebook))
    named = replace(report.public, analysis=_named(report.public.analysis, workshop, codebook))

    def published(moves: Mapping[str, str]) -> PublicResults:
        review = read_review(with_findings_moved(codebook, moves), results)
        return with_review(
            named,
            review,
            workshop,
            report.project.privacy,
            has_codebook=bool(codebook.topics or codebook.key_points),
        )

    moves = after_merges(codebook, workshop.questions)
    public = published(moves)
    warnings: list[str] = []
    if (codebook.opening or codebook.findings) and (lost := left_out(outline := Outline(public))):
        found = (finding.id for section in candidates(outline) for finding in section.findings)
        present = [name for name in found if name not in outline.hidden]
        recounted = {name: new for name in lost if (new := after_recount(name, present))}
        recounted = {name: new for name, new in recounted.items() if new != name}
        if recounted:
            moves = recounted | {old: recounted.get(new, new) for old, new in moves.items()}
            public = published(moves)
            lost = left_out(Outline(public))
        warnings += _about_findings(recounted, lost, public)
    check = codebook.spot_check
    if reason := why_outdated(codebook, workshop.questions, coded_as(results, codebook)):
        warnings += (
            [f"The report gives no accuracy. {reason}"] if check.right or check.wrong else []
        )
    if not public.live:  # in a watch, the responses may be yet to come
        warnings += coverage_notes(codebook, workshop)
    results = replace(results, workshop=replace(workshop, notes=(*workshop.notes, *warnings)))
    return Report(report.project, results, public, report, moves, tuple(warnings))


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
    recounted: Mapping[str, str], lost: list[str], public: PublicResults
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
    if lost:
        yield (
            f"These findings of {CODEBOOK_FILE} no longer open the report: "
            f"{', '.join(map(described, lost))}. Under Findings in `reportgen review`, you can "
            "move your words to another."
        )
