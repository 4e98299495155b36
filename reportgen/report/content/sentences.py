"""A question's answers in words. A sentence never claims more than the statistic behind it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from reportgen.language.en.forms.scales import halves
from reportgen.records.findings import Band, Estimate, Scale, Stance
from reportgen.report.outline import Scope, TopicView
from reportgen.report.text import Link, Text, counted, joined, percent, plain

SIDES: tuple[Stance, Stance] = ("agree", "disagree")
Name = TypeVar("Name")
LONGEST_HALVED = 7  # points on a numbered scale


def headline(scope: Scope) -> Text:
    """What a question's answers come to, in one sentence."""
    if not scope.people:
        return "No answer could be analysed." if scope.set_aside else "Nobody has answered."
    if scope.scale:
        return f"{_rating(scope, scope.scale)} {beside_the_scale(scope)}".strip()
    if scope.poll:
        best = leaders(scope.poll.counts)
        size = f"{scope.poll.counts[best[0]]:,} of {counted(scope.people, scope.unit)}"
        if len(best) > 1:
            names = (
                joined([f"“{option}”" for option in best])
                if len(best) < 4
                else f"{len(best)} answers"
            )
            return ["No one answer led: ", names, f" were each given by {size}."]
        return f"The commonest answer was “{best[0]}”, given by {size}."
    if scope.leading:
        first, *rest = scope.leading
        tied = rest and rest[0].people == first.people
        made = "Among the points made most was " if tied else "The point made most was "
        by = ", by " if scope.unit == "people" else ", in "
        other = first.opposite
        denied = ["; ", other.selection.count(), " said the opposite"] if other else ""
        return [made, first.name, by, first.size, denied, "."]
    return _leading_topic(scope)


def _leading_topic(scope: Scope) -> Text:
    if not scope.top:
        return ["The answers of ", scope.answered, " are too few or too alike to sort into topics."]
    if not scope.sound:
        return ["Only weak topics were found in the answers of ", scope.answered, "."]
    first = [topic for topic in scope.sound if topic.people == scope.sound[0].people]
    aside = any(t.caution and not t.leftovers and t.people >= first[0].people for t in scope.top)
    if len(first) > 1:
        each = joined([[topic.link, " (", topic.size, ")"] for topic in first[:3]])
        return ["No one topic led. Among the most raised were ", each, "."]
    opening = "Weak topics aside, the most raised" if aside else "The most raised topic"
    narrow = narrow_lead([topic.people for topic in scope.sound])
    return [
        f"{opening}, narrowly, was " if narrow else f"{opening} was ",
        first[0].link,
        ", raised by " if scope.unit == "people" else ", in ",
        first[0].size,
        ".",
    ]


def raised(topic: TopicView) -> Text:
    """The count comes first, so that the verb suits "Buses" as well as "Parking"."""
    return [topic.size, " raised ", topic.link, "."]


def _rating(scope: Scope, scale: Scale) -> str:
    base = counted(scale.base, scope.unit)
    mean = "" if scale.mean is None else f" The mean was {scale.mean:.1f}."
    if not scale.net_promoter:
        return f"Of {base}, {rating_split(scope.steps)}.{mean}"
    high, low = (percent(scope.in_band(end), scale.base) for end in ("high", "low"))
    return (
        f"The net promoter score is {score(scale.net_promoter)}: of {base}, {high} chose 9 or 10 "
        f"and {low} chose 6 or less.{mean}"
    )


def score(found: Estimate) -> str:
    value, low, high = (f"{round(n):+}".replace("-", "−").replace("+0", "0") for n in found)
    return f"{value} (likely range {low} to {high})"


def beside_the_scale(scope: Scope) -> str:
    counts = scope.poll.counts if scope.poll else {}
    beside = [f"{n:,} “{o}”" for o, n in counts.items() if n and o not in scope.steps]
    return f"Not on the scale: {plain(joined(beside))}." if beside else ""


