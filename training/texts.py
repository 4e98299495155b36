"""Reading the texts that the adapters learn from: public data sets, and our model-written ones."""

import csv
from collections.abc import Iterator
from pathlib import Path

WRITTEN = Path(__file__).with_name("data")


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def lines(name: str) -> list[str]:
    found = (WRITTEN / name).read_text(encoding="utf-8").splitlines()
    return [line for line in found if line.strip() and not line.startswith("//")]


def labelled(name: str) -> list[tuple[str, str]]:
    """Lines of a label, a tab and a text."""
    return [(label, text) for label, _, text in (line.partition("\t") for line in lines(name))]


def blocks(pattern: str) -> Iterator[list[tuple[str, str]]]:
    """Each question's lines, as a mark and a text. A run of `?` lines opens a block."""
    for path in sorted(WRITTEN.glob(pattern)):
        block: list[tuple[str, str]] = []
        for line in lines(path.name):
            if line[0] == "?" and block and block[-1][0] != "?":
                yield block
                block = []
            mark, _, text = line.replace("\t", " ", 1).partition(" ")
            block.append((mark, text.strip()))
        yield block
