"""What a question's wording says of its place in a survey."""

import re

_FOLLOWS = re.compile(
    r"\W*(?:(?:q?\d\w{0,3}\W+)?(?:and |please |briefly |can you |could you )*)"
    r"(?:if (?:yes|no|not|so|other|you (?:have )?(?:answered|said|chose|selected|ticked))\b"
    r"|(?:tell us |say )?why(?: (?:or why )?not| is (?:this|that))?\W*$"
    r"|(?:explain|elaborate|specify)(?: why)?\W*$"
    r"|.{0,60}\b(?:your|this|that|the above|previous) (?:answer|rating|score|choice|response)\b"
    r"|why do you (?:say|think|feel) (?:so|this|that)(?: way)?\W*$)",
    re.IGNORECASE,
)
_RECOMMENDS = re.compile(r"\brecommend\b|\bnps\b|\bnet promoter\b", re.IGNORECASE)
_CHECKS = re.compile(
    r"\b(?:(?:not|aren.t|are you) an? (?:ro)?bot|(?:you are|you.re|are you|i am|i.m) (?:a )?human"
    r"|captcha|attention check|paying attention|anti.?spam)\b",
    re.IGNORECASE,
)


def follows_up(wording: str) -> bool:
    """Such as "Why?" or "If yes, how often?", which mean nothing without the question before."""
    return bool(_FOLLOWS.match(wording))


def is_a_check(wording: str) -> bool:
    """That a person is filling in the form, and is reading it."""
    return bool(_CHECKS.search(wording))


def asks_to_recommend(wording: str) -> bool:
    return bool(_RECOMMENDS.search(wording))
