import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen import pipeline
from reportgen.disclosure.blinding import blind
from reportgen.disclosure.respondents import singles_out
from reportgen.records.workshop import Answer, Question, Response, Session, Workshop


def shown(sizes, minimum, *, known=True, silent=()):
    """How many responses show each group. `silent` are the groups of people who said "n/a"."""
    people = [(group, "analysed") for group in Counter(sizes).elements()]
    people += [(group, "non_answer") for group in silent]
    responses = [
        Response(f"r{n}", "a.csv", n, "q", author, f"{n}", f"{n}", status, traits=traits)
        for n, (group, status) in enumerate(people)
        for author, traits in [(f"p{n}" if known else None, ((group,) if group else (),))]
    ]
    workshop = Workshop((Session("s", "S"),), (Question("q", "Q", "s"),), tuple(responses), (), ())
    return Counter("".join(by.shown[0]) or None for _, _, by in blind(workshop, minimum).responses)


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ({"A": 9, "B": 3}, {"A": 9, "B": 3}),
        ({"A": 9, "B": 3, None: 1}, {"A": 7, "B": 3, None: 3}),
        ({"A": 9, "B": 2}, {None: 11}),  # whatever is not A's would be B's
        ({"A": 9, "B": 5, "C": 2}, {"A": 9, None: 7}),
        ({"A": 9, "B": 2, "C": 2}, {"A": 9, None: 4}),
        ({"A": 90, "B": 50, "C": 1}, {"A": 88, "B": 50, None: 3}),
    ],
)
def test_who_is_named(sizes, expected):
    assert shown(sizes, 3) == expected


@given(
    st.dictionaries(st.sampled_from([*"ABCDE", None]), st.integers(1, 30)),
    st.lists(st.sampled_from([*"ABCDEF", None]), max_size=3),
    st.integers(1, 6),
)
def test_no_label_and_no_lack_of_one_is_shared_by_too_few(sizes, silent, minimum):
    found = shown(sizes, minimum, silent=silent)
    assert set(found) == {None} or min(found.values(), default=minimum) >= minimum


def test_a_lone_non_answer_is_not_alone_in_showing_no_group():
    """And the labels are just as they would be had the mayor answered, and somebody else not."""
    for large in 12, 40:
        silent = shown({"A": 50, "B": large}, 5, silent=["Mayor"])
        assert silent[None] >= 5
        assert silent == shown({"A": 49, "B": large, "Mayor": 1}, 5, silent=["A"])


@pytest.mark.parametrize(("group", "rows"), [("Chief executive", 30), ("Board", 6)])
def test_rows_do_not_pass_as_people_where_authors_are_unknown(group, rows):
    assert group not in shown({"Staff": 40, "Users": 40, group: rows}, 5, known=False)


def test_what_one_person_typed_is_no_option():
    question = Question("q", "Why?", "s", "choice", ("Cost", "Time", "HIV"))
    chosen = ["Cost"] * 6 + ["Time"] * 6 + ["HIV"]
    answers = tuple(Answer(f"a{n}", "q", f"p{n}", (option,)) for n, option in enumerate(chosen))
    blinded = blind(Workshop((), (question,), (), answers, ()), 5)
    assert blinded.questions[0].options == ("Cost", "Time", "Other")
    assert Counter(vote.options[0] for vote in blinded.turnout.votes)["Other"] == 1
    assert "HIV" in blinded.notes[0]


def test_two_rows_that_differ_by_one_person_single_them_out():
    people = {(("Officer",), ("Hall",)): 5, (("Officer",), ("Quay",)): 1}
    people |= {(("Resident",), ("Quay",)): 20}
    assert singles_out(people, 5)
    assert not singles_out(people | {(("Resident",), ("Hall",)): 3}, 5)


SUBJECTS = ["The buses are late", "Parking costs too much", "We need a bigger playground"]


def test_planted_identities_are_nowhere_in_the_site(make_workshop):
    rows = ["Timestamp,Participant,Name,Email,Job title,Group,Flag,What should change here?"]
    for n in range(24):
        group = "Zookeepers" if n < 2 else ["Residents", "Traders", "Visitors"][n % 3]
        text = f"{SUBJECTS[n % 3]} in street {n}, as Quillon{chr(97 + n)} Varrowmere said"
        text += {3: " (ring 01632 960418)", 4: " (qv4@example.org)"}.get(n, "")
        text, flag = ("Withdrawn slander about the mayor", "remove") if n == 5 else (text, "ok")
        rows.append(
            f"2026-03-04 09:{n + 31}:47,ZX{n + 900},Quillon{chr(97 + n)} Varrowmere,"
            f'qv{n}@example.org,Chief Lamplighter {n},{group},{flag},"{text}"'
        )
    project = "title: Town\nexclude: {where: {Flag: [remove]}}\n"
    folder = make_workshop(
        {"responses/secret-export.csv": "\n".join(rows), "project.yaml": project}
    )
    assert len(reportgen.build(folder).workshop.responses) == 24

    planted = (
        r"quillon|varrowmere|qv\d+@|zx9\d\d|lamplighter|zookeepers|960418|slander|secret-export"
    )
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    site = "\n".join(f"{p.name} {p.read_text(encoding='utf-8', errors='ignore')}" for p in files)
    assert "playground" in site
    assert re.findall(rf"{planted}|09:\d\d:47", site, re.IGNORECASE) == []
    tables = (folder / "tables" / "results.json").read_text(encoding="utf-8")
    assert all(word in tables for word in ("Varrowmere", "Zookeepers", "slander"))


def test_a_count_across_questions_is_true_and_links_nobodys_answers(make_workshop):
    rows = [f"{q},p{n},G{n % 2},{SUBJECTS[n % 3]} {n}" for q in ("Why?", "How?") for n in range(12)]
    rows += [f"{q},p1,G1,The XQZ tidal barrage worries me" for q in ("Why?", "How?")]
    header = "question,participant,group,text\n"
    public = pipeline.prepare(make_workshop({"responses/a.csv": header + "\n".join(rows)})).public
    analysis, whole = public.analysis, public.analysis.whole
    assert whole.unit == "responses"
    assert {acronym.text: acronym.tally.people for acronym in analysis.acronyms} == {"XQZ": 2}
    for item in (*whole.terms.words, *whole.terms.phrases, *whole.topics.topics):
        assert item.tally.people == len(item.tally.members)
