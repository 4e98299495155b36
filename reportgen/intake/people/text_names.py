"""Find the names that a workshop already knows, from its roster and exports, inside text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from reportgen.language.languages import all_private_words, language
from reportgen.language.name_shapes import TITLES, bare_name, is_nobody
from reportgen.language.words import MASKS

_ORDINARY = all_private_words().name_or_word
_ORDINARY_IN_ENGLISH = language("en").private_words.name_or_word
_SAMPLE = 2000  # texts that tell which languages are used
_NOT_NAMES = all_private_words().no_name | TITLES
_WORD = re.compile(r"[^\W_]+")
_DIGITS = "0123456789"
_RUN_TOGETHER = range(6, 31)  # letters; fewer turn up inside other words by chance
_AFTER_DETERMINER = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Mm]ore|[Ss]ome|[Aa]ny|[Ll]ess) ([a-z]+)\b")
_WORD_BEFORE = re.compile(r"([\w']+)(\.?) $")
_SPEAKS = re.compile(
    r"['’]s\b| (said|says|told|thinks|thought|mentioned|suggested|asked|raised|made|wrote|pointed"
    r"|agrees|agreed|spoke|and I|is (right|wrong)|was (right|wrong)|has a point|from)\b"
)
_BEFORE_NAME = TITLES | {"thanks", "ask", "tell", "contact", "dear", "hi", "with", "as", "like"}
_JOINING = {"and", "but", "or", "if", "when", "because", "from", "by", "about", "is", "can", "that"}
_BEFORE_THING = {"the", "a", "an", "in", "on", "at", "until", "since", "last", "next", "every"}
_REMARK = {"not", "rather", "prefer", "your", "please", "thanks", "concerned"}


def _key(word: str) -> str:
    """Without case or accents, since people type "jose" for "José"."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _keys(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_key(text)))


def name_key(person: str) -> str:
    """What "Zoë Müller (she/her)" and "Muller, Zoe" share."""
    return " ".join(sorted(_keys(bare_name(person))))


def spelling(text: str) -> str:
    """What two ways of typing one name, number or address share."""
    return "".join(_keys(text))


