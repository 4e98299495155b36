import math

import pytest

from reportgen.analysis.terms.words_and_phrases import find_terms, with_distinctive
from reportgen.project.schema import AnalysisSettings
from reportgen.records.findings import Sentiment, Terms, Usage

SCORES = {"love": 0.8, "hate": -0.6}


def terms_of(entries):
    sentiments = {
        entry.key: Sentiment(
            0,
            "neutral",
            False,
            False,
            tuple(SCORES.get(t.lemma, 0) for t in entry.annotation.tokens),
        )
        for entry in entries
    }
    return find_terms(entries, sentiments, AnalysisSettings())


def test_a_phrase_has_people_counts_and_sentiment_by_group(make_entries):
    texts = [
        "I love the bus lanes",
        "We painted new bus lanes",
        "I hate that bus-lane",
        "Bus lanes are empty",
    ]
    terms = terms_of(make_entries(texts, people="aabc", groups=["A", "A", "B", None]))
    phrase = terms.phrases[0]
    assert (phrase.text, phrase.count, phrase.tally.people) == ("bus lanes", 4, 3)
    assert phrase.tally.by_group == {"A": 1, "B": 1}
    assert phrase.usage == {"A": Usage(2, 0.4, 2), "B": Usage(1, -0.6, 1)}
    assert phrase.sentiment == pytest.approx(0.2 / 4)
    assert terms.volume == {"A": 10, "B": 4}


def test_the_forms_of_a_verb_are_one_word(make_entries):
    texts = ["We walked there.", "She walks there.", "They are walking there.", "We walked home."]
    word = terms_of(make_entries(texts)).words[0]
    assert (word.text, word.tally.people) == ("walked", 4)


def test_masks_are_never_terms(make_entries):
    terms = terms_of(make_entries(["[name] [name] wrote to [email]", "Ring [name] on [phone]"]))
    assert {term.text for term in terms.phrases + terms.words} == {"wrote", "Ring"}


def test_no_responses_give_no_terms():
    assert terms_of([]) == Terms((), (), {}, (), {})


def test_tf_idf_sets_two_groups_apart(make_entries):
    texts = ["The harbour needs ferries."] * 3 + ["The harbour needs shops."] * 4
    terms = terms_of(make_entries(texts, groups="AAABBBB"))
    found = {g: [(t.text, t.score) for t in ts] for g, ts in terms.distinctive_by_group.items()}
    assert found == {"A": [("ferries", 3 * math.log(4))], "B": [("shops", 4 * math.log(3))]}


def test_tf_idf_sets_two_questions_apart(make_entries):
    entries = {
        "q1": make_entries(["The harbour needs ferries."] * 4, "q1"),
        "q2": make_entries(["The harbour needs shops."] * 7 + ["The harbour needs a ferry."], "q2"),
        "closed": [],
    }
    terms = with_distinctive({q: terms_of(its) for q, its in entries.items()}, entries)
    assert [(t.text, t.score) for t in terms["q1"].distinctive] == [
        ("ferries", 4 * math.log(8 / 2))
    ]
    assert terms["closed"].distinctive == ()
