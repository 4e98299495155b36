"""Which values of one breakdown may be named on one question."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from reportgen.language.languages import with_folders

Values: TypeAlias = tuple[str, ...]  # one person's

WHOLE = 2  # people are counted in halves
_TOO_DEAR = 4  # times the minimum: a value of this size is not given up for the sake of a few


class Sort(NamedTuple):
    """People who are alike for this purpose."""

    values: Values
    known: bool  # if not, these are responses, and one person may have written several
    counted: bool  # they gave an answer that is analysed
    closed: bool = False

    @property
    def weight(self) -> int:
        return WHOLE if self.known or self.closed else 1


class Naming(NamedTuple):
    shown: Mapping[Values, Values]
    lender: Values = ()  # some of those who are shown with these values must be hidden too,
    loan: int = 0  # and this is their weight


def name_values(people: Mapping[Sort, int], minimum: int, *, groups: bool) -> Naming:
    """Those with no value shown form a pool, which subtraction reveals, so it must not be small.

    Every response shows its author's `groups` in full, so each set of those needs the minimum.
    """
    need = WHOLE * minimum - 1
    shown = {sort.values: sort.values for sort in people}
    small = {value for value, size in _each(_sizes(people, shown)).items() if size < need}
    shown = _without(shown, small)
    if groups:
        sizes = _sizes(people, shown)
        shown = {key: values if sizes[values] >= need else () for key, values in shown.items()}

    while any(shown.values()):
        pool = [sort for sort in people if not shown[sort.values]]
        # Only a written response tells that its author gave no group.
        exposed = any(sort.values or (groups and not sort.closed) for sort in pool)
        sizes = _sizes(people, shown)
        # A non-answer shows its group too. Were it treated apart, that would tell whose it is.
        pooled = _sizes(people, shown, silent=groups)[()]
        short = need - (pooled or _sizes(people, shown, silent=True)[()])
        sizes.pop((), 0)
        if not exposed or short <= 0:
            break
        named = _each(sizes)
        smallest = min(sorted(named), key=named.__getitem__)
        lender = max(sorted(sizes), key=sizes.__getitem__)
        has_small_value = any(sort.values and (groups or sort.counted) for sort in pool)
        is_dear = named[smallest] >= _TOO_DEAR * WHOLE * minimum
        if (is_dear or not has_small_value) and sizes[lender] - short > need:
            return Naming(shown, lender, short)
        shown = _without(shown, {smallest})
    return Naming(shown)


def _sizes(
    people: Mapping[Sort, int], shown: Mapping[Values, Values], *, silent: bool = False
) -> Counter[Values]:
    """By what is shown. All that is signed "Chief executive" is one person's."""
    sizes = Counter(dict.fromkeys(shown.values(), 0))
    for sort, number in people.items():
        if sort.counted or silent:
            is_one = not sort.known and any(map(_is_one_post, sort.values))
            sizes[shown[sort.values]] += sort.weight * (1 if is_one else number)
    return sizes


def _is_one_post(value: str) -> bool:
    return any(rules.one_post and rules.one_post.fullmatch(value) for rules in with_folders())


def _each(sizes: Mapping[Values, int]) -> Counter[str]:
    each: Counter[str] = Counter()
    for values, size in sizes.items():
        each.update(dict.fromkeys(values, size))
    return each


def _without(shown: Mapping[Values, Values], hidden: set[str]) -> dict[Values, Values]:
    return {key: tuple(v for v in values if v not in hidden) for key, values in shown.items()}
