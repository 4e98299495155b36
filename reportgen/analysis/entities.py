"""People, organisations, places and dates: the tagger's mentions, checked against each other."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from reportgen.analysis.concordance import Concordance, Use
from reportgen.analysis.tally import tally
from reportgen.records import Entity, Entry

Kind: TypeAlias = Literal["person", "organisation", "place", "date"]

_KINDS: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organisation",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "DATE": "date",
}
# A name that ends in one of these says what it is, whatever the tagger thinks.
_HEADS: dict[Kind, str] = {
    "place": """airport ave avenue bay beach blvd boulevard bridge bypass county creek district
        drive harbor harbour highway hill island lake lane ln park parkway pike quay rd river road
        square st station street valley""",
    "organisation": """agency association authority bank board club college commission committee
        company corporation council department force foundation hospital inc institute ltd
        ministry navy police school society trust union university""",
}
_KIND_OF_HEAD = {head: kind for kind, heads in _HEADS.items() for head in heads.split()}
_TITLES = re.compile(r"(?:mrs?|ms|miss|dr|prof|professor|sir|dame|cllr|councillor|mayor)\.?")
_DATE = re.compile(
    r"\b(?:1[89]|20)\d\d\b|\b(?:January|February|March|April|May|June|July|August|September"
    r"|October|November|December|Christmas|Easter)\b"
)
_NAME = re.compile(r"[^\W\d_][\w'’&.\- ]*")


def find_entities(entries: Sequence[Entry]) -> tuple[Entity, ...]:
    """Each name once, with one kind; those that most people use first."""
    concordance = Concordance(entries)
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for use, label in _mentions(concordance):
        place, first, last = use
        labels["".join(concordance.words[place].keys[first:last])][label] += 1
    entities = []
    for key, uses in concordance.phrase_uses(labels).items():
        if not uses:
            continue
        text = concordance.commonest_spelling(uses)
        if kind := _kind(concordance, text, uses, labels[key]):
            entities.append(Entity(text, kind, tally(entries[place] for place, _, _ in uses)))
    return tuple(sorted(entities, key=lambda entity: (-entity.tally.people, entity.text)))


def _mentions(concordance: Concordance) -> Iterator[tuple[Use, str]]:
    """The words of each mention, less a leading "the" and a closing "'s"."""
    for place, entry in enumerate(concordance.entries):
        if not entry.annotation.mentions:
            continue
        keys, _, edges = concordance.words[place]
        starts = [token.start for token in entry.annotation.tokens]
        for start, end, label in entry.annotation.mentions:
            first = bisect_left(edges, bisect_left(starts, start))
            last = bisect_left(edges, bisect_left(starts, end))
            while first < last and (keys[first] in ("the", "a") or not keys[first][:1].isalnum()):
                first += 1
            while first < last and not keys[last - 1][:1].isalnum():
                last -= 1
            if first < last and all(keys[first:last]):
                yield (place, first, last), label


def _kind(
    concordance: Concordance, text: str, uses: Sequence[Use], labels: Counter[str]
) -> Kind | None:
    """What a name is, or None where the evidence is against the tagger."""
    votes: Counter[Kind | None] = Counter()
    for label in sorted(labels):
        votes[_KINDS.get(label)] += labels[label]
    kind, agreed = votes.most_common(1)[0]
    words = text.split()
    if kind == "date":
        return kind if _DATE.search(text) and len(words) <= 5 and "[" not in text else None
    if not _NAME.fullmatch(text) or not 1 < len(text) <= 60 or words[0].islower():
        return None
    if words[-1].islower() or (len(words) > 1 and text.isupper()):
        return None
    head = _KIND_OF_HEAD.get(words[-1].lower().rstrip("."))
    if head:
        return head if len(words) > 1 else None
    if 3 * agreed < 2 * votes.total() or 3 * agreed < len(uses):
        return None
    before = [concordance.words[place].keys[first - 1] for place, first, _ in uses]
    if len(words) == 1 and not any(before):
        return None  # its capital may only mark the start of a sentence
    if kind == "person":
        titled = any(_TITLES.fullmatch(word) for word in before)
        return kind if titled or (1 < len(words) < 4 and text.istitle()) else None
    return kind
