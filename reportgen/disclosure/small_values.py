"""Which values of one breakdown may be named on one question.

A value is named if the minimum of people have it. Everyone else forms a pool, which a reader can
find by subtraction, so the pool must reach the minimum too.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from reportgen.language.languages import with_folders

Values: TypeAlias = tuple[str, ...]  # one person's, of which there may be several or none

# Sizes are weights. A response with no known author weighs half of a person, who may write several.
_PERSON_WEIGHT = 2
_LARGE = 4  # times the minimum: a value of this size is not unnamed for the sake of a few


class Profile(NamedTuple):
    """What matters about a person in deciding whether to name their values."""

    values: Values
    is_known: bool  # the export says who they are
    is_counted: bool  # they gave an answer that is analysed
    is_closed: bool = False  # the question is, so that nobody answered it twice

    @property
    def weight(self) -> int:
        return _PERSON_WEIGHT if self.is_known or self.is_closed else 1


class Naming(NamedTuple):
    """If the pool is still too small, it borrows a few people from those shown as `lender`."""

    shown: Mapping[Values, Values]  # what is shown of each person's values
    lender: Values = ()
    loan: int = 0  # the weight of those who are borrowed


def name_values(people: Mapping[Profile, int], minimum: int, *, are_groups: bool) -> Naming:
    """Leaves small values unnamed, then fills the pool with the next smallest or with a loan."""
    need = _PERSON_WEIGHT * minimum - 1
    shown = {profile.values: profile.values for profile in people}
    small = {value for value, size in _by_value(_sizes(people, shown)).items() if size < need}
    shown = _without(shown, small)
    if are_groups:  # a response shows all its author's groups, so each combination must be common
        sizes = _sizes(people, shown)
        shown = {own: values if sizes[values] >= need else () for own, values in shown.items()}

    while any(shown.values()):
        pool = [profile for profile in people if not shown[profile.values]]
        # Only a written response tells that its author gave no group.
        is_exposed = any(one.values or (are_groups and not one.is_closed) for one in pool)
        shortfall = need - _pool_size(people, shown, are_groups)
        if not is_exposed or shortfall <= 0:
            break
        sizes = _sizes(people, shown)
        del sizes[()]
        named = _by_value(sizes)
        smallest = min(sorted(named), key=named.__getitem__)
        lender = max(sorted(sizes), key=sizes.__getitem__)
        hides_a_value = any(one.values and (are_groups or one.is_counted) for one in pool)
        is_large = named[smallest] >= _LARGE * _PERSON_WEIGHT * minimum
        if (is_large or not hides_a_value) and sizes[lender] - shortfall > need:
            return Naming(shown, lender, shortfall)
        shown = _without(shown, {smallest})
    return Naming(shown)


def _pool_size(
    people: Mapping[Profile, int], shown: Mapping[Values, Values], are_groups: bool
) -> int:
    """A non-answer shows its group too. Were it treated apart, that would tell whose it is."""
    counted = _sizes(people, shown)[()]
    if counted and not are_groups:
        return counted
    return _sizes(people, shown, with_non_answers=True)[()]


def _sizes(
    people: Mapping[Profile, int], shown: Mapping[Values, Values], *, with_non_answers: bool = False
) -> Counter[Values]:
    """The weight of those who are shown with each combination of values."""
    sizes = Counter(dict.fromkeys(shown.values(), 0))
    for profile, number in people.items():
        if profile.is_counted or with_non_answers:
            # All that is signed "Chief executive" is one person's.
            is_one = not profile.is_known and any(map(_is_one_post, profile.values))
            sizes[shown[profile.values]] += profile.weight * (1 if is_one else number)
    return sizes


def _is_one_post(value: str) -> bool:
    return any(rules.one_post and rules.one_post.fullmatch(value) for rules in with_folders())


def _by_value(sizes: Mapping[Values, int]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for values, size in sizes.items():
        totals.update(dict.fromkeys(values, size))
    return totals


def _without(shown: Mapping[Values, Values], hidden: set[str]) -> dict[Values, Values]:
    return {own: tuple(v for v in values if v not in hidden) for own, values in shown.items()}
