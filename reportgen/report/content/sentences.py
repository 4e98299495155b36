"""A question's answers in words. A sentence never claims more than the statistic behind it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from reportgen.records.findings import Stance
from reportgen.report.outline import Scope, TopicView
from reportgen.report.text import Link, Text, counted, joined

SIDES: tuple[Stance, Stance] = ("agree", "disagree")
LONGEST_HALVED = 7  # points on a numbered scale


def headline(scope: Scope) -> Text:
    """What a question's answers come to, in one sentence."""
    if not scope.people:
        return "No answer could be analysed." if scope.set_aside else "Nobody has answered."
    if scope.poll and scope.rating:
        return f"Of {counted(scope.people, scope.unit)}, {rating_split(scope.poll.counts)}."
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


def rating_split(counts: Mapping[str, int]) -> str:
    """The halves and middle of a scale, because its commonest answer can lie in the lesser half."""
    options, half = list(counts), len(counts) // 2
    if len(options) > LONGEST_HALVED and all(map(str.isdecimal, options)):
        return _middle_and_range(counts)
    clauses = []
    for part in (options[-half:], options[half:-half], options[:half]):
        if people := sum(counts[option] for option in part):
            ends = [f"“{option}”" for option in dict.fromkeys((part[0], part[-1]))]
            names = (" to " if len(part) > 2 else " or ").join(ends)
            clauses.append((people, f"{people:,} chose {names}"))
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
    """Explicit agreement and disagreement; empty unless the question is a statement."""
    if not scope.findings.stances or not scope.people:
        return ""
    agree, disagree = (scope.stances[side].count() for side in SIDES)
    taken = sum(scope.stances[side].people() for side in SIDES)
    opening = ["Of ", scope.answered, ", ", agree, " said outright that they agree and "]
    rest = " The rest may hold either view." if taken < scope.people else ""
    return [opening, disagree, " that they disagree.", rest]


def unclear_line(scope: Scope) -> Text:
    """In responses, since someone who has taken a side may also have written something else."""
    unclear = scope.stances["unclear"]
    if not unclear.members:
        return ""
    rest = Link(counted(len(unclear.members), "responses"), unclear.where())
    return ["No plain yes or no was found in the other ", rest, ", though they may imply one."]


def leaders(counts: Mapping[str, float]) -> list[str]:
    most = max(counts.values())
    return [name for name, count in counts.items() if count == most]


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
