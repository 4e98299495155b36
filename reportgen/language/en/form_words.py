"""English wordings that say nothing, or that say the same."""

import re

from reportgen.language.forms.form_words import FormWords
from reportgen.language.words import word_set

_HEDGES = (
    r"really|at all|much|else|more|further|extra|specific|special|obvious|actually|yet|so far|sorry"
    r"|in particular|at (the|this) (moment|time|stage|minute)|for now|right now|today|to be honest"
    r"|(for|from) me|in (my|our) case|on this occasion|thanks|thank you|whatsoever|absolutely"
    r"|to (add|say|report|note|mention)|(that )?(comes|springs) to mind|(that )?i can think of"
)
_NOTHING = (
    r"(there ?i?s |i have )?(nothing|none|nil|nowt|nada|not a thing|not anything)"
    r"|(i )?(cant|cannot|can not|couldnt) think of (anything|any|one)|not that i can think of"
    r"|no (other |further |more )?(suggestions?|ideas)"
)
_NO_ANSWER = (
    r"n ?a|not applicable|does not apply|null|nan|blank|skip|pass|idk|dunno|tbc|tbd|asdf\w*"
    r"|no (other |further |more |specific |additional )?"
    r"(comments?|answer|response|opinion|idea|views?)"
    r"|(i )?(have no (idea|comments?|opinion)|(dont|do not) know|prefer not to (say|answer))"
    r"|(im |i am )?(not sure|unsure)( what)?|ditto|same|(already )?answered( above| already)?"
    r"|(thats|that is) (all|it)"
    r"|(please )?(see|as|same as|as per|refer to|as stated|as mentioned)( my| the| from)?"
    r"( (above|below|before|earlier|previous|previously|last|answers?|responses?|comments?"
    r"|questions?|to|and|q ?\d+|\d\d?))+"
)
_INSTRUCTION = (
    r"\((optional|required|if any|if applicable|e\.?g\b[^()]*)\)"
    r"|(?<=[?.:(\[]) ?(please )?(select|tick|check|choose|pick|mark) "
    r"(all( that| which)? appl\w+|as many as [\w ]+"
    r"|(only )?one( only| option| answer| box)?\b(?! \w)"
    r"|the (one|statement|option|answer) (that|which) [\w ]+)"
    r"|\bin your (opinion|view|own words)\b"
    r"|\bdo you (think|feel)\b(?= (is|are|was|were|should|would))"
    r"|(?<=\w)s (such as|like) \w+(, \w+){0,3},? (or|and) \w+"
)

FORM_WORDS = FormWords(
    nothing=_NOTHING,
    no_answer=_NO_ANSWER,
    hedge=_HEDGES,
    plain_no="no|nope|not really|no thanks",
    asks_for_more="any(thing)? (else|other|further|additional|more|final|comments)",
    instruction=_INSTRUCTION,
    contractions={
        "can't": "can not",
        "cannot": "can not",
        "won't": "will not",
        "n't": " not",
        "what's": "what is",
        "i'm": "i am",
        "'re": " are",
        "'ve": " have",
        "&": " and ",
    },
    fillers=word_set("""
        a an the your this please currently current now today overall roughly approximately
        generally briefly kindly
    """),
    same={"which": "what", "are": "is", "were": "was", "doe": "do", "has": "have"},
    genders={
        **dict.fromkeys(("m", "man", "men", "masculine", "cismale", "cisman"), "male"),
        **dict.fromkeys(("f", "woman", "women", "feminine", "cisfemale", "ciswoman"), "female"),
    },
)

# The wordings that show a question's place in a survey.
FOLLOWS = re.compile(
    r"\W*(?:(?:q?\d\w{0,3}\W+)?(?:and |please |briefly |can you |could you )*)"
    r"(?:if (?:yes|no|not|so|other|you (?:have )?(?:answered|said|chose|selected|ticked))\b"
    r"|(?:tell us |say )?why(?: (?:or why )?not| is (?:this|that))?\W*$"
    r"|(?:explain|elaborate|specify)(?: why)?\W*$"
    r"|.{0,60}\b(?:your|this|that|the above|previous) (?:answer|rating|score|choice|response)\b"
    r"|why do you (?:say|think|feel) (?:so|this|that)(?: way)?\W*$)",
    re.IGNORECASE,
)
RECOMMENDS = re.compile(r"\brecommend\b|\bnps\b|\bnet promoter\b", re.IGNORECASE)
CHECKS = re.compile(
    r"\b(?:(?:not|aren.t|are you) an? (?:ro)?bot|(?:you are|you.re|are you|i am|i.m) (?:a )?human"
    r"|captcha|attention check|paying attention|anti.?spam)\b",
    re.IGNORECASE,
)
