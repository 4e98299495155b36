"""The workbench in a browser, driven as an analyst would drive it."""

import json
import re
import shutil

import docx
import lxml.html
import pptx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import reportgen
from reportgen.project.codebook import load_codebook

PAGES = ("index.html", "brief.html")


def slides_text(path):
    shapes = (shape for slide in pptx.Presentation(path).slides for shape in slide.shapes)
    return " ".join(shape.text for shape in shapes if shape.has_text_frame)


class Tab:
    def __init__(self, browser, url):
        self.page, self.errors = browser.new_page(viewport={"width": 1400, "height": 900}), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.set_default_timeout(60_000)
        self.page.goto(url)
        self.press()

    def press(self, *keys):
        """Press keys with no pause, and return the status line. "=text" is typed and entered."""
        for key in keys:
            if key.startswith("="):
                self.page.keyboard.type(key[1:])
                key = "Enter"
            elif len(key) == 1 and key.isupper():
                key = f"Shift+{key}"
            self.page.keyboard.press(key)
        self.page.wait_for_selector("body[data-busy=false]:not(:has(.waiting))")
        assert not self.errors
        return self.page.inner_text("#said")

    def count(self, label):
        return int(self.page.get_by_title(label, exact=True).locator(".count").inner_text())

    @property
    def texts(self):
        return self.page.locator("#rows .text").all_inner_texts()

    @property
    def claims(self):
        return self.page.locator("#rows .claim").all_inner_texts()

    def is_accessible(self):
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        assert not [v["id"] for v in found if v["impact"] in ("serious", "critical")], found
        return True


@pytest.fixture
def open_tab(browser):
    tabs = []

    def open_tab(url):
        tabs.append(Tab(browser, url))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.close()


def test_from_a_raw_export_to_an_edited_report(town, review, open_tab, tmp_path):
    tab = open_tab(review(town)[1])
    page, press = tab.page, tab.press

    # Reading
    assert "Where do you live?" in press("j", "p")
    press("o", "=masked")
    assert tab.texts == ["Margaret Thompson"] and tab.is_accessible()
    press("s")
    press("o", "=title", "Enter", "=Town survey")

    # Coding
    press("g", "c")
    press("/", "=numbskull", "e", "Escape")
    assert tab.count("All responses") == 50
    press("/", "=evening bus")
    assert len(tab.texts) == 4
    press("n", "=Night <b>services</b>", "=move", "Escape")
    assert tab.count("Night <b>services</b>") == 4
    press("o", "=night", "r", "=Late buses", "D", "=After dark.", "Control+Enter", "t", "=pos")
    praised = tab.texts[0]
    press("/", "=onerror", "a", "=late", "Escape")
    assert tab.count("Late buses") == 5 and tab.is_accessible()
    assert press("z").startswith("Undone: Added 1 response")
    assert tab.count("Late buses") == 4

    # Findings
    press("g", "f")
    press("o", "=topics")
    press(*"j" * next(n for n, row in enumerate(tab.claims) if "Late buses" in row))
    assert "Changed the finding" in press("r", "=Hire 2 people")
    press("r", "=“People want a night bus”")
    press("c", "=Margaret Thompson and <i>others</i> agree.", "Control+Enter")
    press("a", "=Try one. Ring 020 7946 0018.", "=Then extend it.", "Control+Enter")
    press("q")
    page.wait_for_selector(".option")
    press("=worry")
    press("o", "=opens")
    press(*"j" * tab.claims.index("People want a night bus"), "t")
    press("End", "Enter")
    opening = tab.claims
    assert opening[0] == "People want a night bus" and tab.is_accessible()

    # Spot check
    press("g", "s")
    press("Enter", "=10")
    press("y", "m", "=Oddments")  # it was marked right, but the next is corrected
    assert "counts as wrong" in press("y")
    press(*"yyyyyyyn")
    expect(page.locator(".result")).to_contain_text("8 of 10 coded rightly")
    assert tab.is_accessible()

    assert "slides.pptx" in press("B")
    assert page.evaluate("window.hacked") is None
    results = json.loads((town / "tables" / "results.json").read_bytes())
    responses = {row["text"]: row for row in results["responses"]}
    assert [t["stability"] for t in results["topics"] if t["label"] == "Late buses"] == [1]
    assert results["title"] == "Town survey"
    assert [group["name"] for group in results["groups"]] == ["North", "South"]
    assert responses[praised]["tone"] == "positive"
    assert responses["The council are a pack of numbskulls"]["status"] == "excluded"
    assert "Margaret" in responses["Ask Margaret Thompson about the school meals"]["masked"]
    with page.expect_popup() as popup:
        press("O")
    claims = popup.value.locator(".finding .claim")
    expect(claims).to_have_count(len(opening))
    expect(claims.first).to_have_text("People want a night bus")
    for text in (
        *(
            lxml.html.fromstring((town / "site" / name).read_text("utf-8")).text_content()
            for name in PAGES
        ),
        " ".join(p.text for p in docx.Document(town / "handouts" / "report.docx").paragraphs),
        slides_text(town / "handouts" / "slides.pptx"),
    ):
        assert "People want a night bus" in text and "“People want" not in text
        assert "The heading is the analyst's wording." in text
        assert "Analyst's comment: Margaret Thompson and <i>others</i> agree." in text
        assert "Analyst's recommendation: Try one. Ring [phone]." in text
        assert "Then extend it." in text
        assert "I worry about evening buses" in text
        assert re.search(r"a spot check found 80% \(\d+/\d+\) right", text)
    method = (town / "site" / "methods.html").read_text("utf-8")
    assert "49% to 94%" in method and "The analyst moved" in method

    elsewhere = tmp_path / "elsewhere"
    outputs = shutil.ignore_patterns(".reportgen", "site", "tables", "handouts")
    reportgen.build(shutil.copytree(town, elsewhere, ignore=outputs))
    for path in (p for name in ("site", "tables") for p in (elsewhere / name).rglob("*.*")):
        assert path.read_bytes() == (town / path.relative_to(elsewhere)).read_bytes(), path


