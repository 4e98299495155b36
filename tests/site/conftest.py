import csv
import io
from types import SimpleNamespace

import pytest

from reportgen.pipeline import prepare
from reportgen.site.render import render_site

HOSTILE = [
    "</script><script>window.hacked = 1</script> parking is awful",
    "<img src=x onerror='window.hacked = 1'> the parking is too dear",
    "{{ 7*7 }} {% raw %} parking <!-- costs too much",
    "\"'><svg onload=window.hacked=1> parking & var(--ink) \u2028 fines",
    "😀😀 𝒜 parking is terrible, __proto__ constructor (a+)+$ \\",
]
GROUPS = [
    "<b>Bold</b> & co",
    "CON",
    "con/../x, the Association of Intergenerational Allotment Holders",
    "Tiny",
]
QUESTIONS = """
title: "<i>Title</i> {{ 7*7 }} </title>"
summary: "# Heading\\n**Bold** <script>window.hacked = 1</script> ![x](x.png) [a](javascript:x)"
appearance: {marking: "<u>SECRET</u>"}
columns: {code: code}
privacy: {mask: [Zebediah]}
sessions:
  - title: "<s>Session</s>"
    questions:
      - {id: "../Many", text: "<em>What</em> should change?</script>"}
      - {id: none, text: "Nobody answers this?"}
      - {id: one, text: "One answers this?"}
      - {id: three, text: "Three answer this?"}
      - {id: same, text: "All say the same?"}
      - {id: nothing, text: "Anything else?"}
      - {id: vote, text: "Which day?", kind: choice, options: ["<a>Monday", Friday]}
"""
SUBJECTS = {
    "parking": ["parking spaces", "car park fees", "parking fines"],
    "buses": ["bus routes", "evening buses", "the bus timetable"],
    "schools": ["school meals", "school teachers", "school classrooms"],
    "trees": ["oak trees", "tree planting", "street trees"],
}
FORMS = [
    "The flood closed our shop",
    "Floods come every winter",
    "Flooding ruins the cellars",
    "Taxes are too high",
    "Better visualization of the plans",
    "The cafe by the town center is shut",
    "Welcome LGBTQ+ groups",
    "A quiet place for children and/or dogs",
    "Kites first. "
    + "Then the dull middle runs on. " * 50
    + "Then more parking fines and balloons.",
]
REMARKS = ["I love {}", "{} are awful", "We need better {}", "I don't like {}", "Look at {} (R&D)"]


def _awkward_rows():
    texts = [(text, "parking") for text in HOSTILE]
    texts += [
        (remark.format(thing), code)
        for code, things in SUBJECTS.items()
        for thing in things
        for remark in REMARKS
    ]
    texts += [("A" * 300 + " " + "and the long story goes on " * 60 + "until a zeppelin lands", "")]
    texts += [(text, "") for text in FORMS]
    texts += [("Je voudrais plus de bus le soir dans notre quartier, merci beaucoup", "")]
    texts += [("我们需要更多的公交车和停车位", ""), ("n/a", "")]
    rows = [("../Many", n, text, code) for n, (text, code) in enumerate(texts)]
    rows += [("one", 0, "The only answer", "")]
    rows += [("three", n, text, "") for n, text in enumerate(["Cost", "Time", "More shade"])]
    rows += [("same", n, "Fix the roads", "") for n in range(30)]
    rows += [("nothing", n, "Nothing", "") for n in range(4)]
    rows += [("vote", n, ["<a>Monday", "Friday"][n % 2], "") for n in range(30)]
    for question, person, text, code in rows:
        group = "Tiny" if person == 7 else "" if person == 8 else GROUPS[person % 3]
        yield question, f"person-{person:03}", group, text, code


@pytest.fixture(scope="session")
def write_site(tmp_path_factory):
    """Render a prepared report, with changes to its project, and return the folder it is in."""

    def write(report, folder, **changes):
        site = tmp_path_factory.mktemp("site")
        files = render_site(report.public, report.project.model_copy(update=changes), folder)
        for name, content in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content)
        return site

    return write


