"""English."""

from reportgen.language.declarations import Declarations
from reportgen.language.en import form_words, spellings
from reportgen.language.en.opinion_scores import vader, word_scores
from reportgen.language.en.private_words import ONE_POST, PRIVATE_WORDS
from reportgen.language.languages import Language
from reportgen.language.words import word_set

LANGUAGE = Language(
    "en",
    is_measured=True,
    conjunction="and",
    alternative="or",
    stemmer="english",
    inflects_little=True,
    shortened={
        **dict.fromkeys(["'m", "'re", "'s"], "be"),
        **{"n't": "not", "nt": "not", "'ve": "have", "ca": "can", "wo": "will"},
    },
    abbreviations=spellings.ABBREVIATIONS,
    spellings=spellings.SPELLINGS,
    ending=spellings.ENDING,
    doer=(r"(?<=\w{5})er$", "ing"),  # a shorter root is too often another word: "corner"
    singular=spellings.singular,
    vague=word_set("""
        able actual additional amazing available awesome bad best better big bigger biggest certain
        current different easier easy entire excellent fantastic few fewer following good great
        greater huge important interesting little lovely main many more most much necessary nice
        numerous other overall own particular possible previous proper relevant respective same
        several similar specific such terrible useful various whole wonderful worse worst
    """),
    empty_nouns=word_set("""
        anybody bit e.g e.g. eg etc etc. everybody i.e i.e. ie kind lot one somebody sort stuff
        thing ton vs vs.
    """),
    naming_stop_words=word_set("back front full third top"),
    generic_heads=word_set("amount deal level manner number range variety way"),
    calendar=word_set("""
        january february march april may june july august september october november december
        christmas easter
    """),
    minor_words=word_set("a an and at by for in of on or the to"),
    stands_for=r"(?:which |that )?(?:stands for|means|meaning|(?:is )?short for|as in)",
    runs_on=word_set("approx cf e.g eg esp i.e ie incl vs"),
    contrasts=word_set("but"),
    concessions=word_set("although though while whilst however yet except nevertheless"),
    leaning=word_set("""
        especially particularly e.g. eg i.e. ie like such including which where who not or nor
    """),
    denials=word_set("no not never without stop ban"),
    taking_sides=word_set("""
        absolutely agree bad brilliant completely definitely disagree favor favour fully good great
        idea object oppose plan proposal strongly supportive terrible totally wholeheartedly
        against objection principle yes
    """),
    follow_up=form_words.FOLLOWS,
    check=form_words.CHECKS,
    recommend=form_words.RECOMMENDS,
    form_words=form_words.FORM_WORDS,
    private_words=PRIVATE_WORDS,
    one_post=ONE_POST,
    declarations=Declarations(
        no=r"no|nope|no way|(?:absolutely|definitely|certainly) not",
        yes=r"yes|yeah|yep|absolutely|definitely",
        against=r"against|opposed?|object|not in favou?r|(?:do not|don'?t) support",
        in_favour=r"in favou?r|support(?:ive)?|all for",
        agree=r"agreed?",
        disagree=r"disagreed?|(?:do not|don'?t) agree",
        undecided=r"undecided|torn|on the fence|in two minds|neutral",
        speaker=r"please|oh|(?:oh )?(?:i|we)(?:'m|'re| am| are| do)?",
        degree=r"strongly|totally|completely|entirely|fully|absolutely|definitely|wholeheartedly"
        r"|firmly|very much|very|really|mostly|broadly|generally|dead|100%",
        proposal=r"(?:(?:with|of|to) )?(?:it|this|that|(?:the|this) (?:idea|plan|proposal)s?)",
        goes_on=r"because|but|please|thanks",
        both=r"(?:and|or|but also)\s+(?:yes|no|(?:dis)?agree)",
        negative=r"\bnot\b|n't\b|\bnever\b|\bno\b",
    ),
    word_scores=word_scores,
    published_lexicon=vader,
)
