"""A question's answers in words. A sentence never claims more than the statistic behind it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from reportgen.intake.questions.number_steps import stated_range
from reportgen.records.findings import Band, Estimate, Scale
from reportgen.report.scope import PointView, Scope, TopicView
from reportgen.report.selections import SIDES
from reportgen.report.text import Strong, Text, plain
from reportgen.report.wording import (
    bracketed,
    counted,
    decimal,
    joined,
    number,
    percent,
    quoted,
    say,
    say_count,
    spaced,
    translate_label,
)

Name = TypeVar("Name")
LONGEST_HALVED = 7  # points on a numbered scale
_NAMED_OPTIONS = 3
_NAMED_TIES = 3
_FEWEST_FOR_PERCENTAGES = 50


def headline(scope: Scope) -> Text:
    """What a question's answers come to, with the counts."""
    if not scope.people:
        return (
            say("No answer could be analysed.") if scope.set_aside else say("Nobody has answered.")
        )
    if scope.scale and has_ends(scope):
        return spaced(_rating(scope, scope.scale), beside_the_scale(scope))
    if scope.poll:
        return _options(scope, scope.poll.counts)
    if scope.is_proposal:
        return stance_line(scope)
    if points := {point: point.people for point in scope.points.values()}:
        return main_points(leaders(points)[:_NAMED_TIES])
    if topics := {topic: topic.people for topic in scope.shared_subjects}:
        return main_topics(leaders(topics)[:_NAMED_TIES])
    return say("No point was found that several of the {answered} share.", answered=scope.answered)


def has_ends(scope: Scope) -> bool:
    """Whether the halves of its scale mean something. "Monthly or weekly" is no message."""
    question = scope.question
    return bool(question and (question.numbers or {-1, 1} <= set(question.sides)))


def main_points(points: Sequence[PointView]) -> Text:
    """No order is claimed, because software's counts are too rough to rank close points."""
    return say_count(
        "One of the main points was {points}.",
        "Among the main points were {points}.",
        len(points),
        points=_with_counts([(point.name, point) for point in points]),
    )


def main_topics(topics: Sequence[TopicView]) -> Text:
    return say_count(
        "One of the main topics was {topics}.",
        "Among the main topics were {topics}.",
        len(topics),
        topics=_with_counts([(topic.link, topic) for topic in topics]),
    )


def _with_counts(named: Sequence[tuple[Text, PointView | TopicView]]) -> Text:
    """Only the first count says what it is out of."""
    (name, first), *rest = named
    others = (bracketed(name, view.selection.count()) for name, view in rest)
    return joined([bracketed(name, say("about {size}", size=first.size)), *others])


def other_points(points: Sequence[PointView]) -> Text:
    return say_count(
        "Another main point was {points}.",
        "Other main points were {points}.",
        len(points),
        points=joined([bracketed(point.name, point.selection.count()) for point in points]),
    )


def other_topics(topics: Sequence[TopicView]) -> Text:
    return say_count(
        "Another main topic was {topics}.",
        "Other main topics were {topics}.",
        len(topics),
        topics=joined([bracketed(topic.link, topic.selection.count()) for topic in topics]),
    )


def topic_and_point(topic: TopicView, point: PointView | None) -> Text:
    if not point or point.repeats(topic):
        return say("About {size} raised {topic}.", size=topic.size, topic=topic.link)
    return say(
        "About {size} raised {topic}, including {point}.",
        size=topic.size,
        topic=topic.link,
        point=bracketed(point.name, point.selection.count()),
    )


def raised(topic: TopicView) -> Text:
    return say("{size} raised {topic}.", size=topic.size, topic=topic.link)


def _options(scope: Scope, counts: Mapping[str, int]) -> Text:
    commonest = {
        quoted(translate_label(option)): count
        for option, count in Counter(counts).most_common(_NAMED_OPTIONS)
    }
    if not (scope.poll and scope.poll.mean_ranks):
        return _chose(commonest, scope.people, scope.unit)
    each = [bracketed(name, percent(n, scope.people)) for name, n in commonest.items() if n]
    return say(
        "Among {base}, the commonest first choices were {each}.",
        base=counted(scope.people, scope.unit),
        each=joined(each),
    )


def _chose(counts: Mapping[str, int], base: int, unit: str) -> Text:
    """The largest first. A percentage of a few people would look more exact than it is."""
    largest, *rest = (
        say_count(
            "{n} chose {answer}",
            "{n} chose {answer}",
            count,
            n=percent(count, base) if base >= _FEWEST_FOR_PERCENTAGES else count,
            answer=answer,
        )
        for answer, count in Counter(counts).most_common()
        if count
    )
    parts = joined([Strong(largest), *rest])
    return say("Of {base}, {parts}.", base=counted(base, unit), parts=parts)


def _rating(scope: Scope, scale: Scale) -> Text:
    if not scale.net_promoter:
        return spaced(rating_split(scope.steps, scale, scope.unit), mean(scope))
    return spaced(net_promoter(scale.net_promoter), promoters(scope, scale), mean(scope))


def promoters(scope: Scope, scale: Scale) -> str:
    return say(
        "Of {base}, {high} chose 9 or 10 and {low} chose 6 or less.",
        base=counted(scale.base, scope.unit),
        high=percent(scope.in_band("high"), scale.base),
        low=percent(scope.in_band("low"), scale.base),
    )


