"""Replace names, e-mail addresses and phone numbers inside text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from reportgen.language.en.name_words import NOT_NAMES, ORDINARY, TITLES
from reportgen.language.en.recognition import ENGLISH

EMAIL = (
    r"(?<![\w.+'-])[\w.+'-]{1,64}(?:@|\s?[\[(]at[\])]\s?)"
    r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.[^\W\d_]{2,}"
)
PHONE = (
    r"(?<![\w£$€/])(?<!\d[.,-])(?:"
    r"\(?\+ ?\d(?:[ .()-]{0,3}\d){7,14}"  # with a country code
    r"|(?!0\d[./-]\d\d[./-]\d{2,4}\b(?![.-]\d))"  # not a date or a decimal
    r"\(?0(?=[1-9]|0[1-9])(?:[ .()-]{0,2}\d){8,13}"
    r"|(?:1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
    r"|(?!\d*0{5})\d{10,12}"
    r")(?!\w|[.,]\d)"
)
_EMAIL = re.compile(EMAIL)
_DOT = r"(?: dot | ?[\[(]dot[\])] ?)"
_SPELT_EMAIL = re.compile(  # "jo at example dot org" and "jo @ example.org", but not "at bbc.com"
    rf"(?<![\w.+'-])[\w.+'-]{{1,64}}(?:{_DOT}\w{{1,30}})?"
    rf"(?: ?@ ?| ?[\[(]at[\])] ?| at (?=[\w-]{{1,63}}{_DOT}))(?:[\w-]{{1,63}}(?:\.|{_DOT})){{1,4}}"
    r"(?:com|org|net|edu|gov|uk|ie|eu|ca|au|nz|de|fr|nl|io)\b",
    re.IGNORECASE,
)
_PHONE = re.compile(PHONE)
_LOCAL_PHONE = re.compile(
    r"(\b(?:call|ring|phone|tel|text|mobile|number|whatsapp)\b[^\d\n£$€]{0,14})"
    r"(?!(?:19|20)\d\d[ -](?:19|20)\d\d)\d(?:[ -]?\d){6,11}\b",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d[ .()-]{0,3}\d[ .()-]{0,3}\d[ .()-]{0,3}\d")
_WORD = re.compile(r"[^\W_]+")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u00ad\u200b\ufeff]")
_AFTER_DETERMINER = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Mm]ore|[Ss]ome|[Aa]ny|[Ll]ess) ([a-z]+)\b")
_WORD_BEFORE = re.compile(r"([\w']+)(\.?) $")
_SPEAKS = re.compile(
    r"['’]s\b| (said|says|told|thinks|thought|mentioned|suggested|asked|raised|made|wrote|pointed"
    r"|agrees|agreed|spoke|and I|is (right|wrong)|was (right|wrong)|has a point|from)\b"
)
_BEFORE_NAME = TITLES | {"thanks", "ask", "tell", "contact", "dear", "hi", "with", "as", "like"}
_BEFORE_THING = {"the", "a", "an", "in", "on", "at", "until", "since", "last", "next", "every"}
_REMARK = {"not", "rather", "prefer", "your", "please", "thanks", "concerned"}
_NOBODY = {"", "anonymous", "anon", "anonymous user", "unknown", "guest", "n a", "none", "null"}


def _key(word: str) -> str:
    """Without case or accents, since people type "jose" for "José"."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _keys(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_key(text)))


def is_nobody(name: str) -> bool:
    return " ".join(_keys(name)) in _NOBODY


def bare_name(person: str) -> str:
    """A display name without the pronouns or employer that follow it."""
    person = re.sub(r"[(\[].*| [-|–] .*", "", person) or person
    return re.sub(r"(?<=\w)( \w+), .*", r"\1", person)  # but not in "Doe, Jane"


def name_key(person: str) -> str:
    """What "Zoë Müller (she/her)" and "Muller, Zoe" share."""
    return " ".join(sorted(_keys(bare_name(person))))


def _clean(text: str) -> str:
    """Without invisible characters, which would hide a name from the search."""
    if text.isascii() and text.isprintable():
        return text
    text = _CONTROLS.sub("", text).replace("\r\n", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)