@pytest.fixture(scope="session")
def harbour(example):
    """The example, with what the site was made from."""
    return SimpleNamespace(
        folder=example.folder, site=example.folder / "site", report=prepare(example.folder)
    )


@pytest.fixture(scope="session")
def awkward(make_workshop, write_site):
    """Hostile text in every field, and questions with few, no or identical responses."""
    export = io.StringIO()
    csv.writer(export).writerows([("question", "participant", "group", "text", "code")])
    csv.writer(export).writerows(_awkward_rows())
    folder = make_workshop({"project.yaml": QUESTIONS, "responses/all.csv": export.getvalue()})
    report = prepare(folder)
    site = write_site(report, folder)
    return SimpleNamespace(folder=folder, report=report, site=site, hostile=HOSTILE)


SURVEY = """
title: Town survey
exports: [{file: spring.csv, wave: Spring}, {file: autumn.csv, wave: Autumn}]
group_by: Role
breakdowns: [Area]
columns: {"What should change?": open}
"""
SCALE = ["Very poor", "Poor", "Good", "Very good", "Don't know"]


def _wave(autumn):
    """Buses are the north's complaint, and parking is better by the autumn."""
    export = io.StringIO()
    rows = csv.writer(export)
    head = ["Role", "Area", "How likely are you to recommend the town?", "What should change?"]
    head += [f"How good are these? [{row}]" for row in ("Parking", "Buses", "Parks")]
    rows.writerow(head + ["Which day suits you?"] * autumn)
    for n in range(66):
        role = "Resident, Trader" if n % 11 == 0 else ["Resident", "Trader"][n % 2]
        area = "Farms" if n % 13 == 1 else "North" if n % 3 else "Quay"
        subject = "buses" if area == "North" and n % 5 else ["parking", "trees"][n % 4 // 2]
        text = REMARKS[1 + n % 2].format(SUBJECTS[subject][n // 3 % 3])
        grid = [SCALE[n % 2 + 2 * autumn], SCALE[n % 5], SCALE[n // 2 % 4]]
        day = [["Monday", "Friday"][n // 4 % 2]] * autumn
        rows.writerow([role, area, n % 7 if subject == "buses" else 7 + n % 4, text, *grid, *day])
    return export.getvalue()


@pytest.fixture(scope="session")
def survey(make_workshop, write_site):
    """Two waves, a second breakdown, people in two groups, a grid and a net promoter score."""
    exports = {"responses/spring.csv": _wave(False), "responses/autumn.csv": _wave(True)}
    folder = make_workshop({"project.yaml": SURVEY, **exports})
    report = prepare(folder)
    return SimpleNamespace(folder=folder, report=report, site=write_site(report, folder))


@pytest.fixture
def visit(browser):
    """Open a page from disk and wait until it is drawn. Any error or request fails the test."""
    tabs, problems = {}, []

    def request(made):
        if not made.url.startswith(("file:", "data:", "blob:")):
            problems.append(made.url)

    def open_page(path, query="", **options):
        if (key := repr(options)) not in tabs:
            tabs[key] = page = browser.new_context(offline=True, **options).new_page()
            page.set_default_timeout(20_000)
            page.on("console", lambda message: problems.append(f"{page.url}: {message.text}"))
            page.on("pageerror", lambda error: problems.append(f"{page.url}: {error}"))
            page.on("dialog", lambda dialog: problems.append(dialog.message))
            page.on("request", request)
        page = tabs[key]
        page.goto(path.as_uri() + query)
        if path.name not in ("brief.html", "summary.html") and options.get(
            "java_script_enabled", True
        ):
            page.wait_for_selector("html[data-ready]", state="attached")
        return page

    yield open_page
    for page in tabs.values():
        page.context.close()
    assert problems == []
