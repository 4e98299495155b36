"""Changing a YAML file that is also edited by hand: what did not change keeps its very text.

A file is held as pieces: one for each top-level key, and one for each item of its list. Only the
pieces that differ are written again, so a save takes no longer in a file of 30,000 responses.

A changed piece with no comment is simply written afresh. One with comments is edited in place by
ruamel.yaml, which keeps them where they were, and is then read back to check its meaning. If that
check fails, it is written afresh with its comments below it.
"""

from __future__ import annotations

import io
import re
import sys
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from reportgen.errors import InputError, Problem
from reportgen.project.codebook import CODEBOOK_FILE, CODEBOOK_GUIDE, Codebook, Pin
from reportgen.project.explaining import first_mistake
from reportgen.project.files import write_whole
from reportgen.project.loading import MAX_BYTES, compose, parse_yaml, read_text
from reportgen.project.moderation import MODERATION_FILE, MODERATION_GUIDE, Moderation

Model = TypeVar("Model", bound=BaseModel)
# From a text with comments, the value that it has and the value that it should have, a new text.
_Revise = Callable[[str, Any, Any], str]

_LINE = re.compile(r"[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]")  # as YAML counts them
_COMMENT = re.compile(r"^ *(#.*)", re.MULTILINE)
_WHOLE = ""  # the one key of a file that cannot be cut: it has aliases, or is all in braces
_LONG = 50_000  # characters. An untouched piece that is longer is not read back, to save time
_LONG_LINE = 80  # characters, beyond which a text is folded
_ESCAPE = re.compile(r"\\\\|\\U(?P<code>[0-9A-F]{8})")


def changed(model: Model, **values: object) -> Model:
    """A checked copy with these values. A key that is given its default is left out of the file."""
    fields = type(model).model_fields
    given = {name: getattr(model, name) for name in model.model_fields_set} | values
    for name, value in values.items():
        if value == fields[name].get_default(call_default_factory=True):
            del given[name]
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise InputError(Problem("Not saved", first_mistake(error))) from None


@dataclass(frozen=True, slots=True)
class _Piece:
    """The lines of one top-level key, or of one item of its list."""

    gap: str  # the comments and blank lines above it
    text: str  # of a list that has `items`, only the key
    items: tuple[_Piece, ...] = ()

    def __str__(self) -> str:
        return "".join([self.gap, self.text, *(item.gap + item.text for item in self.items)])