def mean(scope: Scope) -> str:
    """An export shows only the steps that were chosen, so the scale's ends may not be known."""
    scale, question = scope.scale, scope.question
    if not scale or not question or scale.mean is None:
        return ""
    if not (scale.net_promoter or question.listed or stated_range(question.text)):
        return say("The mean was {mean}.", mean=decimal(scale.mean))
    low, *_, high = scope.steps
    return say(
        "The mean was {mean}, on a scale from {low} to {high}.",
        mean=decimal(scale.mean),
        low=low,
        high=high,
    )


def net_promoter(found: Estimate) -> str:
    return say("The net promoter score is {score}.", score=score(found))


def score(found: Estimate) -> str:
    value, low, high = (f"{round(n):+}".replace("-", "−").replace("+0", "0") for n in found)
    return say("{value} (likely range {low} to {high})", value=value, low=low, high=high)


def beside_the_scale(scope: Scope) -> str:
    counts = scope.poll.counts if scope.poll else {}
    beside = [f"{number(n)} {quoted(o)}" for o, n in counts.items() if n and o not in scope.steps]
    if len(beside) > _NAMED_OPTIONS:
        beside = [counted(scope.people - sum(scope.steps.values()), scope.unit)]
    return say("Not on the scale: {answers}.", answers=plain(joined(beside))) if beside else ""


def steps_named(steps: Sequence[str]) -> str:
    low, high = quoted(steps[0]), quoted(steps[-1])
    if len(steps) > 2:
        return say("{low} to {high}", low=low, high=high)
    return say("{first} or {last}", first=low, last=high) if len(steps) == 2 else low


def band_names(scale: Scale) -> dict[Band, str]:
    names = {"low": say("Detractors"), "middle": say("Passives"), "high": say("Promoters")}
    return {
        band: names[band] if scale.net_promoter else steps_named(steps)
        for band, steps in scale.bands.items()
        if steps
    }


def is_long_and_numbered(steps: Iterable[str]) -> bool:
    """Then the upper half takes in both "6" and "10", and says little."""
    names = list(steps)
    return len(names) > LONGEST_HALVED and all(map(str.isdecimal, names))


def rating_split(counts: Mapping[str, int], scale: Scale, unit: str) -> Text:
    """The halves and middle of a scale, because its commonest answer can lie in the lesser half."""
    total = sum(counts.values())
    if is_long_and_numbered(counts):
        answers = list(Counter(counts).elements())
        return say(
            "Among {base}, the middle answer was {middle}, in a range from {low} to {high}.",
            base=counted(total, unit),
            middle=answers[(len(answers) - 1) // 2],
            low=answers[0],
            high=answers[-1],
        )
    parts = [list(band) for band in scale.bands.values()]
    if len(scale.bands["low"]) != len(scale.bands["high"]):  # such halves cannot be compared
        parts = [[step] for step in counts]
    chosen = [[step for step in part if counts[step]] for part in reversed(parts)]
    sizes = {steps_named(steps): sum(counts[step] for step in steps) for steps in chosen if steps}
    return _chose(sizes, total, unit)


def stance_line(scope: Scope) -> Text:
    """Who is for and against; empty unless the question is a proposal."""
    if not scope.is_proposal:
        return ""
    agree, disagree = (scope.stances[side].count() for side in SIDES)
    slots = {"base": scope.answered, "agree": agree, "disagree": disagree}
    agreeing = scope.stances["agree"].people()
    if scope.people < len(scope.everyone.members):  # somebody answered more than once
        sides = say("Of {base}, {agree} wrote something in favour and {disagree} against.", **slots)
        both = say_count(
            "That counts {n} person who did both.",
            "That counts {n} people who did both.",
            scope.on_both_sides,
        )
        return spaced(sides, both if scope.on_both_sides else "")
    if scope.stances["unclear"].members:
        return say_count(
            "Of {base}, {agree} was for, {disagree} against and {unclear} unclear.",
            "Of {base}, {agree} were for, {disagree} against and {unclear} unclear.",
            agreeing,
            unclear=scope.stances["unclear"].count(),
            **slots,
        )
    return say_count(
        "Of {base}, {agree} was for and {disagree} against.",
        "Of {base}, {agree} were for and {disagree} against.",
        agreeing,
        **slots,
    )


def both_ways(scope: Scope) -> Text:
    mixed = scope.both_ways
    if not mixed.members:
        return ""
    return say_count(
        "{responses} argues both ways.",
        "{responses} argue both ways.",
        len(mixed.members),
        responses=mixed.link(counted(len(mixed.members), "responses")),
    )


def leaders(counts: Mapping[Name, float]) -> list[Name]:
    largest = max(counts.values())
    return [name for name, count in counts.items() if count == largest]


def narrow_lead(sizes: Iterable[int]) -> bool:
    """So close that a misplaced response or two could change the order."""
    first, second, *_ = *sorted(sizes, reverse=True), 0
    return second > 0 and 0 < first - second <= max(1, first // 20)


def tone_summary(tones: Counter[str]) -> str:
    """Small leads are not called a lean."""
    mostly = {
        "negative": say("The wording is mostly negative"),
        "positive": say("The wording is mostly positive"),
        "neutral": say("The wording is mostly neutral"),
        "mixed": say("The wording is mostly mixed"),
    }
    for tone, summary in mostly.items():
        if 2 * tones[tone] > tones.total():
            return summary
    fewer, more = sorted((tones["negative"], tones["positive"]))
    if more < 1.5 * fewer or more - fewer < 2:
        return say("The wording is varied")
    if more == tones["negative"]:
        return say("The wording is more negative than positive")
    return say("The wording is more positive than negative")
