"""YAML files to validated models, with every mistake reported at its line."""

import re
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from yaml.composer import Composer

from reportgen.errors import InputError, Problem
from reportgen.project.explaining import explain_all, syntax_problem
from reportgen.project.files import decode, read_bytes
from reportgen.project.moderation import MODERATION_FILE, Moderation
from reportgen.project.schema import Location, Project

PROJECT_FILE = "project.yaml"
_COLOUR = re.compile(r": +(#[0-9a-fA-F]{6})(\s|$)")  # YAML would take it for a comment
MAX_BYTES = 10_000_000
MAX_VALUES = 300_000  # once aliases are expanded
_CHARACTERS_A_VALUE = 100  # a long text counts as several values

Model = TypeVar("Model", bound=BaseModel)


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
        for location, cause, remedy in explain_all(error, model, document.written_part):
            document.report(document.line_of(location), cause, remedy)
    if document.problems:
        raise InputError(*(problem for _, problem in sorted(document.problems, key=lambda p: p[0])))
    return result


def compose(text: str) -> yaml.Node | None:
    """The text's tree of nodes, each of which knows its line and column."""
    return _Composer(text).get_single_node()


class _Composer(Composer, yaml.CSafeLoader):
    """libyaml's parser under PyYAML's composer.

    Only that parser accepts `{text: Why?}`, but libyaml's own composer crashes on deep nesting.
    """

    def __init__(self, text: str) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)


class _Document:
    """A YAML file as lists, dicts and strings, with the line of each."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines: dict[Location, int] = {(): 1}
        self.problems: list[tuple[int, Problem]] = []
        # The limit guards against aliases that multiply, so each line is allowed one value more.
        self._values_left = MAX_VALUES + text.count("\n")
        self._rows = text.splitlines()
        try:
            root = compose(text)
            self.data = {} if root is None or _is_null(root) else self._plain(root, ())
        except yaml.YAMLError as error:
            raise InputError(syntax_problem(name, text, error)) from None
        except RecursionError:
            cause = "It is nested too deeply, or an alias refers to itself."
            raise InputError(Problem(name, cause, "Write the values out.")) from None

    def report(self, line: int, cause: str, remedy: str) -> None:
        self.problems.append((line, Problem(self.name, cause, remedy, f"line {line}")))

    def line_of(self, location: Location) -> int:
        return self.lines[self.written_part(location)]

    def written_part(self, location: Location) -> Location:
        """Drop what is not in the file: a missing key, or pydantic's name for a union's branch."""
        known: Location = ()
        for part in location:
            if (*known, part) in self.lines:
                known = (*known, part)
        return known

    def _plain(self, node: yaml.Node, location: Location) -> Any:
        self._values_left -= 1
        if isinstance(node, yaml.ScalarNode):
            self._values_left -= len(node.value) // _CHARACTERS_A_VALUE
        if self._values_left < 0:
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
