"""Who took part, how the report was made, and how far to trust it."""

from datetime import date

from reportgen.project.schema import Project
from reportgen.report.content import votes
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
    if any(scope.points or scope.is_proposal for scope in outline.questions):
        points.append(
            [
                Strong("Software read the responses"),
                ", and sometimes misreads one. A key point is in one participant's words, which "
                "the others who made it did not choose.",
            ]
        )
    elif topics:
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
    asked, small = outline.questions, outline.small
    kinds = {
        ("This is not a poll of everyone.", "The figures describe those who took part."): True,
        (
            "A key point is in one person's words.",
            "The others made the same point in their own. Silence on it is not disagreement, and "
            "one issue can appear in two wordings.",
        ): any(scope.points for scope in asked),
        (
            "Sides are read by software.",
            "An answer that only implies its side, or is sarcastic, is often left unclear and "
            "sometimes misread. Check a close result.",
        ): any(scope.is_proposal for scope in asked),
        (
            "Topics are approximate, and raising one is not taking a side.",
            "People on both sides of an issue count under it. The least certain are marked weak.",
        ): any(scope.top for scope in asked),
        (
            "Tone is a rough guide, and is not agreement.",
            "It is wrong for about one response in three, so use it only to compare many.",
        ): bool(outline.open_questions) and not small,
        (
            "No clear difference is not agreement.",
            "In small groups only large gaps can be told from chance.",
        ): not small and any(split.compared for scope in asked for split in scope.splits),
        counts: True,
    }
    return _led(*(limit for limit, applies in kinds.items() if applies)) + checks(outline)


def methods(outline: Outline, project: Project) -> list[Text]:
    """Only those that this report used."""
    asked, full = outline.questions, not outline.small
    written = bool(outline.open_questions)
    kinds = {
        (
            "The software.",
            "Two small language models ran on the analyst's own computer. They compare and sort "
            "texts, and write none. The same responses give the same report.",
        ): written,
        (
            "Key points.",
            "Responses are cut into sentences, clauses and items of lists. Those that could speak "
            "for the most others are chosen, and may be trimmed but are never added to. A model "
            "then judges whether each other response makes the same point, and leaves it out when "
            "in doubt. A response can make several points. Points that deny each other are linked, "
            "and their people are never added together.",
        ): written,
        (
            "Sides.",
            "Where a question is a proposal, an opening such as “Yes” or “I'm against it” settles "
            "a response's side, and a model judges the rest. Undecided, evenly mixed and "
            "off-subject answers are unclear. Each side's key points are its reasons.",
        ): any(scope.is_proposal for scope in asked),
        (
            "Votes.",
            "A statement is accepted or rejected only by a margin that allows for how few saw it. "
            "It is divisive if one group was for and another against, by more than chance would "
            "explain.",
        ): any(map(votes.summary, asked)),
        ("Topics.", _topics(project)): any(scope.top for scope in outline.scopes),
        ("Tone.", _tone(project)): written,
        (
            "Differences between groups.",
            "People are shuffled between the groups many times, to see how large a gap chance "
            "alone produces. A difference is stated only if it beats that, allowing for every "
            "comparison in the report at once. If the groups were alike, fewer than one report in "
            "twenty would state any. That holds for every breakdown, wave and vote together. "
            "People with no group are left out of these tests.",
        ): any(s.compared and (full or s.comparison.differences) for q in asked for s in q.splits),
        (
            "What comes first.",
            "Unless the analyst chose them, the opening findings are the points that most people "
            "made, spread over the questions and topics, and the widest differences. A point made "
            "under several questions is shown once. Questions that only check or describe people "
            "come last.",
        ): True,
        (
            "Privacy.",
            "People's names, addresses, e-mail addresses and phone numbers are masked where the "
            "software finds them. A group with fewer than "
            f"{counted(project.privacy.minimum_group, 'people')} on a question is not named there. "
            "A response shows its author's other details only where that many could have written "
            "it. One person's responses to different questions are not linked. What someone wrote "
            "may still identify them to a colleague.",
        ): True,
    }
    return _led(*(method for method, used in kinds.items() if used))


def _topics(project: Project) -> str:
    model = project.analysis.topics.model
    finding = (
        f"A statistical topic model ({_MODELS[model]}) finds words that tend to be used together. "
        "It is run several times, and the report shows what the runs agree on."
        if model in _MODELS
        else "Responses that are close in meaning are clustered, and clusters that make the same "
        "key points are joined. Samples of the people are sorted too, to see which topics hold."
    )
    return (
        f"{finding} A topic is named with its people's own phrases, and responses that its name "
        "does not fit leave it. A response can count under several topics."
    )


def _tone(project: Project) -> str:
    sentiment = project.analysis.sentiment
    scoring = (
        "A trained model reads each response, and gives three quarters of its score. A list of "
        "words gives the rest. A wish is not a complaint, and the question counts too: “speed” is "
        "negative when people were asked what they like least."
        if sentiment.method == "survey"
        else "Each word is scored from a list, with no regard to negation or to the question."
    )
    return (
        f"{scoring} Neutral means that no opinion was voiced or that neither prevailed, and mixed "
        "that there was both praise and criticism. The tone around a word or search adds up the "
        f"scores within {counted(sentiment.window, 'words')} of it on each side."
    )


def _led(*paragraphs: tuple[str, str]) -> list[Text]:
    return [[Strong(lead), " ", rest] for lead, rest in paragraphs]