def steps_named(steps: Sequence[str]) -> str:
    ends = [f"“{step}”" for step in dict.fromkeys((steps[0], steps[-1]))]
    return (" to " if len(steps) > 2 else " or ").join(ends)


def band_names(scale: Scale) -> dict[Band, str]:
    names = {"low": "Detractors", "middle": "Passives", "high": "Promoters"}
    return {
        band: names[band] if scale.net_promoter else steps_named(steps)
        for band, steps in scale.bands.items()
        if steps
    }


def rating_split(counts: Mapping[str, int]) -> str:
    """The halves and middle of a scale, because its commonest answer can lie in the lesser half."""
    options = list(counts)
    if len(options) > LONGEST_HALVED and all(map(str.isdecimal, options)):
        return _middle_and_range(counts)
    clauses = []
    for part in reversed(halves(options)):
        if people := sum(counts[option] for option in part):
            share = percent(people, sum(counts.values()))
            clauses.append((people, f"{people:,} ({share}) chose {steps_named(part)}"))
    *first, last = (clause for _, clause in sorted(clauses, key=lambda pair: -pair[0]))
    return f"{', '.join(first)}, and {last}" if first else last


def _middle_and_range(counts: Mapping[str, int]) -> str:
    """For a long scale of numbers, whose upper half takes in both "6" and "10"."""
    answers = list(Counter(counts).elements())
    if answers[0] == answers[-1]:
        return f"every answer was {answers[0]}"
    low, high = answers[(len(answers) - 1) // 2], answers[len(answers) // 2]
    middle = low if low == high else f"between {low} and {high}"
    return f"the middle answer was {middle}, in a range from {answers[0]} to {answers[-1]}"


def stance_line(scope: Scope) -> Text:
    """Who is for and against; empty unless the question is a proposal."""
    if not scope.is_proposal:
        return ""
    agree, disagree = (scope.stances[side].count() for side in SIDES)
    were = " was" if scope.stances["agree"].people() == 1 else " were"
    opening = ["Of ", scope.answered, ", ", agree, f"{were} for"]
    if scope.people == len(scope.everyone.members):
        unclear = scope.stances["unclear"].count()
        return [opening, ", ", disagree, " against and ", unclear, " unclear."]
    return [opening, " and ", disagree, " against. ", unclear_line(scope)]


def unclear_line(scope: Scope) -> Text:
    """In responses, since someone who has taken a side may also have written something else."""
    unclear = scope.stances["unclear"]
    if not unclear.members:
        return ""
    rest = Link(counted(len(unclear.members), "responses"), unclear.where())
    return ["No clear side was found in ", rest, "."]


def both_sides(scope: Scope) -> str:
    several = scope.people < len(scope.everyone.members)
    return "Anyone who wrote on both sides counts on each." * several


def leaders(counts: Mapping[Name, float]) -> list[Name]:
    largest = max(counts.values())
    return [name for name, count in counts.items() if count == largest]


def most(counts: Mapping[str, float], verb: str, subject: str = "topic") -> str:
    first = leaders(counts)
    if len(first) > 2:
        return f"No one {subject} {verb}"
    return " and ".join(f"“{name}”" for name in first) + f" {verb}"


def narrow_lead(sizes: Iterable[int]) -> bool:
    """So close that a misplaced response or two could change the order."""
    first, second, *_ = *sorted(sizes, reverse=True), 0
    return second > 0 and 0 < first - second <= max(1, first // 20)


def tone_summary(tones: Counter[str]) -> str:
    """Completes "The wording is ...". Small leads are not called a lean."""
    total = tones.total()
    for tone in ("negative", "positive", "neutral", "mixed"):
        if 2 * tones[tone] > total:
            return f"mostly {tone}"
    for more, less in (("negative", "positive"), ("positive", "negative")):
        if tones[more] >= 1.5 * tones[less] and tones[more] - tones[less] >= 2:
            return f"more {more} than {less}"
    return "varied"
