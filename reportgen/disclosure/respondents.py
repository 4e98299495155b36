"""The people who answered one question, and the values that the analysis may know each by."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.disclosure.small_values import Profile, Values, name_values
from reportgen.records.workshop import Answer, Response, Traits


@dataclass(slots=True, eq=False)
class Respondent:
    """Somebody who answers again with other traits, as in a later wave, is another respondent."""

    author: str
    traits: Traits
    is_known: bool  # the export says who they are
    is_counted: bool = False  # they gave an answer that is analysed
    answered_again: bool = False  # with other traits
    shown: Traits = ()  # what the analysis may know of their traits

    @property
    def person(self) -> str:
        return f"{self.author} {self.traits}" if self.answered_again else self.author

    @property
    def shared_author(self) -> str:
        """What links the respondents who are one author. Empty for anybody else."""
        return self.author if self.answered_again else ""


class Respondents:
    def __init__(
        self,
        answers: Iterable[Response | Answer],
        lot: Callable[[str], bytes],
        minimum: int,
        named: Container[str] = (),
    ) -> None:
        """`lot` puts people in an order that owes nothing to their names or the file.

        Those who are `named` in the report give nobody else any cover.
        """
        self._minimum, self._closed = minimum, False
        self._found: dict[tuple[str, Traits], Respondent] = {}
        for answer in answers:
            key = answer.person, answer.traits
            if key not in self._found:
                self._found[key] = Respondent(*key, answer.participant is not None)
            self._closed = isinstance(answer, Answer)
            if isinstance(answer, Answer) or answer.status == "analysed":
                self._found[key].is_counted = True
        self.all = sorted(self._found.values(), key=lambda one: (lot(one.author), one.traits))
        self._anonymous = [one for one in self.all if one.author not in named]
        for one in self.all:
            one.shown = ((),) * len(one.traits)
        self._choose_what_is_shown()

    def _choose_what_is_shown(self) -> None:
        """A column has what is shown of each anonymous respondent, for one breakdown."""
        times = Counter(one.author for one in self._anonymous)
        places = range(len(self._anonymous[0].traits) if self._anonymous else 0)
        columns = [self._column(place) for place in places]
        self._stop_subtraction(columns)
        alike: dict[Traits, Traits] = {}  # so that people who are alike share one tuple
        for one, shown in zip(self._anonymous, zip(*columns, strict=True), strict=True):
            one.shown = alike.setdefault(shown, shown)
            one.answered_again = times[one.author] > 1

    def of(self, answer: Response | Answer) -> Respondent:
        return self._found[answer.person, answer.traits]

    @property
    def need(self) -> int:
        """The respondents among whom there are surely the minimum of people."""
        sure = self._closed or any(one.is_known for one in self._anonymous)
        return self._minimum if sure else 2 * self._minimum - 1

    def left_out(self, place: int) -> dict[str, int]:
        """For each value that is named, those who have it but are not counted under it."""
        people = [one for one in self._anonymous if one.is_counted or not place]
        named = {value for one in people for value in one.shown[place]}
        unnamed = Counter(
            value
            for one in people
            for value in one.traits[place]
            if value in named and value not in one.shown[place]
        )
        return dict(sorted(unnamed.items()))

    def silent(self) -> list[Respondent]:
        """Those with no analysed response, if leaving them out of the counts would expose one."""
        silent = [one for one in self._anonymous if not one.is_counted]
        if not silent or not any(any(one.shown[1:]) for one in self._anonymous):
            return []
        silent_by_group = Counter(one.shown[0] for one in silent)
        alike = Counter(one.shown for one in self._anonymous)
        least_cover = min(max(silent_by_group[one.shown[0]], alike[one.shown]) for one in silent)
        return silent if least_cover < self.need else []

    def _column(self, place: int) -> list[Values]:
        profiles = [
            Profile(one.traits[place], one.is_known, one.is_counted, self._closed)
            for one in self._anonymous
        ]
        shown, lender, loan = name_values(Counter(profiles), self._minimum, are_groups=not place)
        column = [shown[profile.values] for profile in profiles]
        for row, profile in enumerate(profiles):
            if loan > 0 and (profile.is_counted or not place) and column[row] == lender:
                column[row] = ()
                loan -= profile.weight
        return column

    def _stop_subtraction(self, columns: list[list[Values]]) -> None:
        """Each later breakdown gives up its smallest values until it singles nobody out."""
        if len(columns) < 2 or not self._singles_out(columns):
            return
        for place in range(1, len(columns)):
            while any(columns[place]) and self._singles_out(columns[: place + 1]):
                sizes = Counter(value for values in columns[place] for value in values)
                smallest = min(sorted(sizes), key=sizes.__getitem__)
                columns[place] = [tuple(v for v in its if v != smallest) for its in columns[place]]

    def _singles_out(self, columns: Sequence[list[Values]]) -> bool:
        filled = [self._with_blanks_filled(column, place) for place, column in enumerate(columns)]
        rows = zip(self._anonymous, zip(*filled, strict=True), strict=True)
        return singles_out(Counter(row for one, row in rows if one.is_counted), self._minimum)

    def _with_blanks_filled(self, column: list[Values], place: int) -> list[Values]:
        """Nobody can tell who left a value blank, so they hide among the commonest."""
        for one, shown in zip(self._anonymous, column, strict=True):
            if one.traits[place] and not shown:
                return column  # a reader knows that this person is among the unnamed
        [(commonest, _)] = Counter(column).most_common(1)
        return [values or commonest for values in column]


def singles_out(cells: Mapping[Traits, int], minimum: int) -> bool:
    """Whether adding and subtracting the counts of several breakdowns can isolate a small cell.

    With six officers, and five people at the town hall, who are all officers, the difference
    between those two rows of any table is one person's answer. A cell is a combination of the
    rows and the total exactly when its leverage in their design matrix is 1.
    """
    is_small = np.array([size < minimum for size in cells.values()])
    if not is_small.any():
        return False
    held = [{(place, v) for place, values in enumerate(cell) for v in values} for cell in cells]
    rows = sorted(set().union(*held))
    design = np.array([[True, *(row in its for row in rows)] for its in held], float)
    axes, singular_values, _ = np.linalg.svd(design, full_matrices=False)
    leverage = np.square(axes[:, singular_values > 1e-8]).sum(axis=1)
    return bool((leverage[is_small] > 1 - 1e-8).any())
