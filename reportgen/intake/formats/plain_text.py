"""Text with no structure of its own: a list, paragraphs, or one document."""

import re
from pathlib import PurePosixPath

from reportgen.intake.formats.sheet import Paragraph, Sheet, document, messages
from reportgen.intake.limits import MAX_DOCUMENT, check_length

SPLITS = {"one response a line": "lines", "one response a paragraph": "paragraphs"}

_BULLET = re.compile(r"[-*•] +(?=\S)")
_MAIL_HEADER = re.compile(r"From: .*@.*\n(To|Sent|Date|Subject): ")
_FRONT_MATTER = re.compile(r"---\n\w[\w ]*:.*?\n---\n", re.DOTALL)


def read_plain_text(text: str, source: str, split: str | None, *, among_others: bool) -> Sheet:
    """`among_others` tells whether there are more text files beside this one."""
    lines = text.split("\n")
    paragraphs = _paragraphs(lines)
    split = split or _judge_split(paragraphs, source, among_others)
    if split == "document":
        front = _FRONT_MATTER.match(text)  # it names the author
        body = text[front.end() if front else 0 :].strip()
        check_length(body, MAX_DOCUMENT, source)
        blocks = _paragraphs(body.split("\n"))
        return document([Paragraph("\n".join(block).strip()) for _, block in blocks])
    if split == "lines":
        items = [(n, _unbulleted(line.strip())) for n, line in enumerate(lines, 1) if line.strip()]
    else:
        items = [(n, "\n".join(block).strip()) for n, block in paragraphs]
    return messages(f"one response a {split[:-1]}", "text", items)


def _unbulleted(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _paragraphs(lines: list[str]) -> list[tuple[int, list[str]]]:
    blocks: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if blocks and blocks[-1][0] + len(blocks[-1][1]) == number:
            blocks[-1][1].append(line)
        else:
            blocks.append((number, [line]))
    return blocks


def _judge_split(paragraphs: list[tuple[int, list[str]]], source: str, among_others: bool) -> str:
    path = PurePosixPath(source)
    if path.suffix.lower() != ".txt" or len(path.parts) > 1:
        return "document"
    lines = [line for _, block in paragraphs for line in block]
    # A greeting and a signing off each end a short line with a comma.
    salutes = [line for line in lines if line.rstrip().endswith(",") and len(line.split()) < 6]
    if len(salutes) == 2 or (salutes and among_others) or _MAIL_HEADER.match("\n".join(lines[:3])):
        return "document"
    words = sum(len(line.split()) for line in lines)
    wrapped = sum(60 <= len(line) <= 100 and line[-1] not in ".?!" for line in lines)
    prose = words >= 25 * len(lines) or (wrapped * 2 > len(lines) and words >= 40)
    if among_others and (len(lines) == 1 or prose):
        return "document"
    if len(paragraphs) > 1 and (len(lines) < 3 * len(paragraphs) or prose):
        return "paragraphs"
    return "lines"
