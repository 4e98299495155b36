"""Read, annotate, analyse, disclose, write: the only place that knows the order.

The stages are imported late, so that their libraries load while the text is being annotated.
"""

from __future__ import annotations

import os
import platform
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reportgen import __version__
from reportgen.errors import InputError
from reportgen.intake.reading_steps import read_exports
from reportgen.intake.recognition.ledger import save_ledger
from reportgen.intake.workshop_reader import assemble
from reportgen.language.networks.downloads import DEBERTA, MODELS
from reportgen.language.networks.pieces import load_ahead
from reportgen.output import folders, receipt
from reportgen.progress import Progress, quiet
from reportgen.project.codebook import Codebook, load_codebook, unknown_names
from reportgen.project.inputs import CACHE, LIVE, input_files
from reportgen.project.loading import load_project
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.records.results import PublicResults, Results
from reportgen.records.workshop import Workshop

if TYPE_CHECKING:
    from reportgen.analysis.analyser import Analyser, First
    from reportgen.analysis.topics.live_topics import Memory
    from reportgen.disclosure.blinding import Blinded
    from reportgen.language.annotator import Annotator


@dataclass(frozen=True, slots=True)
class Report:
    project: Project
    results: Results
    public: PublicResults

    @property
    def is_behind(self) -> bool:
        """Whether, in a hurry, the newest responses were left out of the workshop's topics."""
        return len(self.results.analysis.whole.topics.placements) < len(self.results.entries)


class Pipeline:
    """Makes reports of one workshop folder, keeping what the next one can reuse."""

    def __init__(self, folder: Path, progress: Progress = quiet, *, live: bool = False) -> None:
        from reportgen.language.annotator import Annotator, thread_count

        self._folder, self._progress, self._live = folder, progress, live
        folders.private_cache(folder)
        self.annotator: Annotator = Annotator(folder / CACHE, progress)
        self._threads = ThreadPoolExecutor(thread_count())
        self._beside = ThreadPoolExecutor(1)
        self._analyser: Analyser | None = None
        self._is_pruned = False
        self.memory: Memory | None = None  # of a watch, which may start from an earlier one's

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.annotator.close()
        self._threads.shutdown(cancel_futures=True)
        self._beside.shutdown()

    def prepare(
        self,
        project: Project,
        workshop: Workshop,
        *,
        hurry: bool = False,
        first: First | None = None,
    ) -> Report:
        codebook = load_codebook(self._folder)
        # In a watch, the questions and responses that a codebook names may be yet to come.
        if not self._live and (unknown := unknown_names(codebook, workshop)):
            raise InputError(*unknown)
        annotating = self._threads.submit(self._annotate, project, workshop)
        from threadpoolctl import threadpool_limits

        from reportgen.analysis.analyser import Analyser
        from reportgen.analysis.groups.polls import count_polls, every_vote
        from reportgen.analysis.topics.live_topics import Memory
        from reportgen.disclosure.public import disclose, withheld
        from reportgen.site.render import warm_up

        if self._analyser is None:
            self._beside.submit(warm_up)
        workshop, blinded, entries = annotating.result()

        if self._live:
            self.memory = self.memory or Memory()
        self._analyser = self._analyser or Analyser(
            self.annotator, self._threads, self._progress, self.memory
        )
        shown = replace(workshop, questions=blinded.questions)
        with threadpool_limits(1):  # a sum split over threads rounds differently
            analysis = self._analyser.run(
                project, codebook, shown, entries, blinded.turnout, hurry=hurry, first=first
            )
        if self._live or not self._is_pruned:  # a later run skips much that the next start needs
            self.annotator.forget_unused()
            self._is_pruned = True
        polls = count_polls(workshop.questions, every_vote(workshop))
        results = Results(project.title, workshop, entries, analysis, polls)

        minimum = project.privacy.minimum_group
        public = disclose(results, blinded, minimum, _versions(), live=self._live)
        results = replace(results, withheld=withheld(analysis, public))
        return _noting_lost_findings(reviewed(Report(project, results, public), codebook))

    def _annotate(
        self, project: Project, workshop: Workshop
    ) -> tuple[Workshop, Blinded, tuple[Entry, ...]]:
        from reportgen.analysis.groups.scorers import with_scorers
        from reportgen.disclosure.blinding import blind
        from reportgen.disclosure.organisations import with_organisations
        from reportgen.language.person_names import mask_people

        read = partial(self.annotator.read, task="Reading the responses")
        workshop = mask_people(workshop, read, project.privacy.keep)
        minimum = project.privacy.minimum_group
        workshop = with_scorers(workshop, minimum)
        workshop = with_organisations(workshop, project.organisations)
        blinded = blind(workshop, minimum, live=self._live)
        workshop = replace(workshop, notes=workshop.notes + blinded.notes)
        annotations = self.annotator.annotate(blinded.texts, project.analysis.stop_words)
        if not self._live:  # the reader's last work, after which it makes room for the judge
            self.annotator.impressions([q.text for q in blinded.questions if q.kind == "open"])
            self.annotator.unload()
        return workshop, blinded, blinded.entries(annotations)

    def site_and_tables(self, report: Report) -> tuple[dict[str, bytes], dict[str, bytes]]:
        tables = self._beside.submit(self.tables, report)
        return self.site(report), tables.result()

    def site(self, report: Report) -> dict[str, bytes]:
        from reportgen.site.render import render_site

        self._progress("Writing the report", 0, 0)
        return render_site(report.public, report.project, self._folder)

    def tables(self, report: Report) -> dict[str, bytes]:
        from reportgen.output.result_tables import result_tables, results_json
        from reportgen.output.workbook import workbook

        tables = result_tables(report.results)
        return {
            "results.json": results_json(report.project.title, tables),
            "report.xlsx": workbook(
                tables, self._folder / (LIVE if self._live else CACHE) / "scratch"
            ),
        }


