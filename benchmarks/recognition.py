"""How often a response keeps its id when it is edited, and how often a new one takes another's.

Usage: python benchmarks/recognition.py DATA

The exports have no ids, times or authors, which is the hardest case. In each, a tenth of the rows
get one typo, a tenth are deleted, as many are added, and the file is renamed.
"""

import csv
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from datasets import rows

from reportgen.pipeline import read
from reportgen.project.schema import Exclusions, Project


def ids(folder: Path, name: str, texts: list[str], excluded: list[str]) -> list[str]:
    for path in (folder / "responses").iterdir():
        path.unlink()
    with (folder / "responses" / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts)])
    project = Project(title="Benchmark", exclude=Exclusions(responses=excluded))
    return [response.id for response in read(folder, project).responses]


def trial(texts: list[str], *, shuffled: bool, excluded: bool) -> Counter[str]:
    rng, tenth = random.Random(1), len(texts) // 11
    old, added = texts[:-tenth], texts[-tenth:]
    chosen = rng.sample(range(len(old)), 2 * tenth)
    edited, deleted = set(chosen[:tenth]), set(chosen[tenth:])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "responses").mkdir()
        before = ids(folder, "first.csv", old, [])
        now = [("new", "", text) for text in added]
        for place, text in reversed(list(enumerate(old))):
            if place in edited:
                at = rng.randrange(len(text))
                now.insert(0, ("edited", before[place], f"{text[:at]}x{text[at:]}"))
            elif place not in deleted:
                now.insert(0, ("unchanged", before[place], text))
        if shuffled:
            rng.shuffle(now)
        barred = [before[place] for place in chosen] if excluded else []
        after = ids(folder, "second.csv", [text for *_, text in now], barred)
    counts, known = Counter[str](), set(before)
    for (kind, was, _), name in zip(now, after, strict=True):
        counts[kind] += 1
        counts[f"{kind} right"] += name == was if was else name not in known
    return counts


def main(data: Path) -> None:
    files = [
        list(
            dict.fromkeys(
                " ".join(row["text"].split()) for row in rows(path) if row["text"].strip()
            )
        )
        for path in sorted((data / "workshops").glob("*.csv"))
    ]
    for shuffled in False, True:
        for excluded in False, True:
            trials = (trial(texts, shuffled=shuffled, excluded=excluded) for texts in files)
            counts = sum(trials, Counter[str]())
            kinds = ("unchanged", "edited", "new")
            scores = (f"{kind} {counts[f'{kind} right']} of {counts[kind]}" for kind in kinds)
            print(f"{shuffled=} {excluded=}: {', '.join(scores)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
