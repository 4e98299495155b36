"""The findings and the spot check of topics.yaml, as a record."""

from reportgen.analysis.corrections.model_summaries import model_codings
from reportgen.analysis.corrections.spot_check import accuracy, coded_as, moved, why_outdated
from reportgen.project.codebook import Codebook
from reportgen.records.results import Results
from reportgen.records.review import Choice, Review


def read_review(codebook: Codebook, results: Results) -> Review:
    """Only an analysed response can be quoted, so one that is excluded later is not."""
    keys = {entry.id: entry.key for entry in results.entries}
    is_outdated = why_outdated(codebook, results.workshop.questions, coded_as(results, codebook))
    return Review(
        opening=tuple(dict.fromkeys(codebook.opening)),
        choices={
            spec.id: Choice(
                spec.wording,
                tuple(keys[name] for name in dict.fromkeys(spec.quotes) if name in keys),
                spec.comment,
                spec.recommendation,
                spec.hide,
                spec.heading,
            )
            for spec in codebook.findings
        },
        summary=codebook.summary,
        accuracy=None if is_outdated else accuracy(codebook.spot_check, keys),
        models=model_codings(codebook, results),
        earlier_checks=codebook.spot_check.earlier,
        moved=moved(codebook, results.workshop.questions, keys),
    )