def reviewed(report: Report, codebook: Codebook) -> Report:
    """With the analyst's findings and spot check, which take no analysis."""
    from reportgen.analysis.corrections.analyst_review import read_review
    from reportgen.disclosure.analyst_words import with_review

    review, workshop = read_review(codebook, report.results), report.results.workshop
    return replace(
        report, public=with_review(report.public, review, workshop, report.project.privacy)
    )


def _noting_lost_findings(report: Report) -> Report:
    from reportgen.report.content.chosen import left_out
    from reportgen.report.outline import Outline

    review, workshop = report.public.review, report.results.workshop
    if (review.opening or review.choices) and (lost := left_out(Outline(report.public))):
        note = f"These findings of topics.yaml no longer open the report: {', '.join(lost)}."
        workshop = replace(workshop, notes=(*workshop.notes, note))
    return replace(report, results=replace(report.results, workshop=workshop))


def read(folder: Path, project: Project) -> Workshop:
    """The workshop, with its ids set down before anyone can see them and decide by them."""
    reading = read_exports(folder, project)
    workshop = assemble(reading, project)[0]
    save_ledger(folder, reading.ids.ledger)
    return workshop


def build(folder: str | os.PathLike[str], progress: Progress = quiet) -> Results:
    """Write `site/` and `tables/` in a workshop folder, and return all that was found."""
    folder = Path(folder)
    project = load_project(folder)
    if not (folder / CACHE).exists():  # so every response will have to be read
        load_ahead(DEBERTA)
    made_from = receipt.fingerprint(folder, input_files(folder, project))
    workshop = read(folder, project)
    with folders.reserved(folder, progress):
        with Pipeline(folder, progress) as pipeline:
            report = pipeline.prepare(project, workshop)
            site, tables = pipeline.site_and_tables(report)
        folders.replace_folders({folder / "site": site, folder / "tables": tables})
        receipt.write_receipt(folder, made_from, summarise(report.results))
    return report.results


def handouts(folder: Path, progress: Progress = quiet) -> dict[str, Path]:
    """Write the Word and PowerPoint files, and return where each went."""
    from reportgen.office.edited_files import save_handouts
    from reportgen.office.handouts import render_handouts

    report = prepare(folder, progress)
    progress("Writing the hand-outs", 0, 0)
    files = render_handouts(report.public, report.project, folder)
    return save_handouts(folder / "handouts", files)


def unchanged(folder: Path) -> list[str] | None:
    """The summary of the last build, if building again would write the same files."""
    inputs = input_files(folder, load_project(folder))
    return receipt.read_receipt(folder, receipt.fingerprint(folder, inputs))


def summarise(results: Results) -> list[str]:
    """What the analyst is told after a build."""
    found = results.analysis.questions.values()
    topics = sum(len(question.topics.topics) for question in found)
    counts = {
        "question": len(found),
        "response": len(results.workshop.responses),
        "topic": topics or len(results.analysis.whole.topics.topics),  # of small questions, pooled
    }
    differences = (d for q in found for each in q.comparisons for d in each.differences)
    stated = [d for d in differences if d.about and d not in results.withheld]
    for name, of_groups in ("group difference", True), ("other difference", False):
        if gaps := sum((d.breakdown is None) == of_groups for d in stated):
            counts[name] = gaps
    line = ", ".join(f"{n:,} {name}{'' if n == 1 else 's'}" for name, n in counts.items())
    notes = list(results.workshop.notes)
    if results.withheld:
        notes.append(
            "Differences that are only in tables/, as their counts could point at a person: "
            f"{len(results.withheld):,}."
        )
    return [*notes, f"{line}."]


@cache
def _versions() -> dict[str, str]:
    return {
        "reportgen": __version__,
        "Python": platform.python_version(),
        "ONNX Runtime": version("onnxruntime"),
        "Language models": ", ".join(model.name for model in MODELS),
    }


def prepare(folder: Path, progress: Progress = quiet) -> Report:
    """A report in memory, with nothing written but the cache."""
    project = load_project(folder)
    with Pipeline(folder, progress) as pipeline:
        return pipeline.prepare(project, read(folder, project))
