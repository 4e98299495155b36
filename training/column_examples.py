"""The examples that `train_columns.py` learns from."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reportgen.language.en.forms.scales import grade

WRITTEN = Path(__file__).with_name("data")
_SLOT = re.compile(r"\{(\w+)\}")
_OF_A_SUBJECT = ("open", "one", "many")
_FILLS = 24  # of each frame
_ASIDES = (
    *("(optional)", "(required)", "(if applicable)", "(opcional)", "(facultatif)", "(freiwillig)"),
    *("Please answer honestly.", "This helps us to understand the results.", "(see above)"),
)
_CHOOSE = ("(select one)", "Please choose the closest option.", "(1 = low, 5 = high)")
_INSTRUCTIONS = {
    "one": (
        "Select one.",
        "Choose from the options below.",
        "Pick the closest statement.",
        'If yours is not listed, choose "Other".',
    ),
    "many": (
        "Select all that apply.",
        "(tick all that apply)",
        "Choose up to three.",
        "Check any that apply.",
    ),
}
_OPENINGS = ("Please tell us:", "Section A -", "First,", "Finally,", "Part 2:")


class Heading(NamedTuple):
    text: str
    purpose: str
    source: str  # what it was made from; those of one source are held out together


def sections(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each line's entries, with the label in brackets that is above it."""
    label = ""
    for line in (WRITTEN / name).read_text(encoding="utf-8").splitlines():
        if line == "[language]":
            yield "language", []
        elif line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("//"):
            yield label, line.split(" | ")


def headings(draw: random.Random) -> Iterator[Heading]:
    for name in ("headings_english.txt", "headings_other_languages.txt"):
        fills: dict[str, list[str]] = {}
        last = ""
        for label, entries in sections(name):
            if label == "language":
                fills = {}
            elif label.startswith("fill "):
                fills[label[5:]] = (fills[label[5:]] if label == last else []) + entries
            else:
                for entry in entries:
                    for heading in _filled_in(entry, label, fills, draw):
                        yield heading
                        if label in _OF_A_SUBJECT and heading.text.count(" ") > 2:
                            yield from _in_a_setting(heading, fills, draw)
                        if label in ("open", "one") and "english" in name and draw.random() < 0.15:
                            yield _with_options(heading, draw)
            last = label
    for line in (WRITTEN / "questions.txt").read_text(encoding="utf-8").splitlines():
        kind, _, text = line.partition("\t")
        if kind in ("praise", "criticism", "ideas", "proposal"):
            yield Heading(text, "one" if kind == "proposal" else "open", text)


def _with_options(heading: Heading, draw: random.Random) -> Heading:
    """An instruction makes any question a closed one."""
    purpose = draw.choice(("one", "many"))
    return Heading(f"{heading.text} {draw.choice(_INSTRUCTIONS[purpose])}", purpose, heading.source)


def _in_a_setting(
    heading: Heading, fills: dict[str, list[str]], draw: random.Random
) -> Iterator[Heading]:
    """To mention somebody's job or home is not to ask what it is."""
    if draw.random() < 0.4 and "setting" in fills:
        text = heading.text.rstrip(" ?")
        yield heading._replace(text=f"{text} {draw.choice(fills['setting'])}")


def _filled_in(
    frame: str, purpose: str, fills: dict[str, list[str]], draw: random.Random
) -> Iterator[Heading]:
    slots = _SLOT.findall(frame)
    if not slots:
        yield from (Heading(text, purpose, frame) for text in _dressed(frame, purpose, draw))
        return
    firsts = fills[slots[0]]
    every = slots == ["trait"] and purpose == "trait" and len(frame) < 24
    for first in firsts if every else draw.sample(firsts, min(_FILLS, len(firsts))):
        text = frame.format(
            **{slot: draw.choice(fills[slot]) for slot in slots} | {slots[0]: first}
        )
        bare = frame == "{trait}"
        for one in _dressed(text, purpose, draw) if bare else [text]:
            yield Heading(one, purpose, first if purpose == "trait" else frame)


def _dressed(text: str, purpose: str, draw: random.Random) -> list[str]:
    """As it is, twice so that it outweighs a frame, and with words that forms put around it."""
    closed = purpose in ("trait", "one")
    dressings = [
        f"{text} {draw.choice(_ASIDES + _CHOOSE * closed)}",
        f"{draw.choice(_OPENINGS)} {text}",
    ]
    return [text, text, draw.choice(dressings)]


def answer_lists() -> dict[str, list[list[str]]]:
    lists = defaultdict(list)
    for label, entries in sections("answer_lists.txt"):
        lists[label].append(entries)
    return lists