@dataclass(frozen=True, slots=True)
class YamlFile(Generic[Model]):
    """A file's text and what it means. Copies share their pieces, so a history of them is cheap."""

    name: str
    model: Model
    pieces: Mapping[str, _Piece]  # by top-level key, in the file's order
    end: str  # the comments after the last piece
    newline: str

    @classmethod
    def parse(cls, name: str, text: str, kind: type[Model]) -> YamlFile[Model]:
        newline = "\r\n" if "\r\n" in text else "\n"
        text = re.sub(r"\r\n?", "\n", text)
        model = parse_yaml(name, text, kind)
        pieces, end = _cut_into_pieces(text if text.endswith("\n") else f"{text}\n")
        return cls(name, model, pieces, end, newline)

    def __bytes__(self) -> bytes:
        text = "".join([*map(str, self.pieces.values()), self.end])
        return text.replace("\n", self.newline).encode()

    def write(self, folder: Path) -> None:
        if len(content := bytes(self)) > MAX_BYTES:
            cause = f"It would be larger than the limit of {MAX_BYTES // 1_000_000} MB."
            raise InputError(Problem(self.name, cause, "Split the workshop in two."))
        write_whole(folder / self.name, content)

    def with_model(self, model: Model) -> YamlFile[Model]:
        """The same file, changed as little as will make it mean `model`."""
        ways = [_edited_in_place]
        if _WHOLE not in self.pieces:  # a whole file is too much of the analyst's to lay out again
            ways.append(_written_afresh)
        for revise in ways:
            result, revised = self._revise(model, revise)
            if not revised or result._reads_back(revised):
                return result
        cause = f"As `{revised[0]}` is written, this change cannot be saved safely."
        raise InputError(Problem(self.name, cause, "Make it in a text editor."))

    def _revise(self, model: Model, revise: _Revise) -> tuple[YamlFile[Model], list[str]]:
        """The new file, and the keys whose text had comments and so went through `revise`."""
        keys = list(type(model).model_fields)
        differing = [key for key in keys if getattr(model, key) != getattr(self.model, key)]
        pieces, end, revised = dict(self.pieces), self.end, []
        if differing and _WHOLE in pieces:
            text = revise(pieces[_WHOLE].text, _plain(self.model), _plain(model))
            return replace(self, model=model, pieces={_WHOLE: _Piece("", text)}), differing
        for key in differing:
            old, new, piece = getattr(self.model, key), getattr(model, key), pieces.get(key)
            if piece and piece.items and new and len(piece.items) == len(old):
                pieces[key], had_comments = _revised_list(piece, old, new, revise)
            else:
                pieces[key], had_comments = _revised_key(key, piece, self.model, model, revise)
            if piece is None:
                pieces = _with_key_in_order(pieces, key, keys)
                if len(pieces) == 1:  # all the file's comments are above it
                    pieces[key], end = replace(pieces[key], gap=end), ""
            if had_comments:
                revised.append(key)
        return replace(self, model=model, pieces=pieces, end=end), revised

    def _reads_back(self, revised: list[str]) -> bool:
        """Whether the text still means the model. The two YAML libraries can differ on that."""
        texts = {key: str(piece) for key, piece in self.pieces.items()}
        kept = [t for key, t in texts.items() if key in (*revised, _WHOLE) or len(t) < _LONG]
        try:
            read = parse_yaml(self.name, "".join(kept), type(self.model))
        except InputError:
            return False
        keys = type(self.model).model_fields if _WHOLE in texts else revised
        return all(getattr(read, key) == getattr(self.model, key) for key in keys)


def open_codebook(folder: Path) -> YamlFile[Codebook]:
    """The workshop's topics.yaml, or the start of one."""
    path = folder / CODEBOOK_FILE
    text = read_text(path) if path.exists() else CODEBOOK_GUIDE
    return YamlFile.parse(CODEBOOK_FILE, text, Codebook)


def open_moderation(folder: Path) -> YamlFile[Moderation]:
    """The workshop's moderation.yaml, or the start of one."""
    path = folder / MODERATION_FILE
    text = read_text(path) if path.exists() else MODERATION_GUIDE
    return YamlFile.parse(MODERATION_FILE, text, Moderation)


def as_yaml(value: object, indent: int = 0) -> str:
    """Models, lists, mappings and text, as lines that are laid out for people."""
    text = yaml.dump(
        _plain(value), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=92 - indent
    )
    text = _ESCAPE.sub(_unescaped, text)
    if text.endswith("\n...\n"):  # the mark for the end of a document, not a text's own dots
        text = text.removesuffix("...\n")
    return textwrap.indent(text, " " * indent)


def _unescaped(escape: re.Match[str]) -> str:
    """libyaml writes emoji as escapes, which nobody can read or search for."""
    return chr(int(escape["code"], 16)) if escape["code"] else escape[0]


