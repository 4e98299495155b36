"""Marking a sentence that a reader will see, so that the report's catalogues list it."""


def message(english: str) -> str:
    """It stays in English here, and is translated when the report says it."""
    return english
