"""Who wrote each row."""

from collections import Counter
from collections.abc import Mapping

from reportgen.intake.formats.dates import is_precise
from reportgen.intake.formats.sheet import DOCUMENT, Withheld
from reportgen.intake.name_patterns import digest
from reportgen.intake.people.repeated_downloads import Repeats
from reportgen.intake.people.roster import Roster
from reportgen.intake.people.text_names import name_key
from reportgen.intake.questions.form import Form, Row
from reportgen.project.schema import match_key


def identify(forms: list[Form], repeats: Repeats, roster: Roster) -> dict[Row, str]:
    """Each row's participant, where it has one. The ids that a tool gives hold in one form only."""
    people = dict(roster.people)
    known: dict[tuple[str, ...], str] = {}
    used: Counter[str] = Counter()
    authors = {}
    for form in forms:
        # One name on every row of a form is the account that sent them in.
        one_account = form.row_is_person and len(form.rows) > 2
        one_account &= len({match_key(" ".join(row.names)) for row in form.rows}) == 1
        for row in form.rows:
            if row in repeats.newest:
                continue
            if row.names and not one_account:
                if row.names not in known:
                    first = row.names[0]
                    known[row.names] = _listed(row, roster) or people.setdefault(
                        match_key(first), first
                    )
                authors[row] = known[row.names]
            elif form.row_is_person or form.table.layout == DOCUMENT:
                anchored = row.id or is_precise(row.id_stamp)
                answers = [] if anchored else [cell.text for cell in row.cells]
                key = digest(row.id, row.id_stamp or repeats.families[form], *answers, length=8)
                used[key] += 1
                authors[row] = f"row-{key}" + (f"-{used[key]}" if used[key] > 1 else "")
    return authors | {row: authors[new] for row, new in repeats.newest.items() if new in authors}


def _listed(row: Row, roster: Roster) -> str | None:
    listed = [roster.people[name] for name in map(match_key, row.names) if name in roster.people]
    if roster.alike and not listed:
        listed = [roster.alike[key] for key in map(name_key, row.names) if key in roster.alike]
    return next(iter(listed), None)


def spread_withheld(
    forms: list[Form], repeats: Repeats, authors: Mapping[Row, str]
) -> dict[Row, Withheld]:
    """A row stays out in each of its downloads, and a refusal holds for all that a person wrote."""
    found = {row: row.withheld for form in forms for row in form.rows if row.withheld}
    for row, newest in repeats.newest.items():
        if row.withheld is Withheld.HIDDEN:  # a new download does not undo the analyst's work
            found.setdefault(newest, row.withheld)
        elif newest.withheld:
            found[row] = newest.withheld
    current = (row for row in found if row not in repeats.newest and row in authors)
    declined = {authors[row] for row in current if found[row] is Withheld.DECLINED}
    return {row: Withheld.DECLINED for row, who in authors.items() if who in declined} | found
