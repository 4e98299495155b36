"""JSON and JSON Lines to a grid whose first row holds the keys."""

import json
import re
from typing import Any

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.known_headings import known_role
from reportgen.intake.formats.sheet import Grid
from reportgen.intake.limits import check_cells

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)


def read_json(text: str, source: str) -> Grid:
    try:
        values = _values(text)
        items = _records_in(values[0]) if len(values) == 1 else values
        if items and all(isinstance(item, list) for item in items):
            return [[_as_text(cell) for cell in item] for item in items]
        items = _with_questions_as_keys(items)
        records = [record for item in items for record in _flatten(item)]
    except json.JSONDecodeError as error:
        cause = f"This is not valid JSON ({error.msg.removesuffix(' at').lower()})."
        remedy = "Correct it, or export the file again."
        raise InputError(Problem(source, cause, remedy, f"line {error.lineno}")) from None
    except RecursionError:
        remedy = "Give a list of objects, one a response or a participant."
        raise InputError(Problem(source, "It is nested too deeply.", remedy)) from None
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_cells(len(keys) * len(records), source)
    return [keys, *([record.get(key, "") for key in keys] for record in records)]


def _values(text: str) -> list[Any]:
    """One value for JSON, and one a line for JSON Lines."""
    values, position = [], 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = _DECODER.raw_decode(text, space.end())
        values.append(value)
    return values


def _records_in(value: Any) -> list[Any]:
    """The list itself, or the list inside a wrapper such as {"count": 2, "responses": [...]}."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list) and inner}
    tables = [inner for inner in lists.values() if isinstance(inner[0], dict)]
    if tables:
        shared = {
            key: inner
            for key, inner in value.items()
            if isinstance(inner, str) and known_role(key) in ("question", "session", "group")
        }
        named = [inner for key, inner in lists.items() if known_role(key) == "text"]
        return [shared | {"responses": max(named or tables, key=len)}]
    if value and all(isinstance(inner, dict) for inner in value.values()):
        inners = list(value.values())
        return _records_in(inners[0]) if len(inners) == 1 else inners
    if len(lists) == len(value) > 1 and any(known_role(key) == "text" for key in value):
        length = max(map(len, lists.values()))  # one list a column
        return [{key: inner[n : n + 1] for key, inner in lists.items()} for n in range(length)]
    if len(lists) == len(value):  # one list a question
        return [{"question": key, "text": text} for key, inner in lists.items() for text in inner]
    return [value]


def _with_questions_as_keys(items: list[Any]) -> list[Any]:
    """Where each person has a list of questions with their answers, each wording becomes a key."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return items
    for key in items[0]:
        lists = [item.get(key) or [] for item in items]
        if all(isinstance(its, list) for its in lists) and (wording := _wording_key(lists)):
            return [
                {name: value for name, value in item.items() if name != key}
                | {entry[wording]: _answer_in(entry, wording) for entry in its}
                for item, its in zip(items, lists, strict=True)
            ]
    return items


def _wording_key(lists: list[list[Any]]) -> str | None:
    """The wordiest key whose texts differ within a list, and come again in the others."""
    entries = [entry for its in lists for entry in its]
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        return None
    if not any(isinstance(value, list | dict) for entry in entries for value in entry.values()):
        return None  # one row an answer reads it well
    lengths = {}
    for key in entries[0]:
        if all(isinstance(entry.get(key), str) for entry in entries):
            texts = {entry[key] for entry in entries}
            differ = all(len({entry[key] for entry in its}) == len(its) for its in lists)
            if differ and len(texts) * 2 <= len(entries) and any(" " in text for text in texts):
                lengths[key] = sum(map(len, texts))
    return max(lengths, key=lengths.__getitem__, default=None)


def _answer_in(entry: dict[str, Any], wording: str) -> str:
    """The texts nested in it, less ids and echoes of the question."""

    def texts(value: Any) -> list[str]:
        if isinstance(value, dict):
            value = [inner for key, inner in value.items() if known_role(key) != "id"]
        return (
            [t for inner in value for t in texts(inner)]
            if isinstance(value, list)
            else [_as_text(value)]
        )

    nested = [value for value in entry.values() if isinstance(value, list | dict)]
    nested += [v for key, v in entry.items() if known_role(key) == "text" and key != wording]
    return "; ".join(dict.fromkeys(t for t in texts(nested) if t and t != entry[wording]))


def _flatten(item: Any) -> list[dict[str, str]]:
    """An object's own keys, repeated for each object in any list that it holds."""
    if not isinstance(item, dict):
        return [{"text": _as_text(item)}]
    own: dict[str, str] = {}
    children: list[dict[str, str]] = []
    for raw_key, value in item.items():
        key = _as_text(raw_key)
        role = known_role(key)
        if isinstance(value, dict):
            inners = _flatten(value)
            prefix = "" if role in (None, "text") else f"{key} "
            inners = [{prefix + name: text for name, text in inner.items()} for inner in inners]
            if len(inners) == 1:
                own |= {
                    f"{key} {k}" if k in item or k in own else k: v for k, v in inners[0].items()
                }
            else:
                children += inners
        elif isinstance(value, list) and value and (role == "text" or isinstance(value[0], dict)):
            children += [record for inner in value for record in _flatten(inner)]
        else:
            own[key] = _as_text(value)
    texts = [key for key in own if known_role(key) == "text"]
    if any(key in child for key in texts for child in children):  # a comment and its replies
        return [own, *children]
    return [own | child for child in children] or [own]


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        inner = value.values() if isinstance(value, dict) else value
        return "; ".join(filter(None, map(_as_text, inner)))
    if isinstance(value, str):
        return value.encode("utf-8", "replace").decode().strip()  # JSON allows half an emoji
    return "" if value is None else str(value).lower()
