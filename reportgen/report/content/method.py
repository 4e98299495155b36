"""Who took part, how the report was made, and how far to trust it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from babel.dates import format_date

from reportgen.language.languages import language
from reportgen.project.schema import Project
from reportgen.report.content import votes
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.splits import splits
from reportgen.report.text import Filter, Link, Strong, Text, plain
from reportgen.report.translation import current
from reportgen.report.wording import (
    bracketed,
    counted,
    joined,
    number,
    out_of,
    percent,
    say,
    say_count,
    spaced,
)

MOST_GROUPS = 8  # named under the title


def dated(outline: Outline, project: Project) -> str:
    return project.date or period(outline.public.dates)


def period(dates: tuple[date, date] | None) -> str:
    """Only the months of a longer period, whose first and last days may each be one person's."""
    if dates is None:
        return ""
    (first, last), locale = dates, current().locale
    if first == last:
        return say("Responses of {day}", day=format_date(first, "long", locale))
    end = format_date(last, "LLLL y", locale)
    if (first.year, first.month) == (last.year, last.month):
        return say("Responses of {month}", month=end)
    start = format_date(first, "LLLL" if first.year == last.year else "LLLL y", locale)
    return say("Responses of {first} to {last}", first=start, last=end)


def took_part(outline: Outline) -> Text:
    public, total = outline.public, len(outline.public.responses)
    written = Link(say_count("{n} written response", "{n} written responses", total), Filter())
    opened = len(outline.open_questions)
    said: list[Text] = []
    named = len(public.organisations)
    if public.people:
        each = [counted(public.people - named, "people")] if public.people > named else []
        each += [say_count("{n} organisation", "{n} organisations", named)] if named else []
        who = Strong(plain(joined(each)))
        said.append(say_count("{n} took part.", "{n} took part.", public.people, n=who))
    if public.people and public.voters:
        voters = say("All") if public.voters == public.people else public.voters
        if opened == 1:
            written = Link(say_count("{n} statement", "{n} statements", total), Filter())
        said.append(say("{n} of them voted, on {responses}.", n=voters, responses=written))
        if opened == 1 and outline.main.unit == "people":
            said.append(
                say("The statements were written by {authors}.", authors=outline.main.answered)
            )
    elif total:
        said.append(say("This report covers {responses}.", responses=written))
    if named:
        said.append(say("In the counts, an organisation is one person."))
    if public.organisations_left_out:
        said.append(
            say_count(
                "The submission of {n} organisation is left out, and is in no count.",
                "The submissions of {n} organisations are left out, and are in no count.",
                public.organisations_left_out,
            )
        )
    return spaced(*said)


def groups(outline: Outline) -> Text:
    named = [bracketed(group.link, group.size) for group in outline.groups.values()]
    if not named:
        return ""
    if len(named) > MOST_GROUPS:
        named[MOST_GROUPS:] = [say("{n} more", n=len(named) - MOST_GROUPS)]
    rest = say("The rest have no group shown.") if outline.ungrouped else ""
    return spaced(say("Groups: {groups}.", groups=joined(named)), rest)


def caveat(outline: Outline) -> Text:
    """The few words that stand beside the findings."""
    review, said = outline.public.review, list[Text]()
    read = [scope for scope in outline.open_questions if scope.people and not votes.is_voted(scope)]
    if read and review.accuracy:
        right = percent(review.accuracy.people, review.accuracy.out_of)
        said.append(
            say(
                "Counts of written answers are estimates: a spot check found {share} right.",
                share=f"{right} ({review.accuracy.people}/{review.accuracy.out_of})",
            )
        )
    elif read and review.moved:
        said.append(
            say("Counts of written answers are estimates, which the analyst has partly corrected.")
        )
    elif read:
        said.append(
            say(
                "Software sorted the written answers. Its counts are rough, and nobody has checked "
                "them."
            )
        )
    if any(not point.record.label for scope in read for point in scope.points.values()):
        said.append(
            say("A point is quoted from one person, and counts all who said something like it.")
        )
    if any(_has_estimated_sides(scope) for scope in read):
        said.append(say("For and against are estimates, and may include conditional answers."))
    if outline.is_thin and any(scope.small and scope.points for scope in read):
        said.append(say("A quotation with no number is from one answer."))
    if any(point.record.label for scope in read for point in scope.points.values()):
        said.append(say("A point with no quotation marks is a summary."))
    if any(map(votes.is_voted, outline.questions)):
        said.append(say("Each voter saw only some of the statements."))
    if outline.public.has_weights:
        said.append(say("All figures are unweighted."))
    return spaced(*said)


