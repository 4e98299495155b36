"""The headings that the manual and the tools fix, and the form that any other takes."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from reportgen.project.schema import Use

# "answers" are of any kind, and "other" is an "Other" box that is counted but not shown.
Role: TypeAlias = Use | Literal["answers", "other", "bookkeeping", "unused"]

# Response ids are made from the columns that these name. A new heading for an id, author or time
# would change ids that users have stored, so it belongs with the marks of its tool.
_HEADINGS: dict[Role, str] = {
    "text": """text, response, responses, answer, answers, comment, comments, comment body, body,
        message, feedback, idea, ideas, contribution, statement, submission, verbatim, content,
        free text, response text, answer text, comment text, message text, open ended response,
        poll option""",
    "question": """question, questions, question text, question id, question number, prompt, qid,
        poll question""",
    "session": "session, session name, session title, session id, session number",
    "group": """group, group name, stakeholder, stakeholders, stakeholder group, stake holder group,
        stakeholder type, participant group, respondent group, cohort, your group, groupe, gruppe,
        grupo, gruppo, groep""",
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
        signature, signed, initials, firstname, lastname, ipaddr, nom, nombre, nome, naam""",
    "bookkeeping": """status, response type, response set, finished, progress, duration, seed,
        duration in seconds, collector id, last page, start language, language, user language,
        distribution channel, location accuracy, user agent, referer, referrer, referrer url,
        total points, quiz feedback, total time, time taken, tags, ending, stage date, index, row,
        contact id, legacy comments, moderated, lastpage, startlanguage, refurl, interviewtime,
        poll type, emoji""",
    "upvotes": "upvotes, up votes, votes, agrees",
    "downvotes": "downvotes, down votes, disagrees",
}
_ROLES = {name.strip(): role for role, names in _HEADINGS.items() for name in names.split(",")}

_ANSWER_LABEL = re.compile(
    r"\b(pros|cons|strengths|weaknesses|opportunities|threats|likes|dislikes|positives|negatives"
    r"|suggestions?|concerns|barriers|challenges|priorities|improvements|recommendations|hopes"
    r"|fears|thoughts|reflections|comments|feedback|ideas|responses|answers)\b"
)
_PROMPT = re.compile(
    r"^(what|how|why|which|who|where|when|tell|describe|list|share|explain|q ?\d+|question)\b"
    r"|^please (tell|describe|list|share|explain|give|write|name)\b"
    r"|^(views|reasons|(one|two|three) things?)\b|\b(do|did|would|in|about) your?\b"
    r"|^your (\w+ ?){1,3}$|[?？]|(:|…|\.\.\.)$|^\w+_\w+$",
    re.IGNORECASE,
)
_SPEAKS_FOR_ITSELF = re.compile(
    r"^(why (not|no|can.?t|isn.?t|aren.?t|don.?t)|(how|what) about)\b|^[^?]*[.!]$"
    r"|^(?!.*\byour?\b).*\b(i|my|me)\b|^(?!.*\?).*\b(is|are|was) \w+ \w+",
    re.IGNORECASE,
)
# Stored ids rest on which columns name the author, so no trained model may judge that.
_ASKS_IDENTITY = re.compile(
    r"(^|\b(is|s|enter|leave|give|provide|add|type|write|share|state|us) )your (\w+ )?"
    r"(name|surname|e ?mail|phone|telephone|mobile|contact details|address)\b"
    r"|^(full |first |last )?name (and|if|of (the )?(respondent|person|participant|attendee))\b"
    r"|^e ?mail( address)? (if|for|to)\b"
)
_PLACE_IN_FORM = re.compile(  # such as "3.", "Q4)", "G01Q02." or "About you - "
    r"^([a-z]{0,3}\d[\w.]{0,9}[.:)]? +(- )?|(about you|your details|demographics)\W{2,4})", re.I
)
_ASKS_OPINION = re.compile(
    r"\b(why|think|feel|views?|opinions?|should|could|improve\w*|concerns?|thoughts|comments?"
    r"|favou?rite|biggest|ideal|preferred|challenges?|need|needs|want)\b"
)
_ASKS_GROUP = re.compile(
    r"^(which|what)( of these| of the following)?( stake ?holder)? groups? "
    r"(are you( in| from| part of)?|do you (belong to|represent)|best describes you)$"
    r"|^what is your( stake ?holder)? group$"
)
_CONTACT = re.compile(r"mail|phone|contact|address|mobile|\btel\b")
_BOX_NOUN = re.compile(
    r"(answer|response|idea|word|suggestion|priority|reason|issue|concern|hope|challenge)s?"
)


@lru_cache(maxsize=4096)
def heading_words(heading: str) -> str:
    """`Start Date (UTC)`, `StartDate` and `start_date` all give "start date"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading[:400])
    words = re.findall(r"[^\W_]+|^#$", spaced.casefold())
    return " ".join(word for word in words if word not in ("utc", "gmt", "optional", "required"))


@lru_cache(maxsize=4096)
def known_role(heading: str) -> Role | None:
    """The role of a heading that tools and people commonly use."""
    if len(heading) > 40 or heading.rstrip().endswith("?"):
        return None
    words = heading_words(heading)
    again = _ROLES.get(words.rstrip("0123456789")) == "identity"  # a second "Name" is "Name2"
    return "identity" if again else _ROLES.get(words)


def author_role(heading: str) -> Role | None:
    """Whether it plainly asks for the author's name or address, or their group."""
    heading = _PLACE_IN_FORM.sub("", heading)
    words = heading_words(heading)
    if _ASKS_GROUP.search(words):
        return "group"
    if _ASKS_OPINION.search(heading_words(heading.partition("?")[0])):
        return None
    return "identity" if _ASKS_IDENTITY.search(words) or known_role(words) == "identity" else None


def names_answers(heading: str) -> bool:
    """Whether it is a short label for what people wrote, such as "Strengths"."""
    words = heading_words(heading)
    return words.count(" ") < 3 and bool(_ANSWER_LABEL.search(words))


def asks(heading: str) -> bool:
    """Whether it reads as a question or statement put to people, rather than as a label."""
    words = heading_words(heading)
    unspaced = sum(letter >= "\u0e00" for letter in words) >= 8  # as Thai and Chinese are
    marked = not {"?", "？", "؟"}.isdisjoint(heading)
    return marked or unspaced or words.count(" ") >= 3 or bool(re.match(r"q ?\d|rating$", words))


def is_prompt(text: str) -> bool:
    """Whether it invites an answer, as "Why not trams?" and "How I hate the steps" do not."""
    return bool(_PROMPT.search(text)) and not _SPEAKS_FOR_ITSELF.search(text[:300])


def labels_contact_details(heading: str) -> bool:
    words = heading_words(heading)
    return "name" not in words and bool(_CONTACT.search(words))


def labels_a_street_address(heading: str) -> bool:
    words = heading_words(heading)
    return "address" in words and "mail" not in words


def labels_a_box(label: str) -> bool:
    """Such as the "Idea" of "Idea 2"."""
    return bool(_BOX_NOUN.fullmatch(heading_words(label)))
