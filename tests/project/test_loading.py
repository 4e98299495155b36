import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.errors import InputError
from reportgen.project.loading import load_project


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")

    def load(text):
        (folder / "project.yaml").write_text(text, encoding="utf-8")
        return load_project(folder)

    return load


def problems(load, text):
    with pytest.raises(InputError) as caught:
        load(text)
    return [str(problem).removeprefix("project.yaml, ") for problem in caught.value.problems]


def test_names_and_ids_stay_as_typed(load):
    project = load(
        "title: 2026\nsummary:\ngroups: [{name: No, aliases: [007, null]}]\n"
        "sessions: [{title: 10:30, questions: [{id: 1.10, text: Yes}]}]\n"
        "analysis: {seed: 3, topics: {count: 12, bursty: yes}}"
    )
    session = project.sessions[0]
    assert (project.title, project.groups[0].name, session.title) == ("2026", "No", "10:30")
    assert project.groups[0].aliases == ["007", "null"]
    assert (session.questions[0].id, session.questions[0].text) == ("1.10", "Yes")
    assert (project.analysis.topics.count, project.analysis.topics.bursty) == (12, True)


def test_every_mistake_is_reported_once_with_its_line(load):
    text = """titel: Harbour
theme: formal
theme: default
seed: 2
groups: [{name: Traders}, {name: traders}]
analysis:
  topics:
    model: guidd
    count: 1
sessions:
  - questions: []
"""
    expected = [
        ("line 1", 'Did you mean "title"?'),
        ("line 3", "first on line 2"),
        ("line 4", "belongs under `analysis`"),
        ("line 5", "already names another group"),
        ("line 8", 'Did you mean "guided"?'),
        ("line 9", "'auto', or greater than or equal to 2"),
        ("line 11", '"title" is missing'),
    ]
    for found, (line, words) in zip(problems(load, text), expected, strict=True):
        assert found.startswith(f"{line}:")
        assert words in found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title: Plan: day one", "line 1: This is not valid YAML"),
        ('theme: a\ntitle: "Plan\nsummary: b\n', "line 2"),
        ("title: a\nprivacy:\n\tmask: []", "not tabs"),
        ("- title", "The file cannot be a list"),
        ("title: &a [*a]", "refers to itself"),
        pytest.param("title: " + "[" * 100_000, "nest", id="deep"),
    ],
)
def test_broken_yaml(load, text, expected):
    assert expected in problems(load, text)[0]


def test_alias_growth_is_refused(load):
    levels = [f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 10)}]" for n in range(12)]
    assert "aliases" in problems(load, "\n".join(["k0: &k0 x", *levels]))[0]


def test_a_folder_with_no_project_file(tmp_path):
    with pytest.raises(InputError, match="reportgen init"):
        load_project(tmp_path)


PIECES = ["title", "groups", "name", "columns", "<<", "&a ", "*a", "!!int ", ": ", "- ", "? ", "x"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *"\n\n []{},'\"\\#|%\x07"]), max_size=20).map("".join))
def test_any_text_loads_or_is_explained(load, text):
    try:
        assert load(text).title
    except InputError as error:
        assert all(problem.file == "project.yaml" and problem.cause for problem in error.problems)


def test_an_unquoted_colour_is_not_lost_as_a_comment(make_workshop):
    text = "title: T\nsummary: # to write\nappearance:\n  colours:\n    accent: #00594f  # teal\n"
    project = load_project(make_workshop({"project.yaml": text}))
    assert (project.appearance.colours, project.summary) == ({"accent": "#00594f"}, "")
