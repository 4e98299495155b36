import random

from reportgen.locations import bundled
from reportgen.records.headcount import count_people, headcount
from reportgen.records.workshop import Answer


def test_a_person_counts_once_in_all_and_once_under_each_value():
    rows = [("ann", ["b", "a"]), ("ann", ["a"]), ("bo", ["a"]), ("cy", [])]
    assert count_people(rows) == (3, {"a": 2, "b": 1})


def test_the_browser_counts_as_python_does(browser):
    draw = random.Random(1)
    people = ["1", "01", "__proto__", "é", "e\u0301", "😀", *"abcdef"]
    cases = [draw.choices(people, k=draw.randrange(30)) for _ in range(50)]
    source = (bundled("templates") / "review" / "headcount.js").read_text(encoding="utf-8")
    script = """async ([source, cases]) => {
      const { countPeople } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
      return cases.map((authors) => countPeople(authors.map((person) => ({ person }))));
    }"""
    with browser.new_page() as page:
        counted = page.evaluate(script, [source, cases])
    assert counted == [count_people((who, ()) for who in case).people for case in cases]
    assert counted == [headcount(Answer("r", "q", who, ()) for who in case) for case in cases]
