"""The sides that are taken on one open question, and how they enter its coding."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from reportgen.analysis.coding.remarks import RemarkSides
from reportgen.analysis.corrections.sides_and_tones import held_sides, is_proposal
from reportgen.analysis.sentiment.sides import (
    is_answered_as_proposal,
    reasons_of,
    take_sides,
    voted_sides,
)
from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH
from reportgen.project.codebook import Codebook
from reportgen.project.stored_coding import analyst_values, without_outdated_points
from reportgen.records.entries import Entry, Key, Vote
from reportgen.records.findings import Sentiment, Stance, Tree
from reportgen.records.workshop import Question


class Preceding(NamedTuple):
    """The closed question just before an open one, which may hold the proposal and the sides."""

    question: Question
    votes: Sequence[Vote]


def preceding(questions: Sequence[Question], votes: Sequence[Vote]) -> dict[str, Preceding]:
    """For each open question that follows a closed one, by its id: that question and its votes."""
    return {
        after.id: Preceding(before, [vote for vote in votes if vote.question == before.id])
        for before, after in pairwise(questions)
        if after.kind == "open" and before.kind in ("choice", "rating") and not before.grid
        if before.session == after.session
    }


def main_language(entries: Sequence[Entry]) -> str:
    """The commonest among these entries."""
    written = Counter(entry.annotation.language for entry in entries)
    return max(sorted(written), key=written.__getitem__, default=ENGLISH)


def with_sides_and_coding(
    entries: Sequence[Entry],
    question: Question,
    before: Preceding | None,
    tones: Mapping[Key, Sentiment],
    codebook: Codebook,
    annotator: Annotator,
    code: Callable[[Codebook, RemarkSides], Tree],
) -> tuple[dict[Key, Sentiment], Tree]:
    """`tones` with each response's side, and the tree that `code` makes of its remarks."""
    proposal, stances, voters = _stances(entries, question, before, codebook, annotator)
    by_hand = analyst_values(codebook, "side", [question])
    settled = {entry.key for entry in entries if entry.id in by_hand}
    reasons = reasons_of(entries, stances, proposal, annotator, settled) if stances else {}
    codebook = without_outdated_points(codebook, {question.id: bool(stances)})
    tree = code(codebook, {key: its.sides for key, its in reasons.items()})

    argued = {
        side: {key for point in tree.key_points if point.side == side for key in point.spans}
        for side in ("agree", "disagree")
    }
    mixed = {key for key, its in reasons.items() if its.mixed}
    mixed |= argued["agree"] & argued["disagree"]
    return {
        key: replace(
            tone,
            stance=stances.get(key),
            mixed_stance=key in mixed,
            voted=key in voters,
            settled=key in settled,
        )
        for key, tone in tones.items()
    }, tree


def _stances(
    entries: Sequence[Entry],
    question: Question,
    before: Preceding | None,
    codebook: Codebook,
    annotator: Annotator,
) -> tuple[str, dict[Key, Stance], set[Key]]:
    """The proposal, each response's side (none if it was no proposal), and those of voters."""
    language = main_language(entries)

    def asks(text: str) -> str:
        return annotator.impressions([text], [language])[0].asks

    proposal, voted = question.text, {}
    if before and asks(question.text) == "reasons":
        closed = before.question
        if closed.statement or (closed.statement is None and asks(closed.text) == "proposal"):
            voted = voted_sides(closed, before.votes, language)
            proposal = closed.text if voted else proposal

    known = {entry.key: voted[entry.person] for entry in entries if entry.person in voted}

    def seems_so() -> bool:
        if voted:
            return True
        return asks(proposal) == "proposal" and is_answered_as_proposal(
            entries, proposal, annotator
        )

    def judge() -> dict[Key, Stance]:
        rest = [entry for entry in entries if entry.key not in known]
        return known | take_sides(rest, proposal, annotator)

    if not is_proposal(question, codebook, seems_so):
        return proposal, {}, set()
    return proposal, held_sides(entries, question, codebook, judge), set(known)
