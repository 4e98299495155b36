"""The analyst's edits, and a watch's earlier view."""

import pytest

from reportgen.records.workshop import Question

# "Put shelters at the bus stops" is about street furniture too, and may go either way.
BUSES = pytest.approx(13.5, abs=0.5)


@pytest.fixture(scope="module")
def start(entries):
    """All but the responses about dogs, and two about buses."""
    return entries[2:50]


@pytest.fixture
def pinned(start, texts):
    """A codebook as `reportgen pin` would write it. Its topics are named after their subjects."""
    subjects = {text: name for name, its in texts.items() for text in its}
    names = ["buses", "housing", "litter", "doctors"]
    return {
        "topics": [{"id": f"q1-{name}", "label": name, "question": "q1"} for name in names],
        "pinned": [
            {"question": "q1", "topics": [f"q1-{subjects[e.text]}"], "responses": e.id}
            for e in start
        ],
    }


def sizes(found):
    return {topic.label: topic.tally.people for topic in found.topics}


def test_pinned_topics_take_new_responses_and_leave_room(find, entries, pinned):
    found = find(entries, pinned)
    dogs = found.topics[-1]
    assert sizes(found) == {"buses": 14, "housing": 13, "litter": 12, "doctors": 11, dogs.label: 10}
    assert [topic.pinned for topic in found.topics] == [True] * 4 + [False]


def test_merge_and_hide(find, start, pinned):
    pinned["topics"][1]["merge_into"] = "Doctors"
    pinned["topics"][2]["hide"] = True
    found = find(start, pinned)
    assert sizes(found) == {"doctors": 24, "buses": 12}
    assert found.other.people == 12 and found.topics[0].stability > 0.9


def test_a_move_moves_only_that_response(find, start, pinned):
    pinned["topics"][3]["responses"] = [start[0].id]
    found = find(start, pinned | {"other": [start[1].id]})
    assert sizes(found) == {"housing": 13, "litter": 12, "doctors": 12, "buses": 10}
    assert found.other.members == (start[1].key,)


def test_an_added_topic_takes_its_keywords_from_a_pinned_one(find, start, pinned, topics_of):
    pinned["topics"].append({"label": "Recycling", "question": "q1", "keywords": ["recycling"]})
    found = find(start, pinned)
    for text in "More recycling bins", "Collect glass for recycling":
        assert topics_of(found, start, text)[0].label == "Recycling"
    assert sizes(found)["litter"] >= 8 and sizes(found)["buses"] == 12


def test_a_deleted_topic_is_found_afresh(find, start, pinned):
    del pinned["topics"][1]
    assert [(t.tally.people, t.pinned) for t in find(start, pinned).topics[:2]] == [
        (13, False),
        (12, True),
    ]


def test_under_makes_a_broad_topic(find, start, pinned):
    for topic in pinned["topics"][2:]:
        topic["under"] = "Services"
    assert [(t.label, t.tally.people) for t in find(start, pinned).broad] == [
        ("Services", 23),
        ("housing", 13),
        ("buses", 12),
    ]


def test_a_codebook_written_in_advance(find, entries):
    codebook = {
        "topics": [
            {"label": "Public transport", "examples": ["The bus never comes"]},
            {"label": "Health care"},
            {"label": "Quantum cryptography"},
            {"label": "Pets", "question": "another"},
        ]
    }
    found = find(entries, codebook)
    given = {t.label: t.tally.people for t in found.topics if t.pinned}
    assert given == {"Public transport": BUSES, "Health care": 11}
    assert len(found.topics) == 5


def test_a_codebook_sorts_even_three_responses(find, entries):
    found = find(entries[12:15], {"topics": [{"label": "Bus services"}]})
    assert sizes(found) == {"Bus services": 2}


def test_ids_differ_between_questions(find, entries):
    questions = [None, *(Question(name, "", "s") for name in ("a b", "a-b", "workshop", "é"))]
    codebook = {"topics": [{"label": "Buses", "id": "buses"}]}
    ids = [t.id for q in questions for t in find(entries[:27], codebook, question=q).topics]
    assert len(set(ids)) == len(ids) >= 10


def looks(topics):
    return {topic.id: (topic.colour, topic.corner, topic.centre) for topic in topics}


@pytest.mark.parametrize("step", [1, 2], ids=["held", "found afresh"])
def test_a_watch_keeps_ids_colours_and_places_and_marks_the_new(find, entries, step):
    before = find(entries[:50:step])
    after = find(entries, previous=before)
    assert looks(t for t in after.topics if not t.new) == looks(before.topics)
    (new,) = [topic for topic in after.topics if topic.new]
    assert new.tally.members == tuple(entry.key for entry in entries[50:])


