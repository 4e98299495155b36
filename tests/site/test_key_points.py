"""Key points and sides in the browser, and the one page of a small report."""

import re

import pytest
from playwright.sync_api import expect

from reportgen.pipeline import prepare
from reportgen.site.render import render_site

ANSWERS = [
    "The room was too cold",
    "The room was far too cold all morning",
    "The room was too cold. Lunch was lovely.",
    "More time for the exercises",
    "We needed more time for the exercises",
    "Send the slides in advance",
    "A map of the building would help",
    "Start an hour later",
    "Quieter keyboards",
    "Invite somebody from finance",
    "Bigger name badges",
    "Fewer acronyms",
    "Record the talks",
]


def test_a_key_points_number_opens_its_responses_with_the_point_marked(harbour, visit):
    public = harbour.report.public
    point = public.analysis.questions["q6"].key_points[0]
    texts = {response.key: response.text for response in public.responses}
    page = visit(harbour.site / "questions" / "q6.html")
    page.locator(f"#points .leaves a.count[href$='point:{point.id}']").first.click()
    expect(page.locator("dialog .response")).to_have_count(len(point.spans))
    marked = page.locator("dialog .response").evaluate_all(
        "all => all.map((p) => [...p.querySelectorAll('mark')].map((m) => m.textContent).join(''))"
    )
    assert sorted(marked) == sorted(texts[key][a:b] for key, (a, b) in point.spans.items())

    page.get_by_role("link", name="Search and filter these responses").click()
    expect(page.locator("[name=point]")).to_have_value(f"q6/point:{point.id}")
    expect(page.locator("#results .response")).to_have_count(len(point.spans))


def test_explore_filters_by_side_and_by_key_point_together(harbour, visit):
    found = harbour.report.public.analysis.questions["q5"]
    against, status = found.stances["disagree"], "#results [role=status]"
    page = visit(harbour.site / "explore.html", "?question=q5")
    page.select_option("[name=side]", label="Against")
    expect(page.locator(status)).to_contain_text(f"{len(against.members)} responses")
    for side in "disagree", "agree":
        point = next(point for point in found.key_points if point.side == side)
        page.select_option("[name=point]", f"q5/point:{point.id}")
        page.reload()
        expect(page.locator("#in-force li")).to_have_count(3)
        both = len(set(point.spans) & set(against.members))
        listed = f"^{both} responses?$" if both else "No response matches."
        expect(page.locator(status)).to_have_text(re.compile(listed))


@pytest.fixture(scope="module")
def course(make_workshop):
    rows = [f"p{n},{'AB'[n % 2]},{text},{3 + n % 3}" for n, text in enumerate(ANSWERS)]
    head = "participant,group,What should we improve?,How would you rate the day?"
    folder = make_workshop({"responses/a.csv": "\n".join([head, *rows])})
    return folder, prepare(folder)


def test_a_small_report_is_one_page_with_every_response_and_no_test(course, write_site, visit):
    site = write_site(course[1], course[0])
    pages = {path.relative_to(site).as_posix(): path for path in site.rglob("*.html")}
    assert set(pages) == {
        "index.html",
        "explore.html",
        "methods.html",
        "brief.html",
        "summary.html",
    }
    for path in pages.values():
        text = path.read_text(encoding="utf-8").partition("<body")[2]
        assert set(re.findall(r'href="([^"#?]+\.html)', text)) <= set(pages)
        assert not re.search('data-figure="map"|Stability|chance|too few to tell', text, re.I)
    page = visit(site / "index.html")
    text = page.text_content("main")
    assert [answer for answer in ANSWERS if answer not in text] == []
    assert "How would you rate the day?" in text
    expect(page.locator(".abstract")).to_contain_text("3 of 13 people")
    assert visit(site / "summary.html").pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_a_workshops_own_pages_keep_the_pages_that_they_may_link_to(course, make_workshop):
    folder = make_workshop({"templates/pages/index.html": '<a href="questions.html">All</a>'})
    assert "questions.html" in render_site(course[1].public, course[1].project, folder)
