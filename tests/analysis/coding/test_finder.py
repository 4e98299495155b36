import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.analysis.coding import space


def members(topic, entries):
    return {entry.text for entry in entries if entry.key in topic.tally.members}


def test_planted_subjects_are_found_with_their_count(found, entries, texts):
    doubtful = {"Put shelters at the bus stops"}
    assert {frozenset(members(topic, entries) - doubtful) for topic in found.topics} == {
        frozenset(set(its) - doubtful) for its in texts.values()
    }
    assert {topic.strength for topic in found.topics} == {"solid"}


def test_labels_name_the_subject_and_not_the_question(found):
    labels = " ".join(topic.label for topic in found.topics).lower()
    assert all(word in labels for word in ["bus", "housing", "litter", "doctor", "dog"])
    for topic in found.topics:
        assert len(topic.label.split()) <= 4
        assert "millford" not in " ".join([topic.label, *topic.words]).lower()


def test_phrases_stay_whole_and_acronyms_can_be_kept_out(found, find, entries):
    assert "bus service" in found.topics[0].words
    assert any("GP" in word for word in found.topics[3].words)
    doctors = find(entries, acronyms_in_topics=False).topics[3]
    assert "GP" not in " ".join([doctors.label, *doctors.words])


def test_same_input_same_result(found, find, entries):
    assert find(entries) == found


@pytest.mark.parametrize("join", [". ", " and ", ", ", " + "])
def test_two_points_count_under_two_topics(find, make_entries, all_texts, topics_of, join):
    halves = ["The buses should run later", "rents for tenants must come down"]
    entries = make_entries([*all_texts, join.join(halves)])
    found = find(entries)
    placed = found.placements[entries[-1].key]
    parts = {
        t: entries[-1].text[slice(*s)] for t, s in zip(placed.topics, placed.spans, strict=True)
    }
    bus, rent = (
        topics_of(found, entries, t)[0].id for t in ("Electric buses", "Cap private rents")
    )
    assert parts[bus].rstrip(".") == halves[0] and parts[rent] == halves[1]


def test_a_lone_warning_is_other_and_unusual(find, make_entries, all_texts):
    entries = make_entries([*all_texts, "The encryption keys of the payroll database have leaked"])
    found = find(entries)
    assert found.other.members == found.unusual[:1] == (entries[-1].key,)


def test_a_prolific_author_is_one_person(find, make_entries, texts, all_texts, topics_of):
    people = ["keen" if text in texts["buses"] else text for text in all_texts]
    entries = make_entries(all_texts, people=people)
    found = find(entries)
    (buses,) = topics_of(found, entries, "Electric buses")
    assert (buses.tally.people, buses.strength, buses) == (1, "weak", found.topics[-1])


def test_a_pasted_text_neither_leads_nor_looks_solid(find, make_entries, all_texts, topics_of):
    letter = (
        "I write to demand that the council opens a fenced dog park for all our dogs this year."
    )
    entries = make_entries([*all_texts, *(f"{letter} {n}" for n in range(40))])
    found = find(entries)
    (dogs,) = topics_of(found, entries, "A fenced dog park")
    assert topics_of(found, entries, f"{letter} 7") == [dogs]
    assert (dogs.strength, dogs.caution) == ("weak", "Many of its responses repeat one text.")
    assert dogs != found.topics[0] and len(found.topics) == 5


