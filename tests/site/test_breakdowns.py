"""Breakdowns, waves, scales and votes, as a reader meets them."""

import re

import pytest
from playwright.sync_api import expect

from reportgen.office.handouts import render_handouts
from reportgen.pipeline import prepare
from reportgen.report import documents
from reportgen.report.content import organisations
from reportgen.report.outline import Outline
from reportgen.report.text import plain
from reportgen.site.addresses import address
from reportgen.site.render import render_site


def words(path):
    page = re.sub("<script.*?</script>", "", path.read_text(encoding="utf-8"), flags=re.S)
    return " ".join(re.sub("<[^>]+>", "", page).replace("&#39;", "'").split())


def page_of(survey, wording):
    [scope] = [s for s in Outline(survey.report.public).questions if wording in s.title]
    return survey.site / address(scope.link.target)


def test_what_changed_is_stated_and_what_was_asked_once_says_so(survey):
    waves = words(survey.site / "breakdowns" / "wave.html")
    assert "“Very poor” or “Poor” fell from 100% in Spring to 0% in Autumn" in waves
    assert "Which day suits you? Asked only in Autumn." in waves
    assert "What changed" in words(survey.site / "index.html")


def test_dont_know_stands_beside_its_scale(survey):
    """Of 66 in each wave, 14, 13, 13 and 13 chose the steps, and 13 did not know."""
    page = words(page_of(survey, "Buses"))
    assert "Of 106 people, 51% chose" in page
    assert "Not on the scale: 26 “Don't know”." in page


def test_a_grid_is_one_chart_with_its_rows_in_order(survey):
    chapters = documents.overview(Outline(survey.report.public), survey.report.project)
    body = [block for chapter in chapters for block in chapter.blocks]
    [chart] = [b.chart for b in body if getattr(getattr(b, "chart", b), "heading", "") == "Row"]
    assert [plain(stack.label) for stack in chart.rows] == ["Parking", "Buses", "Parks"]


def test_a_rating_shows_what_its_detractors_say(survey):
    page = words(page_of(survey, "recommend"))
    assert "The net promoter score is" in page
    assert re.search(r"What low and high scorers say.*bus[^.]*? ?Detractors \(0 to 6\)", page)


def test_explore_filters_by_each_breakdown_and_says_what_it_holds_back(survey, visit):
    public = survey.report.public
    shown = [r for r in public.responses if r.traits[1] == ("North",)]
    page = visit(survey.site / "explore.html")
    page.get_by_label("Area").first.select_option(label="North")
    expect(page.locator("#results [role=status]")).to_have_text(f"{len(shown)} responses")
    hidden = sum(1 in response.hidden for response in public.responses)
    assert hidden
    expect(page.locator("#results .held")).to_contain_text(f"Up to {hidden} more")

    page.get_by_label("Group").first.select_option(label="Trader")
    traders = [r for r in shown if "Trader" in r.traits[0]]
    assert any(len(r.traits[0]) == 2 for r in traders)
    expect(page.locator("#results [role=status]")).to_have_text(f"{len(traders)} responses")


def test_the_plain_split_is_stated_and_every_groups_counts_are_shown(harbour):
    page = words(harbour.site / "questions" / "q7.html")
    assert "100% (9/9) of the “Harbour users” group chose " in page
    assert "Council officers60 (0%)0 (0%)6 (100%)" in page


STATEMENTS = {  # of each group's 30 voters, how many agree
    "The ferry should run later": (28, 27),
    "Close the quay to cars": (29, 2),
    "Sell the beach to a hotel": (1, 2),
}


@pytest.fixture(scope="module")
def poll(make_workshop, write_site):
    comments = ["timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body"]
    comments += [f"177000000000{n},{n},0,0,0,1,{text}" for n, text in enumerate(STATEMENTS)]
    votes = ["participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1,2"]
    for voter in range(60):
        cast = (1 if voter // 2 < agree[voter % 2] else -1 for agree in STATEMENTS.values())
        votes.append(f"{voter},{voter % 2},0,3,0,0,{','.join(map(str, cast))}")
    files = {"comments.csv": comments, "participants-votes.csv": votes}
    folder = make_workshop({f"responses/{name}": "\n".join(rows) for name, rows in files.items()})
    report = prepare(folder)
    return folder, report, write_site(report, folder)


def test_findings_rest_on_votes(poll):
    overview = words(poll[2] / "index.html")
    assert "60 people took part" in overview
    assert "What splits the room for–against “Close the quay to cars” 31–29" in overview
    assert re.search(
        "What Group A .30 people. backs more.*“Close the quay to cars” · Others: 2–28 29–1",
        overview,
    )
    [page] = map(words, (poll[2] / "questions").iterdir())
    outcomes = ("Accepted", "Divides the groups", "Rejected")
    for outcome, (text, agree) in zip(outcomes, STATEMENTS.items(), strict=True):
        assert f"“{text}” {outcome}: of 60 voters, {sum(agree)} agreed" in page


def test_a_difference_between_two_groups_is_on_both_their_pages(poll):
    pages = list((poll[2] / "groups").iterdir())
    assert len(pages) == 2
    assert all("29 of 30 votes against 2 of 30 votes" in words(page) for page in pages)


def test_word_and_powerpoint_draw_all_of_it(poll, survey):
    for folder, report in poll[:2], (survey.folder, survey.report):
        files = render_handouts(report.public, report.project, folder)
        assert [content[:2] for content in files.values()] == [b"PK"] * 2


def test_a_marked_letter_is_named_with_its_position_and_quoted_by_the_passage(make_workshop):
    question = "The ferry should run later. Do you agree?"
    filler = "Our members met in the hall last spring and talked for some hours. " * 12
    letters = {"Boat Club": "No. We ask that the slipway is mended first.", "Cafe Guild": "Yes."}
    files = {f"responses/{name}.txt": f"{text} {filler}" for name, text in letters.items()}
    files["responses/form.csv"] = f"participant,{question}\nperson-1,Yes it would help me home\n"
    files["project.yaml"] = f"""
title: Ferry
organisations: [Boat Club.txt]
sessions: [{{title: S, questions: [{{id: q, text: "{question}", kind: open, statement: true}}]}}]
exports:
  - {{file: Boat Club.txt, question: q, split: document}}
  - {{file: Cafe Guild.txt, question: q, split: document}}
"""
    folder = make_workshop(files)
    report = prepare(folder)
    outline = Outline(report.public)
    [[name, position, points]] = organisations.table(outline, outline.questions[0]).table.rows
    assert (name, position) == ("Boat Club", "Against")
    assert plain(points).startswith("“No. We ask that the slipway is mended first.”")
    assert any("slipway" in plain(found.title) for found in organisations.findings(outline))
    everything = b"".join(render_site(report.public, report.project, folder).values())
    assert b"Boat Club" in everything
    assert b"Cafe Guild" not in everything and b"person-1" not in everything
