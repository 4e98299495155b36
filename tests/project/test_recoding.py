from reportgen.project.codebook import Codebook
from reportgen.project.recoding import Coding
from reportgen.records.workshop import Question


def test_key_points_go_with_their_responses_and_responses_with_their_key_points():
    codebook = Codebook(
        topics=[{"label": name, "id": name, "question": "q"} for name in "ab"],
        key_points=[{"id": f"k{n}", "question": "q", "label": n, "topic": n} for n in "ab"],
        pinned=[
            {"question": "q", facet: [prefix + name], "responses": responses}
            for name, responses in {"a": "r1 r2", "b": "r3"}.items()
            for facet, prefix in {"topics": "", "key_points": "k"}.items()
        ],
    )
    start = Coding(
        codebook, {"q": Question("q", "Why?", "s")}, dict.fromkeys(["r1", "r2", "r3"], "q")
    )

    def first(coding):
        return coding.values["topics"]["r1"] + coding.values["key_points"]["r1"]

    assert first(start.assign("key_points", {"r1": ("kb",)})) == ("b", "kb")
    assert first(start.assign("key_points", {"r1": ("ka", "kb")})) == ("a", "b", "ka", "kb")
    assert first(start.assign("key_points", {"r1": ()})) == ("a",)
    assert first(start.assign("topics", {"r1": ("b",)})) == ("b",)
    assert first(start.assign("topics", {"r1": ("b",), "r2": ("b",)})) == ("b", "ka")
    assert first(start.move_point("ka", "b")) == ("b", "ka")
    assert first(start.merge_points("ka", "kb")) == ("b", "kb")


def test_a_broad_topic_goes_with_its_last_but_one_and_keeps_its_id_when_renamed():
    names = ["a", "b", "c"]
    codebook = Codebook(
        topics=[{"label": n, "id": n, "question": "q", "under": "A, b and c"} for n in names],
        pinned_with={
            "labels": {f"{name}-under": "A, b and c" for name in names},
            "broad": {"q-b1": "A, b and c"},
        },
    )
    coding = Coding(codebook, {"q": Question("q", "Why?", "s")}, {})
    assert coding.put_under(names, "Mine").codebook.pinned_with.broad == {"q-b1": "Mine"}
    coding = coding.merge_topics("topics", "q", "b", "a")
    assert coding.topic("a").under == "A, b and c"
    assert coding.change_topic("c", hide=True).topic("a").under is None
