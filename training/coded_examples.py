"""Questions whose remarks are coded by topic and key point, for the networks to learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from texts import blocks, rows

from reportgen.language.identification import language_of

# ArgKP's statements that nothing is trained on, so that benchmarks/ can score them.
HELD_OUT = [f"statement_{number:02}" for number in (0, 5, 8, 16, 19, 24)]
_SIDES = {"+": "agree", "-": "disagree"}


@dataclass
class Remark:
    text: str
    topics: set[str] = field(default_factory=set)
    points: set[str] = field(default_factory=set)
    is_headline: bool | None = None  # whether it could word its key point; None if not known


@dataclass
class CodedQuestion:
    text: str
    source: str  # the name of its data set, or "written"
    remarks: list[Remark] = field(default_factory=list)
    topic_of: dict[str, str] = field(default_factory=dict)  # by each key point's wording
    side_of: dict[str, str] = field(default_factory=dict)  # likewise, on a proposal

    @cached_property
    def is_english(self) -> bool:
        return language_of([remark.text for remark in self.remarks[:30]], "en") == "en"


def written_surveys() -> Iterator[CodedQuestion]:
    """`@` opens a topic and `#` a key point. Its remarks are `+` if they could word it, or `-`.

    `~` is on the topic but under no key point, and `!` says nothing.
    """
    for (_, text), *marked in blocks("coded_written_*.txt"):
        question, topic, point = CodedQuestion(text, "written"), "", ""
        for mark, text in marked:
            if mark == "@":
                topic = text
            elif mark[0] == "#":
                point = text
                question.topic_of[point] = topic
                if mark[1:]:
                    question.side_of[point] = _SIDES[mark[1]]
            elif mark in "+-":
                question.remarks.append(Remark(text, {topic}, {point}, mark == "+"))
            elif mark == "~":
                question.remarks.append(Remark(text, {topic}))
            else:
                question.remarks.append(Remark(text, is_headline=False))
        yield question


def labelled_workshops(data: Path, apart: bool = False) -> Iterator[CodedQuestion]:
    """Public answers, by their row numbers. One with a star could word its key point.

    With `apart`, only from surveys that benchmarks/counts.py has no answers from.
    """
    for (_, heading), *marked in blocks("coded_real_1.txt" if apart else "coded_real_*.txt"):
        name, _, text = heading.partition(" | ")
        table = rows(data / name)
        # An export has a column for each question, and the other files have one of answers.
        named = (key for key in table[0] if " ".join(key.split()) in (text, "text"))
        column = next(named, list(table[0])[-1])
        question, remarks, topic = CodedQuestion(text, Path(name).stem), {}, ""
        for mark, line in marked:
            label, _, numbers = line.rpartition(":")
            if mark == "@":
                topic = label
            else:
                question.topic_of[label] = topic
            for number in numbers.split():
                row = table[int(number.rstrip("*"))]
                answer = " ".join(row[column].split())
                remark = remarks.setdefault(answer, Remark(answer))
                remark.topics.add(topic)
                if mark != "@":
                    remark.points.add(label)
                if number.endswith("*"):
                    remark.is_headline = True
        question.remarks = list(remarks.values())
        yield question


def debates(data: Path) -> Iterator[CodedQuestion]:
    """ArgKP's arguments. Its key points are as broad as topics, so each is both."""
    for path in sorted(data.glob("sides/*.csv")):
        if path.stem in HELD_OUT:
            continue
        table = rows(path)
        question = CodedQuestion(table[0]["question"], path.stem)
        for row in table:
            if points := set(filter(None, row["points"].split(" | "))):
                question.remarks.append(Remark(row["text"], points, points))
                question.topic_of |= {point: point for point in points}
                question.side_of |= dict.fromkeys(points, row["side"])
        yield question
