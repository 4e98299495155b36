from dataclasses import replace

import numpy as np
import pytest

from reportgen.analysis.coding.naming.candidate_phrases import label_candidates
from reportgen.analysis.coding.naming.labels import broad_label, own_words
from reportgen.analysis.coding.naming.vocabulary import Vocabulary
from reportgen.analysis.coding.topics.resizing import merge_down


@pytest.fixture
def phrases(make_entries):
    """The phrases that some texts offer for a label, each as it would open one."""

    def read(texts, subject=""):
        vocabulary = Vocabulary(make_entries(texts), np.arange(len(texts)), subject, True)
        spelt = (vocabulary.spelling(candidate.uses) for candidate in label_candidates(vocabulary))
        return {text: vocabulary.heading(text) for text in spelt}

    return read


def test_capitals_of_a_title_or_a_sentence_make_no_name(phrases):
    found = phrases(
        [
            "The Planning and Zoning Board is slow",
            "Reform the Planning and Zoning Board",
            "Zoning is a mess",
            "We need stricter zoning",
            "I drive to Leeds daily",
            "The train to Leeds is late",
        ]
    )
    assert {"zoning", "Leeds"} <= set(found)


def test_a_name_with_a_version_keeps_its_case(phrases):
    found = phrases(["I like the ggplot2 package", "The ggplot package is neat"] * 3)
    assert (found["ggplot"], found["package"]) == ("ggplot", "Package")


def test_a_word_of_the_question_may_finish_a_phrase_but_not_be_one(phrases):
    texts = ["The town hall is cold", "Repair the town hall", "Sell the town hall"]
    found = phrases(texts, "What of the hall?")
    assert "town hall" in found and not {"town", "hall"} & set(found)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Parking and fines", "Buses", "Cycle lanes"], "Parking, buses and cycle lanes"),
        (["Schools", "WKU", "Elm Road"], "Schools, WKU and Elm Road"),
        (["Bins", "Dogs", "Trees", "Noise", "Smoke"], "Bins, dogs, trees…"),
    ],
)
def test_a_broad_label_names_each_of_its_topics_once(found, labels, expected):
    topics = [replace(found.topics[0], label=label, words=()) for label in labels]
    assert broad_label(topics, set(), "en") == expected


def test_unrelated_topics_are_not_joined_through_a_third():
    sums, sizes = np.array([[1, 0], [0.8, 0.6], [0, 1]]), np.ones(3)
    assert merge_down(sums, sizes, 1).tolist() == [0, 0, 0]
    assert merge_down(sums, sizes, 1, apart=sums @ sums.T < 0.1).tolist() == [0, 0, 1]


def test_a_common_name_is_in_nobodys_words():
    assert own_words("Traffic and Zebediah Street") == {"zebediah", "street"}
    assert own_words("Verkehr und Mieten (2)") <= {"mieten"}
