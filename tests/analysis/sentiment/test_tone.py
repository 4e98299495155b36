import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.analysis.sentiment.tone import score_entries
from reportgen.project.schema import SentimentSettings

BEST, LEAST = "What do you like best?", "What do you like least?"
IDEAS = "What would you like to see?"


@pytest.fixture(scope="module")
def score_all(make_entries, annotator):
    def score(texts, question="", **options):
        asks = annotator.impressions([question])[0].asks if question else "other"
        settings = SentimentSettings(**options)
        return list(score_entries(make_entries(texts), asks, settings, annotator).values())

    return score


@pytest.fixture(scope="module")
def score(score_all):
    return lambda text, question="", **options: score_all([text], question, **options)[0]


def test_equations_43_and_44_worked_on_paper(score_all):
    # VADER rates good 1.9, great 3.1 and bad -2.5, out of 4. The sums are 1.25, -0.625, 0.475, 0.
    found = score_all(["good and great", "bad", "not good", "a table"], method="lexicon")
    assert [s.score for s in found] == pytest.approx([1, -0.5, 0.38, 0])
    assert [s.tone for s in found] == ["positive", "negative", "positive", "neutral"]


def test_the_lexicon_method_takes_the_analysts_words(score_all):
    options = {"method": "lexicon", "words": {"tram": 0.5, "bus": -0.25}, "neutral": ["threat"]}
    assert [s.score for s in score_all(["trams", "a bus", "threat"], **options)] == [1, -0.5, 0]
    assert score_all(["a table"], method="lexicon")[0].score == 0


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("No complaints.", "positive"),
        ("All good", "positive"),
        ("I can't fault it.", "positive"),
        ("It couldn't have been better.", "positive"),
        ("I don't think anything could be improved.", "positive"),
        ("Nothing it was all excellent", "positive"),
        ("The start was slow but the rest was wonderful.", "positive"),
        ("I don't think it was very helpful.", "negative"),
        ("The talks were too long.", "negative"),
        ("Lack of support", "negative"),
        ("We meet on Tuesdays.", "neutral"),
        ("I don't know.", "neutral"),
    ],
)
def test_survey_language(score, text, tone):
    found = score(text)
    assert (found.tone, found.request) == (tone, False)


@pytest.mark.parametrize(
    "text",
    [
        "More helpful staff would be great",
        "Please add a good map",
        "The town does not need a fairness ordinance",
        "Better signs",
        "I wish it were friendlier",
        "Don't close the pool",
    ],
)
def test_a_request_is_not_praise(score, text):
    found = score(text)
    assert found.request
    assert found.tone != "positive"
    assert max(found.token_scores) <= 0


@pytest.mark.parametrize(
    "text",
    [
        "I would like to thank the team.",
        "I must say it was good.",
        "Better than last year",
        "Keep it up!",
    ],
)
def test_what_only_looks_like_a_request(score, text):
    assert not score(text).request


def test_request_spans_hold_only_what_is_asked(score):
    text = "Lovely staff, but we need more buses, trams and ferries. I left. Please fix the lift!"
    spans = score(text).requests
    assert [text[a:b] for a, b in spans] == [
        "we need more buses, trams and ferries",
        "Please fix the lift",
    ]


def test_a_wish_is_not_a_complaint(score):
    found = score("I would like Canada to implement online voting")
    assert (found.tone, found.request) == ("neutral", True)


def test_what_follows_but_counts_for_more(score):
    assert score("It is nice but useless.").score < score("It is useless but nice.").score


def test_mixed_needs_both_sides(score):
    assert score("Lovely views, terrible parking.").mixed
    assert not score("Lovely views, and no problems parking.").mixed


def test_token_scores_show_the_word_that_was_denied(score):
    signs = [(value > 0) - (value < 0) for value in score("not helpful , but lovely").token_scores]
    assert signs == [0, -1, 0, 0, 1]


