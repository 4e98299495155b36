"""Join the votes of a Polis conversation with its statements."""

from collections.abc import Mapping, Set
from itertools import compress
from os.path import commonprefix

from reportgen.intake.formats.known_headings import heading_words
from reportgen.intake.layout.polis_files import VOTES
from reportgen.intake.layout.table import Table
from reportgen.intake.notes import Note, count_of, doubt
from reportgen.intake.questions.form import Form, Row
from reportgen.records.workshop import AGREE, DISAGREE, PASS, UNSEEN, Votes


def pair_votes(forms: list[Form]) -> tuple[dict[Form, Form], list[Note]]:
    """For each form of statements, that of its votes: the nearest by name, then the fullest."""
    votes = [form for form in forms if form.table.layout == VOTES]
    pairs = {}
    for form in (form for form in forms if votes and _holds_statements(form.table)):
        ranks = {
            other: _rank(other.table, form.table) for other in votes if other.wave == form.wave
        }
        if ranks:
            pairs[form] = max(ranks, key=ranks.__getitem__)
    notes = []
    for form in votes:
        ids = {
            row.id for statements, own in pairs.items() if own is form for row in statements.rows
        }
        if not ids:
            repeated = any(own.wave == form.wave for own in pairs.values())
            why = (
                "another file has them too" if repeated else "no comments.csv has their statements"
            )
            notes.append(
                Note(f"{form.table.name}: Its votes are not used, as {why}.", not repeated)
            )
        elif lost := len(form.table.ballots.keys() - ids):
            text = (
                f"Its votes on {count_of(lost, 'statement')} are not used, as no file has the text."
            )
            notes.append(doubt(f"{form.table.name}: {text}"))
    return pairs, notes


def _holds_statements(table: Table) -> bool:
    return any(heading_words(column.heading) == "comment id" for column in table.having("id"))


def _rank(votes: Table, statements: Table) -> tuple[int, int, int]:
    shared = commonprefix([votes.source, statements.source])  # noqa: RUF071
    cast = sum(len(row) - row.count(UNSEEN) for row in votes.ballots.values())
    return len(shared), len(votes.columns), cast  # only one layout has the groups


class BallotBox:
    """The votes of all conversations, with a place for each voter whose row counts."""

    def __init__(self, pairs: Mapping[Form, Form], counted: Set[Row]) -> None:
        self._pairs = pairs
        self.voters: list[Row] = []
        self._places: dict[Form, tuple[int, list[bool]]] = {}
        for form in dict.fromkeys(pairs.values()):
            self._places[form] = len(self.voters), [row in counted for row in form.rows]
            self.voters += compress(form.rows, self._places[form][1])

    def cast_on(self, form: Form, row: Row) -> bytes | None:
        """A byte for each voter, if the row is a statement that was put to them."""
        votes = self._pairs.get(form)
        if votes is None or row.id not in votes.table.ballots:
            return None
        before, kept = self._places[votes]
        cast = bytes(compress(votes.table.ballots[row.id], kept))
        return (bytes(before) + cast).ljust(len(self.voters), bytes([UNSEEN]))


def count_votes(cast: bytes) -> Votes:
    return Votes(cast.count(AGREE), cast.count(DISAGREE), cast.count(PASS))
