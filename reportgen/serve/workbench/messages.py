"""What a page may send, and what it is told."""

from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import AfterValidator, StringConstraints

Json: TypeAlias = dict[str, Any]
Line: TypeAlias = Annotated[
    str, StringConstraints(max_length=500), AfterValidator(lambda text: " ".join(text.split()))
]
Text: TypeAlias = Annotated[
    str,
    StringConstraints(max_length=10_000, strip_whitespace=True),
    AfterValidator(lambda text: text.replace("\xa0", " ")),
]


class Done(NamedTuple):
    said: str
    made: str = ""  # the id of a new topic or key point
    problems: tuple[str, ...] = ()
