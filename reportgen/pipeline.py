"""Read, annotate, analyse, disclose, write: the only place that knows the order.

The stages are imported late, so that their libraries load while the text is being annotated.
"""

from __future__ import annotations

import os
import platform
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reportgen import __version__
from reportgen.errors import InputError
from reportgen.intake.reading_steps import read_exports
from reportgen.intake.recognition.ledger import save_ledger
from reportgen.intake.workshop_reader import assemble, say_what_waits
from reportgen.language.networks.downloads import DEBERTA, Model
from reportgen.office.edited_files import has_handouts, refresh, save_handouts, say_it_was_edited
from reportgen.output import folders, receipt
from reportgen.progress import Progress, quiet
from reportgen.project.codebook import Codebook, load_codebook, unknown_names
from reportgen.project.inputs import CACHE, HANDOUTS, LIVE, input_files
from reportgen.project.loading import load_project
from reportgen.project.lost_and_new import without_lost_moves
from reportgen.project.schema import Project
from reportgen.records.entries import Entry
from reportgen.records.findings import Findings
from reportgen.records.results import Results
from reportgen.records.workshop import Workshop

if TYPE_CHECKING:
    from reportgen.analysis.analyser import Analyser, First
    from reportgen.analysis.coding.live import Memory
    from reportgen.disclosure.blinding import Blinded
    from reportgen.language.annotator import Annotator
    from reportgen.reviewing import Report


def _load_kernels() -> None:
    import numpy as np

    from reportgen.sampling.linkage import average_linkage

    average_linkage(np.eye(2), 0.5)  # numba takes long over the first kernel that it loads


def _load_templates() -> None:
    from reportgen.site.render import warm_up

    warm_up()


# What later stages will need, in that order. It is loaded while the networks read.
_CHORES = (
    partial(import_module, "reportgen.analysis.analyser"),
    partial(import_module, "reportgen.analysis.coding.coder"),
    _load_kernels,
    partial(import_module, "reportgen.analysis.groups.comparison"),
    partial(import_module, "reportgen.reviewing"),
    _load_templates,
    partial(import_module, "reportgen.output.workbook"),
)


class Pipeline:
    """Makes reports of one workshop folder, keeping what the next one can reuse."""

    def __init__(self, folder: Path, progress: Progress = quiet, *, live: bool = False) -> None:
        from reportgen.language.annotator import Annotator
        from reportgen.language.networks.workers import thread_count

        self._folder, self._progress, self._live = folder, progress, live
        folders.private_cache(folder)
        self.annotator: Annotator = Annotator(folder / CACHE, progress)
        self.annotator.workers.chores.extend(_CHORES)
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
        self._use_base_for(workshop)
        workshop, blinded, entries = self._annotate(project, workshop)
        from threadpoolctl import threadpool_limits

        from reportgen.analysis.analyser import Analyser
        from reportgen.analysis.coding.live import Memory
        from reportgen.analysis.corrections.analyst_names import with_first_names
        from reportgen.analysis.groups.polls import count_polls, every_vote
        from reportgen.disclosure.public import disclose, withheld
        from reportgen.reviewing import Report, reviewed

        if self._live:
            self.memory = self.memory or Memory()
        self._analyser = self._analyser or Analyser(
            self.annotator, self._threads, self._progress, self.memory
        )
        shown = replace(workshop, questions=blinded.questions)
        coding = with_first_names(without_lost_moves(codebook, workshop))
        first = first and _in_the_analysts_words(first, codebook, workshop, project)
        with threadpool_limits(1):  # a sum split over threads rounds differently
            analysis = self._analyser.run(
                project, coding, shown, entries, blinded.turnout, hurry=hurry, first=first
            )
        if self._live or not self._is_pruned:  # a later run skips much that the next start needs
            self.annotator.forget_unused()
            self._is_pruned = True
        polls = count_polls(workshop.questions, every_vote(workshop))
        results = Results(project.title, workshop, entries, analysis, polls)

        minimum = project.privacy.minimum_group
        public = disclose(
            results, blinded, minimum, _versions(self.annotator.base), live=self._live
        )
        results = replace(results, withheld=withheld(analysis, public))
        return reviewed(Report(project, results, public), codebook)

    @property
    def is_behind(self) -> bool:
        """Whether the last report was made in a hurry, and one without would differ."""
        return bool(self._analyser and self._analyser.is_behind)

    def _use_base_for(self, workshop: Workshop) -> None:
        from reportgen.language import identification

        if not self._live:
            identification.unload()
        base = identification.workshop_base(workshop.responses)
        if self._analyser and base is not self.annotator.base:  # its vectors no longer compare
            self._analyser = self.memory = None
        self.annotator.use(base)

    def _annotate(
        self, project: Project, workshop: Workshop
    ) -> tuple[Workshop, Blinded, tuple[Entry, ...]]:
        from reportgen.analysis.groups.scorers import with_scorers
        from reportgen.disclosure.blinding import blind
        from reportgen.disclosure.organisations import with_organisations
        from reportgen.language.screening import screen

        workshop = with_organisations(workshop, project.organisations)
        keep = [*project.privacy.keep, *workshop.organisations]  # which are no people's names
        privacy = project.privacy.model_copy(update={"keep": keep})
        workshop = screen(workshop, self.annotator, privacy, "Reading the responses")
        minimum = project.privacy.minimum_group
        workshop = with_scorers(workshop, minimum)
        blinded = blind(workshop, minimum, live=self._live)
        workshop = replace(workshop, notes=workshop.notes + blinded.notes)
        annotations = self.annotator.annotate(
            blinded.texts, project.analysis.stop_words, blinded.languages
        )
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
        files = {"results.json": results_json(report.project.title, tables)}
        if not self.is_behind:  # it is slow to write, and would soon be replaced
            scratch = self._folder / (LIVE if self._live else CACHE) / "scratch"
            files["report.xlsx"] = workbook(tables, scratch)
        return files


