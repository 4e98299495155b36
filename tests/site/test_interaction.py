"""Drill-downs, charts and the explore page, against the analyst's own results."""

import shutil
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from reportgen.report.outline import Outline
from reportgen.report.slugs import slug
from reportgen.site.addresses import address

WIDE = {"width": 1280, "height": 900}


def listed(page, within):
    """The text of every response in a paged list."""
    texts, number = [], 1
    while True:
        texts += page.locator(f"{within} .response").all_text_contents()
        onward = page.locator(within).get_by_role("button", name="Next")
        if not onward.count() or onward.is_disabled():
            return sorted(texts)
        onward.click()
        number += 1
        expect(page.locator(f"{within} .pager")).to_contain_text(f"Page {number} of")


def test_a_bar_opens_exactly_its_responses_and_survives_a_reload(harbour, visit):
    results = harbour.report.results
    named = (topic for topic in results.analysis.whole.topics.top if not topic.leftovers)
    topic = max(named, key=lambda topic: topic.tally.people)
    entries = [entry for entry in results.entries if entry.key in topic.tally.members]
    page = visit(harbour.site / "topics.html")
    page.locator(".plot .mark-rect path").first.click()
    expect(page.locator("dialog [role=status]")).to_have_text(f"{len(entries)} responses")
    page.reload()
    expect(page.locator("dialog h2")).to_have_text(topic.label)
    assert listed(page, "dialog") == sorted(entry.text for entry in entries)


def test_filters_combine_and_live_in_the_address(harbour, visit):
    results = harbour.report.results
    page = visit(harbour.site / "explore.html")
    page.select_option("[name=question]", "q4")
    page.select_option("[name=group]", label="Traders")
    page.select_option("[name=tone]", "negative")
    expected = sorted(
        entry.text
        for entry in results.entries
        if (entry.question, entry.groups) == ("q4", ("Traders",))
        and results.analysis.sentiments[entry.key].tone == "negative"
    )
    expect(page.locator("#results [role=status]")).to_have_text(f"{len(expected)} responses")
    page.reload()
    expect(page.locator("[name=group]")).to_have_value(slug("Traders"))
    assert listed(page, "#results") == expected


def test_the_search_box_of_any_page_leads_to_the_responses(harbour, visit):
    page = visit(harbour.site / "questions" / "q1.html")
    page.get_by_role("searchbox").fill("parking")
    page.keyboard.press("Enter")
    expect(page.locator("#results mark").first).to_contain_text("park", ignore_case=True)
    expect(page.locator("#explore-map .legend").first).to_contain_text("Does not match")


def test_a_dot_shows_and_opens_its_response(awkward, visit):
    page = visit(awkward.site / "questions" / f"{slug('../Many')}.html", viewport=WIDE)
    dots = page.locator("#map .mark-symbol.role-mark").first.locator("path")
    texts = [response.text for response in awkward.report.public.responses]
    shown = dots.evaluate_all("dots => dots.map((dot) => dot.__data__.datum.response)")
    for text in awkward.hostile:
        dot = dots.nth(shown.index(texts.index(text)))
        dot.hover()
        page.wait_for_selector(f".tip:has-text('{text.split()[-2]}')")
        assert page.text_content(".tip").endswith(text)
    dot.click()
    page.wait_for_selector("dialog[open]")
    assert page.text_content("dialog .response") == text
    assert page.evaluate("window.hacked") is None


@pytest.mark.parametrize("view", ["circle", "distance", "parallel"])
def test_labels_on_the_map_and_the_word_chart_do_not_collide(harbour, visit, view):
    terms = "words" if view == "circle" else "phrases"
    page = visit(harbour.site / "topics.html", f"?view={view}&colour=group", viewport=WIDE)
    topics = harbour.report.public.analysis.whole.topics.top
    assert_apart(page.locator("#map figure"), len(topics))
    page = visit(harbour.site / "phrases.html", f"?terms={terms}", viewport=WIDE)
    assert_apart(page.locator("[data-figure=usage] figure").last, 8)


def assert_apart(figure, fewest):
    labels = figure.locator(".mark-text").last.locator("text")
    boxes = labels.evaluate_all("all => all.map((text) => text.getBoundingClientRect().toJSON())")
    assert len(boxes) >= fewest
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 1, (a, b)


def test_typicality_thins_the_map(harbour, visit):
    page = visit(harbour.site / "questions" / "q2.html")
    placements = harbour.report.public.analysis.questions["q2"].topics.placements.values()
    dots = page.locator("#map .mark-symbol.role-mark").first.locator("path")
    expect(dots).to_have_count(len(placements))
    page.select_option("[name=typical]", "75")
    expect(dots).to_have_count(sum(round(100 * p.typicality) >= 75 for p in placements))


