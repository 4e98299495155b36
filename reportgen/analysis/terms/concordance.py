"""Where each word and phrase is used in a set of responses.

A word is known by its *key*, which its spellings share, and a phrase by its words' keys joined with
no space. So "data set" and "dataset" are one. `noun_phrases.Words` describes keys and roles.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from reportgen.language.languages import language
from reportgen.language.noun_phrases import NOT_CONTENT, typed, word_key, words_of
from reportgen.records.entries import Entry, Token
from reportgen.records.headcount import headcount

# The entry's place, the first word, and the word after the last. A large workshop has millions, so
# they are plain tuples, which are several times quicker to make than named ones.
Use: TypeAlias = tuple[int, int, int]

_SAMPLE = 25  # uses that decide whether a form is a verb
_MID_SENTENCE = 100  # the weight of a use there, where a capital is the writer's choice


class Concordance:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.words = [words_of(entry.annotation) for entry in entries]
        self.languages = [language(entry.annotation.language) for entry in entries]

    def word_uses(self) -> dict[str, list[Use]]:
        """The uses of each content word, in order. A verb's forms count as one word."""
        by_form = defaultdict(list)
        for place, (keys, roles, _) in enumerate(self.words):
            for at, role in enumerate(roles):
                if role not in NOT_CONTENT:
                    by_form[keys[at]].append((place, at, at + 1))
        merged: dict[str, list[Use]] = {}
        for form, uses in by_form.items():
            key = self._infinitive(uses[:_SAMPLE]) or form
            merged[key] = sorted(merged[key] + uses) if key in merged else uses
        return merged

    def phrase_uses(self, wanted: Collection[str]) -> dict[str, list[Use]]:
        """Every use of the phrases with these keys, however it was tagged, spaced or nested."""
        # A run of words is lengthened only while it could still become a wanted key.
        openings = {key[:length] for key in wanted for length in range(1, len(key) + 1)}
        found: dict[str, list[Use]] = {key: [] for key in wanted}
        for place, words in enumerate(self.words):
            keys = words.keys
            for first, key in enumerate(keys):
                last = first + 1
                while key in openings:
                    if key in found:
                        found[key].append((place, first, last))
                    if last == len(keys) or not keys[last]:
                        break
                    key += keys[last]
                    last += 1
        return found

    def positions(self, use: Use) -> range:
        """The places of a use's tokens in its response."""
        place, first, last = use
        edges = self.words[place].edges
        return range(edges[first], edges[last])

    def tokens(self, use: Use) -> Sequence[Token]:
        place, first, last = use
        edges = self.words[place].edges
        return self.entries[place].annotation.tokens[edges[first] : edges[last]]

    def spelling(self, use: Use) -> str:
        place, _, _ = use
        return typed(self.entries[place].text, self.tokens(use))

    def neighbours(self, use: Use) -> tuple[str, str]:
        """The tokens before and after a use, as typed; empty at the edge of its point."""
        place, first, last = use
        keys, _, edges = self.words[place]
        tokens = self.entries[place].annotation.tokens
        before = tokens[edges[first] - 1].text if keys[first - 1] else ""
        after = tokens[edges[last]].text if last < len(keys) and keys[last] else ""
        return before, after

    def commonest_spelling(self, uses: Iterable[Use]) -> str:
        """Capitals are as most people type them away from the start of a sentence."""
        in_lower_case: Counter[str] = Counter()
        as_typed: Counter[str] = Counter()
        for use in uses:
            place, first, _ = use
            text = self.spelling(use)
            in_lower_case[text.lower()] += 1
            as_typed[text] += _MID_SENTENCE if self.words[place].keys[first - 1] else 1
        best = min(in_lower_case, key=lambda text: (-in_lower_case[text], text))
        spellings = (text for text in as_typed if text.lower() == best)
        return max(spellings, key=lambda text: (as_typed[text], text))

    def people(self, uses: Iterable[Use]) -> int:
        return headcount(self.entries[place] for place, _, _ in uses)

    def _infinitive(self, uses: Sequence[Use]) -> str | None:
        """The key of the verb that a form belongs to, if most of these uses of it are verbs."""
        place, first, _ = uses[0]
        if len(uses) == 1 and self.words[place].roles[first] == "N":
            return None
        each = [self.tokens(use) for use in uses]
        verbs = [tokens[0].lemma for tokens in each if tokens[0].pos == "VERB" and len(tokens) == 1]
        return word_key(verbs[0], self.languages[place]) if 2 * len(verbs) > len(uses) else None