def test_the_queue_the_offer_merging_and_splitting(town, serve, open_tab):
    with serve(town) as url:
        tab = open_tab(f"{url}#coding")
        page, press = tab.page, tab.press
        press(*"yyyyy")  # faster than they can be saved
        assert tab.count("Checked by you") == 5
        assert sum(len(pin.ids) for pin in load_codebook(town).corrected) == 5
        press(*"zzzzz")

        press("/", "=awful school meals", "m", "=Food")
        assert tab.count("Food") == 1  # and nothing else has moved
        offered = page.locator(".offer li")
        expect(offered.first).to_contain_text("school meals")
        similar = offered.all_inner_texts()
        press(".", "Escape", "o", "=food")
        assert sorted(tab.texts) == sorted([*similar, "The school meals are awful"])

        press("/", "=tree", "*", "m", "=Green", "Escape")
        press("/", "=bus", "*", "m", "=Transit", "Escape")
        press("o", "=green", "M", "=transit")
        assert tab.count("Transit") == 24
        press("S")
        expect(page.locator("#pages")).to_contain_text("12 selected")
        press("n", "=Half")
        press("o", "=half")
        assert len({"tree" in text for text in tab.texts}) == 1 and tab.count("Transit") == 12


def test_a_second_tab_follows_and_what_was_typed_is_kept(town, serve, open_tab):
    with serve(town) as url:
        one, other = open_tab(f"{url}#coding"), open_tab(f"{url}#coding")
        other.press("]", "]", "]", "r")
        one.press("]", "]", "]", "r", "=First")
        assert other.press("=Second").startswith("Not saved")
        expect(other.page.locator("dialog input")).to_have_value("Second")
        assert load_codebook(town).topics[0].label == "First"
        other.press("Enter")
        expect(one.page.locator("#heading h2")).to_have_text("Second")
    assert "has stopped" in one.press("y")


