"""The form model's reading of each column, and the verdict that follows. Doubt holds back."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from reportgen.intake.columns import verdicts
from reportgen.intake.columns.by_form import is_prose, said, share
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.columns.verdicts import Verdict
from reportgen.intake.formats.box_marks import COMMENT, TICKED, UNTICKED, WRITE_IN
from reportgen.intake.formats.known_headings import asks
from reportgen.intake.layout.table import Column
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.meanings import Uses
from reportgen.language.forms.non_answers import is_non_answer
from reportgen.language.name_shapes import is_name_shaped

HOLD = 0.35  # the chance of being private, or of asking for consent, that holds a column back
SURE = 0.8  # and from which the analyst is not asked about it
_FAINT = 0.03  # the chance of the opposite reading that matters where most would be refusing
_MOST_PERMISSIONS = 12  # different answers to a question of consent, unless people typed them
_MOST_PLAIN_PERMISSIONS = 4  # where its wording leaves a doubt
_MOST_STEPS = 11


class ColumnUses:
    """The uses of a table's columns, each read with its neighbours when it is first asked for."""

    def __init__(self, columns: Sequence[Column], model: FormModel) -> None:
        self._columns, self.model = columns, model
        model.subjects([column.heading for column in columns if not column.system])  # in one batch
        self._runs = {
            column: run
            for stem, its in groupby(columns, lambda column: column.stem)
            for run in [list(its)]
            for column in run
            if stem
        }
        self.of = cache(self._of)
        self._alone = cache(self._read_alone)
        self._of_ticks = cache(self._read_ticks)

    def _of(self, column: Column) -> Uses:
        run = [c for c in self._runs.get(column, ()) if c.part and not asks_apart(c)]
        boxes = tuple(c for c in run if c.is_tick_box)
        if column in boxes and len(boxes) > 1:
            # A box for "Keep confidential" may follow a run of crosses with nothing between.
            may_be_apart = asks(column.part) or (column.is_crossed and column is boxes[-1])
            own = self._read(column.part, column) if may_be_apart else None
            return own if own and own.permission > SURE else self._of_ticks(boxes)
        own = self._alone(column)
        rows = [row for row in run if _shared(column, row) > 0.5]
        if len(rows) < 3 or max(own.private, own.permission) > 0.95:
            return own
        # The rows of a grid are of one sort, so together they outweigh one row's wording.
        return Uses(*(sum(its) / len(rows) for its in zip(*map(self._alone, rows), strict=True)))

    def is_among_ticks(self, column: Column) -> bool:
        """Whether it is one of a run of boxes, of which somebody ticked one."""
        boxes = [box for box in self._runs.get(column, ()) if box.part and box.is_tick_box]
        return column in boxes and any(
            v.casefold() not in UNTICKED for b in boxes for v in b.counts
        )

    def is_other_box(self, column: Column) -> bool:
        if column.part.casefold() in COMMENT or (column.filled and column.is_tick_box):
            return False
        if column is self._columns[0]:
            return False
        if WRITE_IN.fullmatch(column.option) or self._ends_tick_boxes(column):
            return True
        return self.model.subject(column.option).other > 0.5

    def asks_why(self, column: Column) -> bool:
        """Whether a box beside some options is for a reason, and not for one more option."""
        subject = self.model.subject(column.option)
        return subject.open + subject.detail > SURE

    def continues_a_scale(self, column: Column) -> bool:
        """Whether a neighbour received the same answers, of which there are several."""
        return len(column.counts) > 2 and any(
            column.counts.keys() == c.counts.keys() for c in self._near(column)
        )

    def is_unworded(self, column: Column) -> bool:
        """Whether its heading, like "Q7", says nothing of what was asked."""
        return self.model.subject(column.heading).code > 0.5

    def _ends_tick_boxes(self, column: Column) -> bool:
        """What is typed after the last box is for "Other", whatever it is called."""
        run = [c for c in self._runs.get(column, ()) if c.part]
        is_typed = any(len(value) > 3 for value in column.counts)
        is_last = len(run) > 2 and column is run[-1] and not asks_apart(column)
        return is_last and is_typed and all(map(self.is_among_ticks, run[:-1]))

    def _near(self, column: Column) -> list[Column]:
        place = self._columns.index(column)
        return [c for c in self._columns[max(0, place - 1) : place + 2] if c is not column]

    def _read_alone(self, column: Column) -> Uses:
        """A part may be a question in its own right, as in "About you - Age"."""
        whole = self._read(column.heading, column)
        if not column.part or not (asks_apart(column) or _is_varied(column)):
            return whole
        own = self._read(column.part, column)
        return own if asks_apart(column) or own.private > max(SURE, whole.private) else whole

    def _read_ticks(self, boxes: tuple[Column, ...]) -> Uses:
        rows = zip(*(box.values for box in boxes), strict=True)
        ticked = (
            ";".join(
                b.part for b, v in zip(boxes, row, strict=True) if v.casefold() not in UNTICKED
            )
            for row in rows
        )
        return judge_uses(self.model, boxes[0].stem, Counter(filter(None, ticked)))

    def _read(self, heading: str, column: Column) -> Uses:
        counts = column.counts
        if column.names_itself and not column.is_crossed:
            counts = Counter({"Yes": len(column.filled)})
        elif all(map(is_non_answer, counts)):
            counts = Counter()  # "n/a" and "none" say nothing of what was asked
        return judge_uses(
            self.model,
            heading,
            counts,
            blank=1 - len(column.filled) / max(1, len(column.values)) if counts else 0,
            shared=float(any(_shared(column, other) > 0.5 for other in self._near(column))),
        )


