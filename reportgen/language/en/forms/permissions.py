"""How exports say that something is not for publication: consent, moderation and private chat."""

import re

from reportgen.language.en.forms import translations
from reportgen.language.en.forms.answer_words import NO, TICKED, UNTICKED
from reportgen.language.en.forms.column_headings import plain_words
from reportgen.language.en.recognition import word_set

_WHAT_THEY_SAID = (
    r"(your|my|this|these|the) (\w+ )?"
    r"(responses?|answers?|comments?|submission|feedback|contribution|words|views|data|quotes?)"
)
_PUBLISH = r"(publish\w*|publication|public|quot\w+|shar(e|ed|ing)|use[ds]?|includ\w+|process\w*)"
_ASKS_CONSENT = re.compile(
    r"^(\w+ ){0,2}consent\w*( \w+){0,2}$|^(ok to |can |may )?(publish|quote)( \w+)?$"
    r"|^(permission|happy|ok|okay) to (publish|quote|share|be quoted)|^publi(shing|cation)( \w+)?$"
    r"|^publication privacy"
    r"|\b(i|you) ((?!planning)\w+ ){0,2}consent\b(?! to (a|an|any|being|be|receiv\w+)\b)"
    r"|\bconsent to (take part|participat|the (processing|use|collection|publication))"
    r"|\b(agree|wish|willing|happy) to (take part|participate)"
    r"($| in (this|the|our) (\w+ )?(study|survey|research|consultation|questionnaire))"
    r"|\b(may|can|could) we (\w+ )?quote you|\b(happy|willing|agree) to be quoted"
    rf"|\b(may we|can we|happy|content|agree to|agree that|permission|willing|allow|consent\w*)\b"
    rf".*({_PUBLISH} (of )?{_WHAT_THEY_SAID}|{_WHAT_THEY_SAID}( \w+){{0,4}} {_PUBLISH})"
    rf"|^(may|can) {_WHAT_THEY_SAID} be {_PUBLISH}|\bpermission to publish|\bpublishing preference"
)
_ASKS_SECRECY = re.compile(
    rf"\b({_WHAT_THEY_SAID}|it|this)( \w+){{0,4}} (confidential|private|in confidence)\b"
    r"|^(keep |is )?(confidential|private)( response)?$|\b(do not|don t|not to) (publish|quote)\b"
    rf"|{_WHAT_THEY_SAID} (not to|to not) be (published|quoted)|^opt(ed)? out$|^withdrawn$"
    rf"|\b(do not|don t) (want|wish) (\w+ )?{_WHAT_THEY_SAID} (to be )?{_PUBLISH}"
)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(contact\w*|newsletters?|mailing|marketing|updates|photo\w*|recorded|prize|should|think)\b"
    r"|\b(publish|use|share|include) your (\w+ )?(name|e ?mail)|\b(with|alongside) (your|my) name"
    r"|\b(your|my) name (\w+ ){0,3}(published|shown|confidential|private)"
)
_FORBIDS = re.compile(
    r"(no\W+)?(please )?(i )?((do not|don't) (publish|quote|consent|give (my )?(consent"
    r"|permission))"
    r"(?!.*\bname)|(do not|don't) want (\w+ ){1,3}(published|quoted)(?<!name published)"
    r"|not for publication|keep (\w+ ){0,2}(confidential|private)$)"
)
_OFF_THE_RECORD = re.compile(
    rf"\b(do not|don't|never) (publish|quote|print) (this|that|it|me|any of this|{_WHAT_THEY_SAID})"
    r"( (bit|part|comment|please|anywhere|on this|in the report))*\s*([-:;,.!)]|but|$)"
    r"|(^|[-.(\[] ?)(this (is|bit is) )?(not for publication|off the record|in confidence"
    r"|(strictly |private and )?confidential)( please)?\s*([-:;,.!)\]]|$)"
    r"|(^|[.(] ?|\bplease )(keep|treat) (this|it|my \w+) (as )?"
    r"(confidential|private|in confidence|between us|to yourselves)"
    rf"|\b(rather|prefer)( that)? (this|it|{_WHAT_THEY_SAID}) (was|were|is) ?n[o']t (be )?"
    r"(quoted|published|shared)"
    rf"|\b(do not|don't) want (this|{_WHAT_THEY_SAID}) (to be )?(quoted|published|shared)"
)
_ALLOWS = re.compile(
    r"\b(agree|accept|consent|understand|confirm|happy|fine|ok|okay|sure|of course|go ahead|you may"
    r"|publish\w*|quot\w+|anonym\w+|name|no (problem|objection))\b|\b(don't|do not) mind"
)
_HESITATES = re.compile(r"n't\b(?! mind)|\b(not(?! mind)|never|unsure|first|depends|maybe)\b")
_ASSENT = re.compile(r"(yes\W+)?i (agree|accept|consent|understand|confirm)\b")
_TERMS = re.compile(r"\b(participat\w+|take part|consent|privacy|terms|data protection|gdpr)\b")
_SAYS_NO = re.compile(
    r"(i )?((do not|don't)(?! mind)|decline|disagree|refuse|withdr[ae]w|not )|false$|0$"
)
_MODERATION = re.compile(
    r"\b(moderat(ed|ion|or)|mod)\b|^(\w+ )?(status|state)$|^(approved|approval|visibility)$"
)
_SHOWN = re.compile(r"(is )?(approved|published|visible)")
_REMOVED = re.compile(r"(is |marked as )?(hidden|deleted|rejected|removed|spam)")
_REJECTED = re.compile(
    r"[-−–]1(\.0+)?|\(1\)|1-"
    r"|(\w+_)?(rejected|hidden|removed|deleted|spam|withdrawn|not.approved|private|dismissed)"
)
RECIPIENT = re.compile(r"to|recipients?|receiver|sent to|audience")
EVERYONE = re.compile(  # the whole of a recipient, or "Alla Petrova" would be everyone
    rf"(everyone|everybody|all|(all )?(hosts and |panelists and )?(attendees|participants)"
    rf"|{translations.EVERYONE})( in (the )?meeting| ?\((in (the )?meeting|public\w*)\))?\W*$",
    re.I,
)
# What may stand in lower case inside one display name. Any other word may mean "to".
WITHIN_A_NAME = word_set("van von der den de del da dos di du la le al el bin ap ten from of and")
PRIVATELY = re.compile(
    rf"[(\[（] ?(direct message|dm|private\w*( message)?|{translations.PRIVATELY}) ?[)\]）]", re.I
)
NOT_A_MESSAGE = re.compile(
    r"""Reacted to ["“]|Removed an? .{1,20} (reaction )?from ["“]|<[^<>]{5,80}>$"""
    r"|(This message (was|has been) deleted|You deleted this message)\.?$|\w+ omitted$"
    r"|\S+ \(file attached\)$|Messages and calls are end-to-end encrypted"
)
REPLY = re.compile(r"""Replying to ["“].{0,200}?["”]:?[ \t]*(\n|$)""", re.DOTALL)


