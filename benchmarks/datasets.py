"""Loading the benchmark data sets."""

import csv
import tempfile
from pathlib import Path

import numpy as np

from reportgen.analysis.coding.coder import code_question
from reportgen.analysis.proposals import main_language, with_sides_and_coding
from reportgen.language.annotator import Annotator
from reportgen.language.identification import base_for, languages_of
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Entry
from reportgen.records.workshop import Question

CACHE = Path(tempfile.gettempdir()) / "annotations"


def rows(path: Path) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def entries(path: Path, annotator: Annotator, part: slice = slice(None)) -> list[Entry]:
    """An Entry for each row, in file order, for measuring one stage alone."""
    table = rows(path)[part]
    texts = [row["text"] for row in table]
    languages = languages_of(texts)
    annotator.use(base_for(languages))
    annotations = annotator.annotate(texts, languages=languages)
    return [
        Entry(
            key=f"k{number:06}",
            id=f"r{number}",
            question=row.get("question", "q1"),
            person=row.get("participant") or f"r{number}",
            traits=((row["group"],) if row.get("group") else (),),
            text=row["text"],
            annotation=annotation,
        )
        for number, (row, annotation) in enumerate(zip(table, annotations, strict=True))
    ]


class OpenQuestion:
    """One file of answers, which is coded as a build would code it."""

    def __init__(self, path: Path, annotator: Annotator) -> None:
        self.name, self.annotator = path.stem, annotator
        self.rows, self.entries = rows(path), entries(path, annotator)
        self.question = Question("q1", self.rows[0].get("question", ""), "s1")

    def code(self, codebook=None, entries=None, seed=1):
        entries = entries or self.entries

        def code(codebook, sides):
            return code_question(
                entries,
                self.question,
                settings=AnalysisSettings(seed=seed),
                codebook=codebook,
                annotator=self.annotator,
                sides=sides,
                language=main_language(entries),
            )

        given = entries, self.question, None, {}, codebook or Codebook(), self.annotator
        return with_sides_and_coding(*given, code)[1]


def print_table(results: dict[str, dict[str, float]]) -> None:
    """A row for each file, and their mean."""
    columns = list(next(iter(results.values())))
    means = {column: np.mean([row[column] for row in results.values()]) for column in columns}
    print(" " * 20 + "".join(f"{column:>14}" for column in columns))
    for name, row in (results | {"mean": means}).items():
        print(f"{name:20}" + "".join(f"{row[column]:14.3f}" for column in columns), flush=True)
