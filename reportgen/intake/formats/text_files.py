"""Chat logs, group-support transcripts, lists and documents to tables."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from reportgen.intake.formats.limits import MAX_DOCUMENT, check_length
from reportgen.intake.formats.table import Column, Table
from reportgen.language.en.name_words import are_people, bare_name
from reportgen.project.schema import ExportSpec

DOCUMENT = "a document"

_CLOCK = r"(?P<time>(\d{4}-\d\d-\d\d )?\d\d?:\d\d:\d\d( [AP]M)?)"
_ABROAD = r"\s+(Von|De|Da|Van|Från)\s"  # Zoom writes in the language of the host's computer
_CHAT_LINES = [
    re.compile(_CLOCK + pattern)
    for pattern in (
        r"\s+From\s(?P<name>[^:]{1,100})\s[Tt]o\s(?P<to>[^:]{1,100}):(?P<text>.*)",
        _ABROAD
        + r"(?P<name>[^:]{1,100})\s(an|à|a|para|aan|naar|till)\s(?P<to>[^:]{1,100}):(?P<text>.*)",
        r"\s+From\s(?P<name>[^:]{1,100}):(?P<text>.*)",
        r"(\t| +)(?P<name>[^:\t]{1,100}):(?P<text>\s.*|)$",
    )
]
_SPOKEN = re.compile(
    r"(\[?(?P<time>\d\d?:\d\d)[ APM]{0,3}\]? )?(?P<name>[^:\d]{2,60}): (?P<text>.*)"
)
_CUE = re.compile(r"[\d:.,]{8,12} --> ")  # a meeting's captions, as WebVTT or SRT
_VOICE = re.compile(r"<v ([^>]{1,60})>")
_TO_ALL = re.compile(
    r"everyone|all( \(|$|.* attendees| participants)"
    r"|(alle|alla|tout le monde|todos|tutti|iedereen)\b",
    re.IGNORECASE,
)
_PRIVATE = re.compile(r"\((direct message|privately|private)\)", re.IGNORECASE)
_REACTION = re.compile(r"""(Reacted to ["“]|Removed an? .{1,20} (reaction )?from ["“])""")
_REPLY = re.compile(r"""Replying to ["“].{0,200}?["”]:?[ \t]*(\n|$)""", re.DOTALL)

_SUBMITTED = re.compile(r"Submitted\s+by\s+([^()\n]{1,80})\(\s*(\d[^()]{5,40})\)")
_ITEM = re.compile(r"^[^\w\n]{0,8}(\d{1,3})\.(\d{1,5})\.?(?=\s)", re.MULTILINE)
_QUESTION = re.compile(r"^[^\w\n]{0,8}(?:Q|Question )?(\d{1,3})[.:)] +(\S.*)", re.MULTILINE)
_BULLET = re.compile(r"[-*•] +(?=\S)")
_FRONT_MATTER = re.compile(r"---\n\w[\w ]*:.*?\n---\n", re.DOTALL)


def read_text(text: str, source: str, settings: ExportSpec, *, among_others: bool) -> Table:
    """`among_others` tells whether there are more text files beside this one."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if settings.split is None:
        if captions := any(map(_CUE.match, lines[:20])):
            lines = _without_cues(lines)
        filled = [line for line in lines if line.strip()][:200]
        heads = list(map(_chat_line, filled))
        if any(heads[:2]) or any(head and "to" in head.groupdict() for head in heads):
            return _read_chat(lines, _chat_line, source, settings)
        speakers = [spoken["name"] for spoken in map(_SPOKEN.match, filled) if spoken]
        if len(speakers) * 2 > len(filled) and (captions or are_people(map(bare_name, speakers))):
            return _read_chat(lines, _SPOKEN.match, source, settings)
        if _SUBMITTED.search(text) and _ITEM.search(text):
            return _read_transcript(text, source, settings)
    paragraphs = _paragraphs(lines)
    split = settings.split or _judge_split(paragraphs, source, among_others)
    if split == "document":
        front = _FRONT_MATTER.match(text)  # it names the author
        body = text[front.end() if front else 0 :].strip()
        check_length(body, MAX_DOCUMENT, source)
        return _table(source, settings, DOCUMENT, ["text"], [(1, body)])
    if split == "lines":
        items = [(n, _unbulleted(line.strip())) for n, line in enumerate(lines, 1) if line.strip()]
    else:
        items = [(n, "\n".join(block).strip()) for n, block in paragraphs]
    return _table(source, settings, f"one response a {split[:-1]}", ["text"], items)


