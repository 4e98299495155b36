"""Masking people's names: python benchmarks/names.py DATA

Neither the model-written test nor the real workshops play any part in training.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import datasets

from reportgen.language.annotator import Annotator
from reportgen.language.person_names import find_people


def main(data: Path, annotator: Annotator) -> None:
    table = datasets.rows(Path(__file__).with_name("labelled") / "names.csv")
    texts = [row["text"] for row in table]
    found = find_people(texts, annotator.read(texts))
    names, missed = 0, []
    for row in table:
        spans = found.get(row["text"], [])
        for name in filter(None, row["names"].split("|")):
            start, names = row["text"].index(name), names + 1
            letters = [start + letter.start() for letter in re.finditer(r"\w", name)]
            if not all(any(a <= at < b for a, b in spans) for at in letters):
                missed.append(name)
    print(f"{names - len(missed)} of {names} names wholly masked. Missed: {', '.join(missed)}")
    others = [row["text"] for row in table if not row["names"]]
    print(f"{sum(text in found for text in others)} of {len(others)} decoys touched")

    for path in sorted(data.glob("workshops/*.csv")):
        texts = [row["text"] for row in datasets.rows(path)]
        found = find_people(texts, annotator.read(texts))
        touched = sum(text in found for text in texts) / len(texts)
        masked = Counter(text[a:b] for text in texts for a, b in found.get(text, ()))
        print(f"{path.stem}: {touched:.2%} of responses touched", dict(masked.most_common(25)))


if __name__ == "__main__":
    with Annotator(datasets.CACHE) as packaged:
        main(Path(sys.argv[1]), packaged)
