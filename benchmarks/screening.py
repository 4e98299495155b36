"""Masking names and honouring refusals: python benchmarks/screening.py DATA

Neither the model-written tests nor the real workshops play any part in training. English is read
by both models, because in a mixed workshop the multilingual one reads it too.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import datasets

from reportgen.language.annotator import Annotator
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL
from reportgen.language.person_names import find_people
from reportgen.language.screening import REFUSAL

LABELLED = Path(__file__).with_name("labelled")


def by_language(name: str, annotator: Annotator):
    """A title, the rows and their readings, for each language and each model that reads it."""
    table = datasets.rows(LABELLED / name)
    for code in sorted({row.get("language", "en") for row in table}):
        rows = [row for row in table if row.get("language", "en") == code]
        for base in (MINILM, MULTILINGUAL) if code == "en" else (MULTILINGUAL,):
            readings = annotator.read([row["text"] for row in rows], [code] * len(rows), base)
            yield f"{name} {code}, {base.layers} layers", rows, readings


def names(file: str, annotator: Annotator) -> None:
    for title, rows, readings in by_language(file, annotator):
        found, count, missed = find_people(readings), 0, []
        for row in rows:
            spans = found.get(row["text"], [])
            for name in filter(None, map(str.strip, row["names"].split("|"))):
                start, count = row["text"].index(name), count + 1
                letters = [start + letter.start() for letter in re.finditer(r"\w", name)]
                if not all(any(a <= at < b for a, b in spans) for at in letters):
                    missed.append(name)
        decoys = [row["text"] in found for row in rows if not row["names"]]
        print(
            f"{title}: {count - len(missed)} of {count} names wholly masked, "
            f"{sum(decoys)} of {len(decoys)} decoys touched. Missed: {', '.join(missed)}"
        )


def refusals(file: str, annotator: Annotator) -> None:
    for title, rows, readings in by_language(file, annotator):
        held = {}
        for row, reading in zip(rows, readings, strict=True):
            held.setdefault(row["refuses"], []).append(reading.refusal >= REFUSAL)
        counts = [f"{label}: {sum(each)} of {len(each)}" for label, each in sorted(held.items())]
        print(f"{title}: held back, by whether it refuses: {', '.join(counts)}")


def real_workshops(data: Path, annotator: Annotator) -> None:
    for path in sorted(data.glob("workshops/*.csv")):
        texts = [row["text"] for row in datasets.rows(path)]
        readings = annotator.read(texts)
        found = find_people(readings)
        touched = sum(text in found for text in texts) / len(texts)
        masked = Counter(text[a:b] for text in texts for a, b in found.get(text, ()))
        print(f"{path.stem}: {touched:.2%} of responses touched", dict(masked.most_common(25)))
        held = [reading.text[:150] for reading in readings if reading.refusal >= REFUSAL]
        print(f"  {len(held)} of {len(texts)} taken for refusals", held[:10])


if __name__ == "__main__":
    with Annotator(datasets.CACHE) as packaged:
        names("names.csv", packaged)
        names("names_languages.csv", packaged)
        refusals("refusals.csv", packaged)
        names("names_second_writer.csv", packaged)
        refusals("refusals_second_writer.csv", packaged)
        real_workshops(Path(sys.argv[1]), packaged)
