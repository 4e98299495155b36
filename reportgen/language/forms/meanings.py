"""What the form model gives. The chances in each record add up to 1."""

from itertools import accumulate
from typing import NamedTuple


class Subjects(NamedTuple):
    """What a heading asks for, by its wording alone."""

    open: float
    things: float  # a word or a name of a thing
    other: float
    detail: float
    one: float  # of several options
    many: float
    score: float
    amount: float
    ranking: float
    label: float  # a noun that may be rated or discussed, such as "Location"
    code: float  # it says nothing, as "Q7" does not
    capacity: float  # in which people respond, such as for themselves or for an organisation
    trait: float
    sensitive: float
    name: float
    person: float  # such as "Tutor", who may be named or rated
    consent: float
    confidential: float
    admin: float
    notes: float  # of the office
    weight: float


class Uses(NamedTuple):
    """What a column is for."""

    open: float
    other: float  # a box for what the options of the question before it leave out
    detail: float  # it asks for more about the question before it, as "If so, which?" does
    choice: float
    multi: float
    scale: float
    amount: float  # a count or a sum, which has no top step
    ranking: float
    consent: float  # "yes" allows publication
    confidential: float  # "yes" forbids it
    identity: float  # of the respondent, or of somebody close to them
    trait: float  # such as age or employer
    sensitive: float  # health, troubles, or what is said in private
    bookkeeping: float
    weight: float

    @property
    def typed(self) -> float:
        return self.open + self.other + self.detail

    @property
    def chosen(self) -> float:
        return self.choice + self.multi + self.scale + self.amount + self.ranking

    @property
    def permission(self) -> float:
        return self.consent + self.confidential

    @property
    def private(self) -> float:
        return self.identity + self.trait + self.sensitive


class Sorts(NamedTuple):
    """What sort of thing one answer is."""

    plain: float
    step: float  # of a scale
    yes: float
    no: float
    maybe: float
    allows: float  # publication, in so many words
    forbids: float
    beside: float  # it has no place on a scale, as "Don't know" has not
    other: float  # the option "Other" itself
    trait: float
    sensitive: float
    name: float
    bookkeeping: float


class Sides(NamedTuple):
    """Where a step stands between against and for."""

    against: float
    middle: float
    in_favour: float
    neither: float  # its scale measures something else, such as how often


class Meaning(NamedTuple):
    """Of one answer."""

    sorts: Sorts
    sides: Sides
    place: float  # among the steps of one scale, the difference is the log-odds of being higher

    @property
    def sort(self) -> str:
        """The name of the likeliest."""
        return Sorts._fields[self.sorts.index(max(self.sorts))]


class Parts(NamedTuple):
    """What a paragraph of a letter does."""

    view: float
    aside: float  # it introduces the writer, thanks the reader or speaks of the consultation itself
    frame: float  # a letterhead, greeting, signature or placeholder


def _places(*sizes: int) -> list[slice]:
    return [slice(end - size, end) for size, end in zip(sizes, accumulate(sizes), strict=True)]


# Where each stands among the network's outputs.
SUBJECTS, SORTS, SIDES, PARTS = _places(*(len(r._fields) for r in (Subjects, Sorts, Sides, Parts)))
PLACE = PARTS.stop
OUTPUTS = PLACE + 1
