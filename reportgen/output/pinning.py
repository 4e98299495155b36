"""`reportgen pin`: the topics of the last report, as a topics.yaml for the analyst to edit."""

import json
import sys
import textwrap
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from reportgen.errors import InputError, Problem
from reportgen.project.codebook import CODEBOOK_FILE

Row = dict[str, Any]

_SEAL = "# Written by `reportgen pin`, which will not replace this file once it is edited. "
_GUIDE = """\
#
# Edit the topics below, then build again.
#
#   To rename one      change its label.
#   To merge two       add to one of them    merge_into: the other's id or label
#   To hide one        add                   hide: true
#   To move responses  add to their new one  responses: [id, id]
#                      or, to leave them with no topic, list their ids after `other`.
#   To add one         write a new item:
#
#   - label: Dog parks
#     question: q1
#     keywords: [dog park, off lead]
#     examples: ["Somewhere to let the dog run."]
#
# Response ids are in tables/. New responses join these topics, or make new ones.

format: 1
other: []

topics:"""
_PINNED = """
# Where each response stood when the topics were pinned. Your edits above overrule this.
pinned:"""


def pin(folder: Path, results_json: Path) -> Path:
    """Write the topics in `results_json` to the folder's topics.yaml, unless that has edits."""
    path = folder / CODEBOOK_FILE
    if path.exists() and not _is_as_written(path.read_bytes()):
        cause = "It has edits, which pinning would overwrite."
        remedy = "Go on editing it, or rename it and pin again."
        raise InputError(Problem(CODEBOOK_FILE, cause, remedy))
    try:
        results = json.loads(results_json.read_bytes())
        lines = [_GUIDE, *_topics(results), _PINNED, *_pins(results), ""]
    except (ValueError, LookupError, TypeError):
        raise InputError(Problem(str(results_json), "It is damaged.", "Build again.")) from None
    if not results["topics"]:
        cause = "The report has no topics, as there are too few responses."
        raise InputError(Problem(str(results_json), cause, "Pin them once there are more."))
    body = "\n".join(lines).encode()
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(_seal(body) + b"\n" + body)
    return partial.replace(path)


def _seal(body: bytes) -> bytes:
    return f"{_SEAL}{zlib.crc32(body):08x}".encode()


def _is_as_written(content: bytes) -> bool:
    first, _, body = content.replace(b"\r\n", b"\n").partition(b"\n")
    return first == _seal(body)


def _topics(results: Row) -> Iterator[str]:
    questions = {question["id"]: question["text"] for question in results["questions"]}
    texts = {response["id"]: response["masked"] for response in results["responses"]}
    broad = {topic["id"]: topic["label"] for topic in results["broad_topics"]}
    children = Counter(topic["parent"] for topic in results["topics"])
    scopes = defaultdict(list)
    for topic in results["topics"]:
        scopes[topic["question"]].append(topic)
    for question, topics in scopes.items():
        yield "\n" + _comment(f"==== {questions.get(question, 'The whole workshop')}", 2)
        for topic in topics:
            yield f"\n  - label: {_scalar(topic['label'])}"
            yield f"    id: {_scalar(topic['id'])}"
            yield f"    question: {_scalar(question)}" if question else "    whole_workshop: true"
            if topic["parent"] and children[topic["parent"]] > 1:
                yield f"    under: {_scalar(broad[topic['parent']])}"
            yield _comment(f"{topic['responses']} responses: {', '.join(topic['words'])}", 4)
            yield from (_comment(f"{name}: {texts[name]}", 4) for name in topic["quotes"][:2])


def _pins(results: Row) -> Iterator[str]:
    with_topics = {topic["question"] for topic in results["topics"]}
    placed = defaultdict(list)
    for response in results["responses"]:
        for question, key in (response["question"], "topics"), (None, "workshop_topics"):
            is_placed = response["status"] == "analysed" and response[key] is not None
            if is_placed and question in with_topics:
                placed[question, tuple(response[key])].append(response["id"])
    for question, topics in sorted(placed, key=lambda pair: (pair[0] or "", pair[1])):
        yield f"  - topics: [{', '.join(map(_scalar, topics))}]"
        if question:
            yield f"    question: {_scalar(question)}"
        yield "    responses: >-"
        ids = textwrap.fill(" ".join(placed[question, topics]), 92, break_on_hyphens=False)
        yield textwrap.indent(ids, " " * 6)


def _scalar(text: str) -> str:
    """`text` as one line of YAML, in quotes only if it needs them."""
    style = None if text.isprintable() else '"'
    dumped = yaml.safe_dump([text], allow_unicode=True, width=sys.maxsize, default_style=style)
    return dumped.removeprefix("- ").removesuffix("\n")


def _comment(text: str, indent: int) -> str:
    """One line, so that nothing that a participant typed can escape from it."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"{' ' * indent}# {line if len(line) <= 92 else line[:91] + '…'}"
