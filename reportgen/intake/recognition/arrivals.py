"""The id that an answer is given when it is new, which is made from what its export says."""

from typing import NamedTuple

from reportgen.intake.formats.dates import is_precise
from reportgen.intake.name_patterns import digest
from reportgen.intake.question_ids import found_id
from reportgen.intake.questions.agenda import Item
from reportgen.intake.questions.form import Cell, Form, Row


class Arrival(NamedTuple):
    """Workshops that have no ledger store these ids, so how they are made never changes."""

    form: Form
    row: Row
    stamp: str  # its time, if the export gives one
    family: str  # its file's name, less what a repeated download adds
    wording: str  # of its question
    slot: int  # which of the row's boxes for that question
    text: str

    @property
    def author(self) -> str:
        return self.row.names[0] if self.row.names else ""

    @property
    def is_anchored(self) -> bool:
        """Whether its row is known without its text, so that an edit leaves its id as it is."""
        by_time = self.form.row_is_person and is_precise(self.stamp)
        return bool(self.stamp and (self.row.id or by_time))

    @property
    def id(self) -> str:
        place = self.stamp or ("" if self.author else self.family)
        text = "" if self.is_anchored else self.text
        return f"r{digest(self.row.id, self.author, place, self.wording, self.slot, text)}"


def arrival_of(form: Form, row: Row, cell: Cell, item: Item, family: str) -> Arrival:
    wording = form.prompts[cell.asked].text
    if item.first_wording and found_id(wording) != item.id:  # reworded in the form itself
        wording = item.first_wording
    return Arrival(form, row, row.id_stamp, family, wording, cell.slot, cell.text)