def test_the_word_chart_gives_frequency_relative_to_each_groups_volume(harbour, visit):
    terms = harbour.report.public.analysis.questions["q2"].terms
    query = f"?left={slug('Traders')}&right={slug('Residents')}"
    page = visit(harbour.site / "questions" / "q2.html", query)
    rows = page.locator("[data-figure=usage] figure").first.locator("tbody tr")
    cells = rows.evaluate_all("rows => rows.map((r) => [...r.cells].map((c) => c.textContent))")
    assert len(cells) > 10
    for text, left, _, _, right, _, _ in cells:
        usage = next(term.usage for term in terms.words if term.text == text)
        for shown, group in ((left, "Traders"), (right, "Residents")):
            count = usage[group].count if group in usage else 0
            assert float(shown) == pytest.approx(1000 * count / terms.volume[group], abs=0.051)


def test_a_chart_saves_with_its_title_legend_marking_and_real_colours(awkward, visit):
    page = visit(awkward.site / "questions" / f"{slug('../Many')}.html")
    figure = page.locator("#map figure")
    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            figure.get_by_role("button", name=f"Save as {kind}").click()
        saved[kind] = download.value.path().read_bytes()
    text = " ".join(ElementTree.fromstring(saved["SVG"]).itertext())
    for words in (figure.locator("figcaption strong").inner_text(), "Negative", "<u>SECRET</u>"):
        assert words in text
    assert b'="var(' not in saved["SVG"]
    assert saved["PNG"].startswith(b"\x89PNG") and len(saved["PNG"]) > 10_000


def test_a_missing_data_file_is_explained(awkward, browser, tmp_path):
    site = shutil.copytree(awkward.site, tmp_path / "site", ignore=shutil.ignore_patterns("data"))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "explore.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("extract all of it")


def test_back_closes_the_responses_and_forward_opens_them_again(harbour, visit):
    page = visit(harbour.site / "index.html")
    address, panel = page.url, page.locator("dialog")
    page.locator(".tree a.count").first.click()
    expect(panel).to_be_visible()
    page.go_back()
    expect(panel).to_be_hidden()
    page.go_forward()
    expect(panel).to_be_visible()
    page.keyboard.press("Escape")
    expect(page).to_have_url(address)


def test_a_row_of_the_maps_table_opens_the_responses_that_it_counts(harbour, visit):
    page = visit(harbour.site / "explore.html", "?question=q2&tone=negative&typical=50")
    figure = page.locator("#explore-map figure")
    figure.locator("summary").click()
    number = figure.locator("a.count").first
    expected = number.inner_text()
    number.click()
    expect(page.locator("dialog [role=status]")).to_have_text(expected)


def test_every_filter_stays_in_force_and_in_view_until_it_is_lifted(harbour, visit):
    outline = Outline(harbour.report.public)
    topic = outline.main.top[0]
    query = f"?mainly={outline.main.slug}/0/0&others={slug('Traders')}"
    page = visit(harbour.site / "explore.html", query)
    page.select_option("[name=set]", topic.selection.name)
    page.select_option("[name=question]", "q2")
    page.select_option("[name=session]", index=1)
    chips = page.locator("#in-force li")
    expect(chips).to_have_count(5)
    page.reload()
    expect(chips).to_have_count(5)
    expect(page.locator("[name=set]")).to_have_value(topic.selection.name)
    title = page.locator("#explore-map figcaption strong")
    for words in (topic.label, "Mainly about", "other than Traders", outline.questions[1].title):
        expect(page.locator("#in-force")).to_contain_text(words)
        expect(title).to_contain_text(words)
    page.locator("[data-filter=mainly] button").click()
    expect(chips).to_have_count(4)
    assert "mainly" not in page.url and "set=" in page.url


def test_a_filtered_search_is_not_called_everyone(harbour, visit):
    page = visit(harbour.site / "explore.html", f"?q=the&group={slug('Traders')}")
    figure = page.locator("#query-tone")
    assert "Everyone" not in figure.text_content()
    assert "Traders" in figure.locator("figcaption strong").inner_text()


def test_two_groups_reload_as_the_same_pair(harbour, visit):
    page = visit(harbour.site / "phrases.html")
    menus = page.locator("[name=left], [name=right]")
    for name, group in (("right", "Traders"), ("left", "Traders"), ("left", "Harbour users")):
        page.select_option(f"[name={name}]", label=group)
    pair = menus.evaluate_all("menus => menus.map((menu) => menu.value)")
    page = visit(harbour.site / "phrases.html", "?" + page.url.partition("?")[2])
    assert menus.evaluate_all("menus => menus.map((menu) => menu.value)") == pair