def test_by_mouse_and_through_the_address(town, serve, open_tab):
    with serve(town) as url:
        tab = open_tab(f"{url}#coding")
        page, press = tab.page, tab.press
        press("/", "=awful evening buses", "m", "=Oddments")  # so that another topic is likelier
        page.reload()
        page.wait_for_selector("button.choice")
        topics = page.locator("#detail dd").first.locator(".chip")
        before = topics.all_inner_texts()
        page.locator("button.choice").first.click(modifiers=["Shift"])
        assert press().startswith("Added 1 response")
        assert topics.all_inner_texts()[:-1] == before

        press("Escape")
        page.wait_for_url(lambda address: "search" not in address)
        first = page.url
        press("j", "j")
        text = page.inner_text("#detail blockquote")
        page.wait_for_url(lambda address: address != first)
        page.reload()
        press()
        expect(page.locator("#heading h2")).to_have_text("All responses")
        expect(page.locator("#detail blockquote")).to_have_text(text)
        press("g", "f")
        press("o", "=all findings")
        press("/", "=parking")
        assert tab.claims and all(
            "parking" in row.lower() for row in page.locator(".row[role]").all_inner_texts()
        )
        page.go_back()
        expect(page.locator("#heading h2")).to_have_text("Opens the report")
        page.go_back()
        expect(page.locator("#detail blockquote")).to_have_text(text)

        press("g", "s")
        press("Enter", "=6")
        places = set()
        for _ in range(5):
            right = page.locator(".mark").get_by_role("button", name="Right")
            places.add(right.bounding_box()["y"])
            right.click()
            press()
        assert len(places) == 1
        page.get_by_role("button", name="Build with hand-outs").click()
        assert "report.docx" in press()


def test_reading_says_what_is_too_small_and_joins_two_spellings(town, serve, open_tab):
    export = town / "responses" / "form.csv"
    export.write_text(export.read_text("utf-8").replace(",North,", ",Uptown,", 2), "utf-8")
    with serve(town) as url:
        tab = open_tab(f"{url}#reading")
        page, press = tab.page, tab.press
        press("]")
        expect(page.locator("#rows")).to_contain_text("Where do you live?")
        assert "#" not in page.inner_text("#rows") and "`" not in page.inner_text("#rows")
        assert "fewer than 5 people: “Uptown”" in press("[", "j", "p")
        press("o", "=groups", "/", "=uptown")
        assert "now counts as" in press("M", "=north")
        press("Escape")
        assert tab.texts == ["North", "South"] and tab.is_accessible()
        expect(page.locator("#rows")).to_contain_text("26 people")
        with export.open("a", encoding="utf-8") as file:
            file.write("2026/03/01 11:00:07,North,Please do not publish my answer.\n")
        press("o", "=set aside")
        expect(page.locator("#rows")).to_contain_text("asked not to be published", timeout=60_000)
        assert "Publishing 1 response" in press("P")
        assert tab.texts == []
        said = press("o", "=title", "End", "Enter", "=none")
        assert 'cannot be "none". Expected: a whole number.' in said


def test_the_tree_and_what_is_new(town, serve, open_tab):
    with serve(town) as url:
        tab = open_tab(f"{url}#coding")
        page, press = tab.page, tab.press
        press("/", "=tree", "*", "m", "=Green", "Escape")
        press("/", "=oak", "*", "p", "=Plant oaks", "Escape")
        labels = page.locator("#lists .label").all_inner_texts()
        assert labels.index("Plant oaks") > labels.index("Green")
        expect(page.get_by_title("Plant oaks")).to_have_class(re.compile("nested"))
        press("/", "=numbskull", "p", "=plant oaks", "Escape")
        assert (tab.count("Plant oaks"), tab.count("Green")) == (5, 13)

        with (town / "responses" / "form.csv").open("a", encoding="utf-8") as file:
            file.write("2026/03/01 11:00:07,North,The oaks need watering\n")
        page.get_by_title("New", exact=True).click()
        assert tab.texts == ["The oaks need watering"]
        press("o", "=green", "r", "=Nature")  # any edit pins it, but it is still unchecked
        press("o", "=new", "y")
        expect(page.get_by_title("New", exact=True)).to_have_count(0)


def test_a_key_point_typed_in_full_is_the_first_choice(browser, serve, town):
    labels = ["“the community developed packages”", "“Community”"]
    with serve(town) as url, browser.new_page() as page:
        page.goto(url)
        page.evaluate(
            """async (labels) => (await import("./dialogs.js")).pick(
                "Merge into", labels.map((label) => ({label})), (it) => (window.chosen = it.label)
            )""",
            labels,
        )
        page.keyboard.type("community\n")
        assert page.evaluate("chosen") == "“Community”"
