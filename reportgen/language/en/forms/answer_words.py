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

TALLY = re.compile(
    r"answer choices|(response )?(count|frequency|percent(age)?)|number of (votes|responses)"
)
TRIAL_RUNS = {"Survey Preview", "Survey Test"}
