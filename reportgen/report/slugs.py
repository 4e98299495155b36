"""File names and URL parameters for ids and names that users chose."""

import hashlib
import re
import unicodedata
from functools import lru_cache

_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # devices on Windows

# In a slug only a digest follows two hyphens, so these cannot clash with one.
WHOLE = "all--questions"
GLOSSARY = "glossary--terms"
NO_GROUP = "no--group"
WITHHELD = "not--shown"


@lru_cache(maxsize=16384)
def slug(name: str) -> str:
    """A short name that is safe on any file system and depends on `name` alone."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    plain = "-".join(re.findall("[a-z0-9]+", letters))[:32].strip("-")
    if plain and plain == name and not _RESERVED.fullmatch(plain):
        return plain
    digest = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:8]
    return f"{plain or 'x'}--{digest}"
