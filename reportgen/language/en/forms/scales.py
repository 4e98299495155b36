"""Where an answer stands on a rating scale, so that options run from low to high."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from reportgen.language.en.forms import translations

NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_FRACTION = re.compile(r"-?[0-9]{1,15}(,[0-9]{1,2}|\.0+|(\.[0-9]+)?[Ee][-+]0[0-9])")

_OFF_SCALE = re.compile(
    r"(\d+\W+)?((i )?(don't|do not|dont) (know|remember|recall)|not applicable|n/?a|no opinion"
    r"|(i |i'd |i would )?(prefer|rather) not (to )?(say|answer)|(can't|cannot) (say|judge"
    r"|remember)"
    r"|(does not|doesn't) apply|not relevant to me|unable to (say|judge|rate|comment)|refused"
    r"|(did not|didn't|have not|haven't) (attend|use|try|tried)\w*( it| this)?|no answer|no view"
    r"|no basis\b.*|other( \(please specify\)| - write in)?)( ?(/|,|\(| or | - ).{1,40})?"
)
_UNAWARE = re.compile(
    r"(i('m|’m| am| have|'ve|’ve)? )?((don['’]?t|do not) know|not sure|never heard)"
    r" (what|of|enough)\b",
    re.IGNORECASE,
)
# Whole answers. Each ladder runs from low to high; commas join the answers that share a rung.
_LADDERS = (
    "no,false|maybe,not sure,unsure,partly,partially|yes,true",
    "definitely not|probably not|possibly,might or might not|probably,probably yes"
    "|definitely,definitely yes",
    "never|almost never|rarely,seldom|occasionally|sometimes|often,frequently|usually,very often"
    "|almost always|always",
    "never|yearly,annually|quarterly|monthly|fortnightly|weekly|daily",
    "minutes|hours|days|weeks|months|years",
    "not at all|very little|a little,slightly|somewhat|moderately,a moderate amount|mostly"
    "|a lot,very much,very|a great deal,extremely,completely",
    "well below average,far below average|below average|average|above average"
    "|well above average,far above average",
    "beginner,novice|intermediate|advanced|expert",
    "against,thumbs down|abstain|for,thumbs up",
)
_RUNGS = {
    answer: 4 * step / ladder.count("|") - 2
    for ladder in _LADDERS
    for step, rung in enumerate(ladder.split("|"))
    for answer in rung.split(",")
}
_MIDDLE = re.compile(
    r"neither .* nor .*|neutral|undecided|no strong feelings|mixed|indifferent|ok|okay|fair|average"
    r"|medium|moderate|adequate|acceptable|satisfactory|(about|just) right|(about )?the same"
    r"|no change"
)
_GOOD = (
    "agree|satisfied|likely|important|useful|helpful|confident|confidence|clear|happy|comfortable"
    "|effective|familiar|interested|relevant|safe|concerned|easy|good|well|high|support|supportive"
    "|positive|better|like|approve|true"
)
_BAD = "poor|poorly|bad|badly|difficult|hard|low|oppose|opposed|negative|worse|false"
_EXTREMES = {
    "excellent": 2.5,
    "outstanding": 2.6,
    "essential": 2.5,
    "terrible": -2.5,
    "awful": -2.5,
}
_STRENGTHS = {
    **dict.fromkeys(("extremely", "completely", "totally", "absolutely", "entirely"), 2.0),
    **dict.fromkeys(("strongly", "very", "highly", "much", "fully", "definitely", "high"), 1.6),
    **dict.fromkeys(("good",), 1.0),
    **dict.fromkeys(("mostly", "quite", "fairly", "moderately", "rather"), 0.7),
    **dict.fromkeys(("somewhat", "some", "tend to", "partly", "partially"), 0.5),
    **dict.fromkeys(("slightly", "a little", "a bit"), 0.3),
    **dict.fromkeys(("not very", "not so", "not too", "not really", "low", "little"), -0.7),
    **dict.fromkeys(("not", "no"), -1.2),
    **dict.fromkeys(("not at all", "at all"), -2.0),
}
_STRENGTH = "|".join(_STRENGTHS)
_GRADED = re.compile(
    rf"((?P<before>{_STRENGTH}) )?((?P<bad>{_BAD}|(dis|un|in|ir)({_GOOD}))|{_GOOD})"
    rf"( (?P<after>{_STRENGTH}))?"
)
_TONED = re.compile(
    r"(?P<strength>very|quite|fairly|rather) (?P<rung>often|frequently|rarely|seldom)"
)
_OPINION = re.compile(r"agree|satisfied|important|likely|useful|support|oppose", re.IGNORECASE)
_UNSURE = ("not sure", "unsure")  # the middle of yes and no, but beside any other scale
_EXPLANATION = re.compile(r" -+ | – | \(|(?<=confidence) | to (me|us)\b")
_LEAST = re.compile(r"(none|less often|i don't use)\b", re.IGNORECASE)
_TOO = re.compile(r"(?P<far>much |far )?too (?P<what>\w+)")
_TOO_LITTLE = {"short", "slow", "few", "little", "low", "small", "easy", "basic", "superficial"}
_HOW_OFTEN = re.compile(
    r"(?P<times>[\w -]*?) ?\b(a|per|every|each|most) (?P<period>year|month|fortnight|week|day)s?"
)
_PERIODS = {
    "year": "yearly",
    "month": "monthly",
    "fortnight": "fortnightly",
    "week": "weekly",
    "day": "daily",
}
_TIMES = {
    **dict.fromkeys(("", "once", "about once", "at least once"), 0.0),
    **dict.fromkeys(("less than once", "almost", "nearly"), -0.2),
    **dict.fromkeys(("once or twice", "twice"), 0.1),
    **dict.fromkeys(("a few times", "several times", "more than once"), 0.2),
}
_QUANTITY = re.compile(
    r"(?P<under>(less than|fewer than|under|up to|below|<) ?)?(?P<over>(more than|over|>) ?)?"
    r"[£$€]?(?P<number>[0-9][0-9,]{0,12}|one)\b"
)
_NUMBERED_STEP = re.compile(  # "4", "5 - Very good" or "Very good (5)"
    r"\(?(?P<before>-?(10|[0-9]))(\W{1,3}[^\W\d]\D*)?|\D+[(\[= ](?P<after>10|[0-9])[)\]]?"
)
_OPEN_ENDED = re.compile(r"\d ?\+|\b(or (more|over|less|fewer)|than|under|over|up to)\b|[<>]", re.I)


def _core(answer: str) -> str:
    """Without what explains it, as in "Weekly -- about once a week"."""
    text = _EXPLANATION.split(answer.casefold().replace("’", "'"))[0].strip(" .!")
    return re.sub(r"^(i have|i am|i'm|i feel|it was|it is|i) ", "", text)


def is_off_scale(answer: str) -> bool:
    text = answer.casefold().replace("’", "'").strip(" .")
    return bool(_OFF_SCALE.fullmatch(text)) or text in translations.OFF_SCALE


def beside_the_scale(options: Iterable[str]) -> list[str]:
    """Those of a rating's options that have no place in its order."""
    return [
        option
        for option in options
        if is_off_scale(option)
        or _UNAWARE.match(option)
        or _core(option.partition("/")[0]) in _UNSURE
    ]


