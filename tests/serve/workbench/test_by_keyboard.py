import json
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
        """With no pause between them. "=text" is typed and entered."""
        for key in keys:
            if key.startswith("="):
                self.page.keyboard.type(key[1:])
            shift = "Shift+" * (len(key) == 1 and key.isupper())
            self.page.keyboard.press("Enter" if key.startswith("=") else shift + key)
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
    yield lambda url: tabs.append(Tab(browser, url)) or tabs[-1]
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
    press("o", "=night", "r", "=Late buses", "D", "=After dark.", "t", "=pos")
    praised = tab.texts[0]
    press("/", "=onerror", "a", "=late", "Escape")
    assert tab.count("Late buses") == 5 and tab.is_accessible()
    assert press("z").startswith("Undone: Added 1 response")
    assert tab.count("Late buses") == 4

    # Findings
    press("g", "f")
    press("o", "=topics")
    press(*"j" * next(n for n, row in enumerate(tab.claims) if "Late buses" in row))
    assert "would go out of date" in press("r", "=40 people want a night bus")
    press("Control+a", "=“People want a night bus”")
    press("c", "=Margaret Thompson and <i>others</i> agree.", "a", "=Try one. Ring 020 7946 0018.")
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
        assert "I worry about evening buses" in text
        assert "8 of 10 responses drawn at random" in text and "49% to 94%" in text
        assert "The analyst moved" in text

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