class Masker:
    """Masks whole names in any case, and their parts unless those are being used as plain words.

    `people` are names, addresses and codes, `always` is the analyst's list, and the responses
    in `texts` and the names of `groups` show which names are also ordinary words.
    """

    def __init__(
        self,
        people: Iterable[str],
        always: Sequence[str] = (),
        texts: Sequence[str] = (),
        groups: Sequence[str] = (),
    ) -> None:
        self._always = set(filter(None, map(_keys, always)))
        self._phrases = set(self._always)
        self._parts: set[str] = set()
        self._short_codes: set[str] = set()  # such as "P7": only as written
        self._unspaced = [name for name in always if _is_unspaced(name)]
        group_names = set(map(_keys, groups))  # a delegate may be listed under the group's name
        for person in people:
            if _keys(person) not in group_names:
                self._learn(_clean(person))
        self._ordinary = self._parts & ORDINARY.union(ENGLISH, *group_names)
        if self._parts:
            self._ordinary |= self._parts.intersection(_AFTER_DETERMINER.findall("\n".join(texts)))
        self._longest = max(map(len, self._phrases), default=1)
        self._firsts = {phrase[0] for phrase in self._phrases}
        self._triggers = self._firsts | self._parts | set(map(_key, self._short_codes))
        self._unspaced.sort(key=lambda name: (-len(name), name))

    def _learn(self, person: str) -> None:
        if is_nobody(person):
            return
        if "@" in person:  # the address itself is masked in any case
            person = re.sub(r"@\S+", "", person)
            if len(_keys(person)) < 2:
                return
        if _is_unspaced(person):
            self._unspaced.append(person)
        person = bare_name(person)
        keys = _keys(person)
        if not _REMARK.isdisjoint(keys):
            return
        joined = "".join(keys)
        if joined.isdigit() or len(joined) < 2 or len(keys) > 6:
            if len(joined) >= 6:
                self._phrases.add(keys[:6])
            return
        if len(joined) == 2 and not (joined.isalpha() and person.istitle()):
            self._short_codes.add(person)
            return
        if not joined.isalpha() or (len(keys) > 1 and not NOT_NAMES.issuperset(keys)):
            self._phrases.add(keys)
            if len(keys) > 1 and not ORDINARY.issuperset(keys):
                self._phrases.add((joined,))  # as in a handle or a hashtag
        self._parts.update(k for k in keys if k.isalpha() and len(k) > 1 and k not in NOT_NAMES)

    def mask(self, text: str) -> str:
        text = _clean(text)
        if any(sign in text for sign in ("@", "at]", "at)", "dot", "DOT")):
            text = _SPELT_EMAIL.sub("[email]", _EMAIL.sub("[email]", text))
        if _DIGITS.search(text):
            text = _LOCAL_PHONE.sub(r"\1[phone]", _PHONE.sub("[phone]", text))
        if not text.isascii():
            for name in self._unspaced:
                text = text.replace(name, "[name]")
        if not self._triggers or self._triggers.isdisjoint(_keys(text)):
            return text
        pieces: list[str] = []
        position = 0
        for start, end in self._find_names(text):
            start -= 2 * text.endswith(("O'", "O’", "D'", "D’"), 0, start)
            if not pieces or text[position:start] not in (" ", "-", "'", "’"):
                pieces += [text[position:start], "[name]"]
            position = end
        return "".join(pieces) + text[position:]

    def _find_names(self, text: str) -> list[tuple[int, int]]:
        words = list(_WORD.finditer(text))
        keys = [_key(word[0]) for word in words]
        spans: list[tuple[int, int]] = []
        for index, word in enumerate(words):
            if keys[index] not in self._triggers or (spans and word.start() < spans[-1][1]):
                continue
            if text[max(0, word.start() - 1) : word.end() + 1] in ("[name]", "[email]", "[phone]"):
                continue
            ends = range(min(len(words), index + self._longest), index, -1)
            end = next((n for n in ends if tuple(keys[index:n]) in self._phrases), None)
            if end and not self._is_plain_phrase(text, words[index:end]):
                spans.append((word.start(), words[end - 1].end()))
            elif word[0] in self._short_codes or self._is_name(text, word, keys[index]):
                spans.append(word.span())
        return spans

    def _is_plain_phrase(self, text: str, words: list[re.Match[str]]) -> bool:
        """Such as "will park", where Will Park took part."""
        written = text[words[0].start() : words[-1].end()]
        keys = [_key(word[0]) for word in words]
        plain = len(keys) > 1 and all(k in self._ordinary or k in NOT_NAMES for k in keys)
        plain &= tuple(keys) not in self._always
        return plain and written.islower() and not _SPEAKS.match(text, words[-1].end())

    def _is_name(self, text: str, word: re.Match[str], key: str) -> bool:
        if key not in self._parts or text.startswith(("'t", "’t"), word.end()):
            return False
        if key not in self._ordinary and len(key) > 2:
            return True
        before = _WORD_BEFORE.search(text, max(0, word.start() - 30), word.start())
        previous = before[1] if before else ""
        if previous.lower() in TITLES or text.endswith("@", 0, word.start()):
            return True
        if not word[0].istitle():
            return False
        if _SPEAKS.match(text, word.end()) and previous.lower() not in _BEFORE_THING:
            return True
        opens_sentence = not text[max(0, word.start() - 9) : word.start()].rstrip(" ").endswith(",")
        if (not before and opens_sentence) or (before and before[2]):
            return key not in self._ordinary
        following = text[word.end() : word.end() + 3]
        in_title = re.match(r" ([A-Z][a-z]|\d)", following) or (
            previous.istitle() and previous.lower() not in _BEFORE_NAME | ENGLISH
        )
        return not in_title and previous.lower() not in _BEFORE_THING and not previous.isdigit()


def _is_unspaced(name: str) -> bool:
    """Chinese and Japanese put no spaces around a name."""
    return len(name) > 1 and all("\u3040" <= letter <= "\u9fff" for letter in name)