@pytest.mark.parametrize("view", ["circle", "distance"])
def test_responses_with_no_topic_stand_outside_the_map(harbour, visit, view):
    outline = Outline(harbour.report.public)
    strays = {outline.responses.position[key] for key in outline.main.other.members}
    page = visit(harbour.site / "topics.html", f"?view={view}", viewport=WIDE)
    dots = page.locator("#map .mark-symbol.role-mark").first.locator("path")
    rows = dots.evaluate_all("dots => dots.map((dot) => dot.__data__.datum)")
    lowest = max(row["y"] for row in rows if row["response"] not in strays)
    assert strays and {row["response"] for row in rows if row["y"] > lowest} == strays
    expect(page.locator("#map .plot")).to_contain_text("These fit no topic")


def test_parallel_coordinates_draw_every_match_of_a_rare_word(harbour, visit):
    page = visit(harbour.site / "explore.html", "?q=slipway&view=parallel")
    matches = page.evaluate("Report.search.find('slipway').then((hits) => [...hits.keys()])")
    lines = page.locator("#explore-map .mark-line path")
    drawn = lines.evaluate_all("lines => lines.map((line) => line.__data__.datum.response)")
    assert len(drawn) == 150 and len(matches) > 3 and set(matches) <= set(drawn)


def test_responses_on_two_topics_can_be_listed(harbour, visit):
    results = harbour.report.results
    topics = results.analysis.whole.topics
    page = visit(harbour.site / "topics.html")
    page.locator("#map .onward a").click()
    page.wait_for_selector("dialog[open]")
    several = [e.text for e in results.entries if len(topics.placements[e.key].topics) > 1]
    assert listed(page, "dialog") == sorted(several)

    first, second = max(
        combinations(Outline(harbour.report.public).main.top, 2),
        key=lambda pair: len({*pair[0].selection.members} & {*pair[1].selection.members}),
    )
    both = {*first.record.tally.members} & {*second.record.tally.members}
    page = visit(harbour.site / "explore.html")
    page.select_option("[name=set]", first.selection.name)
    page.select_option("[name=also]", second.selection.name)
    expect(page.locator("#in-force li")).to_have_count(2)
    page = visit(harbour.site / "explore.html", "?" + page.url.partition("?")[2])
    assert listed(page, "#results") == sorted(e.text for e in results.entries if e.key in both)


def test_a_saved_chart_says_what_it_is_of_and_is_light_even_from_a_dark_page(harbour, visit):
    outline = Outline(harbour.report.public)
    scope = outline.questions[1]
    pages = [
        (address(scope.top[0].link.target), "", [scope.top[0].label, scope.title]),
        (address(outline.groups["Traders"].link.target), "", ["Group: Traders"]),
        ("explore.html", f"?q=the&question=q2&group={slug('Traders')}", [scope.title, "Traders"]),
    ]
    for path, query, expected in pages:
        page = visit(harbour.site / path, query, color_scheme="dark")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save as SVG").first.click()
        svg = ElementTree.fromstring(download.value.path().read_bytes())
        text = " ".join(" ".join(svg.itertext()).split())
        assert [
            words for words in (*expected, harbour.report.project.title) if words not in text
        ] == []
        assert svg[0].get("fill") == "#ffffff"
        assert (
            page.evaluate("getComputedStyle(document.body).backgroundColor") != "rgb(255, 255, 255)"
        )


@pytest.mark.parametrize("which", [0, -1])  # beside the panel, and under it
def test_a_double_click_on_a_number_leaves_its_responses_open(harbour, visit, which):
    page = visit(harbour.site / "index.html", viewport=WIDE)
    number = page.locator(".tree a.count").nth(which)
    number.hover()
    page.mouse.down()
    page.mouse.up()
    page.wait_for_selector("dialog[open]")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.locator("dialog").is_visible() and page.evaluate("getSelection().isCollapsed")
    page.mouse.click(5, 400)
    expect(page.locator("dialog")).to_be_hidden()


def test_the_focus_is_never_under_the_panels_heading(harbour, visit):
    page = visit(harbour.site / "index.html", "?show=%3Fquestion%3Dq2")
    page.locator("dialog").get_by_role("button", name="Next").focus()
    top = page.locator(".drawer-head").bounding_box()
    for _ in range(15):
        page.keyboard.press("Shift+Tab")
        assert page.locator(":focus").bounding_box()["y"] >= top["y"] + top["height"]


def test_copied_responses_have_their_group_and_question_and_no_score(harbour, visit):
    page = visit(harbour.site / "explore.html", "?q=parking&question=q2&reasons=yes")
    cards = page.locator("#results li")
    positions = cards.evaluate_all("all => all.map((card) => Number(card.dataset.response))")
    page.locator("#results ol").select_text()
    page.keyboard.press("Control+C")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("Control+V")
    public = harbour.report.public
    assert page.input_value("textarea").split("\n\n") == [
        f"“{r.text.strip()}”\n{r.group}, asked: {public.questions[1].text}"
        for r in (public.responses[position] for position in positions)
    ]
