"""What a column's heading says about it."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from reportgen.project.schema import Use

Role: TypeAlias = Use | Literal["answers", "bookkeeping", "unused"]  # "answers": of any kind

_SYNONYMS: dict[Role, str] = {
    "text": """text, response, responses, answer, answers, comment, comments, comment body, body,
        message, feedback, idea, ideas, contribution, statement, submission, verbatim, content,
        free text, response text, answer text, comment text, message text, open ended response,
        poll option""",
    "question": """question, questions, question text, question id, question number, prompt, qid,
        poll question""",
    "session": "session, session name, session title, session id, session number",
    "group": """group, group name, stakeholder, stakeholders, stakeholder group, stake holder group,
        stakeholder type, participant group, respondent group, cohort, your group""",
    "participant": """participant, participant id, participant code, participant number, author,
        author id, speaker, user, user id, username, user name, person, person id, respondent,
        submitted by, attendee, delegate, pid, sender, contributor, created by, posted by,
        completed by, written by, added by""",
    "id": """id, #, response id, respondent id, voter, voter id, submission id, comment id,
        record id, entry id""",
    "time": """time, timestamp, time stamp, date, datetime, date time, start time, end time,
        completion time, start date, end date, recorded date, date submitted, date started,
        time started, time submitted, submit date, submitted, submitted at, submitted on, created,
        created at, updated at, last modified time, date last action, submission date, sent,
        submitdate, startdate, datestamp, horodateur, zeitstempel, marca temporal, tijdstempel""",
    "identity": """name, full name, first name, last name, surname, forename, given name,
        family name, display name, nickname, participant name, respondent name, author name,
        speaker name, contact name, user display name, email, e mail, email address, e mail address,
        participant email, author email, user email, contact email, phone, phone number, telephone,
        telephone number, tel, mobile, mobile number, contact, contact number, contact details,
        address, home address, recipient, ip, ip address, network id, recipient first name,
        recipient last name, recipient email, external reference, external data reference,
        location latitude, location longitude, latitude, longitude, token, access code,
        signature, signed, initials, firstname, lastname, ipaddr, note taker, notetaker, nom,
        prénom, nombre, apellidos, nome, naam, vorname, nachname, namn, navn, enw""",
    "bookkeeping": """status, response type, response set, finished, progress, duration, seed,
        duration in seconds, collector id, last page, start language, language, user language,
        distribution channel, location accuracy, user agent, referer, referrer, referrer url,
        total points, quiz feedback, total time, time taken, tags, ending, stage date, index, row,
        contact id, legacy comments, moderated, upvotes, downvotes, votes, agrees, disagrees,
        lastpage, startlanguage, refurl, interviewtime, poll type, emoji""",
}
_ROLES = {name.strip(): role for role, names in _SYNONYMS.items() for name in names.split(",")}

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
_ANSWER_LABEL = re.compile(
    r"\b(pros|cons|strengths|weaknesses|opportunities|threats|likes|dislikes|positives|negatives"
    r"|suggestions?|concerns|barriers|challenges|priorities|improvements|recommendations|hopes"
    r"|fears|thoughts|reflections|comments|feedback|ideas|responses|answers)\b"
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


@lru_cache(maxsize=4096)
def plain_words(heading: str) -> str:
    """`Start Date (UTC)`, `StartDate` and `start_date` all give "start date"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading[:400])
    words = re.findall(r"[^\W_]+|^#$", spaced.casefold())
    return " ".join(word for word in words if word not in ("utc", "gmt", "optional", "required"))


def known_role(heading: str) -> Role | None:
    """The role of a heading that tools and people commonly use."""
    if len(heading) > 40 or heading.rstrip().endswith("?"):
        return None
    words = plain_words(heading)
    again = _ROLES.get(words.rstrip("0123456789")) == "identity"  # a second "Name" is "Name2"
    return "identity" if again else _ROLES.get(words)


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
    if _ASKS_IDENTITY.search(words) or _ROLES.get(words) == "identity":
        return "identity"
    return "respondent" if _ABOUT_RESPONDENT.search(words) else None


def personal_question(wording: str) -> Role | None:
    """The same in a column of questions, where a label such as "Education" may be a subject."""
    role = personal_role(wording)
    sure = asks(wording) or re.search(_SURELY_PERSONAL, plain_words(wording))
    return role if sure and role != "group" else None


def is_follow_up(heading: str) -> bool:
    """Such as "If other, please specify", which belongs to the question before it."""
    return bool(_FOLLOW_UP.fullmatch(plain_words(heading)))


def names_answers(heading: str) -> bool:
    """Whether it is a short label for what people wrote, such as "Strengths"."""
    words = plain_words(heading)
    return words.count(" ") < 3 and bool(_ANSWER_LABEL.search(words))


def asks(heading: str) -> bool:
    """Whether it reads as a question or statement put to people, rather than as a label."""
    words = plain_words(heading)
    return "?" in heading or words.count(" ") >= 3 or bool(re.match(r"q ?\d|rating$", words))
