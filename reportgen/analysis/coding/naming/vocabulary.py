"""The words and phrases that topics are described in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from reportgen.analysis.arrays import Ints
from reportgen.analysis.terms.acronyms import is_acronym
from reportgen.analysis.terms.concordance import Concordance, Use
from reportgen.language.languages import Language
from reportgen.language.noun_phrases import PHRASE_ENDS, maximal_runs, word_key
from reportgen.language.words import plain_words
from reportgen.records.entries import Entry
from reportgen.sampling.corpus import Corpus

_ACRONYM = 6  # letters at most; more in capitals is shouting


class Vocabulary:
    """The entries at `rows` as a corpus in which a key phrase is one term.

    Words of the question or title are left out, as are terms that only one response uses.
    """

    def __init__(self, entries: Sequence[Entry], rows: Ints, subject: str, acronyms: bool) -> None:
        self.rows = rows
        self.concordance = Concordance([entries[row] for row in rows])
        self._subject = _subject_keys(subject, set(self.concordance.languages))
        self._acronyms = acronyms
        self._spellings: dict[tuple[Use, int], str] = {}
        self.noun_phrases = self._noun_phrases()
        taken: set[tuple[int, int]] = set()
        terms = self._key_phrases(taken)
        for key, uses in self.concordance.word_uses().items():
            if key not in self._subject and len(uses) > 1:
                terms.append([use for use in uses if use[:2] not in taken and self.allows(use)])
        self.uses = [uses for uses in terms if len({use[0] for use in uses}) > 1]
        tokens = sorted((*use[:2], term) for term, uses in enumerate(self.uses) for use in uses)
        places, _, words = np.array(tokens, dtype=int).reshape(-1, 3).T
        starts = np.searchsorted(places, np.arange(len(rows) + 1))
        self.corpus = Corpus(words, starts, max(1, len(self.uses)))
        # Adverbs and stray letters help to place a response, but say nothing in a list of words.
        self.telling = np.ones(self.corpus.vocabulary_size, dtype=bool)
        for term, uses in enumerate(self.uses):
            word = self.concordance.tokens(uses[0])[-1]
            stray = len(word.text) == 1 and word.text.islower()
            self.telling[term] = not stray and word.pos not in ("ADV", "INTJ", "X")

    def spell(self, terms: Iterable[int]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.spelling(self.uses[term]) for term in terms))

    def spelling(self, uses: Sequence[Use]) -> str:
        """As a heading would have it: plural if that is usual, in capitals only if they are."""
        known = uses[0], len(uses)
        if known not in self._spellings:
            self._spellings[known] = self._usual_spelling(uses[:: len(uses) // 30 + 1])
        return self._spellings[known]

    def heading(self, text: str) -> str:
        """With a capital, unless it opens with a name that has a case of its own: "ggplot2"."""
        word = text.split()[0]
        versions = any(len(self.noun_phrases.get((word + n,), ())) > 2 for n in "23456789")
        fixed = not word.islower() or versions or any(map(str.isdigit, word))
        return text if fixed else text[0].upper() + text[1:]

    def admits(self, keys: Iterable[str], use: Use) -> bool:
        return self._subject.isdisjoint(keys) and self.allows(use)

    def _noun_phrases(self) -> dict[tuple[str, ...], list[Use]]:
        """Every noun phrase of up to four words by its words' keys, those within others too.

        A lone noun must be used twice.
        """
        found = defaultdict(list)
        for place, words in enumerate(self.concordance.words):
            for start, end in maximal_runs(words):
                for last in range(start + 1, end + 1):
                    if words.roles[last - 1] not in PHRASE_ENDS:
                        continue
                    for first in range(max(start, last - 4), last):
                        if words.roles[first] not in "BL":
                            found[tuple(words.keys[first:last])].append((place, first, last))
        return {
            keys: uses
            for keys, uses in found.items()
            if len(keys) + len(uses) > 2 and self.admits(keys, uses[0])
        }

    def _key_phrases(self, taken: set[tuple[int, int]]) -> list[list[Use]]:
        """The uses of phrases that several people wrote, longest first, never overlapping."""
        fewest = 2 if len(self.rows) < 200 else 3
        phrases = []
        for keys in sorted(self.noun_phrases, key=lambda k: (-len(k), -len(self.noun_phrases[k]))):
            if len(keys) == 1:
                break
            if len(self.noun_phrases[keys]) < fewest:
                continue
            uses = [use for use in self.noun_phrases[keys] if taken.isdisjoint(_places(use))]
            if self.concordance.people(uses) >= fewest:
                phrases.append(uses)
                taken.update(place for use in uses for place in _places(use))
        return phrases

    def _usual_spelling(self, uses: Sequence[Use]) -> str:
        concordance, (place, first, last) = self.concordance, uses[0]
        typed = {use: concordance.spelling(use) for use in uses}
        lone, key = last - first == 1, concordance.words[place].keys[first]
        if lone:  # "road" rather than "rd"
            uses = [use for use in uses if 2 * len(typed[use]) > len(key)] or uses
        plurals = [use for use in uses if concordance.tokens(use)[-1].form == "plural"]
        counted = len(plurals) == 1 and any(concordance.neighbours(u)[0] == "a" for u in uses)
        uses = plurals if 5 * (len(plurals) + counted) > len(uses) + 1 else uses  # "a bike"
        if concordance.languages[place].capitalises_nouns:
            return concordance.commonest_spelling(uses)
        capitals = [use for use in uses if not typed[use].islower()]
        named, lower = list(filter(self._is_name, capitals)), len(uses) - len(capitals)
        # A phrase is often given capitals for emphasis, and a lone word seldom.
        if named and (2 * len(named) >= lower if lone else len(named) > lower):
            return concordance.commonest_spelling(named)
        texts = sorted(typed[use].lower() for use in uses)
        text = max(dict.fromkeys(texts), key=texts.count)
        # People who type no capitals at all still mean a country or a language.
        return text.title() if len(uses) > 2 and all(map(self._is_place, uses[:3])) else text

    def _is_name(self, use: Use) -> bool:
        """Whether its capitals are more than those of a sentence, a list or a heading."""
        text = self.concordance.spelling(use)
        if text.isupper():
            return len(text) <= _ACRONYM
        if any(letter.isupper() for word in re.split("[ -]", text) for letter in word[1:]):
            return True
        if self._opens(use):
            return self._is_place(use) or (not text[1:].islower() and self._is_proper(use))
        tokens, places = (
            self.concordance.entries[use[0]].annotation.tokens,
            self.concordance.positions(use),
        )
        beside = (*tokens[max(1, places.start - 2) : places.start], *tokens[places.stop :][:1])
        heading = any(token.text.istitle() and len(token.text) > 1 for token in beside)
        return not heading or (use[2] - use[1] > 1 and self._is_proper(use))

    def _opens(self, use: Use) -> bool:
        return not self.concordance.neighbours(use)[0].isalnum()

    def _is_proper(self, use: Use) -> bool:
        return all(token.pos == "PROPN" for token in self.concordance.tokens(use))

    def _is_place(self, use: Use) -> bool:
        first, *_ = tokens = self.concordance.tokens(use)
        span = first.start, tokens[-1].start + len(tokens[-1].text)
        mentions = self.concordance.entries[use[0]].annotation.mentions
        return any(m[:2] == span and m.label in ("place", "people") for m in mentions)

    def allows(self, use: Use) -> bool:
        return self._acronyms or not any(is_acronym(t.text) for t in self.concordance.tokens(use))


def _places(use: Use) -> list[tuple[int, int]]:
    return [(use[0], at) for at in range(use[1], use[2])]


def _subject_keys(subject: str, languages: Iterable[Language]) -> frozenset[str]:
    """The words of `subject`, and the initials of its names: "BG" for "Bowling Green"."""
    initials = [""]
    for word in subject.split():
        if word[0].isupper():
            initials[-1] += word[0].lower()
        else:
            initials.append("")
    keys = [
        word_key(word, rules, plural)
        for rules in languages
        for word in plain_words(subject)
        for plural in (False, True)
    ]
    return frozenset([*keys, *(letters for letters in initials if len(letters) > 1)])