def _has_estimated_sides(scope: Scope) -> bool:
    sentiments = (scope.responses.sentiments[key] for key in scope.everyone.members)
    return scope.is_proposal and not all(its.voted or its.settled for its in sentiments)


def limits(outline: Outline, *, shows_tone: bool = True) -> list[Text]:
    found = (*_limits(outline, shows_tone), *_checks(outline))
    return [[Strong(lead), " ", rest] for lead, rest in found]


def _limits(outline: Outline, shows_tone: bool) -> Iterator[tuple[str, Text]]:
    asked, public = outline.questions, outline.public
    yield say("This is not a poll of everyone."), say("The figures describe those who took part.")
    if public.has_weights:
        yield (
            say("All figures are unweighted."),
            say("The export has weights, but here each person counts once."),
        )
    if any(scope.points or scope.top for scope in asked):
        yield (
            say("Counts of topics and key points are estimates."),
            say(
                "Software misses some who make a point, and counts some who do not. One answer can "
                "count under several. Silence on a point is not disagreement."
            ),
        )
    if any(scope.points for scope in asked):
        yield (
            say("A key point in quotation marks is in one person's words."),
            say("The others said something like it. Any other wording is a summary."),
        )
    if any(scope.is_proposal for scope in asked):
        yield (
            say("Sides are read by software."),
            say(
                "An answer that only implies its side, or is sarcastic, is often left unclear and "
                "sometimes misread. Check a close result."
            ),
        )
    if shows_tone and outline.open_questions and not outline.small:
        yield (
            say("Tone is a rough guide, and is not agreement."),
            say("It is wrong for about one response in three, so use it only to compare many."),
        )
    if not outline.small and any(split.compared for scope in asked for split in splits(scope)):
        yield (
            say("No clear difference is not agreement."),
            say("In small groups only large gaps can be told from chance."),
        )
    if any(scope.unit == "responses" for scope in asked):
        yield (
            say("Some counts are of responses."),
            say("Where it is not known who wrote what, one person may have written several."),
        )
    total, analysed = len(public.responses), len(outline.responses.sentiments)
    if analysed < total:
        yield (
            say("{analysed} could be analysed.", analysed=out_of(analysed, total, "responses")),
            say(
                "The rest say “none”, are not answers or are in another language. Each count is "
                "out of the analysed answers to its question."
            ),
        )


def _checks(outline: Outline) -> Iterator[tuple[str, Text]]:
    """What the analyst measured and changed."""
    review = outline.public.review
    if found := review.accuracy:
        share = percent(found.people, found.out_of)
        drawn = say(
            "The analyst read a sample, and {right} drawn at random were right "
            "(95% interval {low} to {high}).",
            right=out_of(found.people, found.out_of, "responses"),
            low=percent(found.low),
            high=percent(found.high),
        )
        earlier = say_count(
            "It replaced {n} earlier check.",
            "It replaced {n} earlier checks.",
            review.earlier_checks,
        )
        yield (
            say("In a spot check, {share} were coded rightly.", share=share),
            spaced(drawn, earlier if review.earlier_checks else ""),
        )
    if review.moved:
        moved = out_of(review.moved, len(outline.responses.sentiments), "responses")
        yield (
            say("The analyst moved {responses}.", responses=moved),
            say("Each was given another topic, key point, side or tone."),
        )


def methods(outline: Outline, project: Project) -> list[Text]:
    """Only those that this report used."""
    return [[Strong(lead), " ", rest] for lead, rest in _methods(outline, project)]


