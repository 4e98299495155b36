"""Wordings that say who wrote a row. Stored ids rest on these, so no trained model judges them."""

import re

from reportgen.language.en.forms.column_headings import Role, asks, known_role, plain_words

_ASKS_IDENTITY = re.compile(
    r"(^|\b(is|s|enter|leave|give|provide|add|type|write|share|state|us) )your (\w+ )?"
    r"(name|surname|e ?mail|phone|telephone|mobile|contact details|address)\b"
    r"|^(full |first |last )?name (and|if|of (the )?(respondent|person|participant|attendee))\b"
    r"|^e ?mail( address)? (if|for|to)\b|\b(twitter|instagram|linked ?in|git ?hub|social media) "
    r"(handle|profile|user ?name)$"
)
_PLACE_IN_FORM = re.compile(  # such as "3.", "Q4)", "G01Q02." or "About you - "
    r"^([a-z]{0,3}\d[\w.]{0,9}[.:)]? +(- )?|(about you|your details|demographics)\W{2,4})", re.I
)
_ASKS_WHO = re.compile(r"who are you|what (should|shall|can|may|do) (we|i) call you")
_SURELY_PERSONAL = r"\b(your|name|e ?mail|number|age|gender|ethnicity|job|employer|post ?code)\b"
_FOLLOW_UP = re.compile(
    r"(if (you )?(\w+ )?)?(other|yes|so)( above)?( please)?( specify| state| describe| say)?"
    r"( which| what| here| below)?( text)?|please (specify|state)|(i )?prefer to self describe"
)
_ASKS_GROUP = re.compile(
    r"^(which|what)( of these| of the following)?( stake ?holder)? groups? "
    r"(are you( in| from| part of)?|do you (belong to|represent)|best describes you)$"
    r"|^what is your( stake ?holder)? group$"
)
_ASKS_A_VIEW = re.compile(r"\b(how|why|think|views?|agree|aware|satisfied|favou?r|support the)\b")
_ASKS_OPINION = re.compile(
    r"\b(why|think|feel|views?|opinions?|should|could|improve\w*|concerns?|thoughts|comments?"
    r"|favou?rite|biggest|ideal|preferred|challenges?|need|needs|want)\b"
)
_SENSITIVE = (
    r"\b(pregnan\w+|miscarr\w+|divorc\w+|bereave\w+|diagnos\w+|disab\w+|illness|sick(ness)?|stress"
    r"|anxiety|depress\w+|mental health|medicat\w+|cancer|chemo\w*|surgery|epilep\w+|diabet\w+"
    r"|asthma\w*|autis\w+|adhd|dyslexi\w+|allerg\w+|coeliac|wheelchair|hearing aids?|deaf|blind"
    r"|addict\w+|debts?|arrested|convict\w+|domestic (abuse|violence)|support plan)\b"
)
_ASKS_OF_THEIR_LIFE = re.compile(
    rf"\b(have you|are you|were you|do you (have|take|suffer|experience))\b.*{_SENSITIVE}"
    r"|\byour (personal|private|home) (life|circumstances)\b"
    r"|\bknow\b.* (about|support|help|accommodate) you$"
    r"|\b(you|your|any)\b.* ((access|support|dietary|additional|special) (needs|requirements)"
    r"|reasonable adjustments)\b"
)
_IS_SENSITIVE = re.compile(_SENSITIVE)
_OF_THEMSELVES = re.compile(r"\b(i|my)\b")


def asks_of_their_life(heading: str) -> bool:
    """Whether it plainly asks about the respondent's health, troubles or needs."""
    words = plain_words(heading[:400].partition("?")[0])
    return bool(_ASKS_OF_THEIR_LIFE.search(words)) and not _ASKS_A_VIEW.search(words)


def confides(answer: str) -> bool:
    """Whether it tells of the writer's own health or troubles, or their family's."""
    words = answer[:200].casefold()
    return bool(_OF_THEMSELVES.search(words) and _IS_SENSITIVE.search(words))


def author_role(heading: str) -> Role | None:
    """Whether it asks for the author's name or address, or their group."""
    heading = _PLACE_IN_FORM.sub("", heading)
    words = plain_words(heading)
    if _ASKS_GROUP.search(words):
        return "group"
    if _ASKS_WHO.fullmatch(words):
        return "identity"
    if _ASKS_OPINION.search(plain_words(heading.partition("?")[0])):
        return None
    return "identity" if _ASKS_IDENTITY.search(words) or known_role(words) == "identity" else None


def is_surely_personal(wording: str) -> bool:
    """Whether, if it names a trait, it asks for one: a bare "Education" may be a subject."""
    return asks(wording) or bool(re.search(_SURELY_PERSONAL, plain_words(wording)))


def is_follow_up(heading: str) -> bool:
    """Such as "If other, please specify", which belongs to the question before it."""
    return bool(_FOLLOW_UP.fullmatch(plain_words(heading)))
