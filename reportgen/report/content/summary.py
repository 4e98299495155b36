"""The summary that opens a report: the analyst's, a language model's draft, or one composed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from reportgen.records.findings import Reception
from reportgen.records.review import Citation, Sentence
from reportgen.report.blocks import Finding, Paragraph, Prose
from reportgen.report.content import chosen, closed, opening, proposals, sentences, votes
from reportgen.report.outline import Outline
from reportgen.report.ranking import has_result, is_numbered, is_verdict, telling
from reportgen.report.scope import PointView, Scope
from reportgen.report.selections import SIDES
from reportgen.report.text import Strong, Text, plain, word_count
from reportgen.report.wording import bracketed, joined, labelled, say, shortened, spaced

WORDS = 135  # at most, so that it comes to about 120
_ASKED_LENGTH = 170  # characters of a question that the summary repeats
_MOST_NAMED = 6  # key points for a question, less one for each question in the summary
_NAMED_TOPICS = 3
_BROADER = 1.3  # times its largest key point, for a topic to be worth naming
_MOST_PROPOSALS = 3


def summary(outline: Outline) -> list[Paragraph | Prose]:
    review = outline.public.review
    if review.summary:
        return [Prose(review.summary), Paragraph(say("Written by the analyst."), note=True)]
    if review.opening and (picked := [f for s in chosen.by_analyst(outline) for f in s.findings]):
        return [Paragraph(spaced(*_within([_stated(outline, finding) for finding in picked])))]
    paragraphs = [Paragraph(text) for text in _by_question(outline)]
    if not paragraphs:
        return [Paragraph(say("There are no answers to analyse."))]
    if models := sorted({coded.model for coded in review.models.values() if coded.summary}):
        drafted = say("Drafted with a language model ({models}).", models=joined(models))
        paragraphs.append(Paragraph(drafted, note=True))
    return list(paragraphs)


def _stated(outline: Outline, finding: Finding) -> Text:
    """A key point stands alone. Any other finding needs its question."""
    if finding.id.startswith("answer/") and finding.question and len(outline.questions) > 1:
        return spaced(_asked(finding.question.text), finding.title)
    return finding.title


def _within(texts: Sequence[Text]) -> Iterator[Text]:
    words = 0
    for text in texts:
        words += word_count(text)
        if words <= WORDS or text is texts[0]:
            yield text


def _by_question(outline: Outline) -> list[Text]:
    """A paragraph for each question that there is room for, in the form's order.

    Each gets its first sentence before any gets its second.
    """
    asked = _most_needed(outline)
    named = max(2, _MOST_NAMED - len(asked))
    offers = {scope: list(_sentences(outline, scope, named)) for scope in asked}
    gaps = [f for section in opening.comparisons(outline, 1)[:1] for f in section.findings]
    for scope in asked:
        offers[scope][1:1] = [gap.title for gap in gaps if gap.question == scope.link]

    room = WORDS
    said: dict[Scope, list[Text]] = {}
    for turn in range(max(map(len, offers.values()), default=0)):
        for scope in [s for s in (said if turn else asked) if turn < len(offers[s])]:
            added = [offers[scope][turn]] if turn else [_heading(outline, scope), offers[scope][0]]
            if word_count(spaced(*added)) <= room or not said:
                said.setdefault(scope, []).extend(added)
                room -= word_count(spaced(*added))
    for texts in said.values():  # a difference gets its room early, but is read last
        texts.sort(key=lambda text: any(text is gap.title for gap in gaps))
    return [spaced(*said[scope]) for scope in sorted(said, key=lambda scope: scope.number)]


def _most_needed(outline: Outline) -> list[Scope]:
    """A few proposals and one verdict, which a decision turns on, then what people wrote."""
    asked = [s for s in telling(outline.asked) if f"answer/{s.id}" not in outline.hidden]
    asked = [scope for scope in asked if has_result(outline, scope)] or asked
    proposed = [scope for scope in asked if scope.is_proposal][:_MOST_PROPOSALS]
    verdict = sorted(filter(is_verdict, asked), key=lambda scope: not is_numbered(scope))[:1]
    verdict = verdict or sorted(filter(is_numbered, asked), key=lambda scope: scope.number)[:1]
    written = [scope for scope in asked[: opening.MOST_QUESTIONS] if not scope.closed]
    return list(dict.fromkeys([*proposed, *verdict, *written, *asked]))[: opening.MOST_QUESTIONS]


def _heading(outline: Outline, scope: Scope) -> Text:
    if votes.is_voted(scope) and len(outline.questions) == 1:
        return ""  # it would repeat the report's title, and the statements stand alone
    return _asked(scope.question.grid if scope.grid and scope.question else scope.title)


def _asked(question: str) -> Text:
    question = shortened(question, _ASKED_LENGTH)
    is_closed = question.endswith(("?", ".", "…", ":", "!"))
    return Strong(question if is_closed else plain(labelled(question, "")).rstrip())


def _sentences(outline: Outline, scope: Scope, named: int) -> Iterator[Text]:
    """All that could be said of a question, the most important first."""
    if scope.closed:
        yield closed.gist(scope)
        return
    if votes.is_voted(scope):
        yield from _voted(outline, scope)
        return
    if scope.is_proposal:
        yield spaced(proposals.outcome(scope), sentences.stance_line(scope))
    points = [point for point in scope.points.values() if point.id not in outline.hidden_or_weak]
    coded = outline.public.review.models.get(scope.id)
    if coded and coded.summary:
        yield from (_drafted(scope, sentence) for sentence in coded.summary)
    elif scope.is_proposal:
        yield from _reasons(points, named)
    else:
        yield from _points_and_topics(outline, scope, points, named)


def _reasons(points: Sequence[PointView], named: int) -> Iterator[Text]:
    largest = {p.clear_side: bracketed(p.name, p.selection.count()) for p in reversed(points)}
    if all(side in largest for side in SIDES):  # one side's reason alone would take sides
        yield say(
            "A main point in favour was {first}, and one against was {second}.",
            first=largest["agree"],
            second=largest["disagree"],
        )
    elif len(points) > 1:
        yield sentences.main_points(points[:named])


def _points_and_topics(
    outline: Outline, scope: Scope, points: Sequence[PointView], named: int
) -> Iterator[Text]:
    """The largest topic, if it is more than one point; then the largest points, and more topics."""
    # After a topic that is held back, a smaller one would pass for the next largest.
    sound = takewhile(lambda topic: topic.id not in outline.hidden_or_weak, scope.shared_subjects)
    topics = list(sound)[:_NAMED_TOPICS]
    lead = next((point for point in points if topics and point in topics[0].points), None)
    # A label that is cut short is only the opening of a remark, and its key point says it better.
    is_named = bool(topics) and not topics[0].link.text.endswith("…")
    if is_named and topics[0].people >= _BROADER * (lead.people if lead else 0):
        yield sentences.topic_and_point(topics[0], lead)
        if others := [point for point in points if point is not lead][:named]:
            yield sentences.other_points(others)
        if topics[1:] and not scope.small:
            yield sentences.other_topics(topics[1:])
    elif points:
        yield sentences.main_points(points[:named])
    else:
        yield say("No point was widely shared among the {answered}.", answered=scope.answered)


def _voted(outline: Outline, scope: Scope) -> Iterator[Text]:
    def named(kind: Sequence[Reception]) -> Text:
        return joined([bracketed(votes.statement(scope, r), votes.score(r.votes)) for r in kind])

    def first(most: int, kind: Sequence[Reception]) -> list[Reception]:
        return votes.unhidden(outline, scope, kind)[:most]

    if backed := first(2, votes.varied(scope, votes.backed(scope))):
        yield say("Most voters agreed with {statements}.", statements=named(backed))
    if rejected := first(1, votes.varied(scope, votes.rejected(scope))):
        yield say("Most voters disagreed with {statements}.", statements=named(rejected))
    if split := first(1, votes.splitting(scope)):
        yield say("Voters were split on {statements}.", statements=named(split))
    # The largest group's view is much that of the whole, so it is the others that add to it.
    for group in sorted(outline.groups.values(), key=lambda group: -group.people)[1:]:
        for found in first(1, votes.backed_by(scope, group.name)):
            score = votes.score(found.by_group[group.name])
            yield say(
                "{group} stood apart in backing {statement}.",
                group=bracketed(group.link, group.size),
                statement=bracketed(votes.statement(scope, found), score),
            )
    if not backed:
        yield votes.summary(scope)


def _drafted(scope: Scope, sentence: Sentence) -> Text:
    """Each citation becomes the count of its key point."""
    return [
        ["(", scope.points[part.key_point].selection.count(), ")"]
        if isinstance(part, Citation)
        else part
        for part in sentence
    ]
