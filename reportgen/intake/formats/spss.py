"""SPSS files, with their labels in place of their codes."""

import io
from collections.abc import Mapping
from typing import Any

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.numbers import NUMBER
from reportgen.intake.formats.sheet import Heading, Sheet
from reportgen.intake.limits import check_cells


def read_spss(data: bytes, source: str) -> Sheet:
    from pyreadstat import PyreadstatError, ReadstatError, read_sav

    try:
        _, about = read_sav(io.BytesIO(data), metadataonly=True, output_format="dict")
        check_cells((about.number_rows or 0) * (about.number_columns or 0), source)
        columns, about = read_sav(io.BytesIO(data), user_missing=True, output_format="dict")
    except (PyreadstatError, ReadstatError, ValueError, OverflowError):
        cause = "It is not a whole SPSS file: it may be cut short, encrypted or of another format."
        raise InputError(Problem(source, cause, "Save it again as .sav or .csv.")) from None
    headings, texts = [], []
    for name, values in columns.items():
        labels = {
            _as_text(k): v.strip() for k, v in about.variable_value_labels.get(name, {}).items()
        }
        gaps: list[Any] = about.missing_ranges.get(name, [])
        missing = {v for v in set(values) - {None} for gap in gaps if gap["lo"] <= v <= gap["hi"]}
        codes = [_as_text(v) for v in values]
        dropped = set(map(_as_text, missing)) - set(labels)  # "Don't know" is still an answer
        apart = {code: labels[code] for code in _no_answers(labels, gaps)}
        steps = {code: label for code, label in labels.items() if code not in apart}
        shown = _shown(steps, set(codes) - dropped - {"", *apart})
        shown, beside = shown and shown | apart, tuple(apart.values())
        texts_of = shown or labels
        wording = about.column_names_to_labels.get(name) or name
        headings.append(Heading(wording, name, tuple(dict.fromkeys(shown.values())), beside))
        texts.append(["" if code in dropped else texts_of.get(code, code) for code in codes])
    return Sheet([list(row) for row in zip(*texts, strict=True)], headings=headings)


def _no_answers(labels: Mapping[str, str], gaps: list[Any]) -> list[str]:
    """The labelled codes that are declared missing, or lie far from the rest, as -9 and 99 do."""
    numbers = {code: float(code) for code in labels if NUMBER.fullmatch(code)}
    is_short = sum(0 <= number <= 10 for number in numbers.values()) >= len(numbers) - 3
    return [
        code
        for code, number in numbers.items()
        if any(gap["lo"] <= number <= gap["hi"] for gap in gaps)
        or (is_short and (number <= -7 or number >= 77))
    ]


def _shown(labels: Mapping[str, str], used: set[str]) -> dict[str, str]:
    """Where only a scale's ends have labels, they keep their numbers."""
    bare = used - set(labels)
    if not labels or not bare:
        return dict(labels)
    if len(bare) > 11:  # counts or free text, with a label for a few special values
        return {}
    if not all(code.isdigit() for code in (*bare, *labels)):
        return {**labels, **{code: code for code in sorted(bare)}}
    steps = sorted(bare.union(labels), key=int)
    return {code: f"{code} - {labels[code]}" if code in labels else code for code in steps}


def _as_text(value: object) -> str:
    if value is None or value != value:
        return ""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
