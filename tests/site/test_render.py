"""What the files hold, with no browser."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.intake.workshop import read_workshop
from reportgen.pipeline import Pipeline, prepare
from reportgen.report.content import differences, highlights, sentences
from reportgen.report.outline import Outline
from reportgen.report.slugs import slug
from reportgen.report.text import percent, plain
from reportgen.site import pages
from reportgen.site.render import render_site


def test_the_same_results_give_the_same_bytes(harbour):
    files = render_site(harbour.report.public, harbour.report.project, harbour.folder)
    assert [n for n, content in files.items() if (harbour.site / n).read_bytes() != content] == []


def test_no_key_identity_file_name_mask_or_small_group_is_shipped(awkward):
    everything = b"".join(path.read_bytes() for path in awkward.site.rglob("*.*"))
    keys = [response.key for response in awkward.report.public.responses]
    for secret in ["person-0", "all.csv", "Zebediah", "Tiny", *keys]:
        assert secret.encode() not in everything


def test_a_withheld_group_is_not_called_unknown(awkward):
    outline = Outline(awkward.report.public)
    withheld = [response for response in awkward.report.public.responses if response.withheld]
    assert {outline.responses.excerpt(r.key).source for r in withheld} == {"Group not shown"}


def test_every_difference_is_stated_with_both_its_counts(harbour):
    page = re.sub("<[^>]+>", "", (harbour.site / "groups.html").read_text(encoding="utf-8"))
    findings = harbour.report.public.analysis.questions.values()
    named = [d for found in findings for d in found.comparison.differences if d.group]
    assert named
    for difference in named:
        counts = [
            rf"{s.people} of {s.out_of} people \(\S+\)"
            for s in (difference.within, difference.rest)
        ]
        assert re.search(f"among {difference.group} than .*: {' against '.join(counts)}", page)


def test_the_overview_gives_the_questions_verdict_when_nothing_differs(harbour):
    outline = Outline(harbour.report.public)
    for scope in outline.questions:
        scope.comparison = replace(scope.comparison, verdict="too_few", differences=())
    assert differences.overall_verdict(outline) == "too_few"


def test_a_weak_topic_never_leads_and_its_caution_stands_beside_its_count(harbour):
    public = harbour.report.public
    found = public.analysis.questions["q2"]
    largest = max(found.topics.topics, key=lambda topic: topic.tally.people)
    weak = replace(largest, strength="weak", caution="One text, pasted.")
    topics = tuple(weak if topic is largest else topic for topic in found.topics.topics)
    found = replace(found, topics=replace(found.topics, topics=topics, broad=()))
    analysis = replace(public.analysis, questions={**public.analysis.questions, "q2": found})
    files = render_site(replace(public, analysis=analysis), harbour.report.project, harbour.folder)
    page = files["questions/q2.html"].decode()
    assert weak.label not in re.search('<p class="lead">.*</p>', page)[0]
    assert all(b"One text, pasted." in files[name] for name in ("index.html", "questions/q2.html"))


def test_a_shortfall_is_worded_as_one(harbour):
    outline = Outline(harbour.report.public)
    scope = next(s for s in outline.questions if differences.differences(outline, s))
    found = next(d for d in scope.comparison.differences if d.group)
    none = replace(found.within, people=0)
    shortfall = replace(found, within=none, rest=replace(found.rest, people=found.rest.out_of))
    scope.comparison = replace(scope.comparison, differences=(shortfall,))
    assert " less " in plain(differences.differences(outline, scope)[0].text)


def test_every_corner_of_a_map_is_on_its_circle(harbour):
    for path in (harbour.site / "data" / "map").iterdir():
        content = json.loads(path.read_text(encoding="utf-8").partition(",")[2][:-3])
        for topic in content["topics"]:
            assert abs(complex(*topic["circle"])) == pytest.approx(1, abs=0.01)


def test_a_live_site_has_no_brief_and_no_tested_finding(harbour):
    project = harbour.report.project
    with Pipeline(harbour.folder, live=True) as pipeline:
        files = pipeline.site(pipeline.prepare(project, read_workshop(harbour.folder, project)))
    index = files["index.html"].decode()
    assert "brief.html" not in files and "brief.html" not in index
    assert 'href="projector.html"' in index and "connect-src 'self'" in index
    assert "Differences are not tested" in index
    assert not any(b"than among" in content for content in files.values())


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        ("text\nCost\nTime\nA quieter room\n", "3 responses"),
        ("participant,Which day?\n" + "".join(f"p{n},Monday\n" for n in range(20)), "Monday"),
    ],
)
def test_a_workshop_with_no_groups_or_no_open_question(make_workshop, export, expected):
    questions = "sessions: [{title: S, questions: [{text: 'Which day?', kind: choice}]}]"
    project = "title: T\n" + (questions if "day" in export else "")
    folder = make_workshop({"project.yaml": project, "responses/a.csv": export})
    report = prepare(folder)
    files = render_site(report.public, report.project, folder)
    assert expected in files["index.html"].decode() and expected in files["brief.html"].decode()
    assert not {"groups.html", "topics.html"} & set(files)


@given(
    st.lists(st.text() | st.sampled_from(["con", "CON", "a", "A", "a.", "..", "nul"]), unique=True)
)
def test_file_names_are_safe_and_distinct_whatever_the_case(names):
    slugs = [slug(name) for name in names]
    assert len(set(slugs)) == len(names)
    for made in slugs:
        assert re.fullmatch("[a-z0-9]+(--?[a-z0-9]+)*", made) and made not in ("con", "nul")
        assert slug(made) != made or made in names  # a name cannot pose as another's slug


def test_percentages_do_not_round_to_none_or_all():
    shares = [percent(n, 1000) for n in (0, 1, 125, 999, 1000)]
    assert shares == ["0%", "<1%", "13%", ">99%", "100%"]


def test_a_rating_is_summed_up_by_its_halves_not_its_commonest_answer():
    counts = {"Awful": 6, "Poor": 9, "Fair": 5, "Good": 11, "Great": 3}
    split = "15 chose “Awful” or “Poor”, 14 chose “Good” or “Great”, and 5 chose “Fair”"
    assert sentences.rating_split(counts) == split


def test_a_small_lead_in_tone_is_not_called_a_lean():
    assert sentences.tone_summary(Counter(negative=11, positive=10, neutral=9)) == "varied"
    assert sentences.tone_summary(Counter(negative=4, neutral=3)) == "mostly negative"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([5, 6, 7, 7, 9], "the middle answer was 7, in a range from 5 to 9"),
        ([0, 10], "the middle answer was between 0 and 10, in a range from 0 to 10"),
        ([8, 8], "every answer was 8"),
    ],
)
def test_a_long_numbered_scale_is_summed_up_by_its_middle(answers, expected):
    assert sentences.rating_split({str(n): answers.count(n) for n in range(11)}) == expected


def test_a_lead_of_one_person_or_a_twentieth_is_narrow():
    sizes = ([9, 10], [8, 10], [200, 191], [200, 180], [5, 5], [1])
    assert list(map(sentences.narrow_lead, sizes)) == [True, False, True, False, False, False]


def test_groups_do_not_meet_on_a_topic_that_one_raises_far_more(harbour):
    met = highlights.meeting_points(Outline(harbour.report.public), ())
    assert met
    for topic in met:
        found = topic.scope.comparison.shares[topic.record.id].values()
        shares = [share.people / share.out_of for share in found]
        assert max(shares) <= 3 * min(shares)


def test_the_overview_and_the_brief_quote_what_people_ask_for(harbour):
    asks = highlights.requests(Outline(harbour.report.public), 2)
    assert len(asks) == 2
    for name in ("index.html", "brief.html"):
        page = (harbour.site / name).read_text(encoding="utf-8")
        section = page.partition("What people ask for")[2].partition("</section>")[0]
        for topic, _ in asks:
            sentiments = harbour.report.results.analysis.sentiments
            count = sum(sentiments[key].request for key in topic.record.tally.members)
            assert f">{count} responses<" in section
        assert "<blockquote>" in section


def test_a_brief_that_leaves_questions_out_says_so_at_the_top(harbour, monkeypatch):
    assert b"only the first" not in (harbour.site / "brief.html").read_bytes()
    monkeypatch.setattr(pages, "BRIEF_QUESTIONS", 2)
    files = render_site(harbour.report.public, harbour.report.project, harbour.folder)
    assert b"only the first 2" in files["brief.html"].partition(b"</header>")[0]