def test_many_people_giving_the_same_short_answers(find, make_entries):
    found = find(make_entries(["parking"] * 30 + ["schools"] * 20 + ["crime"] * 10))
    assert [(t.label, t.tally.people, t.strength) for t in found.topics] == [
        ("Parking", 30, "solid"),
        ("Schools", 20, "solid"),
        ("Crime", 10, "solid"),
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_shuffled_words_are_never_solid(find, make_entries, all_texts, seed):
    words = " ".join(all_texts).split()
    random.Random(seed).shuffle(words)
    found = find(make_entries([" ".join(words.pop() for _ in text.split()) for text in all_texts]))
    assert found.topics and all(topic.strength != "solid" for topic in found.topics)


@pytest.mark.parametrize("texts", [[], ["Buses"], ["Buses", "Rents", "Bins"], ["More buses"] * 40])
def test_too_little_is_listed_instead(find, make_entries, texts):
    found = find(make_entries(texts))
    assert found.topics == () and len(found.other.members) == len(texts)


@pytest.mark.parametrize("count", [2, 7, 12])
def test_a_count_is_obeyed_and_many_topics_sit_under_ten(find, entries, count):
    found = find(entries, topics={"count": count})
    assert len(found.topics) == count
    assert len(found.broad) == (10 if count > 10 else 0)


def test_responses_beyond_the_sample_are_assigned(find, entries, texts, monkeypatch):
    monkeypatch.setattr(space, "SAMPLE", 45)
    found = [members(topic, entries) for topic in find(entries).topics]
    assert sum(max(len(m & set(subject)) for m in found) for subject in texts.values()) >= 56


@pytest.mark.parametrize(
    "options",
    [{"model": "lda"}, {"model": "lda", "priors": "learned"}, {"model": "hdp"}, {"model": "np"},
     {"model": "lda", "bursty": True}],
    ids=str,
)  # fmt: skip
def test_word_models_separate_long_texts(find, make_entries, texts, options):
    draw = random.Random(1)
    subjects = [name for name in ("buses", "housing", "litter") for _ in range(7)]
    entries = make_entries([". ".join(draw.sample(texts[name], 6)) for name in subjects])
    found = find(entries, topics={"count": 3, "sweeps": 200, **options})
    main = [found.placements[entry.key].topics[0] for entry in entries]
    assert len(set(main)) == len(set(zip(subjects, main, strict=True))) == 3
    assert 1 < found.diagnostics["Perplexity of a held-out tenth"] < 100
    assert bool(found.background) == (options["model"] == "np")


def test_agreement_with_codes(find, entries, texts):
    codes = {text: "pets" if name == "dogs" else "rest" for name in texts for text in texts[name]}
    found = find([replace(entry, code=codes[entry.text]) for entry in entries])
    assert (found.agreement.coded, found.agreement.matched) == (60, 1)
    assert len(found.agreement.cells["pets", found.topics[4].id]) == 10


ODD = ["the", "a, b and c", "?!", "😀", "bus", "BUS", "buses and rents", "x " * 40, "it is. it is"]


@settings(max_examples=25)
@given(
    picks=st.lists(st.tuples(st.integers(0, 68), st.integers(0, 7)), max_size=40),
    odd=st.booleans(),
    topics=st.sampled_from([{}, {"count": 30}, {"model": "lda", "sweeps": 10}]),
    coded=st.booleans(),
)
def test_any_responses_give_a_consistent_set(
    find, make_entries, all_texts, picks, odd, topics, coded
):
    pool = ODD if odd else ODD + all_texts
    entries = make_entries([pool[n % len(pool)] for n, _ in picks], people=[p for _, p in picks])
    codebook = {"topics": [{"label": "Buses", "keywords": ["bus"]}]} if coded else None
    earlier = find(entries[:-3], codebook, topics=topics)
    assert len(find(entries, codebook, earlier, topics=topics).placements) == len(picks)


def test_unrelated_small_topics_are_left_over_rather_than_paired(find, make_entries):
    words = "parking schools crime cheese weather opera taxes trees wifi dentists bees football"
    texts = [word for n, word in enumerate(words.split()) for _ in range(15 - n // 9 * 5)]
    found = find(make_entries(texts))
    assert [topic.label for topic in found.broad[8:]] == ["Wifi", "Smaller topics"]
    assert len(found.topics) >= 11 and found.broad[-1].tally.people >= 20


def test_short_responses_are_not_judged_by_their_bursts(find, entries):
    assert {topic.strength for topic in find(entries, topics={"bursty": True}).topics} == {"solid"}


def test_a_response_with_no_words_has_no_topic(find, make_entries, all_texts):
    entries = make_entries([*all_texts, "👍", "🎉🎉", "👍", "😡"])
    found = find(entries)
    assert [found.placements[entry.key].topics for entry in entries[-4:]] == [()] * 4
    assert len(found.topics) == 5
