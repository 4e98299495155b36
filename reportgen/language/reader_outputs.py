"""What each of the reader's scores means. Training and reading both go by this table."""

from itertools import accumulate

# Universal parts of speech. After a space is the form, where the analysis has a use for it.
TAGS = (
    *("X", "PUNCT", "SYM", "NUM", "INTJ", "PART", "ADP", "CCONJ"),
    *("NOUN", "NOUN plural", "PROPN", "PROPN plural", "ADJ", "ADJ degree"),
    *("ADV", "ADV degree", "ADV interrogative", "SCONJ", "SCONJ interrogative"),
    *("PRON", "PRON interrogative", "DET", "DET interrogative"),
    *("VERB", "VERB finite", "VERB infinitive", "VERB participle", "VERB gerund"),
    *("AUX", "AUX finite", "AUX infinitive", "AUX participle", "AUX gerund"),
)
# Kinds of name. "people" is a nation, a faith or a language, such as "Welsh".
NAMED = ("", "person", "organisation", "place", "date", "people", "thing")
TONES = ("negative", "neutral", "positive")
# What a question asks for. "reasons" are those for the answer to the question before it.
ASKS = ("other", "proposal", "praise", "criticism", "ideas", "reasons")

_NO_OR_YES = 2
_WIDTHS = {
    # These are read at each token.
    "TAG": len(TAGS),
    "NAME": len(NAMED),
    "WISH": _NO_OR_YES,  # it is part of a request or a suggestion
    "EMPTY": _NO_OR_YES,  # of a remark that says nothing, such as "See above"
    "REFUSAL": _NO_OR_YES,  # of a request not to be published
    # These are averaged over the text.
    "TONE": len(TONES),
    "MIXED": _NO_OR_YES,  # it both praises and criticises
    "ASK": len(ASKS),
}
_EDGES = [0, *accumulate(_WIDTHS.values())]
TAG, NAME, WISH, EMPTY, REFUSAL, TONE, MIXED, ASK = map(slice, _EDGES, _EDGES[1:])
OUTPUTS = _EDGES[-1]