class _Dumper(yaml.CSafeDumper):
    """Keeps paragraphs as typed, folds long lines, and puts short values of a list on one line."""

    def text(self, text: str) -> yaml.Node:
        style = None
        if text == text.strip() and "\n" in text:
            style = "|"
        elif text == text.strip() and len(text) > _LONG_LINE:
            style = ">"
        # In double quotes a typed \U is doubled, so `_unescaped` cannot take it for an emoji.
        if not text.replace("\n", "").isprintable() or "\\U" in text:
            style = '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def items(self, items: list[object]) -> yaml.Node:
        are_short = all(not isinstance(item, dict) and len(str(item)) < 60 for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, are_short)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(list, _Dumper.items)


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=True)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _cut_into_pieces(text: str) -> tuple[dict[str, _Piece], str]:
    """The pieces, and the comments after the last."""
    root = compose(text)
    has_aliases = "*" in text and any(
        isinstance(token, yaml.AliasToken) for token in yaml.scan(text, yaml.CSafeLoader)
    )
    if root is None or isinstance(root, yaml.ScalarNode):
        return {}, "".join(f"{line}\n" for line in _COMMENT.findall(text))
    lines: list[str] = _LINE.findall(text)
    has_end_mark = any(line.startswith("...") for line in lines)
    if has_aliases or has_end_mark or root.flow_style or root.start_mark.column:  # type: ignore[attr-defined]
        return {_WHOLE: _Piece("", text)}, ""
    done = 0  # lines that are in some piece

    def take(start: int, end: int, indent: int | None) -> _Piece:
        """These lines as a piece, with any comments below that are indented beyond `indent`."""
        nonlocal done
        if indent is not None:
            while end < len(lines) and re.match(f" {{{indent + 1},}}#", lines[end]):
                end += 1
        gap, done = "".join(lines[done:start]), end
        return _Piece(gap, "".join(lines[start:end]))

    pieces = {}
    for key, value in root.value:
        start = key.start_mark.line
        if not isinstance(value, yaml.SequenceNode) or value.flow_style:
            pieces[key.value] = take(start, max(start + 1, _end_line(value)), 0)
            continue
        head, items = take(start, start + 1, None), []
        for item in value.value:
            first = next(n for n in range(done, len(lines)) if lines[n].lstrip().startswith("-"))
            items.append(take(first, max(first + 1, _end_line(item)), lines[first].index("-")))
        pieces[key.value] = replace(head, items=tuple(items))
    return pieces, "".join(lines[done:])


def _end_line(node: yaml.Node) -> int:
    """The line after its last. A block's own mark lies beyond any comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end_line(
            node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        )
    return int(node.end_mark.line + bool(node.end_mark.column))


def _with_key_in_order(pieces: dict[str, _Piece], new: str, keys: list[str]) -> dict[str, _Piece]:
    """With the key `new` after those that the schema puts before it."""
    order = [key for key in pieces if key != new]
    before = [n for n, key in enumerate(order) if key in keys[: keys.index(new)]]
    order.insert(max(before, default=0) + 1, new)
    return {key: pieces[key] for key in order}


def _revised_key(
    key: str, piece: _Piece | None, old: BaseModel, new: BaseModel, revise: _Revise
) -> tuple[_Piece, bool]:
    """The new piece for a top-level key, and whether it had comments and went through `revise`."""
    gap, text = (piece.gap, str(replace(piece, gap=""))) if piece else ("\n", "")
    value = getattr(new, key)
    if key not in new.model_fields_set or value in ([], {}, None):
        return _Piece(gap + _comments(text), ""), False
    if isinstance(value, list) and isinstance(value[0], BaseModel):
        items = (_Piece("", as_yaml([item], 2)) for item in value)
        return _Piece(gap + _comments(text), f"{key}:\n", tuple(items)), False
    if "#" in text:
        before, after = ({key: _plain(getattr(model, key))} for model in (old, new))
        return _Piece(gap, revise(text, before, after)), True
    return _Piece(gap, as_yaml({key: value})), False


def _revised_list(
    piece: _Piece, old: list[Any], new: list[Any], revise: _Revise
) -> tuple[_Piece, bool]:
    """As `_revised_key`, for a list. An unchanged item keeps its text, wherever it moves."""
    indent, had_comments = piece.items[0].text.index("-"), False
    sources = _places_in(old, new)
    items = []
    for value, source in zip(new, sources, strict=True):
        if source is None:
            items.append(_Piece("", as_yaml([value], indent)))
            continue
        item = piece.items[source]
        if old[source] is value or old[source] == value:
            items.append(item)
        elif "#" in item.text and isinstance(value, BaseModel):
            text = revise(_indented(item.text, 2), _plain([old[source]]), _plain([value]))
            items.append(replace(item, text=_indented(text, indent)))
            had_comments = True
        else:
            items.append(replace(item, text=as_yaml([value], indent)))
    # The comments of deleted items are kept, at the top of the list.
    deleted = sorted(set(range(len(old))).difference(sources))
    orphans = _comments("".join(str(piece.items[place]) for place in deleted), indent)
    items[0] = replace(items[0], gap=orphans + items[0].gap)
    return replace(piece, items=tuple(items)), had_comments


def _places_in(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each item of `new`, the place in `old` of the item that it was, if any."""
    # An unchanged item is the very same object. A changed one is known by its id or its label.
    untouched = {id(value): place for place, value in enumerate(old)}
    sources = [untouched.pop(id(value), None) for value in new]
    unclaimed = set(untouched.values())
    by_identity = {name: place for place in untouched.values() for name in _identities(old[place])}
    for number, value in enumerate(new):
        if sources[number] is None:
            places = (by_identity.get(name) for name in _identities(value))
            sources[number] = next((place for place in places if place in unclaimed), None)
            unclaimed.discard(sources[number])
    return sources