def _plain(value: str) -> str:
    return value.casefold().replace("’", "'")


def _says_no(value: str) -> bool:
    text = _plain(value)
    if re.search(r"\b(name|anonym\w+)\b", text) and not _FORBIDS.match(text):
        return False  # "No name, please" allows the response
    return re.split(r"\W", text)[0] in NO - {"n", "na"} or text == "n" or bool(_SAYS_NO.match(text))


def _says_yes(value: str) -> bool:
    return re.split(r"[\s,]", _plain(value))[0] in TICKED


def _allows(value: str) -> bool:
    text = _plain(value)
    is_of_name = re.search(r"\b(name|anonym\w+)\b", text) and not re.search(r"\bn?or\b", text)
    allows = _says_yes(value) or _ALLOWS.search(text)
    return bool(allows and (is_of_name or not _HESITATES.search(text)))


def is_off_the_record(answer: str) -> bool:
    """Whether an answer asks, in its own words, not to be published."""
    return bool(_OFF_THE_RECORD.search(_plain(answer)))


def refusals(heading: str, values: set[str], *, blank: bool) -> set[str] | None:
    """The values by which people decline publication. None if that is not what the column asks.

    With `blank`, no answer is no consent.
    """
    words = plain_words(heading[-400:])
    given = values - {""}
    forbidding = {value for value in given if _FORBIDS.match(_plain(value))}
    # An option of the form is short, where a comment that begins alike goes on.
    offered = {value for value in forbidding if not re.search(r"[:.,;-] (\S+ ){3}", value[9:])}
    if _OF_SOMETHING_ELSE.search(words):
        return offered or None
    foreign = translations.CONSENT.search(words) and not translations.CONTACT.search(words)
    assents = len(given) < 3 and any(_ASSENT.match(_plain(value)) for value in given)
    if (
        _ASKS_CONSENT.search(words)
        or foreign
        or (assents and len(words) > 80 and _TERMS.search(words))
    ):
        declined = forbidding | set(filter(_says_no, given))
        if allowing := set(filter(_allows, given)):  # so what is no clear yes is taken for a no
            declined |= given - allowing
        # Beside a box that only declines, a blank consents.
        return declined | ({""} if blank and given - declined else set())
    if _ASKS_SECRECY.search(words):
        is_box = len(given) == 1 and re.split(r"\W", _plain(min(given)))[0] not in NO | UNTICKED
        return given if is_box else forbidding | set(filter(_says_yes, given))
    return offered or None


def rejections(heading: str, values: set[str]) -> set[str]:
    """The values by which a moderator turned rows down."""
    words = plain_words(heading)
    if "?" in heading.rstrip("?") or words.count(" ") > 2:
        return set()
    if _REMOVED.fullmatch(words):
        return set(filter(_says_yes, values))
    found = {v for v in values if _MODERATION.search(words) and _REJECTED.fullmatch(_plain(v))}
    if _SHOWN.fullmatch(words):
        found |= set(filter(_says_no, values))
    return found