def _in_the_analysts_words(
    first: First, codebook: Codebook, workshop: Workshop, project: Project
) -> First:
    """The question that is waited for is shown before the rest is reviewed, so it is done here."""
    from reportgen.analysis.corrections.analyst_names import renamed
    from reportgen.disclosure.analyst_words import masked_findings, masking

    name, tell = first
    question = next((q for q in workshop.questions if q.id == name), None)
    mask = masking(workshop, project.privacy)

    def show(found: Findings, entries: Sequence[Entry]) -> None:
        tell(masked_findings(renamed(found, question, codebook), mask), entries)

    return (name, show) if codebook.topics or codebook.key_points else first


def read(folder: Path, project: Project, progress: Progress = quiet) -> Workshop:
    """The workshop, with its ids set down before anyone can see them and decide by them."""
    reading = read_exports(folder, project, progress=progress)
    workshop = assemble(reading, project)[0]
    save_ledger(folder, reading.ids.ledger)
    return workshop


def build(folder: str | os.PathLike[str], progress: Progress = quiet) -> Results:
    """Write `site/` and `tables/` in a workshop folder, and return all that was found."""
    folder = Path(folder)
    project = load_project(folder)
    made_from = receipt.fingerprint(folder, input_files(folder, project))
    workshop = read(folder, project, progress)
    with folders.reserved(folder, progress):
        with Pipeline(folder, progress) as pipeline:
            report = pipeline.prepare(project, workshop)
            site, tables = pipeline.site_and_tables(report)
        folders.replace_folders({folder / "site": site, folder / "tables": tables})
        refreshed, edited = refresh_handouts(folder, report, progress)
        notes = [f"{HANDOUTS}/{name} has been brought up to date." for name in refreshed]
        notes = [*report.results.workshop.notes, *notes, *map(say_it_was_edited, edited)]
        results = replace(
            report.results, workshop=replace(report.results.workshop, notes=tuple(notes))
        )
        receipt.write_receipt(folder, made_from, summarise(results))
    return results


def refresh_handouts(
    folder: Path, report: Report, progress: Progress
) -> tuple[list[str], list[str]]:
    """So that none quotes what is now excluded or masked. Gives the replaced and the edited."""
    if not has_handouts(folder / HANDOUTS):
        return [], []
    from reportgen.office.handouts import render_handouts

    progress("Writing the hand-outs", 0, 0)
    files = render_handouts(report.public, report.project, folder)
    return refresh(folder / HANDOUTS, files)


def handouts(folder: Path, progress: Progress = quiet) -> tuple[dict[str, Path], list[str]]:
    """Write the Word and PowerPoint files. Gives where each went, and what they leave out."""
    from reportgen.office.handouts import render_handouts

    report = prepare(folder, progress)
    progress("Writing the hand-outs", 0, 0)
    files = render_handouts(report.public, report.project, folder)
    built = unchanged(folder)
    places = save_handouts(folder / HANDOUTS, files)
    if built:  # they were made from what the site was, so a build still has nothing to do
        receipt.write_receipt(folder, _fingerprint(folder), built)
    return places, [*say_what_waits(report.results.workshop.waiting), *report.warnings]


def unchanged(folder: Path) -> list[str] | None:
    """The summary of the last build, if building again would write the same files."""
    return receipt.read_receipt(folder, _fingerprint(folder))


def _fingerprint(folder: Path) -> str:
    return receipt.fingerprint(folder, input_files(folder, load_project(folder)))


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
def _versions(base: Model) -> dict[str, str]:
    return {
        "reportgen": __version__,
        "Python": platform.python_version(),
        "spaCy": version("spacy"),
        "ONNX Runtime": version("onnxruntime"),
        "Language models": ", ".join(model.name for model in (base, DEBERTA)),
    }


def prepare(folder: Path, progress: Progress = quiet) -> Report:
    """A report in memory, with nothing written but the cache."""
    project = load_project(folder)
    with Pipeline(folder, progress) as pipeline:
        return pipeline.prepare(project, read(folder, project))