def grade(answer: str) -> float | None:
    """The place of a usual answer such as "Strongly agree" or "Too slow", or None."""
    if len(answer) > 120:
        return None
    text = _core(answer)
    if text in _RUNGS or text in _EXTREMES:
        return _RUNGS.get(text, _EXTREMES.get(text))
    if toned := _TONED.fullmatch(text):
        rung = _RUNGS[toned["rung"]]
        return rung * (1 + (_STRENGTHS[toned["strength"]] - 1) / 4)
    if _MIDDLE.fullmatch(text):
        return 0.0
    if (often := _HOW_OFTEN.fullmatch(text)) and often["times"] in _TIMES:
        return _RUNGS[_PERIODS[often["period"]]] + _TIMES[often["times"]]
    if too := _TOO.fullmatch(text):
        return (-1 if too["what"] in _TOO_LITTLE else 1) * (2 if too["far"] else 1)
    if graded := _GRADED.fullmatch(text):
        strength = _STRENGTHS.get(graded["after"] or graded["before"], 1.0)
        return -strength if graded["bad"] else strength
    return None


def is_opinion(answer: str) -> bool:
    """A step of a scale that can only be about a subject, as "Good" need not be."""
    return bool(_OPINION.search(answer)) and grade(answer) is not None


def is_judgement(answer: str) -> bool:
    """A step that is for or against something, as "Weekly" and "Expert" are not."""
    text = _core(answer)
    return text in _EXTREMES or bool(_GRADED.fullmatch(text))


