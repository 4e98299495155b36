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
NAMED = ("", "person", "organisation", "place", "date", "people", "thing")
TONES = ("negative", "neutral", "positive")
# What a question asks for. "reasons" are those for the answer to the question before it.
ASKS = ("other", "proposal", "praise", "criticism", "ideas", "reasons")

_EDGES = [0, *accumulate([len(TAGS), len(NAMED), 2, 2, 2, len(TONES), 2, len(ASKS)])]
# The first five are read at each token. The others are averaged over the text.
TAG, NAME, WISH, EMPTY, REFUSAL, TONE, MIXED, ASK = map(slice, _EDGES, _EDGES[1:])
OUTPUTS = _EDGES[-1]