def asks_apart(column: Column) -> bool:
    """Under a section's title, such as "Part 2: Are you disabled?", the part is the question."""
    return column.part.endswith("?")


def _is_varied(column: Column) -> bool:
    return len(column.counts) > _MOST_STEPS or len(column.counts) * 2 > len(column.filled)


def _shared(column: Column, other: Column) -> float:
    """The share of a closed column's answers that another also received."""
    if max(len(column.counts), len(other.counts)) > _MOST_STEPS:
        return 0
    return share(column.counts, other.counts.__contains__)


def permission_verdict(column: Column, uses: Uses, model: FormModel) -> Verdict | None:
    """If it asks whether its rows may be published."""
    if uses.permission < HOLD:
        return None
    if uses.permission < SURE and len(column.counts) > _MOST_PLAIN_PERMISSIONS:
        return None
    is_unsure = uses.permission < SURE or len(column.counts) > _MOST_PERMISSIONS
    asked = model.subject(column.heading)
    doubt = verdicts.MAYBE_NO_CONSENT if is_unsure else ""
    if not doubt and asked.consent + asked.confidential < HOLD:
        doubt = verdicts.CONSENT_BY_ANSWERS
    if _may_be_reversed(column, uses, model):
        doubt = verdicts.EITHER_WAY
    if uses.consent >= uses.confidential:
        return Verdict("consent", "it says which rows may be published", doubt)
    return Verdict("confidential", "it says which rows may not be published", doubt)


def _may_be_reversed(column: Column, uses: Uses, model: FormModel) -> bool:
    """Read the wrong way round, "yes" and "no" would publish just those who refused."""
    usual = [value for value, _ in column.counts.most_common(_MOST_PERMISSIONS)]
    yes = {v for v in usual if v.casefold() in TICKED or model.meaning(v).sort == "yes"}
    no = {v for v in usual if v.casefold() in UNTICKED or model.meaning(v).sort == "no"}
    if not (yes or no or any(" " not in value for value in usual)):
        return False  # each option says for itself whether it allows
    refusing = yes
    if uses.consent >= uses.confidential:
        refusing = {""} | (set(usual) - yes if yes else no)
    most_refuse = share(column.values, refusing.__contains__) > 0.5  # as they seldom do
    return min(uses.consent, uses.confidential) > (_FAINT if most_refuse else HOLD)


def private_verdict(column: Column, uses: Uses, least: float = HOLD) -> Verdict | None:
    """`least` is the chance of being private that holds it back."""
    if uses.private < least:
        return None
    doubt = verdicts.MAYBE_A_QUESTION if uses.private < SURE else ""
    values = said(column)
    # What identifies is also masked in every response, so ordinary words must not pass for it.
    are_words = share(values, lambda v: v.casefold() in TICKED | UNTICKED or len(v) < 3) > 0.5
    is_short = share(values, lambda v: is_name_shaped(v) or v.count(" ") < 2) > 0.7 or not values
    if uses.identity > SURE and is_short and not are_words:
        return verdicts.IDENTIFIES
    verdict = verdicts.SENSITIVE if uses.sensitive > uses.trait else verdicts.PERSONAL
    return verdict._replace(doubt=doubt)


def public_verdict(column: Column, judged: ColumnUses, *, is_form: bool) -> Verdict:
    """Of a column in which nothing private was found. `is_form` if it stands among questions."""
    uses = judged.of(column)
    if uses.weight > 0.5:
        return Verdict("weight", "it holds weights, which no figure uses")
    if uses.bookkeeping > 0.5 and is_form and not judged.continues_a_scale(column):
        is_unsure = uses.bookkeeping < SURE or is_prose(column.sample)
        doubt = verdicts.MAYBE_NO_BOOKKEEPING if is_unsure else ""
        return Verdict("bookkeeping", "it seems to be bookkeeping", doubt)
    is_unasked = judged.is_unworded(column) and not is_prose(column.sample)
    if is_form and (is_unasked or uses.bookkeeping > 1 - SURE):
        return Verdict("answers", doubt=verdicts.UNASKED)
    return verdicts.ANSWERS
