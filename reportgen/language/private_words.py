"""The wording that shows a private detail for what it is, as "born on" does a date."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any


def any_of(words: str) -> str:
    """A pattern for any of these in any case, in which "~" stands for a space."""
    return "(?i:{})".format("|".join(words.split()).replace("~", " "))


@dataclass(frozen=True)
class PrivateWords:
    """One language's patterns. A cue is what stands just before the detail."""

    phone_cue: str = ""
    extension_cue: str = ""
    id_cue: str = ""  # "passport number is"
    case_cue: str = ""  # "my complaint"
    pin_cue: str = ""  # "card ending", "door code"
    counted: str = ""  # what follows a mere quantity: "residents"
    birth: str = ""  # "born"
    is_my: str = ""  # between a date and "birthday"
    month: str = ""
    sign_off: str = ""  # "Kind regards"
    handle_cue: str = ""
    own_link_cue: str = ""  # "my blog"
    lives_at: str = ""  # before a street and its number
    lives_in: str = ""  # before a postcode
    home_cue: str = ""  # any other way to say that an address follows
    postcode_cue: str = ""

    # Whole words, in lower case and with no accents
    no_handle: frozenset[str] = frozenset()  # after "@" these mean "at", or call everybody
    no_name: frozenset[str] = frozenset()  # in display names, but no name alone: "iPad"
    name_or_word: frozenset[str] = frozenset()  # names that are also everyday words


def joined(each: Iterable[PrivateWords]) -> PrivateWords:
    """A record that has the wording of all these languages."""
    records = list(each)
    values: dict[str, Any] = {}
    for field in fields(PrivateWords):
        given = [value for record in records if (value := getattr(record, field.name))]
        is_pattern = field.type is str
        values[field.name] = f"(?:{'|'.join(given)})" if is_pattern else frozenset().union(*given)
    return PrivateWords(**values)