def real_columns(data: Path) -> Iterator[tuple[str, list[str], bool]]:
    """Headings, answers and whether they are closed, which hundreds of answers make plain."""
    for name in ("google_forms.csv", "google_forms_2018.tsv", "alchemer.csv"):
        with (data / "exports" / name).open(encoding="utf-8-sig", newline="") as file:
            table = list(csv.reader(file, delimiter="\t" if name.endswith("tsv") else ","))
        for heading, *cells in zip(*table, strict=False):
            answers = [cell.strip() for cell in cells if cell.strip()]
            if len(answers) < 200 or sum(answer[0].isdigit() for answer in answers) * 2 > len(
                answers
            ):
                continue
            common = sum(n for _, n in Counter(answers).most_common(15)) / len(answers)
            lists = sum(", " in answer for answer in answers) > 0.4 * len(answers)
            if not lists and (common > 0.75 or common < 0.5):
                yield heading, answers, common > 0.75
    for path in sorted([*data.glob("workshops/*.csv"), *data.glob("topics/nhs_large.csv")]):
        asked = defaultdict(list)
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                asked[row.get("question", "")].append(row["text"].strip())
        yield from ((heading, answers, False) for heading, answers in asked.items())


class Column(NamedTuple):
    heading: str
    counts: Counter[str]
    shared: set[str]  # answers that other questions received too
    closed: bool
    source: str


# How often each purpose heads a closed column and an open one. "Why do you come?" may have options.
_HEADED = {
    True: {"one": 66, "many": 5, "open": 7, "things": 9, "code": 10},
    False: {"one": 9, "many": 1, "open": 66, "things": 14, "code": 10},
}


def columns(data: Path, draw: random.Random, count: int) -> Iterator[Column]:
    """Half are closed, at every size from 2 answers to 2,000."""
    wordings = defaultdict(list, code=[f"Q{n}" for n in range(9)] + ["P6S2", "BE02", "v_17"])
    for heading in headings(draw):
        wordings[heading.purpose].append(heading.text)
    real, lists = list(real_columns(data)), answer_lists()
    typed = [answer for _, answers, closed in real if not closed for answer in answers]
    for n in range(count):
        closed, size = n % 2 == 0, round(2 * 1000 ** draw.random() ** 1.5)
        (purpose,) = draw.choices(list(_HEADED[closed]), list(_HEADED[closed].values()))
        if draw.random() < (0.25 if closed else 0.5):
            source, answers, _ = draw.choice([column for column in real if column[2] == closed])
            answers = draw.sample(answers, min(size, len(answers)))
        elif closed:
            options = draw.choice(lists["options"] * 3 + lists["trait"])
            others = draw.choice((typed, draw.choice(lists["typed"])))
            source, answers = options[0], _chosen(options, others, size, draw)
        elif purpose in ("open", "things") and size < 60 and draw.random() < 0.3:
            options = draw.choice(lists["options"])  # people often type just what a list would have
            source, answers = options[0], _chosen(options, draw.choice(lists["typed"]), size, draw)
            answers = [a.lower() if draw.random() < 0.15 else a for a in answers]
        elif draw.random() < 0.08:  # a verdict, to which some add or prefer a remark
            steps = draw.choice([options for options in lists["options"] if _is_a_scale(options)])
            source, answers = steps[0], draw.choices(steps, k=size)
            answers[::3], purpose = draw.sample(typed, len(answers[::3])), "one"
        else:
            usual = draw.choice(lists["typed"])
            source, answers = usual[0], _typed(usual, typed, size, draw)
        if purpose == "open" and not closed and draw.random() < 0.1:  # as in a campaign
            answers += draw.choices(answers[:4], k=len(answers))
        counts = Counter(answers)
        shared = {a for a in counts if len(a) < 4 and draw.random() < 0.5}
        shared = set(counts) if closed and draw.random() < 0.25 else shared
        yield Column(draw.choice(wordings[purpose]), counts, shared, closed, source)


def _is_a_scale(options: list[str]) -> bool:
    return all(grade(option) is not None for option in options)


def _chosen(options: list[str], typed: list[str], size: int, draw: random.Random) -> list[str]:
    """Some lists have an "Other" box."""
    evenness, other = draw.choice((0.5, 1, 3)), draw.choice((0, 0, 0, 0, 0.03, 0.08, 0.15))
    other *= not _is_a_scale(options)
    picks = draw.choices(options, [draw.gammavariate(evenness, 1) + 0.01 for _ in options], k=size)
    return [draw.choice(typed) if draw.random() < other else pick for pick in picks]


def _typed(usual: list[str], rare: list[str], size: int, draw: random.Random) -> list[str]:
    """A few usual answers, and a tail of others, which in a word cloud are short too."""
    usual, tail = draw.sample(usual, len(usual)), draw.uniform(0.1, 0.6)
    words = draw.choice((1, 2, 4, 40))
    picks = draw.choices(usual, [1 / rank for rank in range(1, len(usual) + 1)], k=size)
    picks = [
        " ".join(draw.choice(rare).split()[:words]) if draw.random() < tail else p for p in picks
    ]
    return [p[0].upper() + p[1:] for p in picks] if draw.random() < 0.3 else picks  # as phones do
