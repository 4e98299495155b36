"""Pairing today's answers with the ids that they had, the surest pairs first."""

import base64
from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from operator import attrgetter

from reportgen.intake.recognition.fingerprints import Fingerprint, likeness, sketches

# What a pair must share, in the order tried. The clues tell apart two people who wrote the same.
_EVERYTHING = ("question", "text", "row_id", "author", "minute", "rest", "before", "after")
_KEYS = (
    ("arrival", "text", "author"),  # first, as two authors may have the same short checksum
    _EVERYTHING,
    ("question", "text", "author", "minute"),
    ("question", "text", "rest"),
    ("question", "text", "author"),
    ("question", "text", "minute"),
    ("question", "text", "row_id"),
    ("question", "text", "before", "after"),
    ("question", "text", "before"),
    ("question", "text", "after"),
    ("arrival",),  # the export itself says that it is the same row
    ("question", "text"),
)
_OF_THE_ROW = ("row_id", "author", "minute", "rest")
_TELLING = 5  # words. Two people would hardly write the same text of this length
_ENOUGH = 2  # clues that must agree, for an edited answer to be taken for an old one
_ALIKE = 0.4  # the likeness of two texts that counts as one clue
_NEARLY_THE_SAME = 0.75  # the likeness that counts as two
_NEARLY_EXCLUDED = 0.55  # the same for an excluded answer, since to publish it is the worse mistake
_COMMON = 20  # a clue that more answers have than this is no use for finding one
_BAND = 2  # bytes of a sketch that are looked up together (locality-sensitive hashing)


class Matching:
    """`found` gives, for the place of each answer that was recognised, its id."""

    def __init__(
        self,
        known: Mapping[str, Fingerprint],
        now: Sequence[Fingerprint],
        texts: Sequence[str],
        excluded: Collection[str],
    ) -> None:
        self.found: dict[int, str] = {}
        self._missing = dict(known)
        self._unknown = dict(enumerate(now))
        self._texts, self._excluded = texts, excluded
        for fields in _KEYS:
            self._pair_by(fields)
        self._pair_edited()
        moved = [place for place in self._unknown if is_telling(texts[place])]
        self._pair_by(("text",), moved)  # to another question

    def _pair(self, place: int, name: str) -> None:
        self.found[place] = name
        del self._missing[name], self._unknown[place]

    def _pair_by(self, fields: Sequence[str], places: Collection[int] | None = None) -> None:
        if not (self._missing and self._unknown):
            return
        key = attrgetter(*fields)
        waiting: defaultdict[Hashable, deque[str]] = defaultdict(deque)
        for name, old in self._missing.items():
            # To lack the same clue is no evidence, unless all else is the same too.
            if fields is _EVERYTHING or all(getattr(old, field) for field in fields):
                waiting[key(old)].append(name)
        for place in list(self._unknown if places is None else places):
            names = waiting.get(key(self._unknown[place]))
            if names and self._may_be_the_same(self._missing[names[0]], place):
                self._pair(place, names.popleft())

    def _may_be_the_same(self, old: Fingerprint, place: int) -> bool:
        """A short answer in what is plainly another row is somebody else's."""
        new = self._unknown[place]
        agreeing, differing = _row_clues(old, new)
        neighbours = old.before, old.after
        in_place = any(neighbours) and neighbours == (new.before, new.after)
        return bool(agreeing or not differing) or in_place or is_telling(self._texts[place])

    def _pair_edited(self) -> None:
        if not (self._missing and self._unknown):
            return
        holders = defaultdict(list)
        for name, old in self._missing.items():
            for bucket in _buckets(old):
                holders[bucket].append(name)
        scored = []
        made = sketches([self._texts[place] for place in self._unknown])
        for (place, new), sketch in zip(self._unknown.items(), made, strict=True):
            new = new._replace(sketch=sketch)
            lists = (holders.get(bucket, []) for bucket in _buckets(new))
            for name in {name for names in lists if len(names) <= _COMMON for name in names}:
                old = self._missing[name]
                nearly = _NEARLY_EXCLUDED if name in self._excluded else _NEARLY_THE_SAME
                if old.text != new.text and (score := _evidence(old, new, nearly)) >= _ENOUGH:
                    scored.append((-score, place, name))
        for _, place, name in sorted(scored):
            if place in self._unknown and name in self._missing:
                self._pair(place, name)


def is_telling(text: str) -> bool:
    """Whether a text is long enough to tell who wrote it from everybody else."""
    return text.count(" ") >= _TELLING - 1


def _row_clues(old: Fingerprint, new: Fingerprint) -> tuple[int, int]:
    """How many agree, and how many differ. The rest of a row may have been edited as well."""
    agreeing = differing = 0
    for field in _OF_THE_ROW:
        was, now = getattr(old, field), getattr(new, field)
        if was and now:
            agreeing += was == now
            differing += was != now and field != "rest"
    return agreeing, differing


def _evidence(old: Fingerprint, new: Fingerprint, nearly_the_same: float) -> float:
    """That `new` is `old`, edited: a count of clues, with ties settled by likeness."""
    alike = likeness(base64.b64decode(old.sketch), base64.b64decode(new.sketch))
    agreeing, differing = _row_clues(old, new)
    # New rows come at an end, so one that stands between the same two is the same.
    neighbours = sum(
        bool(was) and was == now for was, now in ((old.before, new.before), (old.after, new.after))
    )
    wording = (alike >= _ALIKE) + (alike >= nearly_the_same)
    return agreeing - differing + neighbours + wording + alike / 2


def _buckets(fingerprint: Fingerprint) -> Iterator[Hashable]:
    """Two answers are compared only if they share one of these."""
    question, sketch = fingerprint.question, base64.b64decode(fingerprint.sketch)
    for field in (*_OF_THE_ROW, "before", "after"):
        if clue := getattr(fingerprint, field):
            yield question, field, clue
    for start in range(0, len(sketch), _BAND):
        if any(band := sketch[start : start + _BAND]):
            yield question, start, band
