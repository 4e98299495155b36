"""All that differs between languages, behind one record. The way in is `language(code)`.

A language with a folder here has a `rules.py` that fills in its record. Any other has the
defaults, which are enough for topics and key points.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.language.declarations import Declarations
from reportgen.language.forms.form_words import FormWords
from reportgen.language.private_words import PrivateWords, joined
from reportgen.language.words import fold, plain_words
from reportgen.records.findings import Stance

if TYPE_CHECKING:
    from reportgen.language.dictionary import Dictionary
    from reportgen.language.scored_phrases import Phrases
    from reportgen.records.entries import Annotation

_INFLECTED = frozenset(["plural", "finite", "participle", "gerund", "degree"])


@dataclass(frozen=True, eq=False)
class Language:
    """Every word in it is in lower case."""

    code: str  # ISO 639-1
    is_measured: bool = False  # benchmarks/ has figures for it
    conjunction: str = "&"  # the word for "and"
    alternative: str = ""  # the word for "or"

    # Words and their forms
    stemmer: str = ""  # Snowball's name for the language
    inflects_little: bool = False  # a word with no `Token.form` is its own lemma
    capitalises_nouns: bool = False
    shortened: Mapping[str, str] = field(default_factory=dict)  # "n't" is "not"
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # "rd" is "road"
    # The site's search is sent these two, so their patterns must mean the same in JavaScript.
    spellings: tuple[tuple[str, str], ...] = ()  # a variant spelling, and its replacement
    ending: str = ""  # what may follow a root, with no accents
    doer: tuple[str, str] | None = None  # the substitution that makes "dredging" of "dredger"
    singular: Callable[[str], str] | None = None  # a key that a noun shares with its plural

    # Phrases
    vague: frozenset[str] = frozenset()  # adjectives that open no term: "other people"
    empty_nouns: frozenset[str] = frozenset()  # nouns and asides that name nothing
    naming_stop_words: frozenset[str] = frozenset()  # those that do open terms: "third party"
    generic_heads: frozenset[str] = frozenset()  # after an adjective, a turn of speech
    adjectives_follow: bool = False  # as in "piste cyclable"
    links: Mapping[str, str] = field(default_factory=dict)  # "du" in "prix du pain", and its key
    calendar: frozenset[str] = frozenset()  # what makes a time a date, where "last week" is not
    minor_words: frozenset[str] = frozenset()  # those that give an acronym no letter
    stands_for: str = ""  # a pattern for what introduces the meaning of an acronym

    # Remarks
    runs_on: frozenset[str] = frozenset()  # abbreviations that end no sentence, with no last dot
    false_conjunctions: frozenset[str] = frozenset()  # the reader may tag them as in English
    contrasts: frozenset[str] = frozenset()  # "but"
    concessions: frozenset[str] = frozenset()  # "although", "however"
    leaning: frozenset[str] = frozenset()  # what opens a part that leans on the one before it
    denials: frozenset[str] = frozenset()
    taking_sides: frozenset[str] = frozenset()  # a remark of only these makes no point

    # Forms. `question_roles.py` says what the first three find.
    follow_up: re.Pattern[str] | None = None
    check: re.Pattern[str] | None = None
    recommend: re.Pattern[str] | None = None
    form_words: FormWords = field(default_factory=FormWords)

    # Privacy
    private_words: PrivateWords = field(default_factory=PrivateWords)
    one_post: re.Pattern[str] | None = None  # a post that one person holds

    # Opinions
    declarations: Declarations | None = None
    # A score for each token, and the places of the analyst's own words. It needs a lexicon.
    word_scores: "Callable[[Annotation, Phrases], tuple[list[float], set[int]]] | None" = None
    published_lexicon: Callable[[], Mapping[str, float]] = dict

    @property
    def stop_words(self) -> frozenset[str]:
        """spaCy's. `Token.stop` has the verdict on a read word."""
        from reportgen.language.tokens import stop_words

        return stop_words(self.code)

    @cached_property
    def topic_names(self) -> tuple[str, ...]:
        """Names that analysts commonly give, for topics whose people share no good phrase."""
        path = Path(__file__).with_name(self.code) / "topic_names.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
        return tuple(line for line in lines if line and not line.startswith("#"))

    def is_word(self, word: str) -> bool:
        """Whether it is in the dictionary. Where there is no dictionary, any word may be."""
        dictionary = _dictionary(self.code)
        return not dictionary or dictionary.has(word)

    def is_ordinary_word(self, word: str) -> bool:
        """Whether the dictionary has this lower-case word, and not just as a name."""
        dictionary = _dictionary(self.code)
        if not dictionary or not self.is_word(word):
            return False
        return self.capitalises_nouns or dictionary.lemma(word).islower()

    def lemma(self, word: str, pos: str, form: str) -> str:
        """In lower case. `pos` and `form` are as in Token."""
        lower = word.lower().replace("’", "'")
        is_possessive = lower == "'s" and pos == "PART"
        if lower in self.shortened and not is_possessive:
            return self.shortened[lower]
        agrees = pos in ("ADJ", "VERB", "AUX") and not self.inflects_little
        if not (agrees or form in _INFLECTED):
            return lower
        return lower if pos == "PROPN" else self.dictionary_form(lower, is_noun=pos == "NOUN")

    def dictionary_form(self, word: str, *, is_noun: bool) -> str:
        """Of a lower-case word that may be inflected."""
        return _dictionary_form(self, word, is_noun)

    def standard_spelling(self, word: str) -> str:
        """A key that a lower-case word's spellings share. It need not be a word itself."""
        word = self.abbreviations.get(word, word)
        for variant, replacement in self.spellings:
            word = re.sub(variant, replacement, word)
        return word

    def stem(self, word: str) -> str:
        """A key that a word's forms share, whatever their case, accents and spelling."""
        return _stem(self, word)

    def keyword_key(self, text: str) -> str:
        """Whole words between spaces, whatever their case, accents, number or spelling.

        Unlike a stem, it keeps "parking" from "parks" and "university" from "universe".
        """
        if self.singular:
            keys = map(self.singular, re.findall(r"(?<!\w')\w[\w+#]*", fold(text)))
        else:
            keys = map(fold, (self.dictionary_form(w, is_noun=True) for w in plain_words(text)))
        return f" {' '.join(keys) or text} "

    def declared_side(self, answer: str, proposal: str) -> Stance | None:
        """The side that an answer opens by declaring, as "Oui" and "Dagegen" do."""
        return self.declarations.side(answer, proposal) if self.declarations else None


