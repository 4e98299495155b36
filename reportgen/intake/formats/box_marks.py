"""The fixed marks that tools and spreadsheets write for ticks, boxes and totals."""

import re


def _marks(text: str) -> frozenset[str]:
    return frozenset(mark.strip() for mark in text.split(","))


# LimeSurvey, Excel and others write a tick in the language of the form.
YES = _marks("y, yes, ja, oui, sí, si, sì, sim, tak, ano, igen, kyllä, evet, да, はい, 是")
NO = _marks("n, no, nein, non, não, nee, nej, nei, nie, ne, nem, ei, hayır, нет, いいえ, 否")
CROSSES = frozenset("xX✓✔")
TICKED = YES | _marks(
    """1, 1.0, x, t, true, ✓, ✔, checked, selected, on, quoted, wahr, vrai, verdadero, waar,
    ausgewählt, gewählt, coché, seleccionado"""
)
UNTICKED = NO | _marks(
    """, 0, 0.0, f, false, n/a, na, -99, unchecked, not selected, off, not quoted, not answered,
    falsch, faux, falso, onwaar, nicht gewählt, non coché, no seleccionado"""
)

PLAIN_ANSWER = ("Response", "Open-Ended Response")  # sub-headings that add nothing
COMMENT = _marks("comment, kommentar, commentaire, comentario, comentário, commento, opmerking")
WRITE_IN = re.compile(
    r"(others?|sonstiges|autre|otro|outros?|altro|anders)( \w+\(s\))?"
    r"\W*(please )?(specify|state|describe|write.in|text)?\W*(text|comment)?",
    re.IGNORECASE,
)
NUMBERED_BOX = re.compile(r"(.*#|[^\W\d]+ ?)?\d\d?\.?")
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
