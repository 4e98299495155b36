"""Reads the examples in data/forms/, and fills in their frames."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

WRITTEN = Path(__file__).with_name("data")
_SLOT = re.compile(r"\{(\w+)(-?)\}")
_EITHER = re.compile(r"<([^<>]*)>")
_FILLS = 14  # of each frame


class Example(NamedTuple):
    text: str
    label: str
    source: str  # the frame that it was made from; those of one source are held out together


Fills = dict[str, list[str]]


def lines_of(name: str) -> Iterator[tuple[str, str, Fills]]:
    """Each line, with the label above it and the lists that fill its frames."""
    found: list[tuple[str, str, Fills]] = []
    label, fills = "", defaultdict(list)
    for line in (WRITTEN / "forms" / name).read_text(encoding="utf-8").splitlines():
        if line == "[language]":
            fills = defaultdict(list)
        elif re.fullmatch(r"\[[\w ]+\]", line):
            label = line.strip("[]")
        elif line and not line.startswith("//"):
            if label.startswith("fill "):
                fills[label.removeprefix("fill ")] += line.split(" | ")
            else:
                found.append((label, line, fills))
    return iter(found)


def filled_in(frame: str, fills: Fills, draw: random.Random) -> str:
    """A slot stands for the same entry throughout. A fraction slash stands for a plain one."""
    entries = {name: draw.choice(fills[name]).split(" ~ ") for name, _ in _SLOT.findall(frame)}
    text = _SLOT.sub(lambda slot: entries[slot[1]][-bool(slot[2])], frame)
    return _EITHER.sub(lambda either: draw.choice(either[1].split("/")), text).replace("⁄", "/")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def examples(name: str, draw: random.Random, most: int = _FILLS) -> Iterator[Example]:
    for label, line, fills in lines_of(name):
        for frame in line.split(" | "):
            if frame == "{trait}":
                yield from (Example(trait, label, trait) for trait in fills["trait"])
                continue
            texts = dict.fromkeys(
                " ".join(filled_in(frame, fills, draw).split()) for _ in range(most)
            )
            yield from (Example(text, label, frame) for text in texts)


class Scale(NamedTuple):
    steps: list[str]  # from low to high
    sides: list[int]  # for each step, its place in `Sides`
    source: str


def scales(draw: random.Random) -> Iterator[Scale]:
    for label, line, fills in lines_of("scales.txt"):
        for _ in range(12 if "{" in line or label == "usual" else 5 if "<" in line else 3):
            thirds = filled_in(line, fills, draw).split("||")
            found = {
                capitalised(step.strip()): side if len(thirds) > 1 else 3
                for side, third in enumerate(thirds)
                for step in third.split("|")
                if step.strip()
            }
            yield Scale(list(found), list(found.values()), line)


def answer_lists() -> dict[str, list[list[str]]]:
    lists = defaultdict(list)
    for label, line, _ in lines_of("answer_lists.txt"):
        lists[label].append(line.split(" | "))
    return lists


def names() -> dict[str, list[str]]:
    """First and last names, places, organisations and products."""
    found = defaultdict(list)
    for line in (WRITTEN / "name_fillers.txt").read_text(encoding="utf-8").splitlines()[1:]:
        kind, _, entries = line.partition("\t")
        found[kind] += entries.split(", ")
    return found
