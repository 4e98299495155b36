"""The analyst's findings, the spot check and any model's summaries, read from topics.yaml."""

import re
from collections.abc import Mapping

from reportgen.analysis.corrections.spot_check import accuracy, coded_as, count_moved, why_outdated
from reportgen.project.codebook import Codebook, ModelCodingSpec
from reportgen.records.results import Results
from reportgen.records.review import Choice, Citation, ModelCoding, Review, Sentence

_CITATION = re.compile(r"\{([A-Za-z0-9-]+)\}")  # a key point's id, in braces


def read_review(codebook: Codebook, results: Results) -> Review:
    """Only an analysed response can be quoted, so one that is excluded later is not."""
    keys = {entry.id: entry.key for entry in results.entries}
    is_outdated = why_outdated(codebook, results.workshop.questions, coded_as(results, codebook))
    return Review(
        opening=tuple(dict.fromkeys(codebook.opening)),
        choices={
            spec.id: Choice(
                wording=spec.wording,
                quotes=tuple(keys[name] for name in dict.fromkeys(spec.quotes) if name in keys),
                comment=spec.comment,
                recommendation=spec.recommendation,
                hide=spec.hide,
                heading=spec.heading,
            )
            for spec in codebook.findings
        },
        summary=codebook.summary,
        accuracy=None if is_outdated else accuracy(codebook.spot_check, keys),
        models=_model_codings(codebook, results),
        earlier_checks=codebook.spot_check.earlier,
        moved=count_moved(codebook, results.workshop.questions, keys),
    )


def _model_codings(codebook: Codebook, results: Results) -> dict[str, ModelCoding]:
    """What a large language model did for each question, with today's counts in its summary."""
    codings = {}
    for question, model in codebook.pinned_with.models.items():
        if question not in results.analysis.questions:
            continue
        spec = codebook.model_codings.get(question, ModelCodingSpec())
        read = set(spec.read.split())
        responses = sum(e.question == question and e.id in read for e in results.entries)
        people = {p.id: p.tally.people for p in results.analysis.questions[question].key_points}
        sentences = (_with_counts(sentence, people) for sentence in spec.summary)
        codings[question] = ModelCoding(model, responses, tuple(filter(None, sentences)))
    return codings


def _with_counts(sentence: str, people: Mapping[str, int]) -> Sentence:
    """Empty if a key point that it cites is now hidden, merged or gone: the claim has no count."""
    parts: list[str | Citation] = []
    for place, part in enumerate(_CITATION.split(sentence)):
        if place % 2 == 0:  # words and cited ids alternate
            parts.append(part)
        elif part in people:
            parts.append(Citation(part, people[part]))
        else:
            return ()
    return tuple(filter(None, parts))
