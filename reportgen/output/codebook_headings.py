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


def heading_key(heading: str) -> str:
    """So that "Examples" and "Example 2" are both "example"."""
    return " ".join(re.findall("[a-z]+", heading.lower())).removesuffix("s")