def _table(
    source: str,
    settings: ExportSpec,
    layout: str,
    headings: list[str],
    rows: Sequence[tuple[int, *tuple[str, ...]]],
) -> Table:
    columns = [Column(name, [str(row[n]) for row in rows]) for n, name in enumerate(headings, 1)]
    return Table(source, settings, layout, [row[0] for row in rows], columns)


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
    words = sum(len(line.split()) for line in lines)
    wrapped = sum(60 <= len(line) <= 100 and line[-1] not in ".?!" for line in lines)
    prose = words >= 25 * len(lines) or (wrapped * 2 > len(lines) and words >= 40)
    if among_others and (len(lines) == 1 or prose):
        return "document"
    if len(paragraphs) > 1 and (len(lines) < 3 * len(paragraphs) or prose):
        return "paragraphs"
    return "lines"


def _without_cues(lines: list[str]) -> list[str]:
    """Captions as `Name: text` lines. Timings and labels are blanked, to keep line numbers."""
    return [
        ""
        if _CUE.match(line) or _CUE.match(following) or line.startswith("WEBVTT")
        else _VOICE.sub(r"\1: ", line).replace("</v>", "")
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    ]


def _chat_line(line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(line) for pattern in _CHAT_LINES)), None)


def _read_chat(
    lines: list[str],
    opening: Callable[[str], re.Match[str] | None],
    source: str,
    settings: ExportSpec,
) -> Table:
    messages: list[tuple[int, dict[str, str], list[str]]] = []
    for number, line in enumerate(lines, 1):
        if start := opening(line):
            messages.append((number, start.groupdict(""), [start["text"].strip()]))
        elif messages:
            messages[-1][2].append(line.strip())
    rows = []
    left_out = set()
    for number, head, body in messages:
        text = "\n".join(body).strip()
        if reply := _REPLY.match(text):
            text = text[reply.end() :].strip()
        to = head.get("to", "Everyone").strip()
        private = not _TO_ALL.match(to) or _PRIVATE.search(head["name"] + to)
        if private or _REACTION.match(text):
            left_out.add(number)
        speaker, to = (_PRIVATE.sub("", name).strip() for name in (head["name"], to))
        rows.append((number, head["time"], speaker, to if private else "", text))
    table = _table(source, settings, "a chat log", ["time", "speaker", "recipient", "text"], rows)
    table.left_out = frozenset(left_out)
    if any(line.strip() for line in lines[: messages[0][0] - 1]):
        table.notes.append(f"The lines above line {messages[0][0]} were read as a title.")
    if left_out:
        table.notes.append(f"Private messages and reactions are excluded: {len(left_out)}.")
    return table


def _read_transcript(text: str, source: str, settings: ExportSpec) -> Table:
    """Items such as `1.6 text ... Submitted by 9 (2011-03-24 22:15:41)`."""
    rows: list[tuple[int, str, str, str, str, str]] = []
    wordings: dict[str, str] = {}
    pieces = [*_SUBMITTED.split(text), "", ""]
    line, question = 1, "1"
    for chunk, author, time in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        starts = _item_starts(chunk)
        lead = chunk[: starts[0].start()] if starts else ""
        wordings |= {str(int(number)): words.strip() for number, words in _QUESTION.findall(lead)}
        if author and not starts:  # its number is missing, so it stays with the question before
            rows.append((line, "", question, author.strip(), time, chunk.strip()))
        for start, following in zip(starts, [*starts[1:], None], strict=False):
            question = str(int(start[1]))
            body = chunk[start.end() : following.start() if following else None].strip()
            signed = ("", "") if following else (author.strip(), time)
            at = line + chunk.count("\n", 0, start.start())
            rows.append(
                (at, f"{start[1]}.{start[2]}", question, *signed, body.rstrip("\n -") or body)
            )
        line += chunk.count("\n") + time.count("\n")
    headings = ["id", "question", "participant", "time", "text"]
    table = _table(source, settings, "a transcript", headings, rows)
    table.numbered = True
    questions = table.columns[1]
    questions.values = [f"{n}. {wordings.get(n, '')}".strip() for n in questions.values]
    return table


def _item_starts(chunk: str) -> list[re.Match[str]]:
    """The first item, and any that follow on from it. A line such as "2.5 million" is text."""
    starts: list[re.Match[str]] = []
    for item in _ITEM.finditer(chunk):
        if not starts or (item[1] == starts[-1][1] and int(item[2]) == int(starts[-1][2]) + 1):
            starts.append(item)
    return starts
