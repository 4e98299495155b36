from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reportgen.project.codebook import load_codebook
from reportgen.serve.server import Server
from reportgen.serve.workbench.desk import Desk
from reportgen.serve.workbench.model_screen import (
    Settings,
    forget_pasted,
    model_requests,
    paste_reply,
    take_pasted,
)
from reportgen.serve.workbench.routes import Workbench
from tests.llm.conftest import TEXTS

STRAY = "Plant more trees"


@pytest.fixture
def page(browser, town):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    with closing(Desk(town.folder)) as desk, closing(context):
        workbench = Workbench(desk)
        with Server("127.0.0.1", 0, workbench.routes) as server:
            page = context.new_page()
            page.set_default_timeout(60_000)
            page.goto(f"{server.url}{workbench.path}#model")
            page.get_by_role("button", name="Copy the request").wait_for()
            yield page


def answer(page, text):
    page.locator("#dialog").get_by_role("textbox").fill(text)
    page.locator("#dialog button.main").click()
    page.locator("body[data-busy=false]").wait_for()


def test_copy_and_paste(page, town, model, truth):
    def stray(step, reply):
        if step == "label":
            number = model.requests[-1].split(f"] {STRAY}\n")[0].rpartition("[")[2]
            reply["labels"][number] = ["K1"]
        return reply

    model.tamper = stray
    assert not Axe().run(page).violations_count
    page.keyboard.press("n")
    answer(page, "Chat")
    page.keyboard.press("p")
    answer(page, "Sorry, no.")
    expect(page.get_by_role("alert")).to_contain_text("It holds no JSON object")
    page.keyboard.press("Escape")
    for _ in range(4):
        page.get_by_role("button", name="Copy the request").click()
        expect(page.locator("#said")).to_contain_text("Copied")
        request = page.evaluate("navigator.clipboard.readText()")
        page.keyboard.press("p")
        answer(page, model(request))
    page.get_by_role("button", name="Take the model's coding").click()
    expect(page.locator("#said")).to_contain_text("Chat coded 52 responses", timeout=60_000)
    assert town.members()["The town needs trees"] == truth["The town needs trees"] - {STRAY}

    page.get_by_role("button", name="Coding", exact=False).first.click()
    page.get_by_role("button", name="Least sure first").click()
    expect(page.locator("#row-0 .text")).to_have_text(STRAY, timeout=60_000)
    page.keyboard.press("z")
    expect(page.locator("#said")).to_contain_text("Undone", timeout=60_000)
    assert not load_codebook(town.folder).pinned_with.models


def test_the_screen_opens_with_too_short_a_context(town):
    with closing(Desk(town.folder)) as desk:
        desk.refresh()
        shown = model_requests(desk, Settings(context=2000))
    assert "Raise the context length" in shown["problem"]


def test_a_server(page, town, server, truth):
    page.get_by_role("button", name="On a server").click()
    page.keyboard.press("Enter")
    answer(page, "m")
    answer(page, "https://models.invalid/v1")
    expect(page.locator("#dialog")).to_contain_text("not this machine: 52 masked responses")
    answer(page, "yes")
    expect(page.get_by_role("alert")).to_have_text("Nothing was sent.")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Send to a server").click()
    answer(page, server.url)
    expect(page.locator("#said")).to_contain_text("m coded 52 responses", timeout=60_000)
    assert town.members() == truth


def test_the_pastes_of_one_question_outlast_the_work_on_another(town, model):
    rows = "".join(f'q2,who-b{n},"{text} too"\n' for n, text in enumerate(TEXTS))
    (town.folder / "responses" / "more.csv").write_text(f"question,participant,text\n{rows}")
    project = town.folder / "project.yaml"
    project.write_text(project.read_text().replace("}]", "}, {id: q2, text: 'What else?'}]"))
    with closing(Desk(town.folder)) as desk:
        desk.refresh()
        first, second = (Settings(question=name) for name in desk.coding.questions)
        for settings in first, second:
            while requests := model_requests(desk, settings)["requests"]:
                paste_reply(desk, settings, requests[0]["id"], model(requests[0]["text"]))
        take_pasted(desk, first)
        assert model_requests(desk, second)["ready"]
        forget_pasted(desk, first.model_copy(update={"again": True}))
        assert model_requests(desk, second)["ready"]
        forget_pasted(desk, second)
        assert not model_requests(desk, second)["ready"]
