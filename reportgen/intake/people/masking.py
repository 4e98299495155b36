"""Replace what would identify a person inside text. The `text_` modules each find one kind."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from reportgen.intake.people.text_addresses import find_addresses, find_unnumbered
from reportgen.intake.people.text_links import find_emails, find_handles, find_links, is_personal
from reportgen.intake.people.text_names import KnownNames, spelling
from reportgen.intake.people.text_numbers import Span, find_numbers
from reportgen.language.languages import all_private_words

_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u00ad\u200b\ufeff]")
_DIGIT = re.compile(r"\d")
# What follows a sign-off is a name, a job title and so on. So are initials after a last sentence.
_SIGNATURE = re.compile(
    rf"[\n.!] ?{all_private_words().sign_off},? *\n+"
    r"(\S[^\n]{0,70}(?:\n+[^\n]{1,70}){0,7})\s*$"
    r"|[.!?]\s+[-–—~] ?([A-Z]{2,3}|(?:[A-Z]\.){2,3})(?:, [\w ]{1,25})?$"
)
_WITHIN_A_NAME = (" ", "-", "'", "’")


class Masker:
    """Replaces known names and private details by the masks in `language.words.MASKS`.

    `people` are names, addresses and codes. `always` and `keep` are the analyst's lists of what
    to mask and what to leave; `always` wins. The responses in `texts` and the names of `groups`
    show which names are also ordinary words.
    """

    def __init__(
        self,
        people: Iterable[str],
        always: Sequence[str] = (),
        texts: Sequence[str] = (),
        groups: Sequence[str] = (),
        keep: Sequence[str] = (),
    ) -> None:
        self._names = KnownNames(map(_clean, people), always, texts, groups, keep)
        self._kept = set(map(spelling, keep)) - set(map(spelling, always))

    def mask(self, text: str) -> str:
        text = _clean(text)
        pieces: list[str] = []
        position = 0
        for start, end, mask in sorted(self._private(text), key=lambda span: (span[0], -span[1])):
            between = text[position:start]
            same_name = pieces and pieces[-1] == mask == "[name]" and between in _WITHIN_A_NAME
            if start >= position and not same_name:
                pieces += [between, mask]
            position = max(position, end)
        return "".join(pieces) + text[position:]

    def _private(self, text: str) -> Iterator[Span]:
        """Spans to mask, which may overlap. None lies within a public link or a kept detail."""
        spans = [*find_emails(text), *find_handles(text), *find_unnumbered(text)]
        if signed := _SIGNATURE.search(text, max(0, len(text) - 400)):
            spans.append((*signed.span(signed.lastindex or 0), "[name]"))
        if _DIGIT.search(text):
            spans += [*find_addresses(text), *find_numbers(text)]
        public = []
        for link in find_links(text):
            if is_personal(link) or self._names.are_in_link(link[0]):
                spans.append((*link.span(), "[link]"))
            else:
                public.append(link.span())
        if self._kept:
            public += [
                span[:2] for span in spans if spelling(text[span[0] : span[1]]) in self._kept
            ]
        spans += [(*span, "[name]") for span in self._names.find(text)]
        public.sort()
        for start, end, mask in spans:
            before = bisect_right(public, (start, len(text)))
            if not before or public[before - 1][1] < end:
                yield start, end, mask


def _clean(text: str) -> str:
    """Without invisible characters, which would hide a name from the search."""
    if text.isascii() and text.isprintable():
        return text
    text = _CONTROLS.sub("", text).replace("\r\n", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)