class KnownNames:
    """Finds whole names in any case, and their parts unless those are being used as plain words.

    The arguments are those of `Masker`.
    """

    def __init__(
        self,
        people: Iterable[str],
        always: Sequence[str],
        texts: Sequence[str],
        groups: Sequence[str],
        keep: Sequence[str],
    ) -> None:
        self._always = set(filter(None, map(_keys, always)))
        self._kept = set(filter(None, map(_untitled, keep))) - self._always
        self._phrases = self._always | self._kept
        self._parts: set[str] = set()
        self._joined = {"".join(keys) for keys in self._always}
        self._short_codes: set[str] = set()  # such as "P7": only as written
        self._unspaced = [name for name in always if _is_unspaced(name)]
        group_names = set(map(_keys, groups))  # a delegate may be listed under the group's name
        released = [sorted(keys) for keys in self._kept]
        for person in people:
            is_released = released and sorted(_untitled(bare_name(person))) in released
            if _keys(person) not in group_names and not is_released:
                self._learn(person)
        self._learn_ordinary(texts, group_names)
        self._longest = max(map(len, self._phrases), default=1)
        firsts = {phrase[0] for phrase in self._phrases}
        self._triggers = firsts | self._parts | set(map(_key, self._short_codes))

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
        if not joined.isalpha() or (len(keys) > 1 and not _NOT_NAMES.issuperset(keys)):
            self._phrases.add(keys)
            if len(keys) > 1 and joined.isalpha():
                self._learn_forms(keys)
        self._parts.update(k for k in keys if k.isalpha() and len(k) > 1 and k not in _NOT_NAMES)

    def _learn_forms(self, keys: tuple[str, ...]) -> None:
        """A whole name in the plural, and run together as in a handle, a hashtag or a link."""
        first, *_, last = keys
        self._phrases.add((*keys[:-1], _plural(last)))
        joined = {"".join(keys), first + last, last + first}
        self._joined |= joined | {first[0] + last}
        if not _ORDINARY.issuperset(keys):
            self._phrases.update((form,) for form in joined if len(form) > 6 or form[0] == first[0])

    def _learn_ordinary(self, texts: Sequence[str], group_names: set[tuple[str, ...]]) -> None:
        """Which parts are also words. The rest have plurals, which serve as possessives too."""
        words = _ordinary_in_use(self._parts, texts).union(*group_names)
        if self._parts:
            words = words.union(_AFTER_DETERMINER.findall("\n".join(texts)))
        names = (self._parts - words) | {keys[0] for keys in self._always if len(keys) == 1}
        plurals = {_plural(name): name for name in names if len(name) > 2}
        doubtful = {plural for plural, name in plurals.items() if len(name) == 3}  # "does", "lens"
        doubtful -= self._parts
        self._parts |= plurals.keys() - words
        self._ordinary = (self._parts & words) | doubtful

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        if not text.isascii():
            for name in self._unspaced:
                if name in text:
                    yield from (found.span() for found in re.finditer(re.escape(name), text))
        if not self._triggers:
            return
        if any(key in self._triggers or self._is_numbered(key) for key in _keys(text)):
            for start, end in self._find_words(text):
                yield start - 2 * text.endswith(("O'", "O’", "D'", "D’"), 0, start), end

    def are_in_link(self, link: str) -> bool:
        """A link has neither spaces nor capitals to show where a name starts."""
        letters = spelling(link)
        pieces = (letters[n : n + size] for size in _RUN_TOGETHER for n in range(len(letters)))
        is_joined = self._joined and any(len(p) > 5 and p in self._joined for p in pieces)
        return bool(is_joined or any(self.find(link)))

    def _is_numbered(self, key: str) -> bool:
        """Such as "priya1980" or "aoakes7"."""
        if key[-1] not in _DIGITS or len(name := key.rstrip(_DIGITS)) < 4:
            return False
        return name in self._joined or (name in self._parts and name not in self._ordinary)

    def _find_words(self, text: str) -> Iterator[tuple[int, int]]:
        words = list(_WORD.finditer(text))
        keys = [_key(word[0]) for word in words]
        done = 0
        for index, (word, key) in enumerate(zip(words, keys, strict=True)):
            if index < done or not (key in self._triggers or self._is_numbered(key)):
                continue
            if text[max(0, word.start() - 1) : word.end() + 1] in MASKS:
                continue
            ends = range(min(len(words), index + self._longest), index, -1)
            end = next((n for n in ends if tuple(keys[index:n]) in self._phrases), None)
            if end and tuple(keys[index:end]) in self._kept:
                done = end
            elif end and not self._is_plain_phrase(text, words[index:end]):
                done = end
                yield word.start(), words[end - 1].end()
            elif word[0] in self._short_codes or self._is_name(text, word, key):
                yield word.span()

    def _is_plain_phrase(self, text: str, words: list[re.Match[str]]) -> bool:
        """Such as "will park", where Will Park took part."""
        written = text[words[0].start() : words[-1].end()]
        keys = [_key(word[0]) for word in words]
        plain = len(keys) > 1 and all(k in self._ordinary or k in _NOT_NAMES for k in keys)
        plain &= tuple(keys) not in self._always
        return plain and written.islower() and not _SPEAKS.match(text, words[-1].end())

    def _is_name(self, text: str, word: re.Match[str], key: str) -> bool:
        if self._is_numbered(key):
            return True
        if key not in self._parts or text.startswith(("'t", "’t"), word.end()):
            return False
        if key not in self._ordinary and len(key) > 2:
            return True
        before = _WORD_BEFORE.search(text, max(0, word.start() - 30), word.start())
        previous = before[1] if before else ""
        if _key(previous) in TITLES or text.endswith("@", 0, word.start()):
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
            previous.istitle() and previous.lower() not in _BEFORE_NAME | _JOINING
        )
        return not in_title and previous.lower() not in _BEFORE_THING and not previous.isdigit()


def _ordinary_in_use(parts: set[str], texts: Sequence[str]) -> frozenset[str]:
    """Names that are also words. "Klein" is one only in a workshop where some write in German."""
    if parts & _ORDINARY <= _ORDINARY_IN_ENGLISH:
        return _ORDINARY_IN_ENGLISH
    from reportgen.language.identification import languages_of  # it loads numpy

    codes = set(languages_of(sorted(texts)[:: len(texts) // _SAMPLE + 1]))
    return _ORDINARY_IN_ENGLISH.union(*(language(c).private_words.name_or_word for c in codes))


def _is_unspaced(name: str) -> bool:
    """Chinese and Japanese put no spaces around a name."""
    return len(name) > 1 and all("\u3040" <= letter <= "\u9fff" for letter in name)


def _plural(name: str) -> str:
    return name + ("es" if name.endswith(("s", "x", "z", "sh")) else "s")


def _untitled(name: str) -> tuple[str, ...]:
    return tuple(key for key in _keys(name) if key not in TITLES)
