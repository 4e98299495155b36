import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.errors import InputError
from reportgen.project.codebook import Codebook, FindingSpec, TopicSpec
from reportgen.project.files import write_whole
from reportgen.project.saving import YamlFile, changed
from reportgen.project.schema import Project

BY_HAND = """\
# My frame
topics:   # agreed on Monday

# transport first
- label: No   # a real label
  id: t1
  keywords:
    - bus  # and coaches?
    - train
  # 6 responses
- {label: 'Why?', id: t2}

- label: Rents
  description: |
    # not a comment
    High rents
other: [r1,   r2]  # odd ones
# the end
"""
PROJECT = """\
title: 1.10
# group_by: Area
appearance:
  colours:
    accent: #00594f
columns:
  2019: open  # a year
  "Why?": open
breakdowns: [Age]  # for now
exclude:
  # rude ones
  responses: [007]
"""


def saved(text, kind, edit):
    """The new text, once it is shown to mean what it should."""
    file = YamlFile.parse("file.yaml", text, kind)
    assert bytes(file).decode() == text
    model = edit(file.model)
    result = bytes(file.with_model(model)).decode()
    assert YamlFile.parse("file.yaml", result, kind).model == model
    return result


def with_topic(place, **values):
    def edit(book):
        topics = [changed(t, **values) if n == place else t for n, t in enumerate(book.topics)]
        return changed(book, topics=topics)

    return edit


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_changed_line_changes(newline):
    text = BY_HAND.replace("\n", newline)
    result = saved(text, Codebook, with_topic(0, label="Bus"))
    assert result == text.replace("label: No ", "label: Bus")


@pytest.mark.parametrize(
    "edit",
    [
        with_topic(0, keywords=[]),
        with_topic(0, keywords=["train", "tram"], under="# 1"),
        with_topic(1, hide=True),
        with_topic(2, label="Homes"),
        lambda book: changed(book, topics=book.topics[1:]),
        lambda book: changed(book, topics=[], other=[]),
        lambda book: changed(book, topics=[*book.topics[::-1], TopicSpec(label="New")]),
        lambda book: changed(book, other=["r2", "r3"], closed=True, opening=["a/b"]),
    ],
)
def test_no_comment_is_lost(edit):
    result = saved(BY_HAND, Codebook, edit)
    comments = [line[line.index("#") :] for line in BY_HAND.splitlines() if "#" in line]
    assert [c for c in comments if c not in result and c != "# not a comment"] == []


def test_a_project_file_as_people_type_it():
    def edit(project):
        return changed(
            project,
            group_by="Area",
            columns={"2019": "ignore", "Why?": "open", "No": "respondent"},
            breakdowns=[*project.breakdowns, "Role"],
            exclude=changed(project.exclude, responses=["007", "r2"]),
        )

    result = saved(PROJECT, Project, edit)
    assert result.startswith("title: 1.10\n")
    assert all(part in result for part in ("# a year", "# for now", "# rude ones", "#00594f"))


@pytest.mark.parametrize(
    "text",
    [
        "# only a comment\n",
        "topics:\n",
        "{topics: [{label: A}]}\n",
        "---\ntopics:\n  - {label: A, keywords: &k [a]}\n  - {label: B, keywords: *k}\n",
        "topics:\n  -\n  - label: A\n",
    ],
)
def test_unusual_layouts(text):

    saved(text, Codebook, lambda b: changed(b, topics=[*b.topics, TopicSpec(label="New")]))


def test_a_change_that_would_spread_through_an_alias_is_refused():
    text = "topics:\n  - {label: A, keywords: &k [a]}\n  - {label: B, keywords: *k}\n"
    with pytest.raises(InputError, match="cannot be saved safely"):
        saved(text, Codebook, with_topic(0, keywords=["a", "b"]))


TYPED = st.text(st.characters(codec="utf-8", exclude_characters="\xa0"), min_size=1, max_size=200)
TRICKY = st.sampled_from(["null", "~", "a: b\n- c # d", "yes", "1.10", "a # b " * 30, "x\n\n"])
PARAGRAPHS = st.sampled_from(["a\n\n  b\n# c", "- a\n- b", "And so on...", "a\n...", "a \\\nb"])


@given(st.lists(TYPED | TRICKY | PARAGRAPHS, min_size=1, max_size=3))
def test_any_text_stays_text_through_a_run_of_edits(texts):
    file = YamlFile.parse("file.yaml", BY_HAND, Codebook)
    for n, text in enumerate(texts):
        findings = [*file.model.findings, FindingSpec(id=f"f{n}", comment=text, quotes=[text])]
        file = file.with_model(
            changed(with_topic(n, description=text)(file.model), findings=findings)
        )
        assert YamlFile.parse("file.yaml", bytes(file).decode(), Codebook).model == file.model


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "topics.yaml"
    write_whole(path, b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_whole(path, b"new")
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("before", ["title: T\n", 'title: "T"  # mine\n'])
@pytest.mark.parametrize("title", ["Parks 🌳", "👩\u200d👧\nagain", "\\U0001F333 is 🌳", "\\🌳"])
def test_emoji_are_saved_as_themselves(before, title):
    file = YamlFile.parse("project.yaml", before, Project)
    text = bytes(file.with_model(changed(file.model, title=title))).decode()
    assert all(letter in text for letter in title if ord(letter) > 0xFFFF)
    assert YamlFile.parse("project.yaml", text, Project).model.title == title
