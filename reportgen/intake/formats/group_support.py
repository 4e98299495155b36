"""Transcripts of a group-support system: `1.6 text ... Submitted by 9 (2011-03-24 22:15:41)`."""

import re

from reportgen.intake.formats.sheet import TRANSCRIPT, Sheet, messages

_SUBMITTED = re.compile(r"Submitted\s+by\s+([^()\n]{1,80})\(\s*(\d[^()]{5,40})\)")
_ITEM = re.compile(r"^[^\w\n]{0,8}(\d{1,3})\.(\d{1,5})\.?(?=\s)", re.MULTILINE)
_QUESTION = re.compile(r"^[^\w\n]{0,8}(?:Q|Question )?(\d{1,3})[.:)] +(\S.*)", re.MULTILINE)


def read_transcript(text: str) -> Sheet | None:
    """None if the text is no such transcript."""
    if not (_SUBMITTED.search(text) and _ITEM.search(text)):
        return None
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
    worded = [(*r[:2], f"{r[2]}. {wordings.get(r[2], '')}".strip(), *r[3:]) for r in rows]
    return messages(TRANSCRIPT, "id question participant time text", worded)


def _item_starts(chunk: str) -> list[re.Match[str]]:
    """The first item, and any that follow on from it. A line such as "2.5 million" is text."""
    starts: list[re.Match[str]] = []
    for item in _ITEM.finditer(chunk):
        if not starts or (item[1] == starts[-1][1] and int(item[2]) == int(starts[-1][2]) + 1):
            starts.append(item)
    return starts
