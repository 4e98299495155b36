import pytest

from reportgen.errors import InputError
from reportgen.project.codebook import Codebook, load_codebook, unknown_names
from reportgen.records.workshop import Question, Response, Workshop


def load(folder, text):
    (folder / "topics.yaml").write_text(text, encoding="utf-8")
    return load_codebook(folder)


def test_no_file_and_an_empty_file_are_an_empty_codebook(tmp_path):
    assert load_codebook(tmp_path) == load(tmp_path, "") == Codebook()


def test_merges_are_followed_to_their_end(tmp_path):
    text = "topics: [{label: A, merge_into: b}, {label: B, merge_into: c1}, {label: No, id: c1}]"
    codebook = load(tmp_path, f"format: 1\n{text}")
    assert {codebook.final_topic(topic).label for topic in codebook.topics} == {"No"}


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("{label: Rents, question: q1, merge_into: Busses}", 'Did you mean "Buses"'),
        ("{label: Rents, merge_into: Buses, question: q2}", "No other topic of this question"),
        ("{label: buses}", "Two topics of one question"),
        ("{label: Rents, id: t1}", "Two topics have the id"),
        ("{label: Rents, id: a/b}", "cannot be an id"),
        ("{label: ' '}", "label is empty"),
        ("{label: Rents, question: q1, whole_workshop: true}", "also has a question"),
        ("{label: Rents, keyword: [rent]}", 'Did you mean "keywords"'),
        ("{label: A, merge_into: B}\n- {label: B, merge_into: A}", "circle"),
    ],
)
def test_mistakes_are_reported_at_their_line(tmp_path, second, message):
    with pytest.raises(InputError) as raised:
        load(tmp_path, f"topics:\n- {{label: Buses, id: t1, question: q1}}\n- {second}")
    problem = raised.value.problems[0]
    assert problem.place == "line 3" and message in str(problem)


def test_names_that_the_workshop_lacks():
    questions = (Question("q1", "Why?", "s"), Question("q2", "How?", "s"))
    responses = (
        Response("r1", "a.csv", 2, "q1", None, "x", "x"),
        Response("r2", "a.csv", 3, "q1", None, "y", "y", status="excluded"),
    )
    topics = [
        {"label": "Fine", "question": "Why?", "responses": ["r1", "r2"]},
        {"label": "Wrong question", "question": "q2", "responses": ["r1"]},
        {"label": "No question", "question": "Why"},
    ]
    problems = unknown_names(
        Codebook(topics=topics, other=["r9"]), Workshop((), questions, responses, (), ())
    )
    assert [p.place for p in problems] == ['topic "No question"']
