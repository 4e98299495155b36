"""Putting what the YAML parser and the validator refuse into a cause and a remedy."""

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from reportgen.errors import Problem
from reportgen.project.schema import Location, Mistake, Mistakes

# By pydantic's name for the kind of error.
_EXPECTED = {
    "string_type": "text. If it holds a colon or starts with a bracket, put it in quotes",
    "list_type": "a list, such as [a, b]",
    "tuple_type": "a list, such as [a, b]",
    "dict_type": "`key: value` pairs",
    "model_type": "`key: value` pairs",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


def first_mistake(error: ValidationError) -> str:
    """For a value that was typed into the workbench, and so has no line."""
    detail = error.errors()[0]
    if isinstance(raised := detail.get("ctx", {}).get("error"), Mistakes):
        return raised.found[0].cause
    mistake = _wrong_value(detail["loc"], [detail])
    return f"{mistake.cause} {mistake.remedy}".strip()


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or nothing."""
    spellings = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), spellings, n=1)
    return f'Did you mean "{spellings[close[0]]}"?' if close else ""


def syntax_problem(name: str, text: str, error: yaml.YAMLError) -> Problem:
    """For a file that is not YAML at all. `name` is the file's, and `text` its content."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        return Problem(name, "It holds a control character.", "Delete it.", f"line {line}")
    cause = f"This is not valid YAML: {error.problem}."
    remedy = "Check the indentation, and put text that holds a colon or # in quotes."
    lines, number = text.split("\n"), error.problem_mark.line
    if number < len(lines) and "\t" in lines[number]:
        remedy = "Indent with spaces, not tabs."
    elif "escape" in cause:
        remedy = "Inside double quotes write \\\\ for a backslash, or use single quotes."
    mark = error.problem_mark
    if error.context_mark and ("quoted" in str(error.context) or "flow" in str(error.context)):
        mark = error.context_mark
        remedy = "Close the quote or bracket that opens on this line. " + remedy
    return Problem(name, cause, remedy, f"line {mark.line + 1}")


def explain_all(
    error: ValidationError, model: type[BaseModel], written_part: Callable[[Location], Location]
) -> Iterator[Mistake]:
    """One message for each wrong value, however many branches of a union rejected it.

    `written_part` cuts a location down to the keys that the file has.
    """
    wrong: dict[Location, list[ErrorDetails]] = {}
    missing: list[Location] = []
    suggested: set[tuple[Location, str]] = set()
    for detail in error.errors(include_url=False):
        location = detail["loc"]
        raised = detail.get("ctx", {}).get("error")
        if isinstance(raised, Mistakes):
            yield from (mistake.inside(*location) for mistake in raised.found)
        elif detail["type"] == "missing":
            missing.append(location)
        elif detail["type"] == "extra_forbidden":
            remedy = _key_remedy(model, location)
            suggested.add((location[:-1], remedy))
            yield Mistake(location, f'"{location[-1]}" is not a key here.', remedy)
        else:
            wrong.setdefault(written_part(location), []).append(detail)
    for location in missing:  # unless it is only misspelt, which has been said
        key = str(location[-1])
        if (location[:-1], did_you_mean(key, [key])) not in suggested:
            yield Mistake(location, f'"{key}" is missing.', f"Add `{key}:` and a value.")
    for location, details in wrong.items():
        yield _wrong_value(location, details)


def _wrong_value(location: Location, details: list[ErrorDetails]) -> Mistake:
    """In words that need no knowledge of the validator."""
    key = next((f'"{part}"' for part in reversed(location) if isinstance(part, str)), "The file")
    if location and isinstance(location[-1], int):
        key = f"An item of {key}"
    value = details[0]["input"]
    if details[0]["type"] == "string_too_long":
        limit = details[0]["ctx"]["max_length"]
        return Mistake(location, f"{key} is too long.", f"Keep it to {limit:,} characters.")
    if details[0]["type"] == "string_too_short":
        return Mistake(location, f"{key} cannot be empty.", "Expected: some text.")
    if details[0]["type"] == "value_error":
        return Mistake(location, str(details[0]["ctx"]["error"]), "")
    # For other kinds, pydantic's own message is "Input should be ...".
    expected = dict.fromkeys(
        _EXPECTED.get(detail["type"]) or detail["msg"].partition(" should ")[2].removeprefix("be ")
        for detail in details
    )
    shown = "a list" if isinstance(value, list) else "`key: value` pairs"
    if isinstance(value, str):
        shown = f'"{value:.60}"'
    elif isinstance(value, int | float):
        shown = str(value)
    # pydantic lists the allowed values in single quotes, so they are every second piece.
    choices = [word for d in details for word in d.get("ctx", {}).get("expected", "").split("'")]
    guess = did_you_mean(value, choices[1::2]) if isinstance(value, str) else ""
    remedy = f"{guess} Expected: {', or '.join(expected)}.".strip()
    return Mistake(location, f"{key} cannot be {shown}.", remedy)


def _key_remedy(model: type[BaseModel], location: Location) -> str:
    """For an unknown key: the one that was meant, where it belongs, or which keys there are."""
    key = str(location[-1])
    here = model
    for part in location[:-1]:
        if isinstance(part, str) and part in here.model_fields:
            here = next(_models_in(here.model_fields[part].annotation), here)
    if guess := did_you_mean(key, here.model_fields):
        return guess
    if homes := [path for path in _key_paths(model) if path[-1] == key and len(path) > 1]:
        return f"It belongs under `{'.'.join(homes[0][:-1])}`: check its indentation."
    return f"The keys here are: {', '.join(here.model_fields)}."


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """The models within a type such as `list[GroupSpec] | None`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _key_paths(model: type[BaseModel], depth: int = 4) -> Iterator[tuple[str, ...]]:
    """Every key that the file may have, with the keys that lead to it."""
    for name, field in model.model_fields.items():
        yield (name,)
        for inner in _models_in(field.annotation) if depth else ():
            yield from ((name, *path) for path in _key_paths(inner, depth - 1))
