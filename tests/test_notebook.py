from itertools import product

import numpy as np
import pytest

import reportgen

SHARES = [0.5, 0.3, 0.18, 0.02]
FILLERS = ["the", "of", "and", "to"]


def planted(seed=0, documents=200, fillers=0.0):
    """Four topics of ten words, named a0 to d9. The last is rare."""
    random = np.random.default_rng(seed)
    texts = []
    for main in np.repeat(range(4), np.round(np.array(SHARES) * documents).astype(int)):
        topics = np.where(random.random(25) < 0.85, main, random.choice(4, 25, p=SHARES))
        words = [f"{'abcd'[topic]}{random.integers(10)}" for topic in topics]
        texts.append(
            [str(random.choice(FILLERS)) if random.random() < fillers else w for w in words]
        )
    return texts


def letters(model):
    return ["".join(sorted({word[0] for word in words})) for words in model.top_words()]


@pytest.mark.parametrize(("model", "bursty"), list(product(["lda", "hdp", "np"], [False, True])))
def test_planted_topics_are_recovered_including_a_rare_one(model, bursty):
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(200, 0.05), 4)
    mixtures = np.column_stack([random.dirichlet(SHARES[:3], 120), np.zeros(120)])
    mixtures[:4] = [0.2, 0.05, 0, 0.75]  # 2.5% of all tokens
    texts = [random.choice(200, 35, p=mixture @ topics).tolist() for mixture in mixtures]
    found = reportgen.topic_model(
        texts, model=model, bursty=bursty, count=8, sweeps=300, vocabulary=range(200)
    )
    overlaps = np.sqrt(topics) @ np.sqrt(found.word_distributions).T
    assert overlaps.max(axis=1).min() > 0.8
    rare, shares = overlaps[3].argmax(), mixtures.mean(axis=0)
    assert found.shares[rare] == pytest.approx(shares[3], abs=0.01)
    assert np.corrcoef(found.proportions[:, rare], mixtures[:, 3])[0, 1] > 0.9
    assert found.stability[rare] > 0.7
    if model != "lda":  # the four spare topics fade away
        assert found.effective_count == pytest.approx(np.exp(-shares @ np.log(shares)), rel=0.15)


def test_learned_priors_follow_how_common_topics_are():
    found = reportgen.topic_model(planted(), count=4, priors="learned", sweeps=300)
    priors = np.sort(found.chains.topic_prior, axis=1)
    assert np.median(priors[:, -1] / priors[:, 0]) > 5


def test_the_background_takes_the_words_that_all_topics_share():
    found = reportgen.topic_model(planted(fillers=0.4), model="np", count=4, sweeps=200)
    assert set(found.background_words(4)) == set(FILLERS)
    assert not set(FILLERS) & {word for words in found.top_words(5) for word in words}
    assert not set(FILLERS) & set(found.topical_words(10))
    assert "background: " in repr(found)


def test_confidence_is_low_for_the_topic_whose_documents_repeat_themselves():
    random = np.random.default_rng(0)
    texts = [
        [f"{letter}{word}" for word in random.choice(20, 30, p=random.dirichlet([spread] * 20))]
        for letter, spread in [("a", 100), ("b", 0.2)] * 60
    ]
    bursty = reportgen.topic_model(texts[:100], bursty=True, count=2, sweeps=200)
    confidence = dict(zip(letters(bursty), bursty.confidence, strict=True))
    assert confidence["b"] == pytest.approx(4, abs=2)
    assert confidence["a"] > 100
    plain = reportgen.topic_model(texts[:100], count=2, sweeps=200)
    assert bursty.perplexity(texts[100:]) < 0.8 * plain.perplexity(texts[100:])


def test_the_result_describes_itself():
    texts = [*planted(), []]
    found = reportgen.topic_model(iter(texts), count=4, priors="learned", sweeps=300)
    assert found.proportions.shape == (201, 4)
    assert found.word_distributions.shape == (4, len(found.vocabulary)) == (4, 40)
    assert (np.diff(found.shares) <= 0).all()
    assert found.vocabulary[found.word_distributions[0].argmax()] == found.top_words()[0][0]
    assert (found.npmi() > 0.1).all()
    assert 10 < found.perplexity(planted(seed=1)) < 20
    assert found.perplexity([["unheard", *texts[0]]]) == found.perplexity(texts[:1])
    assert found.convergence > 0.9
    assert (found.background, found.confidence, found.background_words()) == (None, None, [])
    assert repr(found).startswith("4 topics")


def test_a_topic_is_named_only_by_words_it_holds():
    found = reportgen.topic_model([["bus"]], count=3, sweeps=5, chains=1, vocabulary=["car", "bus"])
    assert found.top_words() == [["bus"], [], []]
    with pytest.raises(ValueError, match="four or more"):
        found.perplexity([["bus"]])


def test_mistakes_are_explained():
    with pytest.raises(TypeError, match="Document 1 is a str"):
        reportgen.topic_model([["one"], "not split"])
    for documents in [], [[], []]:
        with pytest.raises(ValueError, match="no words"):
            reportgen.topic_model(documents)
    with pytest.raises(ValueError, match="symmetric or learned"):
        reportgen.topic_model([["one"]], priors="flat")
