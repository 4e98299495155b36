"""A codebook from a spreadsheet: a row for each code."""

import re
from collections import defaultdict
from collections.abc import Sequence

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.sheet import Sheet
from reportgen.output.codebook_headings import HEADINGS, NO_TOPIC, heading_key
from reportgen.project.codebook import Codebook, Facet, TopicSpec
from reportgen.project.explaining import did_you_mean
from reportgen.project.saving import changed
from reportgen.project.schema import match_key
from reportgen.project.stored_coding import analyst_values
from reportgen.records.workshop import Question

_MOST = 500  # codes
_TITLE_ROWS = 5
_SEPARATORS = {"keywords": r"[,;|\n]", "examples": r"[|\n]|;(?=\s*[A-Z\"“])"}


def read_codes(
    sheets: Sequence[Sheet], name: str, questions: Sequence[Question]
) -> tuple[list[TopicSpec], list[Problem]]:
    """The codes of the first sheet that has any, and the rows that cannot be used."""
    found = next(filter(None, map(_columns, sheets)), None)
    if not found:
        cause = "No sheet has a column of codes, or of response ids beside their topics."
        remedy = "Head the columns label, description, keywords and examples; or keep `id`."
        raise InputError(Problem(name, cause, remedy))
    rows, start, columns = found
    asked = {match_key(wording): q.id for q in questions for wording in (q.id, q.text)}
    codes: dict[tuple[str | None, str], TopicSpec] = {}
    problems = []
    for number, row in enumerate(rows[start:], start + 1):
        cells = {key: [c for n in at for c in row[n : n + 1] if c] for key, at in columns.items()}
        label, question, under, description = (
            " ".join(" ".join(cells.get(key, [])).split())
            for key in ("label", "question", "under", "description")
        )
        if not label or (question and match_key(question) not in asked):
            cause = f'There is no open question "{question}".' if label else "It has no label."
            guess = did_you_mean(question, [q.text for q in questions])
            problems += [Problem(name, cause, guess, f"row {number}")] * any(row)
        elif label.casefold() not in NO_TOPIC:  # which is always there
            scope = asked.get(match_key(question))
            spec = codes.get((scope, label.casefold()), TopicSpec(label=label))
            lists = {
                key: [*getattr(spec, key), *_items(cells.get(key, []), separator)]
                for key, separator in _SEPARATORS.items()
            }
            given = {"question": scope, "under": under, "description": description} | lists
            codes[scope, label.casefold()] = changed(spec, **{k: v for k, v in given.items() if v})
    if not 0 < len(codes) <= _MOST:
        cause = f"It has {len(codes):,} codes, and a codebook has from 1 to {_MOST}."
        raise InputError(*problems, Problem(name, cause, "Give one row for each code."))
    return list(codes.values()), problems


def with_codes(
    codebook: Codebook, codes: Sequence[TopicSpec], questions: Sequence[Question]
) -> Codebook:
    """Their questions are to be sorted afresh. A code that is already there is updated."""
    scopes = [scope for scope in (None, *questions) if any(c.applies_to(scope) for c in codes)]
    codebook = unpinned(codebook, scopes)
    topics = list(codebook.topics)
    for code in codes:
        same = [
            n
            for n, spec in enumerate(topics)
            if spec.label.casefold() == code.label.casefold()
            and not spec.merge_into
            and (spec.covers(code) or code.covers(spec))
        ]
        keys = code.model_dump(exclude_unset=True, exclude={"question", "whole_workshop"})
        for n in same:
            topics[n] = changed(topics[n], hide=False, **keys)
        topics += [] if same else [code]
    return changed(codebook, topics=topics)


def unpinned(codebook: Codebook, scopes: Sequence[Question | None]) -> Codebook:
    """Without the topics and places that reportgen found there and no person has touched."""
    facets: list[Facet] = ["topics", "workshop_topics"]
    by_hand = {facet: analyst_values(codebook, facet, filter(None, scopes)) for facet in facets}
    used = {name for values in by_hand.values() for its in values.values() for name in its}
    used |= {name for s in codebook.topics if s.merge_into for name in (s.merge_into, s.id or "")}
    found, names = codebook.pinned_with.labels, {scope and scope.id for scope in scopes}
    topics = [
        spec
        for spec in codebook.topics
        if found.get(spec.id or "") != spec.label
        or not used.isdisjoint((spec.id, spec.label))
        or spec.model_fields_set - {"label", "id", "question", "whole_workshop", "under"}
        or not any(map(spec.applies_to, scopes))
    ]
    pins = []
    for pin in codebook.pinned:
        if pin.facet not in by_hand or pin.question not in names:
            pins.append(pin)
        elif kept := [name for name in pin.ids if name in by_hand[pin.facet]]:
            pins.append(changed(pin, responses=" ".join(kept)))  # moves are counted by these
    return changed(codebook, topics=topics, pinned=pins)


def _columns(sheet: Sheet) -> tuple[list[list[str]], int, dict[str, list[int]]] | None:
    """Its rows, the first that is a code, and the columns of each key. A bare list is of labels."""
    is_list = any(map(any, sheet.rows)) and not any(cell for row in sheet.rows for cell in row[1:])
    for start, row in enumerate(sheet.rows[:_TITLE_ROWS], 1):
        places = defaultdict(list)
        for n, heading in enumerate(row):
            places[heading_key(heading)].append(n)
        columns = {}
        for key, headings in HEADINGS.items():
            if known := next((h for h in headings if h in places), None):
                columns[key] = places.pop(known)
        if "label" in columns:
            return sheet.rows, start, columns
    return (sheet.rows, 0, {"label": [0]}) if is_list else None


def _items(cells: Sequence[str], separator: str) -> list[str]:
    parts = (part for cell in cells for part in re.split(separator, cell))
    return list(filter(None, (" ".join(part.split()).strip('"“”') for part in parts)))
