"""Questions about the respondent rather than the subject, known by their wording or answers."""

import re

from reportgen.language.en.forms.column_headings import (
    Role,
    asks,
    asks_for_things,
    known_role,
    labels_a_view,
    plain_words,
)

_TRAIT = r"""(age|gender|sex|ethnicity|ethnic (group|origin|background)|race|religion|faith
    |disability|sexual orientation|sexuality|nationality|marital status|income|salary|pronouns
    |job( title| function| role)?|role|position|occupation|profession|employment status|employer
    |organi[sz]ation|company|affiliation|institution|department|dept|industry|sector|rank|grade|team
    |country|city|town|region|state|ward|location|post ?code|postal code|zip( code)?
    |date of birth|dob|year of birth|birth year|education|qualifications?|political party)"""
_ABOUT_RESPONDENT = re.compile(
    rf"""^((your|current|home|work|participant|respondent|author|user|name of( your)?) )*{_TRAIT}
        ( (or |and )?({_TRAIT}|name|group|band|range|bracket|level|type|size|identity))*
        ($| (e g|if any|if applicable|please (specify|select|state))\b)
    |\b(what is|what s|what are|which is|state|enter|give|select|indicate|describes?|tell us)
        ( the (\w+ ){{1,3}}of)? your (\w+ ){{0,2}}{_TRAIT}
        ( ({_TRAIT}|name|group|band|range|level|type|size|identity))*
        ($| (if|when|please|e g|select|or|at|within|optional|in (the|your))\b)
    |^(in |to )?(what|which) (\w+ ){{0,2}}({_TRAIT}|industries)( \w+){{0,2}} (do|does|are) your?\b
        .*\b(in|from|work|live|reside|belong|identify|represent|support|for)\b
    |\bhow old are you|\bwere you born|\bidentify (as|my)\b|\bwhere do you (\w+ )?(live|work)$
    |\bwho (do you work for|is your employer)|\bhighest (degree|level|qualification)
    |\bdescribes (you|yourself|the work you do)\b|\bbeen in (this|your)( current)? (role|job|post)
    |^what do you do( for (a living|work))?$|^are you (responding|answering|here|attending) (as|on)
    |^how (long|many years) have you (worked|lived|been (working|living|employed))\b
    |\b(do you have|yourself to have|yourself to be) (a |any )?(disab|long term)""".replace(
        "\n        ", ""
    ).replace("\n    ", "")
)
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
_ASKS_OPINION = re.compile(
    r"\b(why|think|feel|views?|opinions?|should|could|improve\w*|concerns?|thoughts|comments?"
    r"|favou?rite|biggest|ideal|preferred|challenges?|need|needs|want)\b"
)

# The rest is looser, so it only ever holds a column back, and never makes it the author.
_OF_THE_PERSON = re.compile(
    r"\b(aged?|gender\w*|trans(gender)?|sex|sexual\w*|lgbt\w*|ethnic\w*|racial|race"
    r"|religio\w+|caste"
    r"|disab\w+|impair\w+|neurodiver\w+|pregnan\w+|diagnos\w+|medicat\w+|allerg\w+|dietary"
    r"|illness\w*|(health|medical|chronic|term) (condition|problem|issue|histor)\w*|hiv|symptoms"
    r"|diabet\w+|asthma|cancer|hypertension|depression|dementia|bmi"
    r"|home ?town|(level of|highest) (\w+ )?(education|study|schooling)|education(al)? level"
    r"|smok(e|er|ing)|marital|married|spouse|household|dependants?|dependents?|carer|caring resp\w+"
    r"|(many|have|any) (children|kids|siblings)|your (child|son|daughter|partner) s|next of kin"
    r"|income|salary|earn|wages?|convict\w+|criminal|veteran|armed forces|immigration status"
    r"|citizen(ship)?|nationality|born|birth\w*|(native|first|main|home) language|mother tongue"
    r"|employer|(un)?employed|employment|occupation|profession|job (title|role)|workplace"
    r"|vote for|post ?code|zip|postal|pronouns?|(school|university|college) do(es)? your?)\b"
)
_TELLS_OF_SELF = re.compile(
    r"\b(is|rate|describe|about|say) your (\w+ ){0,4}(health|family|background)\b(?! (cent"
    r"|serv|care))"
    r"|\babout yourself|\bintroduce yourself|\byou (currently |usually )?(live|reside)( in| on)?$"
    r"|^where (do you (\w+ )?(live|work|study)|are you (from|based|located|employed))\b"
    r"|\b(you|you re|you are) (currently )?(work|working|responding|answering) (for|at|on behalf)"
    r"|\b(name|size|type) of (your|the) (organi[sz]ation|company|employer|business|institution)"
    r"|\b(company|organi[sz]ation|employer) do you (work|represent)|\bwho do you live with"
    r"|^(general |mental |physical )?health( status)?$|^(height|weight|children|title|place)$"
)
_ASKS_FOR_A_VIEW = re.compile(
    r"\b(why|think|feel|views?|opinions?|should|could|would|improve\w*|concerns?|thoughts|agree"
    r"|comments?|favou?rite|ideal|satisf\w+|important|likely|support|affects?|impacts?|ideas?"
    r"|suggest\w*|barriers?|challenges?|experiences?|how (can|does|do|did|has|well|easy))\b"
)
_WHAT_IS_YOUR = re.compile(r"(what|which) (is|s|are|best describes) your \w+( \w+){0,2}")
_NOT_A_TRAIT = re.compile(
    r"\b(usual|typical|average|overall|general|nearest|local|level|rating|score|mode|method|way"
    r"|vision|hopes?|goals?|aims?|plans?|message|questions?|answer|response|reaction|impression"
    r"|takeaway|preferences?|position|stance|vote|verdict|worry|worries|fears?|expectations?|use)\b"
)
_ADDRESSED = re.compile(r"\b(you|your|yourself|i|my|respondents?|participants?)\b")
_IDENTIFIER = re.compile(
    r"\b(your|student|staff|employee|member|membership|customer|patient|account|ticket|booking"
    r"|passport|licen[cs]e|nhs|insurance|security|vehicle|car|prolific|worker|mturk)( \w+)? "
    r"(id|number|registration|reference|code|handle|user ?name|initials|signature)\b(?! of\b)"
    r"|\b(number|licen[cs]e) plate|\bip addr|^(\w+ ){0,2}(address|e ?mail|phone|telephone)( \w+)?$"
    r"|\b(first|last|full|sur|family|given|your|contact|user|nick) ?names?\b"
    r"|^(?!name (the|a|an|one|two|three)\b)(\w+ )?names?( \w+){0,2}$"
    r"|\b(facilitator|scribe|interviewee?r?|enumerator)$"
)
_ASKS_FOR_A_PERSON = re.compile(
    r"\b(who|whom|whose|names?|named|called|call you|by|person|teachers?|tutors?|lecturers?"
    r"|instructors?|managers?|colleagues?|nominee|nominate|applicant|author|contact|sign\w*"
    r"|filling|completing|submitting|doctor|nurse|mentor|supervisor)\b"
)
_TRAIT_VALUE = re.compile(
    r"(cis ?|trans ?)?(male|female|man|woman)|non.?binary|mrs?|ms|miss|mx|(s?he|they)/\w+"
    r"|(white|black|asian)\W+(or )?(british|irish|african|caribbean|american|other|asian).*"
    r"|caucasian|hispanic.*|latin[oax]|christian|muslim|hindu|jewish|sikh|buddhist|catholic|atheist"
    r"|heterosexual.*|straight|gay|lesbian|bisexual|married|divorced|widowed|retired|unemployed"
    r"|(self.)?employed.*|.* years old|(type \d )?diabetes|asthma|depression|epilepsy|hiv|adhd"
    r"|(18|25|35|45|55) ?(-|–|to) ?[2-6]4\b.{0,8}"
)