@cache
def language(code: str) -> Language:
    if Path(__file__).with_name(code).joinpath("rules.py").is_file():
        rules: Language = import_module(f"reportgen.language.{code}.rules").LANGUAGE
        return rules
    return Language(code)


@cache
def with_folders() -> tuple[Language, ...]:
    """The languages that have rules of their own."""
    paths = sorted(Path(__file__).parent.glob("*/rules.py"))
    return tuple(language(path.parent.name) for path in paths)


@cache
def all_private_words() -> PrivateWords:
    """Those of every language at once, since a text is masked before its language is known."""
    return joined(rules.private_words for rules in with_folders())


@cache
def _dictionary(code: str) -> "Dictionary | None":
    from reportgen.language.dictionary import dictionary_for

    return dictionary_for(code)


@lru_cache(maxsize=1 << 16)
def _dictionary_form(rules: Language, word: str, is_noun: bool) -> str:
    dictionary = _dictionary(rules.code)
    spelt = word.capitalize() if is_noun and rules.capitalises_nouns else word
    if dictionary and (rules.capitalises_nouns or rules.is_word(spelt)):
        return dictionary.lemma(spelt).lower()  # in German it also knows new compounds
    return word.removesuffix("s") if is_noun and len(word) > 3 else word  # "dataframes"


@lru_cache(maxsize=1 << 17)
def _stem(rules: Language, word: str) -> str:
    if not rules.stemmer:
        return fold(word)
    from Stemmer import Stemmer

    # Where endings carry accents, the stemmer needs them.
    word = fold(word) if rules.inflects_little else word.lower().replace("’", "'")
    spelling = rules.standard_spelling(word)
    # A stemmer holds state, so threads cannot share one.
    return fold(Stemmer(rules.stemmer, 0).stemWord(spelling.encode(errors="replace").decode()))
