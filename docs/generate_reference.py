"""Write project-file.md from the schema: python docs/generate_reference.py"""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from reportgen.project import schema

PAGE = Path(__file__).with_name("project-file.md")
SCHEMA = schema.Project.model_json_schema()
OPENING = """\
# The project file

<!-- Written by docs/generate_reference.py from reportgen/project/schema.py. Do not edit. -->

`project.yaml` sits at the top of a workshop folder. `title: X` alone is valid. A fuller one:

```yaml
title: Harbour plan workshop
summary: Markdown, written by the analyst.
groups: [{name: Residents, aliases: [resident, local]}, {name: Traders}]
participants: participants.csv
sessions:
  - title: Getting around
    questions:
      - {id: q1, text: "What makes the waterfront hard to reach?"}
      - {id: q2, text: "The quay should close to cars.", kind: rating}
analysis:
  topics: {model: guided, count: auto}
```

Names and ids stay as typed, so `No`, `1.10` and `10:30` need no quotes. A key with no value counts
as left out. An unknown or repeated key is an error, and `reportgen check` lists every mistake with
its line. [Exports](exports.md) has examples of the keys that control reading.
"""
PLAIN = {"string": "text", "integer": "whole number", "boolean": "true or false"}


def section_in(field: dict[str, Any]) -> dict[str, Any] | None:
    reference = field.get("items", field).get("$ref")
    return SCHEMA["$defs"][reference.rpartition("/")[2]] if reference else None


def value_of(field: dict[str, Any]) -> str:
    if "anyOf" in field:
        return " or ".join(value_of(one) for one in field["anyOf"] if one.get("type") != "null")
    if "enum" in field or "const" in field:
        return ", ".join(f"`{value}`" for value in field.get("enum") or [field["const"]])
    if field["type"] == "array":
        return f"list of {value_of(field['items'])}"
    if field["type"] == "object":
        return f"a value for each name: {value_of(field['additionalProperties'])}"
    value = PLAIN.get(field["type"], field["type"])
    if "maximum" in field:
        return f"{value} from {field['minimum']:,} to {field['maximum']:,}"
    return f"{value} from {field['minimum']}" if "minimum" in field else value


def descriptions(model: str) -> dict[str, str]:
    """The text beneath each key of a model. pydantic could read these, but slows every start."""
    (source,) = ast.parse(inspect.getsource(getattr(schema, model))).body
    return {
        ast.unparse(key.target): ast.literal_eval(below.value)
        for key, below in pairwise(ast.iter_child_nodes(source))
        if isinstance(key, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def tables(section: dict[str, Any], path: str, heading: str) -> Iterator[str]:
    yield f"\n## {heading}\n\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |"
    below, meanings = [], descriptions(section["title"])
    for key, field in section["properties"].items():
        default = field.get("default")
        shown = "" if default in (None, "", [], {}) else "`" + json.dumps(default).strip('"') + "`"
        if inner := section_in(field):
            title = f"Each of `{path}{key}`" if "items" in field else f"`{path}{key}`"
            below.append((inner, f"{path}{key}.", title))
            value, shown = "list, see below" if "items" in field else "see below", ""
        else:
            value = value_of(field)
        shown = "required" if key in section.get("required", ()) else shown
        meaning = " ".join(meanings[key].split())
        yield f"| `{key}` | {value} | {shown} | {meaning} |"
    for inner_section in below:
        yield from tables(*inner_section)


def reference() -> str:
    return OPENING + "\n".join(tables(SCHEMA, "", "Top level")) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
