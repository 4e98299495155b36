"""Give each row its author's values for a breakdown."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from reportgen.intake.breakdowns.sources import Source
from reportgen.intake.breakdowns.values import Values, read_values
from reportgen.intake.name_patterns import loose, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.questions.form import Form, Row
from reportgen.language.forms.form_model import FormModel

_Held = tuple[str, ...]  # one person's values
_Given = dict[str, dict[str, dict[_Held, Form]]]  # participant -> wave -> values -> where first


class Division(NamedTuple):
    source: Source
    values: tuple[str, ...] = ()
    ordered: bool = False
    rows: Mapping[Row, _Held] = {}  # those with any value
    torn: Mapping[str, list[Form]] = {}  # who has different values in one wave, and where
    notes: tuple[Note, ...] = ()
    typed: Mapping[str, _Held] = {}  # the values that each spelling stands for


def divide(
    source: Source,
    forms: list[Form],
    counted: Mapping[Row, Form],
    authors: Mapping[Row, str],
    least: int,
    model: FormModel,
) -> Division:
    """A row has the values that it states, or else its author's other rows do, or the roster."""
    stated = {row: text for found in source.stated.values() for row, text in found.items()}
    said = {
        (authors.get(r, r), counted[r].wave, text) for r, text in stated.items() if r in counted
    }
    if source.listed:
        present = {authors.get(row) for row in counted if row not in stated}
        said |= {(who, "", text) for who, text in source.listed.items() if who in present}
    waves: dict[str, set[str]] = {form.wave: set() for form in forms if form.wave}
    for _, wave, text in said if waves else ():
        waves.get(wave, set()).add(text)
    people = Counter(sorted(text for *_, text in said))
    values = read_values(source, people, list(waves.values()), least, model)

    given: _Given = defaultdict(lambda: defaultdict(dict))
    for row, text in stated.items():
        if row in counted and row in authors and (held := values.of.get(text)):
            given[authors[row]][counted[row].wave].setdefault(held, counted[row])
    rows = {}
    for form in forms if stated or source.listed else ():
        for row in form.rows:
            if row in stated:
                held = values.of.get(stated[row], ())
            else:
                person = authors.get(row, "")
                held = _elsewhere(given.get(person, {}), form.wave, source.lasts)
                held = held or values.of.get(source.listed.get(person, ""), ())
            if held:
                rows[row] = held
    torn = {
        person: list(own.values())
        for person, by_wave in given.items()
        for own in by_wave.values()
        if len(own) > 1
    }
    active = [row for row, form in counted.items() if row.cells or form.table.ballots]
    used = {value for held in {rows.get(row, ()) for row in active} for value in held}
    order = tuple(value for value in values.order if value in used or source.spec.values)
    unknown = {authors.get(row, "") for row in active if row not in rows}
    notes = tuple(_notes(source, values, order, sorted(torn), unknown))
    return Division(source, order, values.ordered, rows, torn, notes, values.of)


def _elsewhere(by_wave: Mapping[str, Mapping[_Held, Form]], wave: str, lasts: bool) -> _Held:
    """What a person's other rows say, if they agree."""
    own = set(by_wave.get(wave) or by_wave.get("", {}))
    if lasts and not own:
        own = {held for found in by_wave.values() for held in found}
    return own.pop() if len(own) == 1 else ()


def told_apart(
    groups: Division, authors: Mapping[Row, str], families: Mapping[Form, str]
) -> dict[Row, str]:
    """The authors, where each group's file numbers its own people."""
    several = {
        person
        for person, forms in groups.torn.items()
        if person not in groups.source.listed and len({families[f] for f in forms}) == len(forms)
    }
    return {
        row: f"{person} ({', '.join(groups.rows.get(row, ()))})" if person in several else person
        for row, person in authors.items()
    }


def _notes(
    source: Source, values: Values, order: tuple[str, ...], torn: list[str], unknown: set[str]
) -> Iterator[Note]:
    name = f'"{source.name}"' if source.name else "group"
    if source.name:
        yield Note(f"Compared by {name}: {quoted(order, 13) or 'no values yet'}.")
    if values.pooled:
        pooled = quoted(values.pooled, 5)
        yield Note(f'Counted in the {name} value "{values.order[-1]}": {pooled}.')
    respelt = [(a, b) for a, b in values.respelt.items() if b in order and loose(a) != loose(b)]
    if pairs := ", ".join(f'"{a}" as "{b}"' for a, b in respelt[:8]):
        yield Note(f"For {name}, read {pairs}.")
    if torn:
        yield Note(f"These participants appear in more than one {name}: {quoted(torn)}.")
    if source.listed and (named := sorted(unknown - {""})):
        yield Note(f"The roster gives no {name} for these participants: {quoted(named)}.")
    if source.listed and "" in unknown:
        yield Note(f"Some responses name no author, so the roster cannot give them a {name}.")
    if source.name and not order and any(source.stated.values()):
        yield doubt(f"No response has a value for {name}: the files do not say who wrote what.")
