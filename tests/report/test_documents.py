from dataclasses import replace

import pytest

from reportgen.report import documents
from reportgen.report.blocks import Excerpt, Finding, Heading
from reportgen.report.outline import Outline
from reportgen.report.text import plain


def ids(outline):
    return [finding.id for section in documents.overview(outline) for finding in section.findings]


@pytest.fixture(scope="module")
def long_survey(report):
    """The example's first question, asked fifty times."""
    public = report.public
    first = public.questions[0]
    copies = [replace(first, id=f"copy-{n}", text=f"Question {n}?") for n in range(50)]
    found = {**public.analysis.questions}
    found |= {copy.id: found[first.id] for copy in copies}
    analysis = replace(public.analysis, questions=found)
    return Outline(replace(public, questions=(*public.questions, *copies), analysis=analysis))


def test_a_finding_keeps_its_id_when_its_topic_is_renamed(report, outline):
    def renamed(found):
        def each(topics):
            return tuple(replace(topic, label=f"{topic.label}!") for topic in topics)

        topics = replace(
            found.topics, topics=each(found.topics.topics), broad=each(found.topics.broad)
        )
        return replace(found, topics=topics)

    analysis = report.public.analysis
    questions = {id: renamed(found) for id, found in analysis.questions.items()}
    other = Outline(replace(report.public, analysis=replace(analysis, questions=questions)))
    assert ids(other) == ids(outline)
    assert len(set(ids(outline))) == len(ids(outline)) > 5


@pytest.mark.parametrize("make", [documents.brief, documents.written_report])
def test_a_document_has_every_question(report, long_survey, make):
    body = make(long_survey, report.project).body
    headings = [plain(block.text) for block in body if isinstance(block, Heading)]
    for number, scope in enumerate(long_survey.questions, 1):
        assert f"{number}. {scope.title}" in headings


def test_a_question_does_not_repeat_a_quotation_from_the_opening(report, outline):
    body = documents.written_report(outline, report.project).body
    within = [block for found in body if isinstance(found, Finding) for block in found.blocks]
    opening, later = (
        {b.opens for b in blocks if isinstance(b, Excerpt)} for blocks in (within, body)
    )
    assert opening and later and opening.isdisjoint(later)


def test_a_deck_has_ten_to_twenty_slides_and_says_what_it_leaves_out(report, outline, long_survey):
    for each in outline, long_survey:
        slides = documents.deck(each, report.project).slides
        assert 10 <= 1 + len(slides) <= 20
        assert all(slide.figure or slide.blocks for slide in slides)
    shown = {plain(slide.question) for slide in slides}
    left = int(plain(slides[-1].blocks[-1].text).split()[4])
    assert left >= len({scope.title for scope in long_survey.questions} - shown) > 30
