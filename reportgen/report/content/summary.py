"""The summary that opens a report: the analyst's, a language model's draft, or one composed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from reportgen.records.findings import Reception
from reportgen.records.review import Citation, Sentence
from reportgen.report.blocks import Finding, Paragraph, Prose
from reportgen.report.content import chosen, closed, opening, proposals, sentences, votes
from reportgen.report.outline import Outline
from reportgen.report.ranking import conclusive, telling
from reportgen.report.scope import Scope
from reportgen.report.selections import SIDES
from reportgen.report.text import Strong, Text, word_count
from reportgen.report.wording import bracketed, joined, say, shortened, spaced

WORDS = 135  # at most, so that it comes to about 120
_ASKED_LENGTH = 170  # characters of a question that the summary repeats
_MOST_NAMED = 6  # key points for a question, less one for each question in the summary
_NAMED_TOPICS = 3
_SLIGHT = 2  # people: a key point of this size gives way to a larger topic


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

    Each gets its first sentence before any gets its second, and the most telling go first.
    """
    asked = [s for s in telling(outline.asked) if f"answer/{s.id}" not in outline.hidden]
    asked = conclusive(asked)[: opening.MOST_QUESTIONS]
    named = max(2, _MOST_NAMED - len(asked))
    offers = [[(scope, text) for text in _sentences(outline, scope, named)] for scope in asked]
    turns = [offer for turn in zip_longest(*offers) for offer in turn if offer]
    gaps = [f for section in opening.comparisons(outline, 1) for f in section.findings][:1]
    gap = [spaced(_asked(f.question.text), f.title) for f in gaps if f.question]
    room = WORDS - (word_count(gaps[0].title) if gaps and len(asked) < 4 else 0)

    said: dict[Scope, list[Text]] = {}
    for scope, text in turns:
        added = [text] if scope in said else [_asked(_wording(scope)), text]
        is_in_order = scope in said or text is offers[asked.index(scope)][0][1]
        if is_in_order and (word_count(spaced(*added)) <= room or not said):
            said.setdefault(scope, []).extend(added)
            room -= word_count(spaced(*added))
    for scope in said if len(asked) < 4 else ():
        if gaps and gaps[0].question == scope.link:
            said[scope].append(gaps[0].title)
            gap = []
    paragraphs: list[Text] = [spaced(*said[s]) for s in sorted(said, key=lambda s: s.number)]
    has_room = sum(map(word_count, [*paragraphs, *gap])) <= WORDS
    return [*paragraphs, *gap] if has_room else paragraphs


def _wording(scope: Scope) -> str:
    return scope.question.grid if scope.grid and scope.question else scope.title


def _asked(question: str) -> Text:
    question = shortened(question, _ASKED_LENGTH)
    return Strong(question if question.endswith(("?", ".", "…", ":", "!")) else f"{question}.")


def _sentences(outline: Outline, scope: Scope, named: int) -> list[Text]:
    """All that could be said of a question, the most important first."""
    if scope.closed:
        return [closed.gist(scope)]
    found: list[Text] = []
    if votes.is_voted(scope):
        return list(_voted(outline, scope))
    if scope.is_proposal:
        agree, disagree = (scope.stances[side].count() for side in SIDES)
        score = say("{agree} for, {disagree} against", agree=agree, disagree=disagree)
        found.append([bracketed(proposals.outcome(scope).removesuffix("."), score), "."])
    coded = outline.public.review.models.get(scope.id)
    if coded and coded.summary:
        return [*found, *(_drafted(scope, sentence) for sentence in coded.summary)]
    points = [p for p in scope.points.values() if f"point/{p.record.id}" not in outline.hidden]
    if scope.is_proposal:
        firsts = {p.record.side: bracketed(p.name, p.selection.count()) for p in reversed(points)}
        if "agree" in firsts and "disagree" in firsts:  # one side's reason alone would take sides
            reasons = {"first": firsts["agree"], "second": firsts["disagree"]}
            found.append(say("The main reason for was {first}, and against, {second}.", **reasons))
        return found
    topics = [t for t in scope.shared_subjects if f"topic/{t.record.id}" not in outline.hidden]
    points = points[:named]
    has_larger_topic = bool(topics) and topics[0].people > _SLIGHT
    worth_naming = [point for point in points if point.people > _SLIGHT or not has_larger_topic]
    found += [sentences.points_made_most(worth_naming)] if worth_naming else []
    if worth_naming != points or (len(topics) > 1 and not (scope.small and points)):
        found.append(sentences.topics_raised_most(topics[:_NAMED_TOPICS]))
    return found or [sentences.headline(scope)]


def _voted(outline: Outline, scope: Scope) -> Iterator[Text]:
    def named(kind: Sequence[Reception]) -> Text:
        return joined([bracketed(votes.statement(scope, r), votes.score(r.votes)) for r in kind])

    def first(most: int, kind: Sequence[Reception]) -> list[Reception]:
        return votes.unhidden(outline, scope, kind)[:most]

    if backed := first(2, votes.varied(scope, votes.backed(scope))):
        yield say("Most voters agreed with {statements}.", statements=named(backed))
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
    if rejected := first(1, votes.varied(scope, votes.rejected(scope))):
        yield say("Most voters disagreed with {statements}.", statements=named(rejected))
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