def _methods(outline: Outline, project: Project) -> Iterator[tuple[str, Text]]:
    asked = outline.questions
    if outline.open_questions:
        yield say("The software."), _software(outline)
        yield (
            say("Key points and topics."),
            say(
                "Responses are cut into remarks, and remarks that say the same are gathered into "
                "key points, which stand under topics. A response can make several points. Points "
                "that deny each other are linked, and their people are never added together."
            ),
        )
    if languages := spaced(*_languages(outline)):
        yield say("Languages."), languages
    if project.analysis.topics.model in ("lda", "hdp", "np"):
        yield (
            say("The topic model."),
            say(
                "A statistical model ({model}) finds words that tend to be used together. It is "
                "run several times, and the report shows what the runs agree on.",
                model=project.analysis.topics.model.upper(),
            ),
        )
    if any(scope.is_proposal for scope in asked):
        yield (
            say("Sides."),
            say(
                "Where a question is a proposal, a model judges each response's side. Undecided "
                "and off-subject answers are unclear. A reason stands under the side that it "
                "argues, whichever side its author took."
            ),
        )
    if any(map(votes.is_voted, asked)):
        yield (
            say("Votes."),
            say(
                "Each result allows for how few saw the statement. It is accepted if every group "
                "clearly backs it, and backed overall if only the whole does. It divides the "
                "groups if one was for and another against, by more than chance would explain. "
                "Statements that make the same point, with much the same result, are shown once."
            ),
        )
    if outline.open_questions and not outline.small:
        yield say("Tone."), _tone(project)
    compared = [split for scope in asked for split in splits(scope) if split.compared]
    if any(not outline.small or split.comparison.differences for split in compared):
        yield (
            say("Differences between groups."),
            say(
                "People are shuffled between the groups many times, to see how large a gap chance "
                "alone produces. A difference is stated only if it beats that, allowing for every "
                "comparison in the report at once. If the groups were alike, fewer than one report "
                "in twenty would state any. People with no group are left out of these tests."
            ),
        )
    privacy = say(
        "People's names and contact details are masked where the software finds them. A group with "
        "fewer than {minimum} on a question is not named there. One person's responses to "
        "different questions are not linked. What someone wrote may still identify them to a "
        "colleague.",
        minimum=counted(project.privacy.minimum_group, "people"),
    )
    named = say("Organisations are named by the analyst's choice, and count once each.")
    yield say("Privacy."), spaced(privacy, named if outline.public.organisations else "")


def _software(outline: Outline) -> Text:
    models = outline.public.review.models
    said: list[Text] = [
        say("Small language models ran on the analyst's own computer, to compare and sort texts.")
    ]
    for scope in (scope for scope in outline.open_questions if scope.id in models):
        coded = models[scope.id]
        said.append(
            say(
                "For question {n}, a large language model ({model}) coded {responses}, and worded "
                "the topics and key points.",
                n=scope.number,
                model=coded.model,
                responses=out_of(coded.responses, len(scope.everyone.members), "responses"),
            )
        )
    if not models:
        said.append(say("They write nothing, and the same responses give the same report."))
    return spaced(*said)


def _languages(outline: Outline) -> Iterator[Text]:
    """Nothing for a report that is in English throughout."""
    locale, responses = current().locale, outline.public.responses
    analysed = Counter(r.language for r in responses if r.status == "analysed")
    set_aside = Counter(r.language for r in responses if r.status == "other_language")

    def named(sizes: Iterable[tuple[str, int]]) -> Text:
        return joined([bracketed(locale.languages.get(code, code), number(n)) for code, n in sizes])

    if set(analysed) - {"en"}:
        sizes = analysed.most_common()
        yield say("The analysed responses are in {languages}.", languages=named(sizes))
        if unmeasured := [(code, n) for code, n in sizes if not language(code).is_measured]:
            yield say(
                "The software's accuracy has not been measured in {languages}.",
                languages=named(unmeasured),
            )
        if any(scope.is_proposal for scope in outline.questions):
            yield say("Outside English, a response has a side only if it declares one.")
    if set_aside:
        sizes = set_aside.most_common()
        yield say("Those that were set aside are in {languages}.", languages=named(sizes))
    if locale.language != "en":
        yield say("The report's own words were translated by a language model.")


def _tone(project: Project) -> Text:
    sentiment = project.analysis.sentiment
    scoring = say("Each word is scored from a list, with no regard to negation or to the question.")
    if sentiment.method == "survey":
        scoring = say(
            "A trained model reads each response. A wish is not a complaint, and the question "
            "counts too: “speed” is negative when people were asked what they like least."
        )
    meaning = say(
        "Neutral means that no opinion was voiced or that neither prevailed, and mixed that there "
        "was both praise and criticism. The tone around a word or search adds up the scores within "
        "{n} words of it on each side.",
        n=sentiment.window,
    )
    return spaced(scoring, meaning)
