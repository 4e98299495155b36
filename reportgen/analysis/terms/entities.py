"""People, organisations, places and dates: the tagger's mentions, checked against each other."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from reportgen.analysis.tally import tally
from reportgen.analysis.terms.acronyms import is_acronym
from reportgen.analysis.terms.concordance import Concordance, Use
from reportgen.analysis.terms.noun_phrases import word_key
from reportgen.records.entries import Entry
from reportgen.records.findings import Entity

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
_HEADS: dict[Kind | None, str] = {
    "place": """airport avenue bay beach boulevard bridge bypass county cove creek crescent district
        dock drive gardens hall harbour highway hill island lake lane mall marina mill park parkway
        pier quay river road row sands square station street terrace valley wharf""",
    "organisation": """agency association authority bank board clinic club college commission
        committee company corporation council department force foundation government hospital inc
        institute ltd ministry museum nations navy police school society trust union university""",
    None: "act bill convention festival plan policy programme report strategy treaty",
}
_KIND_OF_HEAD = {word_key(head): kind for kind, heads in _HEADS.items() for head in heads.split()}
_TITLE = re.compile(r"(?:Mrs?|Ms|Miss|Dr|Prof|Professor|Sir|Dame|Cllr|Councillor|Mayor)\.?")
_DATE = re.compile(
    r"\b(?:1[89]|20)\d\d\b|\b(?:January|February|March|April|May|June|July|August|September"
    r"|October|November|December|Christmas|Easter)\b"
)
_NOT_DATE = re.compile(r"\[|\d{3}/\d{4}")  # a mask, or a reference number
_CAPITALISED = r"[^\W\d_a-z][\w'’.&-]*"
_NAME = re.compile(rf"{_CAPITALISED}(?:(?: of| for| and| the| de| van| &){{0,2}} {_CAPITALISED})*")
_WHERE = frozenset(["across", "around", "in", "into", "near", "outside", "throughout"])
# Words before or after a lone name that show it to be a place or a body, not a thing like SQL.
_AGENT = frozenset(["at", "by", "from"])
_NEAR = frozenset([",", "a", "and", "for", "like", "of", "or", "the", "to", "with"])
_ACTS = frozenset(["'s", "’s", "has", "must", "need", "needs", "said", "should", "staff"])
_TOOL = frozenset(["install", "use", "used", "uses", "using"])
_LONGEST = 8  # words


def find_entities(entries: Sequence[Entry]) -> tuple[Entity, ...]:
    """Each name once, with one kind; those that most people use first."""
    concordance = Concordance(entries)
    ordinary = {  # words that are also written in lower case, with a part of speech for each
        token.text: token.pos
        for entry in entries
        for token in entry.annotation.tokens
        if token.text.islower() and token.pos != "PROPN"
    }
    votes: dict[str, Counter[Kind | None]] = defaultdict(Counter)
    for (place, first, last), label in _mentions(concordance, ordinary):
        votes["".join(concordance.words[place].keys[first:last])][_KINDS.get(label)] += 1

    entities = []
    taken: set[tuple[int, int]] = set()  # so that "Oxford Road" is no mention of Oxford
    found = concordance.phrase_uses(sorted(votes, key=lambda key: (-len(key), key)))
    for key, everywhere in found.items():
        uses = [use for use in everywhere if use[:2] not in taken]
        if not uses:
            continue
        text = concordance.commonest_spelling(uses)
        if kind := _kind(concordance, text, uses, votes[key], ordinary):
            taken.update((place, at) for place, first, last in uses for at in range(first, last))
            entities.append(Entity(text, kind, tally(entries[place] for place, _, _ in uses)))
    return tuple(sorted(entities, key=lambda entity: (-entity.tally.people, entity.text)))


def _mentions(concordance: Concordance, ordinary: Mapping[str, str]) -> Iterator[tuple[Use, str]]:
    """The words of each mention, less an opening "the" or verb and a closing "'s"."""
    for place, entry in enumerate(concordance.entries):
        if not entry.annotation.mentions:
            continue
        keys, _, edges = concordance.words[place]
        starts = [token.start for token in entry.annotation.tokens]
        for start, end, label in entry.annotation.mentions:
            first = bisect_left(edges, bisect_left(starts, start))
            last = bisect_left(edges, bisect_left(starts, end))
            while first < last and (
                keys[first] in ("the", "a", "an") or not keys[first][:1].isalnum()
            ):
                first += 1
            while first < last and not keys[last - 1][:1].isalnum():
                last -= 1
            if last - first > 2 and not keys[first - 1] and ordinary.get(keys[first]) == "VERB":
                first += 1
            if 0 < last - first <= _LONGEST and all(keys[first:last]):
                yield (place, first, last), label


def _kind(
    concordance: Concordance,
    text: str,
    uses: Sequence[Use],
    votes: Counter[Kind | None],
    ordinary: Mapping[str, str],
) -> Kind | None:
    """What a name is, or None where the evidence is against the tagger."""
    kind = max(votes, key=lambda kind: (votes[kind], kind or ""))
    if kind == "date" or (kind != "person" and _DATE.fullmatch(text)):
        return "date" if _DATE.search(text) and not _NOT_DATE.search(text) else None
    words = text.split()
    shouted = text.isupper() and (len(words) > 1 or not is_acronym(text))
    head = word_key(words[-1].lower())
    half_typed = _KIND_OF_HEAD.get(head) == "place" and words[0].lower() not in ordinary
    if shouted or not (_NAME.fullmatch(text) or (half_typed and _NAME.fullmatch(text.title()))):
        return None
    neighbours = [concordance.neighbours(use) for use in uses]
    if any(_TITLE.fullmatch(before) for before, _ in neighbours) and votes["person"]:
        return "person"
    if head in _KIND_OF_HEAD:
        two_places = _KIND_OF_HEAD[head] == "place" and {"&", "and"} & set(words)
        return _KIND_OF_HEAD[head] if len(words) > 1 and not two_places else None

    if 3 * votes.total() < len(uses):
        return None  # the tagger mostly took it for no name at all
    return _kind_in_context(words, kind, votes, neighbours, ordinary)


def _kind_in_context(
    words: Sequence[str],
    kind: Kind | None,
    votes: Counter[Kind | None],
    neighbours: Sequence[tuple[str, str]],
    ordinary: Mapping[str, str],
) -> Kind | None:
    preceding = [before.lower() for before, _ in neighbours if before]

    def share_after(cues: frozenset[str]) -> float:
        return sum(word in cues for word in preceding) / max(1, len(preceding))

    if share_after(_TOOL) >= 0.1 or (kind == "place" and share_after(_TOOL | {"with"}) >= 0.2):
        return None  # the tagger takes products for places and firms
    if share_after(_WHERE) >= 0.25 and (votes["place"] or (len(words) > 1 and votes.total() > 4)):
        return "place"
    if 3 * votes[kind] < 2 * votes.total():
        return None
    common = sum(word.lower() in ordinary for word in words if not word.islower())
    if kind == "person":
        return kind if 1 < len(words) < 4 and common < len(words) / 2 else None
    if len(words) > 1:
        return kind if common < len(words) / 2 or votes[kind] > 2 else None
    acts = sum(after in _ACTS for _, after in neighbours) / len(neighbours)
    if not words[0].istitle():
        cues = _AGENT if kind == "organisation" else _AGENT | _WHERE | _NEAR
        return kind if acts + share_after(cues) >= 0.15 else None
    return kind if not common and acts + share_after(_AGENT | _WHERE | _NEAR) > 0 else None
