"""The people who answered one question, and the values that the analysis may know each by."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass

from reportgen.disclosure.small_values import Sort, Values, name_values
from reportgen.disclosure.subtraction import singles_out
from reportgen.records.workshop import Answer, Response, Traits


@dataclass(slots=True, eq=False)
class Respondent:
    """Somebody who answers again with other traits, as in a later wave, is another respondent."""

    author: str
    traits: Traits
    known: bool
    counted: bool = False
    again: bool = False
    shown: Traits = ()

    @property
    def names(self) -> tuple[str, str]:
        """An Entry's `person` and `author`."""
        return (f"{self.author} {self.traits}", self.author) if self.again else (self.author, "")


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
            self._found[key].counted |= isinstance(answer, Answer) or answer.status == "analysed"
        self.all = sorted(self._found.values(), key=lambda one: (lot(one.author), one.traits))
        self._anonymous = [one for one in self.all if one.author not in named]
        for one in self.all:
            one.shown = ((),) * len(one.traits)
        times = Counter(one.author for one in self._anonymous)
        places = range(len(self._anonymous[0].traits) if self._anonymous else 0)
        columns = [self._name(place) for place in places]
        self._stop_subtraction(columns)
        alike: dict[Traits, Traits] = {}  # so that people who are alike share one tuple
        for one, shown in zip(self._anonymous, zip(*columns, strict=True), strict=True):
            one.shown, one.again = alike.setdefault(shown, shown), times[one.author] > 1

    def of(self, answer: Response | Answer) -> Respondent:
        return self._found[answer.person, answer.traits]

    @property
    def need(self) -> int:
        """The respondents among whom there are surely the minimum of people."""
        sure = self._closed or any(one.known for one in self._anonymous)
        return self._minimum if sure else 2 * self._minimum - 1

    def left_out(self, place: int) -> dict[str, int]:
        """For each value that is named, those who have it but are not counted under it."""
        sorts = Counter(
            (o.traits[place], o.shown[place]) for o in self._anonymous if o.counted or not place
        )
        named = {value for _, shown in sorts for value in shown}
        lost: Counter[str] = Counter()
        for (values, shown), number in sorts.items():
            lost.update({v: number for v in values if v in named and v not in shown})
        return dict(sorted(lost.items()))

    def silent(self) -> list[Respondent]:
        """Those with no analysed response, if leaving them out of the counts would expose one."""
        silent = [one for one in self._anonymous if not one.counted]
        if not silent or not any(any(one.shown[1:]) for one in self._anonymous):
            return []
        peers = Counter(one.shown[0] for one in silent)
        alike, need = Counter(one.shown for one in self._anonymous), self.need
        exposed = any(max(peers[one.shown[0]], alike[one.shown]) < need for one in silent)
        return silent if exposed else []

    def _name(self, place: int) -> list[Values]:
        found = Counter((one.traits[place], one.known, one.counted) for one in self._anonymous)
        sorts = {Sort(*sort, self._closed): number for sort, number in found.items()}
        shown, lender, loan = name_values(sorts, self._minimum, groups=not place)
        column = [shown[one.traits[place]] for one in self._anonymous]
        for row, one in enumerate(self._anonymous if loan else ()):
            if loan > 0 and (one.counted or not place) and column[row] == lender:
                column[row] = ()
                loan -= Sort((), one.known, True, self._closed).weight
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
        """Nobody can tell who left a value blank, so they hide among the commonest."""
        filled = []
        for place, column in enumerate(columns):
            hides = any(
                o.traits[place] for o, its in zip(self._anonymous, column, strict=True) if not its
            )
            usual = () if hides else Counter(column).most_common(1)[0][0]
            filled.append([values or usual for values in column] if usual else column)
        cells = zip(self._anonymous, zip(*filled, strict=True), strict=True)
        return singles_out(Counter(cell for one, cell in cells if one.counted), self._minimum)
