"""What the files hold, with no browser."""

import json
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import altair
import pytest

from reportgen.intake.workshop_reader import read_workshop
from reportgen.pipeline import Pipeline, prepare
from reportgen.report.outline import Outline
from reportgen.site import templating, vega
from reportgen.site.addresses import address
from reportgen.site.render import render_site


def test_the_same_results_give_the_same_bytes(harbour):
    report = harbour.report
    files = render_site(report.public, report.project, harbour.folder)
    assert [n for n, content in files.items() if (harbour.site / n).read_bytes() != content] == []


def test_no_key_identity_file_name_mask_or_small_group_is_shipped(awkward):
    everything = b"".join(path.read_bytes() for path in awkward.site.rglob("*.*"))
    keys = [response.key for response in awkward.report.public.responses]
    for secret in ["person-0", "all.csv", "Zebediah", "Tiny", *keys]:
        assert secret.encode() not in everything


def test_a_questions_page_states_each_difference_with_its_counts(harbour):
    findings = harbour.report.public.analysis.questions.values()
    named = [d for found in findings for d in found.comparison.differences if d.group]
    assert named
    for found in named:
        page = (harbour.site / "questions" / f"{found.question}.html").read_text(encoding="utf-8")
        counts = f"{found.within.people} of {found.within.out_of} people"
        assert re.search(f"That is [^.]*{counts}", re.sub("<[^>]+>", "", page))


def test_a_weak_topic_is_marked_on_its_questions_page_and_left_out_of_the_summary(harbour):
    public = harbour.report.public
    found = public.analysis.questions["q2"]
    largest = max(found.topics.topics, key=lambda topic: topic.tally.people)
    weak = replace(largest, label="Shaky subject", strength="weak", caution="One text, pasted.")
    topics = tuple(weak if topic is largest else topic for topic in found.topics.topics)
    found = replace(found, topics=replace(found.topics, topics=topics))
    analysis = replace(public.analysis, questions={**public.analysis.questions, "q2": found})
    files = render_site(replace(public, analysis=analysis), harbour.report.project, harbour.folder)
    page = files["questions/q2.html"].decode()
    assert weak.label in files["index.html"].decode()
    assert weak.label not in files["summary.html"].decode()
    assert "weak topic" in page
    assert "One text, pasted." in files[f"topics/{weak.id}.html"].decode()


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
    assert b"Differences are not tested" in files["groups.html"]
    assert not any(b"That is <a" in content for content in files.values())


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        ("text\nCost\nTime\nA quieter room\n", "3 written responses"),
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


def test_a_withheld_group_is_not_called_unknown(awkward):
    outline = Outline(awkward.report.public)
    withheld = [response for response in awkward.report.public.responses if response.withheld]
    assert {outline.responses.excerpt(r.key).source for r in withheld} == {"Group not shown"}


def test_the_brief_is_dated_by_its_responses(harbour):
    assert "14 May 2026" in (harbour.site / "brief.html").read_text(encoding="utf-8")


def test_the_projects_own_date_wins(harbour, write_site):
    site = write_site(harbour.report, harbour.folder, date="Midsummer 2026")
    for name in "brief.html", "index.html":
        page = (site / name).read_text(encoding="utf-8")
        assert "Midsummer 2026" in page and "14 May" not in page


def test_what_helps_no_decision_is_off_the_readers_path(harbour):
    def read(name):
        return (harbour.site / name).read_text(encoding="utf-8")

    pooled = [t.link for t in Outline(harbour.report.public).main.all_topics]
    for name in (
        "index.html",
        "brief.html",
        "topics.html",
        "groups.html",
        address(pooled[0].target),
    ):
        assert not re.search(
            "responses arrived|The wording is|in tone|Tone is about|R-hat", read(name)
        ), name
    assert "Stability" in read("methods.html")


def test_only_built_in_templates_are_cached_and_a_bad_cache_costs_only_time(monkeypatch, tmp_path):
    def render(cache, own=()):
        monkeypatch.setattr(templating, "user_cache", lambda: cache)
        template = templating._environment.__wrapped__(own).get_template("parts/text.html")
        return str(template.make_module({"root": ""}).chips(["A limit"]))

    own = ("parts/text.html", "{% macro chips(items) %}Ours{% endmacro %}")
    assert render(tmp_path, (own,)) == "Ours"
    assert not list(tmp_path.iterdir())
    expected = render(tmp_path)
    [stored] = (tmp_path / "templates").iterdir()
    whole, written = stored.read_bytes(), stored.stat().st_ino
    assert "A limit" in expected == render(tmp_path) and stored.stat().st_ino == written
    for length in 0, 20, len(whole) // 2:
        stored.write_bytes(whole[:length])
        assert render(tmp_path) == expected and stored.stat().st_size > length
    assert render(stored) == expected  # a file, where no folder can be made


def test_the_site_is_made_with_no_javascript_engine(harbour, monkeypatch, tmp_path):
    """vl-convert's dies under a limit on address space. Only its bundler may run, and only once."""
    calls = []
    bundler = SimpleNamespace(javascript_bundle=lambda _, version: calls.append(version) or "")
    monkeypatch.setitem(sys.modules, "vl_convert", bundler)
    monkeypatch.setattr(vega, "user_cache", lambda: tmp_path)
    monkeypatch.setattr(vega, "_cached", vega._cached.__wrapped__)
    for _ in range(2):
        render_site(harbour.report.public, harbour.report.project, harbour.folder)
    assert len(calls) == 1 and altair.SCHEMA_VERSION.startswith(f"v{calls[0]}.")
