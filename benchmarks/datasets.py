"""Loading the benchmark data sets."""

import csv
import tempfile
from pathlib import Path

from reportgen.language.annotator import Annotator
from reportgen.records.entries import Entry

CACHE = Path(tempfile.gettempdir()) / "annotations"


def rows(path: Path) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def entries(path: Path, annotator: Annotator, part: slice = slice(None)) -> list[Entry]:
    """An Entry for each row, in file order, for measuring one stage alone."""
    table = rows(path)[part]
    annotations = annotator.annotate([row["text"] for row in table])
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
