"""What a large language model did for each question, with today's counts in its summary."""

import re
from collections.abc import Mapping

from reportgen.project.codebook import Codebook, ModelCodingSpec
from reportgen.records.results import Results
from reportgen.records.review import Citation, ModelCoding, Sentence

_CITATION = re.compile(r"\{([A-Za-z0-9-]+)\}")


def model_codings(codebook: Codebook, results: Results) -> dict[str, ModelCoding]:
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
        if place % 2 == 0:
            parts.append(part)
        elif part in people:
            parts.append(Citation(part, people[part]))
        else:
            return ()
    return tuple(filter(None, parts))
