import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen import pipeline
from reportgen.disclosure import blind, nameable
from reportgen.records.workshop import Question, Response, Session, Workshop


@pytest.mark.parametrize(
    ("sizes", "named"),
    [
        ({"A": 9, "B": 3}, {"A", "B"}),
        ({"A": 9, "B": 3, None: 1}, {"A", "B"}),
        ({"A": 9, "B": 2}, set()),  # whatever is not A's would be B's
        ({"A": 9, "B": 5, "C": 2}, {"A"}),
        ({"A": 9, "B": 2, "C": 2}, {"A"}),
        ({"A": 9, "B": 5, "C": 1, "D": 1}, {"A"}),
        ({"A": 9, "B": 2, None: 6}, {"A"}),
    ],
)
def test_nameable(sizes, named):
    assert nameable(sizes, 3) == named


@given(st.dictionaries(st.sampled_from([*"ABCDE", None]), st.integers(1, 8)), st.integers(1, 6))
def test_no_small_group_is_named_or_left_alone_in_the_remainder(sizes, minimum):
    named = nameable(sizes, minimum)
    assert all(sizes[group] >= minimum for group in named)
    rest = {group: size for group, size in sizes.items() if group not in named}
    if named and set(rest) - {None}:
        assert len(rest) >= 2
        assert sum(rest.values()) >= minimum


def test_what_is_shown_does_not_depend_on_file_order_or_author():
    rng = random.Random(1)
    responses = [
        Response(f"r{n}", "a.csv", n, "q", f"p{n}", text, text, traits=(("AB"[n % 2],),))
        for n, text in enumerate(rng.choices(["Cost", "Buses", "Parking", "Noise"], k=30))
    ]
    workshop = Workshop((Session("s", "S"),), (Question("q", "Q", "s"),), tuple(responses), (), ())
    others = [replace(r, id=f"x{r.id}", participant=f"x{r.id}") for r in rng.sample(responses, 30)]

    def shown(workshop):
        return [(key, group, r.masked) for key, group, r in blind(workshop, 3).responses]

    assert shown(workshop) == shown(replace(workshop, responses=tuple(others)))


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


def test_no_count_shows_that_one_person_wrote_under_two_questions(make_workshop):
    rows = [f"{q},p{n},G{n % 2},{SUBJECTS[n % 3]} {n}" for q in ("Why?", "How?") for n in range(9)]
    rows += [f"{q},p1,G1,The XQZ tidal barrage worries me" for q in ("Why?", "How?")]
    header = "question,participant,group,text\n"
    public = pipeline.prepare(make_workshop({"responses/a.csv": header + "\n".join(rows)})).public
    questions = {response.key: response.question for response in public.responses}
    analysis, whole = public.analysis, public.analysis.whole
    assert "XQZ" in [acronym.text for acronym in analysis.acronyms]
    for item in (
        *analysis.acronyms,
        *whole.terms.words,
        *whole.terms.phrases,
        *whole.topics.topics,
    ):
        if len({questions[key] for key in item.tally.members}) > 1:
            assert item.tally.people >= 3
            assert not item.tally.by_group
