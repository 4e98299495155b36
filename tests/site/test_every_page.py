"""Every page, opened from disk in Chromium under its content security policy."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from reportgen.report.outline import Outline

PHONE = {"width": 375, "height": 700}

# Each number, in the text or on a chart, against what selecting its responses gives.
INSPECT = """async (names) => {
  const claims = [...document.querySelectorAll("a.count")].map((a) => [a.href, a.textContent]);
  for (const script of document.querySelectorAll("figure script")) {
    for (const { link, tip } of JSON.parse(script.textContent).rows) {
      if (link) claims.push([link, tip.match(/[\\d,]+ of [\\d,]+ \\w+(?= \\([^(]*$)/)[0]]);
    }
  }
  const wrong = [];
  for (const [href, text] of claims) {
    const { people, positions, held } = await Report.select(Report.address.filtersOf(href));
    const stated = text.match(/^(?:All )?([\\d,]+)(?: |$)/)?.[1].replaceAll(",", "");
    const found = /response/.test(text) || people === null ? positions.length + held : people;
    const unitless = stated && /people|person/.test(text) && people === null;
    const differs = stated && Number(stated) !== found;
    if (!positions.length || unitless || differs) wrong.push([href, text, found]);
  }
  const plots = [...document.querySelectorAll(".plot")].filter((plot) => plot.offsetParent);
  // A topic's own name may end in "…", and then it must be drawn in full.
  const isCut = (text) => text.endsWith("…") && !names.includes(text);
  const cutOff = (plot) => {
    const frame = plot.getBoundingClientRect();
    const outside = (box) =>
      box.left < frame.left - 1 || box.right > frame.right + 1
      || box.bottom > frame.bottom + 2;
    const texts = [...plot.querySelectorAll("text")].filter((text) => text.textContent);
    return texts
      .filter((text) => isCut(text.textContent) || outside(text.getBoundingClientRect()))
      .map((text) => text.textContent);
  };
  const tiny = (text) =>
    text.getBoundingClientRect().height < 11 && text.getBoundingClientRect().width > 0;
  return {
    wrong,
    claims: claims.length,
    charts: plots.length,
    blank: plots.filter((plot) => plot.querySelectorAll(".role-mark > *").length < 2).length,
    untabled: plots.filter((plot) => !plot.closest("figure").querySelector("tbody tr")).length,
    cut: plots.flatMap(cutOff),
    small: [...document.querySelectorAll("svg text")].filter(tiny).length,
    sideways: document.documentElement.scrollWidth > innerWidth,
    hacked: "hacked" in window,
  };
}"""


@pytest.fixture(params=["harbour", "awkward", "survey"])
def workshop(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def site(workshop):
    return workshop.site


def test_pages_draw_on_a_phone_and_their_numbers_equal_their_drill_downs(workshop, visit):
    scopes = Outline(workshop.report.public).scopes
    names = [topic.label for scope in scopes for topic in scope.topics.values()]
    claims = charts = 0
    for path in sorted(workshop.site.rglob("*.html")):
        if path.name in ("brief.html", "summary.html"):
            continue  # it has no script to select with
        found = visit(path, viewport=PHONE).evaluate(INSPECT, names)
        claims += found.pop("claims")
        charts += found.pop("charts")
        assert not any(found.values()), (path.name, found)
    assert claims > 100
    assert charts > 10


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.targets += [value for name, value in attrs if name in ("href", "src", "action")]
        self.ids.update(value for name, value in attrs if name == "id")


def test_no_link_is_broken_and_no_page_is_an_orphan(site):
    pages = {path.resolve(): Links(path) for path in site.rglob("*.html")}
    reached = set()
    for path, links in pages.items():
        for parts in map(urlsplit, links.targets):
            if parts.scheme != "data":
                target = (path.parent / parts.path).resolve() if parts.path else path
                assert target.is_file() and not parts.scheme, (path, parts)
                assert not parts.fragment or parts.fragment in pages[target].ids, (path, parts)
                reached.update({target} - {path})
    assert reached >= set(pages)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("none", ["Nobody has answered."]),
        ("one", ["1 person", "The only answer"]),
        ("three", ["3 people", "Cost", "Time", "More shade"]),
        ("same", ["30 people", "Fix the roads"]),
        ("nothing", ["“Nothing” or “none”: 4"]),
        ("vote", ["30 people", "<a>Monday"]),
    ],
)
def test_a_thin_question_still_has_a_sensible_page(awkward, visit, question, expected):
    page = visit(awkward.site / "questions" / f"{question}.html", java_script_enabled=False)
    text = page.inner_text("main")
    assert [words for words in expected if words not in text] == []


def test_peoples_coding_is_set_against_the_topics(awkward, visit):
    page = visit(awkward.site / "methods.html")
    row = page.locator("#coding tbody tr", has=page.get_by_role("rowheader", name="schools"))
    assert sum(map(int, row.last.locator("a.count").all_text_contents())) == 15


def test_findings_quotes_and_tables_read_without_javascript(harbour, visit):
    page = visit(harbour.site / "index.html", java_script_enabled=False)
    findings = harbour.report.public.analysis.questions.values()
    points = [(point, f.tally.people) for f in findings for point in f.key_points]
    largest, _ = max(points, key=lambda pair: pair[0].tally.people)
    text = page.inner_text("main")
    assert largest.text.casefold() in text.casefold()
    assert page.locator(".tree blockquote").first.is_visible()
    assert page.locator("[role=search]").is_hidden()
    page = visit(harbour.site / "questions" / "q1.html", java_script_enabled=False)
    assert page.locator("figure table").first.is_visible()


def test_a_topics_bar_is_its_share_of_everyone_and_opens_its_responses(harbour, visit):
    page = visit(harbour.site / "index.html")
    branch = page.locator(".branch").first
    people, base = map(int, re.findall(r"\d+", branch.locator("a.count").inner_text()))
    track, bar = (rect.bounding_box()["width"] for rect in branch.locator("rect").all())
    assert bar / track == pytest.approx(people / base, abs=0.01)
    branch.locator("rect").last.click()
    expect(page.locator("dialog [role=status]")).to_contain_text(f"{people} people")


def test_the_summary_prints_on_two_sheets_at_most(site, visit):
    page = visit(site / "summary.html")
    for paper in "A4", "Letter":
        assert 1 <= page.pdf(format=paper).count(b"/Type /Page\n") <= 2


def test_the_brief_stands_alone_and_prints_to_a_few_pages(harbour, visit, tmp_path):
    content = (harbour.site / "brief.html").read_bytes()
    assert len(content) < 1_000_000
    assert b"<script" not in content
    (tmp_path / "brief.html").write_bytes(content)
    page = visit(tmp_path / "brief.html")
    assert page.locator("a").count() == 0
    assert page.locator("svg rect").count() > 20
    assert 2 <= page.pdf(format="A4").count(b"/Type /Page\n") <= 10


def test_the_brief_and_the_table_of_questions_can_be_read_on_a_phone(site, visit):
    page = visit(site / "brief.html", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    heights = page.locator("svg text").evaluate_all(
        "all => all.map((text) => text.getBoundingClientRect().height)"
    )
    assert all(height >= 11 for height in heights)
    page = visit(site / "questions.html", viewport=PHONE)
    edges = page.locator(".glance tbody tr > *").evaluate_all(
        "all => all.map((cell) => cell.getBoundingClientRect().right)"
    )
    assert max(edges) <= PHONE["width"]


def test_a_chart_on_a_phone_names_every_group_in_full(awkward, visit):
    page = visit(awkward.site / "questions" / "vote.html", viewport=PHONE)
    drawn = "".join("".join(page.locator("#groups .plot text").all_text_contents()).split())
    for group in awkward.report.public.analysis.questions["vote"].comparison.sizes:
        assert "".join(group.split()) in drawn
