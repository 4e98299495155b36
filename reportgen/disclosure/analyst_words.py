"""The analyst reads the originals, so what the analyst writes is masked as they are."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

from reportgen.intake.people.masking import Masker
from reportgen.language.words import MASKS
from reportgen.project.schema import PrivacySettings
from reportgen.records.findings import Findings, Topic
from reportgen.records.results import PublicResults
from reportgen.records.review import Review, Sentence
from reportgen.records.workshop import Workshop

_MASK = re.compile(f"({'|'.join(map(re.escape, MASKS))})")
_NAME_WORD = r"[^\s\d@/]+(?!\S)"
_NAME_WORDS = re.compile(rf"{_NAME_WORD}(?: {_NAME_WORD})*(?= )")
_BEFORE_A_NAME = re.compile(rf".+?(?= {_NAME_WORD})")


def masking(workshop: Workshop, privacy: PrivacySettings) -> Callable[[str], str]:
    """Masks in any text what is masked in this workshop's responses."""

    @cache
    def masker() -> Masker:
        names = {
            detail
            for response in workshop.responses
            for detail, mask in masked_details(response.text, response.masked)
            if mask == "[name]"
        }
        # An author whom the export does not name is known as "row-" and a checksum.
        names |= {p.id for p in workshop.participants if not p.id.startswith("row-")}
        texts = [response.text for response in workshop.responses]
        return Masker(sorted(names), privacy.mask, texts, workshop.groups, privacy.keep)

    def mask(text: str) -> str:
        return text and masker().mask(text)

    return mask


def could_quote(words: str, texts: Iterable[str]) -> bool:
    """Whether `words` may be copied from one of these, as it was written or as it was masked."""
    pieces = [piece for part in _MASK.split(words)[::2] if (piece := _bare_words(part))]
    return any(all(piece in text for piece in pieces) for text in map(_bare_words, texts))


def _bare_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def with_review(
    public: PublicResults,
    review: Review,
    workshop: Workshop,
    privacy: PrivacySettings,
    *,
    has_codebook: bool,
) -> PublicResults:
    """Also masks the analyst's and a model's wordings of key points and of topics.

    With no codebook, topics are named from text that is masked already.
    """
    mask = masking(workshop, privacy)

    def masked_sentence(sentence: Sentence) -> Sentence:
        return tuple(mask(part) if isinstance(part, str) else part for part in sentence)

    def masked(found: Findings) -> Findings:
        return masked_findings(found, mask) if has_codebook else found

    choices = {
        name: replace(
            choice,
            wording=mask(choice.wording),
            comment=mask(choice.comment),
            recommendation=mask(choice.recommendation),
            heading=mask(choice.heading),
        )
        for name, choice in review.choices.items()
    }
    questions = {name: masked(found) for name, found in public.analysis.questions.items()}
    analysis = replace(public.analysis, whole=masked(public.analysis.whole), questions=questions)
    models = {
        question: replace(coding, summary=tuple(map(masked_sentence, coding.summary)))
        for question, coding in review.models.items()
    }
    review = replace(review, choices=choices, summary=mask(review.summary), models=models)
    return replace(public, analysis=analysis, review=review)


def masked_findings(found: Findings, mask: Callable[[str], str]) -> Findings:
    def masked(topics: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return tuple(
            replace(t, label=mask(t.label), description=mask(t.description)) for t in topics
        )

    topics = replace(
        found.topics,
        topics=masked(found.topics.topics),
        broad=masked(found.topics.broad),
        unraised=masked(found.topics.unraised),
    )
    points = tuple(replace(point, label=mask(point.label)) for point in found.key_points)
    return replace(found, topics=topics, key_points=points)


def masked_details(text: str, masked: str) -> Iterator[tuple[str, str]]:
    """What each mask stands for, found by the words on either side of it."""
    first, *parts = _MASK.split(" ".join(masked.split()) if masked != text else "")
    text = " ".join(text.split()) if parts else ""
    at = len(first)
    for n in range(0, len(parts), 2):
        mask, after = parts[n : n + 2]
        end = len(text) - len(after) if n + 2 == len(parts) else text.find(after, at + 1)
        if after == " " and n + 2 < len(parts) and "[name]" in (mask, parts[n + 2]):
            # Only a space parts the two, so the kind of word must tell where the first one ends.
            run = (_NAME_WORDS if mask == "[name]" else _BEFORE_A_NAME).match(text, at)
            end = run.end() if run and parts[n + 2] != mask else end
        if end > at and text[at:end] != mask:
            yield text[at:end].strip(), mask
        at = max(at, end) + len(after)
