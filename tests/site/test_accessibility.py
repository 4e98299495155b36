import pytest
from axe_playwright_python.sync_playwright import Axe


def one_of_each_kind(site):
    yield from (
        (site / f"{name}.html", "") for name in ("index", "groups", "methods", "brief", "summary")
    )
    yield site / "questions" / "q4.html", ""
    yield min((site / "topics").iterdir()), "?reasons=yes"
    yield site / "explore.html", "?q=parking"
    yield site / "glossary.html", "?show=%3Fq%3Dbus"


def the_other_kinds(site):
    yield from ((site / f"{name}.html", "") for name in ("questions", "phrases", "glossary"))
    yield from ((min((site / kind).iterdir()), "") for kind in ("sessions", "groups"))


@pytest.mark.parametrize(
    ("theme", "scheme"), [("default", "light"), ("default", "dark"), ("formal", "dark")]
)
def test_no_serious_violation(harbour, write_site, visit, theme, scheme):
    appearance = harbour.report.project.appearance.model_copy(update={"marking": "OFFICIAL"})
    site = write_site(harbour.report, harbour.folder, theme=theme, appearance=appearance)
    pages = [*one_of_each_kind(site), *(the_other_kinds(site) if scheme == "light" else ())]
    serious = []
    for path, query in pages:
        page = visit(path, query, color_scheme=scheme)
        options = {"resultTypes": ["violations"], "preload": False}
        for violation in Axe().run(page, options=options).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                serious.append((path.name, violation["id"], violation["nodes"][0]["html"]))
    assert serious == []


def test_a_number_opens_and_closes_by_keyboard(harbour, visit):
    page = visit(harbour.site / "index.html")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # the link that skips the navigation
    page.keyboard.press("Tab")
    number = page.locator("main a.count").first
    assert number.evaluate("link => link === document.activeElement")
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog[open] .responses li")
    assert page.evaluate("document.activeElement.closest('dialog') !== null")
    page.keyboard.press("Escape")
    assert page.locator("dialog").is_hidden()
    assert number.evaluate("link => link === document.activeElement")


def test_a_charts_numbers_are_reached_by_keyboard_through_its_table(harbour, visit):
    page = visit(harbour.site / "questions" / "q2.html")
    figure = page.locator("figure").first
    figure.locator("summary").press("Enter")
    cell = figure.locator("a.count").first
    cell.press("Enter")
    people = cell.inner_text().split()[0]
    assert page.inner_text("dialog[open] [role=status]").startswith(f"{people} people")
