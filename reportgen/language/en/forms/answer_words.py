"""How forms word their boxes and ticks, and what a question's wording says of its answers."""

import re

from reportgen.language.en.forms import translations

OTHER = "Other"

YES = {"y", "yes"} | translations.YES
NO = {"n", "no"} | translations.NO
TICKED = {"1", "1.0", "x", "t", "true", "✓", "✔", "checked", "selected", "on", "quoted"}
TICKED |= YES | translations.TICKED
UNTICKED = {"", "0", "0.0", "f", "false", "n/a", "na", "-99", "unchecked", "not selected", "off"}
UNTICKED |= {"not quoted", "not answered"} | NO | translations.UNTICKED

PLAIN_ANSWER = ("Response", "Open-Ended Response")  # sub-headings that add nothing
COMMENT = {"comment"} | translations.COMMENT
WRITE_IN = re.compile(
    rf"(others?|{'|'.join(sorted(translations.OTHER))})( \w+\(s\))?"
    r"\W*(please )?(specify|state|describe|write.in|text)?\W*(text)?",
    re.IGNORECASE,
)
NUMBERED_BOX = re.compile(r"(.*#|(answer|response|idea|word) ?)?\d\d?\.?", re.IGNORECASE)
UNIT = re.compile(
    r"[(\[].{1,40}[)\]]|[-%£$€]"
    r"|(in )?(years|months|days|hours|minutes|mins?|seconds|km|miles|kg|cm)"
    r"|(free |open )?text|string|number|numeric|integer|date|(scale )?\d ?(-|–|to) ?\d\d?|yes/no",
    re.IGNORECASE,
)
TOTALS = ("total", "totals", "average", "averages", "mean")

INVITES_TEXT = re.compile(
    r"\b(why|what(?! (level|type|time|distance|size|proportion|percentage)\b)"
    r"|comments?|explain|describe|suggest\w*|thoughts|feedback|anything|tell us|ideas?"
    r"|how (could|can|should|might)|own words|one word|responses?|answers?|text)\b",
    re.IGNORECASE,
)
DEMANDS_TEXT = re.compile(
    r"\b(why|comments?|explain|suggestions?|thoughts|anything else|own words"
    r"|(one|a|three) words?)\b",
    re.IGNORECASE,
)
OFFERS_MANY = re.compile(r"all that apply|\b(select|tick|check|choose) (all|up to|any)\b", re.I)
OFFERS_ONE = re.compile(
    r"\b(select|choose|tick|pick) (one|the)\b|\bwhich (one|statement|option|of the(se| following))"
    r"|\b(choices|options) below",
    re.IGNORECASE,
)
TALLY = re.compile(
    r"answer choices|(response )?(count|frequency|percent(age)?)|number of (votes|responses)"
)
TRIAL_RUNS = {"Survey Preview", "Survey Test"}