def test_a_watch_finds_a_subject_that_arrives_one_response_at_a_time(find, entries):
    found = find(entries[:50])
    for size in range(51, 61):
        found = find(entries[:size], previous=found)
    (new,) = [topic for topic in found.topics if topic.new]
    assert new.tally.members == tuple(entry.key for entry in entries[50:])
    assert len(found.topics) == 5


def test_a_watch_keeps_broad_topics(find, entries):
    before = find(entries[1:], topics={"count": 12})
    after = find(entries, previous=before, topics={"count": 12})
    assert looks(after.broad) == looks(before.broad) != {}
    assert {t.id: t.parent for t in after.topics} == {t.id: t.parent for t in before.topics}


def test_a_subject_that_nobody_raised_takes_no_stray_responses(find, make_entries, all_texts):
    entries = make_entries([*all_texts, "Honesty!", "Be kind", "Hooray", "More vision"])
    found = find(entries, {"topics": [{"label": "Space travel"}]})
    assert not any(topic.pinned for topic in found.topics)


def test_a_closed_codebook_has_only_its_own_topics_and_leaves_the_rest(find, entries):
    topics = [
        {"label": "Public transport", "examples": ["The bus never comes"]},
        {"label": "Health care", "description": "Doctors, nurses and appointments"},
        {"label": "Space travel"},
    ]
    found = find(entries, {"closed": True, "topics": topics})
    assert sizes(found) == {"Public transport": BUSES, "Health care": 11}
    assert found.other.people == 60 - 11 - sizes(found)["Public transport"]


def test_a_narrow_code_does_not_take_the_cluster_beside_it(find, entries, topics_of):
    examples = ["Recycle more glass", "Kerbside recycling of plastics", "A recycling centre"]
    found = find(
        entries, {"closed": True, "topics": [{"label": "Recycling", "examples": examples}]}
    )
    assert topics_of(found, entries, "Collect glass for recycling")
    assert not topics_of(found, entries, "Fine people who drop litter")
    assert not topics_of(found, entries, "Millford streets are full of litter")


def test_keywords_match_plurals_both_ways(find, entries, topics_of):
    topics = [{"label": "A", "keywords": ["bus"]}, {"label": "B", "keywords": ["Surgeries"]}]
    found = find(entries, {"closed": True, "topics": topics})
    assert "A" in [t.label for t in topics_of(found, entries, "Electric buses")]
    assert "B" in [t.label for t in topics_of(found, entries, "Another GP surgery")]


def test_the_analysts_topics_are_never_regrouped(find, entries):
    topics = [
        {"label": f"{e.text}!", "responses": [e.id], "under": "Fares" if n in (2, 6) else None}
        for n, e in enumerate(entries[:14])
    ]
    found = find(entries, {"topics": topics})
    broad = {topic.id: topic for topic in found.broad}
    for topic in (topic for topic in found.topics if topic.pinned):
        is_grouped = topic.label in (topics[2]["label"], topics[6]["label"])
        assert broad[topic.parent].label == ("Fares" if is_grouped else topic.label)
        assert sum(other.parent == topic.parent for other in found.topics) == 1 + is_grouped


def test_a_found_label_does_not_outlive_the_words_that_it_was_made_of(find, start, pinned):
    pinned["topics"][0]["label"] = pinned["topics"][1]["under"] = "Zebediah's buses"
    pinned["topics"][2]["label"] = "Waste"  # the analyst's own word, which nobody used
    labels = {"q1-buses": "Zebediah's buses", "q1-litter": "litter"}
    found = find(start, pinned | {"pinned_with": {"labels": labels}})
    named = {topic.id: topic for topic in (*found.topics, *found.broad)}
    assert not any("Zebediah" in topic.label for topic in named.values())
    assert (named["q1-buses"].tally.people, named["q1-litter"].label) == (12, "Waste")


def test_other_holds_though_no_topic_is_listed(find, entries):
    found = find(entries, {"other": [entries[1].id, entries[4].id]})
    assert {entries[1].key, entries[4].key} <= set(found.other.members)


def test_a_hidden_topic_does_not_come_back_through_its_key_points(find, entries):
    found = find(entries, {"topics": [{"label": "Buses", "keywords": ["bus"], "hide": True}]})
    assert {entry.key for entry in entries[:14]} <= set(found.other.members)