@pytest.mark.parametrize("text", ["ggplot2", "Cost", "The community", "Safety"])
def test_a_bare_answer_takes_its_tone_from_the_question(score, text):
    found = [score(text, question) for question in (BEST, LEAST, "What comes to mind?", IDEAS)]
    assert [s.tone for s in found] == ["positive", "negative", "neutral", "neutral"]
    assert [s.request for s in found] == [False, False, False, True]
    assert sum(found[0].token_scores) > 0 > sum(found[1].token_scores)


def test_a_plain_opinion_outweighs_the_question(score):
    assert score("Nothing, I love it!", LEAST).tone == "positive"
    assert score("I can't fault it", LEAST).tone == "positive"
    assert score("Don't know", BEST).tone == "neutral"
    assert score("The food was terrible.", BEST).tone == "negative"
    assert score("Excellent service", "What could we do better?").tone == "positive"


@pytest.mark.parametrize(
    "text", ["The strike was a threat.", "Threats everywhere", "It is a kill-chain of threats."]
)
def test_neutralised_words_carry_no_opinion(score, text):
    assert score(text).tone == "negative"
    found = score(text, neutral=["strike", "Threat", "kill chain"])
    assert (found.tone, found.score, any(found.token_scores)) == ("neutral", 0, False)


def test_other_words_still_count_beside_a_neutralised_one(score):
    assert score("The threat briefing was excellent.", neutral=["threat"]).tone == "positive"
    assert score("The threat briefing was useless.", neutral=["threat"]).tone == "negative"


@pytest.mark.parametrize("text", ["The design is gold-plated.", "gold plated"])
def test_added_words_set_the_tone(score, text):
    found = [score(text, words={"gold plated": value}) for value in (-0.8, -0.3, 0.3, 0.8)]
    assert [s.tone for s in found] == ["negative", "negative", "positive", "positive"]
    assert [s.score for s in found] == sorted(s.score for s in found)
    assert min(found[0].token_scores) == -0.8


def test_added_words_override_the_lexicon_and_can_be_denied(score):
    assert score("The show was wicked.", words={"wicked": 0.7}).tone == "positive"
    assert score("It is not seaworthy.", words={"seaworthy": 0.7}).tone == "negative"


def test_no_responses(score_all):
    assert score_all([]) == score_all([], method="lexicon") == []


PIECES = "not|no|n't|too|but|,|.|-|(|)|?|\n|•|🙂|"
PIECES += "good|awful|would|should|please|more|bus|I agree|nothing|do"
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map(" ".join)


@settings(max_examples=60)
@given(
    st.lists(TEXTS, min_size=1, max_size=4),
    st.sampled_from(["other", "praise", "criticism", "ideas", "proposal"]),
)
def test_any_text_scores_soundly_and_alone(make_entries, annotator, texts, asked):
    entries = make_entries(texts)
    options = SentimentSettings(words={"bus": 0.4})
    together = score_entries(entries, asked, options, annotator)
    for entry in entries:
        found = together[entry.key]
        assert score_entries([entry], asked, options, annotator) == {entry.key: found}
        assert len(found.token_scores) == len(entry.annotation.tokens)
        assert all(-1 <= value == round(value, 2) <= 1 for value in found.token_scores)
        assert -1 <= found.score <= 1
        assert {"positive": found.score > 0, "negative": found.score < 0}.get(found.tone, True)
        assert found.request == bool(found.requests)
        assert all(0 <= start < end <= len(entry.text) for start, end in found.requests)


@pytest.mark.parametrize(
    ("question", "thing", "wish"),
    [
        (BEST, ("positive", False), ("positive", False)),
        ("What makes it hard?", ("negative", False), ("negative", True)),
        (IDEAS, ("neutral", True), ("neutral", True)),
        ("", ("neutral", False), ("neutral", True)),
    ],
)
def test_the_table_of_questions_in_the_docs(score_all, question, thing, wish):
    found = score_all(["Parking", "More parking"], question)
    assert [(s.tone, s.request) for s in found] == [thing, wish]
