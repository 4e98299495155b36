"""Tell who in one round of a survey is somebody from an earlier round, and who is not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from reportgen.intake.notes import Note, doubt
from reportgen.intake.people.roster import Roster
from reportgen.intake.questions.form import Form, Row
from reportgen.project.schema import match_key

# "7", "Guest 7" and "7 in Form": tools count their users anew in each round.
_COUNTED = re.compile(r"([^\W\d]+ #?)?(?P<number>\d{1,7})( in .*)?")
_LOWEST_LASTING = 100  # numbers that begin no lower, such as staff numbers, are no count
_LONG_ID = 8  # characters


def link_rounds(
    rounds: Mapping[Form, str], authors: Mapping[Row, str], roster: Roster, panel: bool | None
) -> tuple[dict[Row, str], list[Note]]:
    """The authors again, each with one name in all rounds and none sharing another's."""
    rows: defaultdict[str, list[tuple[Form, Row]]] = defaultdict(list)
    for form, name in rounds.items():
        rows[name] += [(form, row) for row in form.rows if row in authors]
    rows.pop("", None)
    linked = dict(authors)
    if len(rows) < 2:
        return linked, []
    listed = set(roster.people.values())
    earlier: dict[str, str] = {}  # what shows who somebody is -> their name
    taken: set[str] = set()
    back: set[str] = set()
    renumbered = False
    for name, found in rows.items():
        counts = set() if panel else _counts({authors[row] for _, row in found} - listed)
        marks: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for form, row in found:
            marks[authors[row]] |= dict.fromkeys(_marks(form, row, authors[row], counts, panel))
        names = {}
        for author, shown in marks.items():
            known = next((earlier[mark] for mark in shown if mark in earlier), None)
            clashes = not known and author in taken
            renumbered |= clashes and all(row.names for _, row in found[:1])
            names[author] = known or (f"{author} ({name})" if clashes else author)
            back |= {known} if known else set()
        earlier = {mark: names[a] for a, shown in marks.items() for mark in shown} | earlier
        taken.update(names.values())
        linked |= {row: names[authors[row]] for _, row in found}
    notes = [Note(f"Participants whom an id, name or address shows in two rounds: {len(back):,}.")]
    if renumbered and panel is None:
        text = (
            "Each wave numbers its participants, so the same number was not taken for the same "
            "person. Set `panel: true` if it is, or `panel: false` if not."
        )
        notes.append(doubt(text))
    return linked, notes


def _counts(names: set[str]) -> set[str]:
    """Those that only count the people of one round."""
    numbers = {name: int(found["number"]) for name in names if (found := _COUNTED.fullmatch(name))}
    return set(numbers) if min(numbers.values(), default=0) < _LOWEST_LASTING else set()


def _marks(
    form: Form, row: Row, author: str, counts: set[str], panel: bool | None
) -> Iterator[str]:
    """What would show the row's author to be the same in another round, the surest first."""
    if not author.startswith("row-"):
        yield from (match_key(name) for name in row.names if "@" in name)
        if author not in counts:
            yield match_key(author.partition(" in ")[0] if author[:1].isdigit() else author)
    if row.id and form.row_is_person and (panel or len(row.id) >= _LONG_ID):
        yield match_key(row.id)
