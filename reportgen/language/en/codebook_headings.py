"""What people call the columns of a codebook, and how they word a count."""

import re

# For each key of a topic, its headings, the likeliest first. A heading serves the first key that
# wants it, so "Theme" is the label unless there is a "Code" as well.
HEADINGS = {
    "label": (
        "label", "code label", "code name", "topic name", "name", "subcode", "sub code", "subtheme",
        "sub theme", "code", "topic", "theme", "category",
    ),
    "under": ("under", "broad topic", "parent", "parent code", "theme", "category", "group"),
    "description": ("description", "definition", "meaning"),
    "question": ("question",),
    "keywords": ("keyword", "key word", "search term"),
    "examples": ("example", "example quote", "example response", "quote"),
}  # fmt: skip
NO_TOPIC = ("other", "none", "no topic")

# "23 people", "12 of 30" and "45% of respondents", but not "a 20% cut in fares".
_PEOPLE = r"(?:people|respondents?|participants?|responses?|answers?|comments?)"
TYPED_COUNT = re.compile(
    rf"\b\d[\d,.]*\s*(?:(?:%|per ?cent)\s*of\s+(?:the\s+|all\s+)?)?{_PEOPLE}\b"
    r"|\b\d+\s+(?:out\s+)?of\s+\d+\b"
    r"|\b\d[\d.]*\s*(?:%|per ?cent)\s+(?:said|say|want|wanted|agree|agreed|disagree|disagreed)\b",
    re.IGNORECASE,
)


def heading_key(heading: str) -> str:
    """So that "Examples" and "Example 2" are both "example"."""
    return " ".join(re.findall("[a-z]+", heading.lower())).removesuffix("s")