def personal_role(heading: str) -> Role | None:
    """The role of a question about the respondent, rather than about the subject."""
    heading = _PLACE_IN_FORM.sub("", heading)
    words = plain_words(heading)
    if _ASKS_GROUP.search(words):
        return "group"
    if _ASKS_WHO.fullmatch(words):
        return "identity"
    if _ASKS_OPINION.search(plain_words(heading.partition("?")[0])):
        return None
    if _ASKS_IDENTITY.search(words) or known_role(words) == "identity":
        return "identity"
    return "respondent" if _ABOUT_RESPONDENT.search(words) else None


def is_surely_personal(wording: str) -> bool:
    """Whether, if it names a trait, it asks for one: a bare "Education" may be a subject."""
    return asks(wording) or bool(re.search(_SURELY_PERSONAL, plain_words(wording)))


def is_follow_up(heading: str) -> bool:
    """Such as "If other, please specify", which belongs to the question before it."""
    return bool(_FOLLOW_UP.fullmatch(plain_words(heading)))


def _own_words(heading: str) -> str:
    """Without its place in the form, also as a variable's name gives it: "Q02Age", "intro/age"."""
    if " " not in heading:
        heading = re.sub(r"^.*/|^[A-Za-z]{1,3}\d+(Q\d+)?_?(?=[A-Za-z]{3})", "", heading)
    return plain_words(_PLACE_IN_FORM.sub("", heading))


def is_about_the_person(heading: str) -> bool:
    """Such as their health, family or employer, however it is put."""
    words = _own_words(heading)
    if words != plain_words(heading) and personal_role(words) == "respondent":
        return True
    if _TELLS_OF_SELF.search(words):
        return not _ASKS_OPINION.search(words)
    words = re.sub(r"^how would you (describe|define|class\w*) ", "", words)
    direct = _ADDRESSED.search(words) or words.count(" ") < 4
    return bool(direct and _OF_THE_PERSON.search(words) and not _ASKS_FOR_A_VIEW.search(words))


def may_be_about_the_person(heading: str) -> bool:
    """No list has every trait, so "What is your...?" is taken for one unless it shows otherwise."""
    words = _own_words(heading)
    signs = (_NOT_A_TRAIT.search, _ASKS_FOR_A_VIEW.search, asks_for_things, labels_a_view)
    return bool(_WHAT_IS_YOUR.fullmatch(words)) and not any(sign(words) for sign in signs)


def asks_for_an_identifier(heading: str) -> bool:
    words = _own_words(heading)
    return bool(_IDENTIFIER.search(words)) and not _ASKS_FOR_A_VIEW.search(words)


def may_ask_for_a_person(heading: str) -> bool:
    return bool(_ASKS_FOR_A_PERSON.search(plain_words(heading)))


def is_a_trait(value: str) -> bool:
    """Such as "Female", "Muslim" or "25-34"."""
    return bool(_TRAIT_VALUE.fullmatch(value.casefold()))
