"""Who took part, how the report was made, and how far to trust it."""

from datetime import date

from reportgen.project.schema import Project
from reportgen.report.outline import Outline
from reportgen.report.text import Filter, Link, Strong, Text, counted, percent

_MODELS = {
    "lda": "latent Dirichlet allocation",
    "hdp": "a hierarchical Dirichlet process",
    "np": "non-parametric latent Dirichlet allocation",
}


def dated(outline: Outline, project: Project) -> str:
    return project.date or period(outline.public.dates)


def period(dates: tuple[date, date] | None) -> str:
    """Only the months of a longer period, whose first and last days may each be one person's."""
    if dates is None:
        return ""
    first, last = dates
    if first == last:
        return f"Responses of {first.day} {first:%B %Y}"
    if first.year != last.year:
        return f"Responses of {first:%B %Y} to {last:%B %Y}"
    since = f"{first:%B} to " if first.month != last.month else ""
    return f"Responses of {since}{last:%B %Y}"


def took_part(outline: Outline) -> Text:
    public = outline.public
    written = Link(counted(len(public.responses), "written responses"), Filter())
    people = Strong(counted(public.people, "people"))
    asked = len(outline.open_questions if public.responses else outline.questions)
    opening: Text
    if public.people and public.voters:
        voted = "All" if public.voters == public.people else f"{public.voters:,}"
        opening = [people, f" took part. {voted} of them voted, on ", written, " to"]
    elif public.people:
        did: Text = ["gave ", written, " to"] if public.responses else "answered"
        opening = [people, " took part, and ", did]
    elif public.responses:
        opening = ["There is " if len(public.responses) == 1 else "There are ", written, " to"]
    else:
        opening = "This report covers"
    sessions = f" in {len(outline.sessions)} sessions" if len(outline.sessions) > 1 else ""
    closed = len(outline.questions) - asked
    also = f" They also answered {counted(closed, 'closed questions')}." if closed else ""
    return [opening, f" {counted(asked, 'questions')}{sessions}.", also]


def trust(outline: Outline) -> list[Text]:
    """The limits in short, with this report's own figures."""
    total, analysed = len(outline.public.responses), len(outline.responses.sentiments)
    topics = [topic for scope in outline.questions for topic in scope.top if not topic.leftovers]
    points: list[Text] = [
        [Strong("It describes those who took part"), ", who may not be like those who did not."]
    ]
    if analysed < total:
        count = Link(f"{analysed:,}", Filter(tone="analysed")) if analysed else "None"
        points.append(
            [
                Strong(
                    [count, f" of the {counted(total, 'written responses')} could be analysed."]
                ),
                " The rest say “none”, are not answers or are in another language. Each count is "
                "out of the analysed answers to its question.",
            ]
        )
    elif total:
        points.append(Strong("Every written response was analysed."))
    if topics:
        weak = sum(bool(topic.caution) for topic in topics)
        marked = f" {weak} of the {len(topics)} main topics {'is' if weak == 1 else 'are'} weak."
        points.append(
            [
                Strong("Software sorted the responses into topics"),
                f", so counts are approximate.{marked if weak else ''} Raising a topic is not "
                "taking a side, and a quotation is one person's view.",
            ]
        )
    return points + checks(outline)


def checks(outline: Outline) -> list[Text]:
    """What the analyst measured and changed."""
    review, points = outline.public.review, []
    if found := review.accuracy:
        earlier = f" It replaced {counted(review.earlier_checks, 'earlier checks')}."
        points.append(
            (
                f"In a spot check, {percent(found.people, found.out_of)} were coded rightly:",
                f"{found.people:,} of {counted(found.out_of, 'responses')} drawn at random and "
                f"read by the analyst (95% interval {percent(found.low)} to {percent(found.high)})."
                + earlier
                * bool(review.earlier_checks),
            )
        )
    if review.moved:
        analysed = counted(len(outline.responses.sentiments), "responses")
        moved = f"The analyst moved {review.moved:,} of the {analysed}"
        points.append((moved, "to another topic, key point, side or tone."))
    return _led(*points)


def limits(outline: Outline) -> list[Text]:
    counts = (
        ("Counts are of people", "wherever they say so. Someone who repeats a point counts once.")
        if all(scope.unit != "responses" for scope in outline.questions)
        else (
            "Counts are of responses",
            "wherever it is not known who wrote what. One person may have written several.",
        )
    )
    return _led(
        ("This is not a poll of everyone.", "The figures describe those who took part."),
        (
            "Raising a topic is not taking a side.",
            "People on both sides of an issue count under it, and silence is not indifference.",
        ),
        (
            "Topics are approximate.",
            "Some responses will be misplaced, and another reader might draw the lines elsewhere. "
            "The least certain topics are marked as weak.",
        ),
        (
            "Tone is a rough guide, and is not agreement.",
            "Software misses sarcasm and polite criticism, and often misjudges a single response.",
        ),
        (
            "No clear difference is not agreement.",
            "In small groups only large gaps can be told from chance.",
        ),
        counts,
    ) + checks(outline)


def methods(project: Project) -> list[Text]:
    model, sentiment = project.analysis.topics.model, project.analysis.sentiment
    finding = (
        f"A statistical topic model ({_MODELS[model]}) finds words that tend to be used together."
        if model in _MODELS
        else "Responses that are close in meaning are drawn together, and guide a statistical "
        "topic model (latent Dirichlet allocation)."
    )
    scoring = (
        ", clause by clause, allowing for negation, contrast and requests. The question counts "
        "too: “speed” is negative when people were asked what they like least"
        if sentiment.method == "survey"
        else ""
    )
    return _led(
        (
            "Topics.",
            f"{finding} It is run several times, and the report shows what the runs agree on. A "
            "response that makes several points can count under several topics.",
        ),
        (
            "Tone.",
            f"Each word is scored from a list{scoring}. Neutral means that no opinion was voiced, "
            "and mixed that there was both praise and criticism. The tone around a word or search "
            f"adds up the scores within {counted(sentiment.window, 'words')} of it on each side.",
        ),
        (
            "Differences between groups.",
            "People are shuffled between the groups many times, to see how large a gap chance "
            "alone produces. A difference is stated only if it beats that, allowing for every "
            "comparison in the report at once. If the groups were alike, fewer than one report in "
            "twenty would state any. That holds for every breakdown, wave and vote together. "
            "People with no group are left out of these tests.",
        ),
        (
            "Privacy.",
            "Known names, e-mail addresses and phone numbers are masked. A group with fewer than "
            f"{counted(project.privacy.minimum_group, 'people')} on a question is not named there. "
            "A response shows its author's other details only where that many could have written "
            "it. One person's responses to different questions are not linked. What someone wrote "
            "may still identify them to a colleague.",
        ),
    )


def _led(*paragraphs: tuple[str, str]) -> list[Text]:
    return [[Strong(lead), " ", rest] for lead, rest in paragraphs]
