"""YAML files to validated models, with every mistake reported at its line."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from yaml.composer import Composer

from reportgen.errors import InputError, Problem
from reportgen.project.files import decode, read_bytes
from reportgen.project.moderation import MODERATION_FILE, Moderation
from reportgen.project.schema import Location, Mistakes, Project

PROJECT_FILE = "project.yaml"
_COLOUR = re.compile(r": +(#[0-9a-fA-F]{6})(\s|$)")  # YAML would take it for a comment
MAX_BYTES = 10_000_000
MAX_VALUES = 300_000  # once aliases are expanded

Model = TypeVar("Model", bound=BaseModel)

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


def load_project(folder: Path) -> Project:
    """project.yaml, with all that a facilitator hid, masked or held back."""
    path = folder / PROJECT_FILE
    if not path.is_file():
        raise no_workshop(folder)
    return load_moderation(folder).applied_to(load_yaml(path, Project))


def load_moderation(folder: Path) -> Moderation:
    path = folder / MODERATION_FILE
    return load_yaml(path, Moderation) if path.exists() else Moderation()


def no_workshop(folder: Path) -> InputError:
    """The error for a path that is no folder, or that holds no project file."""
    cause = f"There is no {PROJECT_FILE} in this folder."
    remedy = "Check the path, or start a workshop with `reportgen init`."
    if folder.is_file():
        cause = "This is a file, where a workshop's folder is needed."
        remedy = "Name its folder, or start one from an export with `reportgen init FOLDER FILE`."
    elif not folder.is_dir():
        cause = "There is no such folder."
    return InputError(Problem(str(folder), cause, remedy))


def load_yaml(path: Path, model: type[Model]) -> Model:
    return parse_yaml(path.name, read_text(path), model)


def read_text(path: Path) -> str:
    return decode(read_bytes(path, path.name, MAX_BYTES), path.name)[0]


def parse_yaml(name: str, text: str, model: type[Model]) -> Model:
    """Read `text` as `model`, or raise InputError with all that is wrong.

    Every value is read as text and the model converts those that it wants as numbers, so `No`,
    `1.10` and `10:30` stay as typed. A key with no value counts as left out.
    """
    document = _Document(name, text.replace("\xa0", " "))  # as pasted from a web page
    try:
        result = model.model_validate(document.data)
    except ValidationError as error:
        for location, cause, remedy in _explain_all(error, model, document):
            document.report(document.line_of(location), cause, remedy)
    if document.problems:
        raise InputError(*(problem for _, problem in sorted(document.problems, key=lambda p: p[0])))
    return result


def first_mistake(error: ValidationError) -> str:
    """For a value that was typed into the workbench, and so has no line."""
    detail = error.errors()[0]
    if isinstance(raised := detail.get("ctx", {}).get("error"), Mistakes):
        return raised.found[0][1]
    return " ".join(_explain_value(detail["loc"], [detail])).strip()


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or nothing."""
    spellings = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), spellings, n=1)
    return f'Did you mean "{spellings[close[0]]}"?' if close else ""


def compose(text: str) -> yaml.Node | None:
    """Its values, each with its place in the text."""
    return _Composer(text).get_single_node()


class _Composer(Composer, yaml.CSafeLoader):
    """libyaml's parser accepts `{text: Why?}`. Its composer would crash on deep nesting."""

    def __init__(self, text: str) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)


