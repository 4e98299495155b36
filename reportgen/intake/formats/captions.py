"""A meeting's captions, as WebVTT, SRT or SBV. A speaker's turn is one response."""

import html
import re
from dataclasses import replace

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.sheet import TURNS, Sheet, messages
from reportgen.intake.notes import doubt
from reportgen.language.name_shapes import bare_name, is_name_shaped

_TIMING = re.compile(r"^[\d:.,]{5,13}( *--> *|,)\d+:[\d:.,]{3,12}", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^>]{1,100})>")
_NAMED = re.compile(r"(?:>> ?|- )?(?:\[([^\]\n]{2,60})\]:?|((?:[^:\n]|:\d){2,80}):)\s+(?=\S)")
_MARKUP = re.compile(r"</?(v|c|i|b|u|font|lang|\d[\d:.]+)\b[^<>]*>")


def read_captions(text: str, source: str, *, sure: bool) -> Sheet | None:
    """None if the text has no captions, unless its file's name makes it `sure` to."""
    first = _TIMING.search(text, 0, len(text) if sure else 1000)
    if first is None and not sure:
        return None
    cues = _cues(text, source, "sbv" if first and first[1] == "," else "")
    named = [_speaker(re.sub(r"[^\S\n]+", " ", cue)) for cue in cues]
    # One "Note: ..." among nameless cues is no speaker.
    if sum(bool(name) for name, _ in named) * 5 < len(named) and not _VOICE.search(text):
        named = [("", cue) for cue in cues]
    turns: list[tuple[int, str, str]] = []
    for number, (name, cue) in enumerate(named, 1):
        said = " ".join(html.unescape(_MARKUP.sub("", cue)).split())
        start, speaker, before = turns[-1] if turns else (0, "", ".")
        goes_on = name in ("", speaker) if speaker else not name and before[-1:] not in ".?!"
        if turns and goes_on and len(before) < 5000:
            turns[-1] = start, speaker, f"{before} {said}".strip()
        else:
            turns.append((number, name or speaker, said))
    sheet = messages(TURNS, "speaker text", turns)
    if any(speaker for _, speaker, _ in turns):
        return sheet
    note = doubt("The captions name no speakers, so each sentence counts as one person's response.")
    return replace(sheet, notes=(note,))


def _cues(text: str, source: str, kind: str) -> list[str]:
    from webvtt import WebVTT
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    text = text.strip()
    if not kind and not text.startswith("WEBVTT"):
        kind, text = (
            ("srt", text)
            if text[:1].isdigit() and "-->" not in text.partition("\n")[0]
            else ("", f"WEBVTT\n\n{text}")
        )
    try:
        captions = WebVTT.from_buffer(text.split("\n"), format=kind or "vtt").captions
    except (MalformedCaptionError, MalformedFileError, ValueError):
        captions = []
    spoken = [caption.raw_text for caption in captions if caption.raw_text.strip()]
    timed = [
        t for t in _TIMING.finditer(text) if re.match(r".*\n.*\S", text[t.end() : t.end() + 300])
    ]
    if not spoken or len(spoken) < len(timed):
        cause = f"Only {len(spoken):,} of its {len(timed):,} captions can be read."
        cause = cause if timed else "No captions can be read in it."
        raise InputError(Problem(source, cause, "Download it again, as WebVTT or SRT."))
    return spoken


def _speaker(cue: str) -> tuple[str, str]:
    """Who speaks, if the cue says, and the rest of it."""
    if voice := _VOICE.search(cue):
        return html.unescape(voice[1]).strip(), cue
    if (named := _NAMED.match(cue)) and bare_name(name := named[1] or named[2]).count(" ") < 4:
        return name.strip(), cue[named.end() :]
    top, _, rest = cue.partition("\n")
    if rest and " " in top and is_name_shaped(bare_name(top)) and top[-1] != ".":
        return top.strip(), rest
    return "", cue
