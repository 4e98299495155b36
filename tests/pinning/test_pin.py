import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.errors import InputError
from reportgen.pinning.command import pin
from reportgen.project.codebook import load_codebook


def write_results(folder, text="Buses"):
    """The least results.json that has a topic, with `text` wherever a user's text can be."""
    topic = {"id": "t1", "question": "1.10", "label": text, "words": [text], "responses": 1}
    response = {"id": "007", "question": "1.10", "masked": text, "status": "analysed"}
    results = {
        "questions": [{"id": "1.10", "text": text}],
        "responses": [response | {"topics": ["t1"], "workshop_topics": []}],
        "topics": [topic | {"parent": None, "quotes": ["007"]}],
        "broad_topics": [],
    }
    (folder / "results.json").write_text(json.dumps(results), encoding="utf-8")
    return folder / "results.json"


def assignments(folder):
    results = json.loads((folder / "tables" / "results.json").read_bytes())
    topics = results["topics"] + results["broad_topics"]
    return (
        [(row["id"], row["topics"], row["workshop_topics"]) for row in results["responses"]],
        [(t["id"], t["label"], t["parent"], t["colour"]) for t in topics],
    )


def test_pinning_changes_nothing(example, copy_example):
    folder = copy_example()
    pin(folder, example.folder / "tables" / "results.json")
    reportgen.build(folder)
    assert assignments(folder) == assignments(example.folder)


@given(st.text(min_size=1).filter(str.strip) | st.sampled_from(["null", "a: b\n- c # d", "~"]))
def test_any_text_stays_text(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("pin")
    pin(folder, write_results(folder, text))
    codebook = load_codebook(folder)
    assert [(t.label.split(), t.question) for t in codebook.topics] == [(text.split(), "1.10")]
    assert [(p.question, p.topics, p.responses) for p in codebook.pinned] == [
        ("1.10", ["t1"], "007")
    ]


def test_an_untouched_file_is_replaced_and_an_edited_one_never(tmp_path):
    pin(tmp_path, write_results(tmp_path))
    path = pin(tmp_path, write_results(tmp_path, "Trains"))
    edited = path.read_bytes().replace(b"label: Trains", b"label: Rail")
    path.write_bytes(edited)
    with pytest.raises(InputError, match="It has edits"):
        pin(tmp_path, write_results(tmp_path))
    assert path.read_bytes() == edited and load_codebook(tmp_path).topics[0].label == "Rail"


def test_damaged_results(tmp_path):
    (tmp_path / "results.json").write_bytes(b'{"topics": [')
    with pytest.raises(InputError, match="Build again"):
        pin(tmp_path, tmp_path / "results.json")
    assert not (tmp_path / "topics.yaml").exists()


@pytest.mark.parametrize(("label", "is_ours"), [("Buses", True), ("Getting about", False)])
def test_pinning_afresh_does_not_take_the_analysts_name_for_its_own(tmp_path, label, is_ours):
    path = write_results(tmp_path)
    results = json.loads(path.read_bytes())
    results["topics"][0] |= {"label": label, "pinned": True}
    path.write_text(json.dumps(results), encoding="utf-8")
    pin(tmp_path, path)
    assert ("t1" in load_codebook(tmp_path).pinned_with.labels) == is_ours
