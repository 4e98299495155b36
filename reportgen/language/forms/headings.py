"""A heading's own words, without the numbers and joints that a tool adds."""

import re

_LONGEST = 400  # characters
_PLACE_IN_FORM = re.compile(  # such as "3.", "Q4)", "G01Q02_" or the "intro/" of "intro/age"
    r"^\S*/(?=\S+$)|^\W{0,2}[A-Za-z]{0,3}\d[\d.]{0,6}(Q\d+|[a-z]\b)?[\W_]{0,4}(?=[^\W\d]{2})"
)
_LANGUAGE = re.compile(r"(?<=\w{4})(/name)?/[a-z]{2}$")  # as in "body/en" or "category/name/en"
_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])")


def own_words(heading: str) -> str:
    """A long heading keeps both its ends, as the question may stand at either."""
    if len(heading) > _LONGEST:
        heading = f"{heading[: _LONGEST // 2]} {heading[-_LONGEST // 2 :]}"
    words = _PLACE_IN_FORM.sub("", _LANGUAGE.sub("", heading)).strip(" *")
    return " ".join(_JOINT.sub(" ", words).split()) or heading
