from dataclasses import replace

import pytest

from reportgen.report import documents
from reportgen.report.blocks import Heading, Tree
from reportgen.report.content.opening import opening
from reportgen.report.deck import deck
from reportgen.report.outline import Outline
from reportgen.report.text import plain


def ids(outline):
    return [finding.id for section in opening(outline, 3) for finding in section.findings]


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


def test_the_written_report_and_the_brief_have_every_question(report, long_survey):
    written = documents.written_report(long_survey, report.project)
    for document in written, documents.brief(long_survey, report.project, written):
        headings = [plain(block.text) for block in document.body if isinstance(block, Heading)]
        for number, scope in enumerate(long_survey.questions, 1):
            assert f"{number}. {scope.title}" in headings


def test_the_sheets_keep_the_forms_order_and_say_what_they_leave_out(report, long_survey):
    *blocks, last = documents.summary_sheets(long_survey, report.project).sheets
    headings = [plain(block.text) for block in blocks if isinstance(block, Heading)]
    numbers = [int(heading.partition(".")[0]) for heading in headings if heading[0].isdigit()]
    assert numbers == sorted(numbers) and any(isinstance(block, Tree) for block in blocks)
    assert plain(last.text) == f"The full report has {59 - len(numbers)} more questions."


def test_a_deck_has_ten_to_twenty_slides_and_says_what_it_leaves_out(report, outline, long_survey):
    for each in outline, long_survey:
        slides = deck(each, report.project).slides
        assert 10 <= 1 + len(slides) <= 20
        assert all(slide.figure or slide.blocks for slide in slides)
    left = int(plain(slides[-1].blocks[-1].text).split()[4])
    assert 59 - len(slides) < left < 59