def _identities(value: object) -> list[str]:
    """What a changed item of a list is known by."""
    if not isinstance(value, BaseModel):
        return [repr(value)]
    names = [getattr(value, key, None) for key in ("id", "label", "name", "file")]
    if isinstance(value, Pin):
        names = [(value.facet, value.values)]
    return [repr((name, getattr(value, "question", None))) for name in names if name]


def _edited_in_place(text: str, old: Any, new: Any) -> str:
    """`text`, which meant `old`, with its comments and layout kept."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    editor, written = YAML(), io.StringIO()
    editor.preserve_quotes, editor.width = True, sys.maxsize
    editor.indent(mapping=2, sequence=4, offset=2)
    try:
        editor.dump(_updated(editor.load(text), old, new), written)
    except (YAMLError, ValueError):
        return text  # which will not read back
    result = written.getvalue()
    lost = [comment for comment in _comments(text).splitlines() if comment not in result]
    return result + "".join(f"    {comment}\n" for comment in lost)


def _written_afresh(text: str, old: Any, new: Any) -> str:
    """Laid out afresh, with its comments below."""
    return as_yaml(new) + _comments(text, 4)


def _updated(node: Any, old: Any, new: Any) -> Any:
    """ruamel.yaml's `node`, which means `old`, changed in as few places as will make it `new`."""
    if isinstance(node, dict) and isinstance(old, dict) and isinstance(new, dict):
        spelt = {str(key): key for key in node}  # a heading such as 2019 is read as a number
        for key in old.keys() - new.keys():
            node.pop(spelt.get(key), None)
        for key, value in new.items():
            if value != old.get(key):
                at = spelt.get(key, key)
                node[at] = _updated(node.get(at), old.get(key), value)
        return node
    if isinstance(node, list) and isinstance(new, list) and len(node) == len(old or ()) > 0:
        if len(old) == len(new):
            for n, (before, after) in enumerate(zip(old, new, strict=True)):
                if before != after:
                    node[n] = _updated(node[n], before, after)
            return node
        kept = [value for value in old if value in new]
        if kept == new[: len(kept)]:
            for n in reversed(range(len(old))):
                if old[n] not in new:
                    del node[n]
            node.extend(new[len(kept) :])
            return node
    return new


def _indented(item: str, indent: int) -> str:
    """An item of a list, with its dash at `indent`."""
    now = len(item) - len(item.lstrip(" "))
    return textwrap.indent(re.sub(f"(?m)^ {{0,{now}}}", "", item), " " * indent)


def _comments(text: str, indent: int = 0) -> str:
    """Those on lines of their own, and those that follow a value."""
    if "#" not in text:
        return ""
    for token in reversed(list(yaml.scan(text, yaml.CSafeLoader))):
        if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark:
            text = f"{text[: token.start_mark.index]}\n{text[token.end_mark.index :]}"
    return "".join(f"{' ' * indent}{comment}\n" for comment in re.findall("#.*", text))
