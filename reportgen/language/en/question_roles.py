"""The English wordings that show a question's place in a survey."""

import re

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