class _Document:
    """A YAML file as lists, dicts and strings, with the line of each."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines: dict[Location, int] = {(): 1}
        self.problems: list[tuple[int, Problem]] = []
        self._values = -text.count("\n")  # a long file is no fault: only aliases multiply it
        self._rows = text.splitlines()
        try:
            root = compose(text)
            self.data = {} if root is None or _is_null(root) else self._plain(root, ())
        except yaml.YAMLError as error:
            raise InputError(_syntax_problem(name, text, error)) from None
        except RecursionError:
            cause = "It is nested too deeply, or an alias refers to itself."
            raise InputError(Problem(name, cause, "Write the values out.")) from None

    def report(self, line: int, cause: str, remedy: str) -> None:
        self.problems.append((line, Problem(self.name, cause, remedy, f"line {line}")))

    def line_of(self, location: Location) -> int:
        return self.lines[self.known_part(location)]

    def known_part(self, location: Location) -> Location:
        """Drop what is not in the file: a missing key, or pydantic's name for a union's branch."""
        known: Location = ()
        for part in location:
            if (*known, part) in self.lines:
                known = (*known, part)
        return known

    def _plain(self, node: yaml.Node, location: Location) -> Any:
        self._values += 1 + (len(node.value) // 100 if isinstance(node, yaml.ScalarNode) else 0)
        if self._values > MAX_VALUES:
            cause = f"With its aliases expanded it holds over {MAX_VALUES:,} values."
            raise InputError(Problem(self.name, cause, "Use fewer aliases (*name)."))
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if isinstance(node, yaml.SequenceNode):
            items = [item for item in node.value if item.value != ""]
            for index, item in enumerate(items):
                self.lines[*location, index] = item.start_mark.line + 1
            return [self._plain(item, (*location, index)) for index, item in enumerate(items)]
        return node.value

    def _mapping(self, node: yaml.MappingNode, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        seen: dict[str, int] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                self.report(line, "A key here is a list or a mapping.", "Put the text in quotes.")
            elif key.tag.endswith(":merge") and isinstance(value, yaml.MappingNode):
                mapping = self._plain(value, location) | mapping
            elif key.value in seen:
                cause = f'"{key.value}" is given twice, first on line {seen[key.value]}.'
                self.report(line, cause, "Keep one, or join the two.")
            else:
                seen[key.value] = self.lines[*location, key.value] = line
                if not _is_null(value):
                    mapping[key.value] = self._plain(value, (*location, key.value))
                elif colour := _COLOUR.match(self._rows[line - 1], key.end_mark.column):
                    mapping[key.value] = colour[1]
        return mapping


def _is_null(node: yaml.Node) -> bool:
    return node.tag.endswith(":null") and node.value in ("", "~", "null")


def _syntax_problem(name: str, text: str, error: yaml.YAMLError) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        return Problem(name, "It holds a control character.", "Delete it.", f"line {line}")
    cause = f"This is not valid YAML: {error.problem}."
    remedy = "Check the indentation, and put text that holds a colon or # in quotes."
    if "\t" in "".join(text.split("\n")[error.problem_mark.line :][:1]):
        remedy = "Indent with spaces, not tabs."
    elif "escape" in cause:
        remedy = "Inside double quotes write \\\\ for a backslash, or use single quotes."
    mark = error.problem_mark
    if error.context_mark and ("quoted" in str(error.context) or "flow" in str(error.context)):
        mark = error.context_mark
        remedy = "Close the quote or bracket that opens on this line. " + remedy
    return Problem(name, cause, remedy, f"line {mark.line + 1}")


def _explain_all(
    error: ValidationError, model: type[BaseModel], document: _Document
) -> Iterator[tuple[Location, str, str]]:
    """One message for each wrong value, however many branches of a union rejected it."""
    wrong: dict[Location, list[ErrorDetails]] = {}
    missing: list[Location] = []
    suggested: set[tuple[Location, str]] = set()
    for detail in error.errors(include_url=False):
        location = detail["loc"]
        raised = detail.get("ctx", {}).get("error")
        if isinstance(raised, Mistakes):
            yield from (((*location, *at), cause, remedy) for at, cause, remedy in raised.found)
        elif detail["type"] == "missing":
            missing.append(location)
        elif detail["type"] == "extra_forbidden":
            remedy = _key_remedy(model, location)
            suggested.add((location[:-1], remedy))
            yield location, f'"{location[-1]}" is not a key here.', remedy
        else:
            wrong.setdefault(document.known_part(location), []).append(detail)
    for location in missing:
        key = str(location[-1])
        if (location[:-1], did_you_mean(key, [key])) not in suggested:
            yield location, f'"{key}" is missing.', f"Add `{key}:` and a value."
    for location, details in wrong.items():
        yield location, *_explain_value(location, details)


def _explain_value(location: Location, details: list[ErrorDetails]) -> tuple[str, str]:
    """The cause and the remedy, in words that need no knowledge of the validator."""
    key = next((f'"{part}"' for part in reversed(location) if isinstance(part, str)), "The file")
    if location and isinstance(location[-1], int):
        key = f"An item of {key}"
    value = details[0]["input"]
    if details[0]["type"] == "string_too_long":
        return f"{key} is too long.", f"Keep it to {details[0]['ctx']['max_length']:,} characters."
    if details[0]["type"] == "string_too_short":
        return f"{key} cannot be empty.", "Expected: some text."
    if details[0]["type"] == "value_error":
        return str(details[0]["ctx"]["error"]), ""
    expected = dict.fromkeys(
        _EXPECTED.get(detail["type"]) or detail["msg"].partition(" should ")[2].removeprefix("be ")
        for detail in details
    )
    shown = "a list" if isinstance(value, list) else "`key: value` pairs"
    if isinstance(value, str):
        shown = f'"{value:.60}"'
    elif isinstance(value, int | float):
        shown = str(value)
    choices = [word for d in details for word in d.get("ctx", {}).get("expected", "").split("'")]
    guess = did_you_mean(value, choices[1::2]) if isinstance(value, str) else ""
    return f"{key} cannot be {shown}.", f"{guess} Expected: {', or '.join(expected)}.".strip()


def _key_remedy(model: type[BaseModel], location: Location) -> str:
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
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _key_paths(model: type[BaseModel], depth: int = 4) -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        yield (name,)
        for inner in _models_in(field.annotation) if depth else ():
            yield from ((name, *path) for path in _key_paths(inner, depth - 1))