def plain_number(answer: str) -> str:
    """One spelling of a number, such as 1.5 for "1,5" and 4 for "4.0". Other answers stay whole."""
    text = unicodedata.normalize("NFKC", answer) if answer[:1].isdecimal() else answer
    if _FRACTION.fullmatch(text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text if NUMBER.fullmatch(text) and answer[-1].isdecimal() else answer


def quantity(answer: str) -> float | None:
    """The number that leads an answer such as "7", "5 - Very good" or "More than 500"."""
    if NUMBER.fullmatch(answer):
        return float(answer)
    found = _QUANTITY.match(answer.casefold())
    if found is None:
        return None
    number = 1 if found["number"] == "one" else int(found["number"].replace(",", ""))
    return number - 0.5 * bool(found["under"]) + 0.5 * bool(found["over"])


def numbers_of(options: Sequence[str]) -> tuple[float, ...]:
    """What each step of a scale is worth, or nothing unless each is a number, named or not."""
    if all(map(NUMBER.fullmatch, options)):
        return tuple(map(float, options))
    steps = [None if _OPEN_ENDED.search(o) else _NUMBERED_STEP.fullmatch(o) for o in options]
    numbers = tuple(float(step["before"] or step["after"]) for step in steps if step)
    return numbers if len(set(numbers)) == len(options) else ()


def step_of(answer: str) -> str:
    """A step of a scale without what explains it. Any other answer stays whole."""
    return _core(answer) if grade(answer) is not None else answer


def in_scale_order(options: Iterable[str]) -> list[str] | None:
    """From low to high, then any that stand apart. None if the options do not form a scale."""
    options = list(options)
    judged = [option for option in options if not is_off_scale(option)]
    for measure in (quantity, grade):
        places = {option: place for option in judged if (place := measure(option)) is not None}
        if places and len(places) >= len(judged) - (len(judged) > 2):
            ranked = sorted(places, key=lambda option: (places[option], option))
            apart = [option for option in options if option not in places]
            least = [option for option in apart if _LEAST.match(option)]
            return least + ranked + sorted((o for o in apart if o not in least), key=is_off_scale)
    return None


def halves(steps: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """The low, middle and high steps of a scale.

    An export shows only the steps that were chosen, so where their words say which side they are
    on, their places do not.
    """
    low = len(steps) // 2
    high = len(steps) - low
    grades = [found for step in steps if (found := grade(step)) is not None]
    has_sides = any(is_judgement(step) or _TOO.fullmatch(_core(step)) for step in steps)
    if has_sides and len(grades) == len(steps) and grades == sorted(grades):
        low, high = sum(found < 0 for found in grades), sum(found <= 0 for found in grades)
    return tuple(steps[:low]), tuple(steps[low:high]), tuple(steps[high:])
