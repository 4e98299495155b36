from dataclasses import replace
from pathlib import Path

from reportgen.analysis.coding.topics.listed_topics import as_listed
from reportgen.project.codebook import Codebook, load_codebook
from reportgen.project.schema import PrivacySettings
from reportgen.report.blocks import Excerpt
from reportgen.report.content import chosen, figures
from reportgen.report.content.opening import candidates, opening
from reportgen.report.deck import deck
from reportgen.report.outline import Outline
from reportgen.report.text import headed, plain
from reportgen.reviewing import reviewed


def findings(sections):
    return [finding for section in sections for finding in section.findings]


def outline_with(report, **keys):
    return Outline(reviewed(report, Codebook(**keys)).public)


def test_candidates_are_distinct_and_take_in_the_opening(report):
    outline = Outline(report.public)
    ids = [finding.id for finding in findings(candidates(outline))]
    assert len(ids) == len(set(ids))
    assert {finding.id for finding in findings(opening(outline, 3))} < set(ids)
    for finding in findings(candidates(outline)):
        if finding.id.startswith(("topic/", "point/")):
            quoted = {
                block.opens.response for block in finding.blocks if isinstance(block, Excerpt)
            }
            behind = {str(outline.responses.position[k]) for k in chosen.quotable(outline, finding)}
            assert quoted <= behind


def test_the_order_is_the_analysts_and_what_is_gone_is_named(report):
    ids = [finding.id for finding in findings(candidates(Outline(report.public)))]
    outline = outline_with(report, opening=[ids[-1], "topic/gone", ids[0]])
    assert [f.id for f in findings(chosen.chosen_opening(outline, 2))] == [ids[-1], ids[0]]
    assert chosen.left_out(outline) == ["topic/gone"]


def test_each_chosen_finding_has_a_slide_however_many(report):
    picked = findings(candidates(Outline(report.public)))[:25]
    slides = deck(outline_with(report, opening=[f.id for f in picked]), report.project).slides
    assert [slide.title for slide in slides[1:26]] == [headed(f.title)[0] for f in picked]


def test_a_response_is_quoted_only_while_it_is_behind_the_finding(report):
    outline = Outline(report.public)
    first, second = findings(opening(outline, 3))[:2]
    behind = chosen.quotable(outline, first)
    inside = next(e for e in report.results.entries if e.key == behind[-1])
    outside = next(e for e in report.results.entries if e.key not in behind)
    specs = [
        {"id": first.id, "quotes": [outside.id, "gone", inside.id]},
        {"id": second.id, "hide": True},
    ]
    shown = findings(chosen.chosen_opening(outline_with(report, findings=specs), 3))
    quotes = [block for block in shown[0].blocks if isinstance(block, Excerpt)]
    assert [quote.before + quote.point + quote.after for quote in quotes] == [inside.text]
    assert second.id not in [finding.id for finding in shown]


def test_the_analysts_words_are_masked_as_the_responses_are(report):
    workshop = report.results.workshop
    named = replace(workshop.responses[0], text="Ask Zoltan Kiss now", masked="Ask [name] now")
    report = replace(
        report,
        project=report.project.model_copy(update={"privacy": PrivacySettings(mask=["Quux"])}),
        results=replace(report.results, workshop=replace(workshop, responses=(named,))),
        unreviewed=None,
    )
    first = findings(opening(Outline(report.public), 3))[0]
    spec = {"id": first.id, "wording": "Zoltan Kiss of quux, at z@example.org, is right"}
    shown = findings(chosen.chosen_opening(outline_with(report, findings=[spec]), 3))[0]
    assert plain(shown.title) == "[name] of [name], at [email], is right"
    assert plain(first.title) in plain(shown.blocks[0].text)


def test_a_code_that_nobody_raised_has_a_bar_of_zero(report):
    question, analysis = report.public.questions[0], report.public.analysis
    found = analysis.questions[question.id]
    topics = as_listed(found.topics, Codebook(closed=True, topics=[{"label": "Lava"}]), question)
    questions = {**analysis.questions, question.id: replace(found, topics=topics)}
    outline = Outline(replace(report.public, analysis=replace(analysis, questions=questions)))
    bars = figures.topic_sizes(outline.questions[0]).chart.bars
    assert [bar.number for bar in bars if bar.label == "Lava"] == [0]


def test_a_broad_topic_keeps_its_id_whatever_its_rank(report):
    found = report.results.analysis.whole.topics
    one, other = (replace(found.topics[n], id=f"workshop-b{n + 1}") for n in range(2))
    found = replace(found, broad=(one, other), topics=(replace(found.topics[0], parent=one.id),))
    known = {"broad": {"workshop-b1": other.label, "workshop-b2": "Since dissolved"}}
    found = as_listed(found, Codebook(pinned_with=known), None)
    assert [topic.id for topic in found.broad] == ["workshop-b1x", "workshop-b1"]
    assert found.topics[0].parent == "workshop-b1x"


def test_findings_are_gathered_under_headings_in_the_clients_order(report):
    one, two, three = (f.id for f in findings(candidates(Outline(report.public)))[:3])
    specs = [{"id": one, "heading": "Change"}, {"id": three, "heading": "Change"}]
    outline = outline_with(report, findings=[*specs, {"id": two, "heading": "Keep"}])
    sections = chosen.by_analyst(outline, ["Keep", "Stop", "Change"])
    gathered = [(section.title, [f.id for f in section.findings]) for section in sections]
    assert gathered == [("Keep", [two]), ("Change", [one, three])]


def test_the_examples_own_findings_exist(report):
    codebook = load_codebook(Path(__file__).parents[2] / "example_project")
    outline = Outline(reviewed(report, codebook).public)
    [section] = chosen.by_analyst(outline, report.project.client_questions)
    assert [section.title] == report.project.client_questions
    assert len(section.findings) == 2 and not chosen.left_out(outline)
