"""What each of the reader's scores means. Training and reading both go by this table."""

from itertools import accumulate

# Penn Treebank tags, with all punctuation as "." and whatever else is rare as "XX".
TAGS = (
    *(
        "XX",
        ".",
        "CC",
        "CD",
        "DT",
        "EX",
        "IN",
        "JJ",
        "JJR",
        "JJS",
        "MD",
        "NN",
        "NNP",
        "NNPS",
        "NNS",
    ),
    *("PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "TO", "UH", "VB", "VBD", "VBG", "VBN"),
    *("VBP", "VBZ", "WDT", "WP", "WRB"),
)
NAMED = ("", "person", "organisation", "place", "date", "people", "thing")
TONES = ("negative", "neutral", "positive")
ASKS = ("other", "proposal", "praise", "criticism", "ideas")  # what a question asks for

_EDGES = [0, *accumulate([len(TAGS), len(NAMED), 2, 2, len(TONES), 2, len(ASKS)])]
# The first four are read at each token, and the others at the opening mark of the text.
TAG, NAME, WISH, EMPTY, TONE, MIXED, ASK = map(slice, _EDGES, _EDGES[1:])
OUTPUTS = _EDGES[-1]
