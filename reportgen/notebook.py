"""Topic models over lists of tokens, for use from Python with no project folder."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from reportgen.sampling import diagnostics
from reportgen.sampling.alignment import align
from reportgen.sampling.completion import perplexity
from reportgen.sampling.corpus import Array, Corpus
from reportgen.sampling.fit import Fit, Model, fit

Documents = Iterable[Iterable[str]]


def topic_model(
    documents: Documents,
    *,
    model: Model = "lda",
    count: int = 20,
    sweeps: int = 1000,
    chains: int = 16,
    bursty: bool = False,
    seed: int = 1,
    priors: Literal["symmetric", "learned"] = "symmetric",
    topic_prior: float = 0.1,
    word_prior: float = 0.1,
    vocabulary: Iterable[str] | None = None,
    threads: int | None = None,
) -> "TopicModel":
    """Fit `count` topics (for `hdp` and `np`, at most that many) to lists of tokens.

    `priors="learned"` lets the topics of `lda` differ in how common they are expected to be.
    `vocabulary` fixes which words count, and their order; otherwise it is every word, in order
    of first use. The other arguments are those of `reportgen.sampling.fit.fit`.
    """
    if priors not in ("symmetric", "learned"):
        raise ValueError(f"priors must be symmetric or learned, not {priors!r}.")
    tokens = _token_lists(documents)
    if vocabulary is None:
        vocabulary = (token for document in tokens for token in document)
    words = tuple(dict.fromkeys(vocabulary))
    corpus = _numbered(tokens, words)
    if not len(corpus.words):
        raise ValueError("The documents have no words to find topics in.")
    fitted = fit(
        corpus,
        count,
        model=model,
        bursty=bursty,
        topic_prior=topic_prior,
        word_prior=word_prior,
        learn_prior=priors == "learned",
        sweeps=sweeps,
        chains=chains,
        seed=seed,
        threads=threads,
    )
    return TopicModel(words, corpus, fitted)


class TopicModel:
    """The topics of the most typical chain, largest first, and what the other chains say of them.

    One chain is shown because averaging would blur any topic on which chains disagree.
    """

    vocabulary: tuple[str, ...]
    proportions: Array  # θ, (documents, topics)
    word_distributions: Array  # φ, (topics, vocabulary)
    shares: Array  # (topics,), of all tokens
    stability: Array  # (topics,), mean Bhattacharyya overlap of chains; NaN with one chain
    background: Array | None  # β, (vocabulary,); `np` only
    confidence: Array | None  # (topics,), concentration, low where documents stray; bursty only
    effective_count: float  # how many equal topics would have the same entropy; mean over chains
    convergence: float  # split R-hat of the chains' log-likelihoods; near 1 if they agree
    chains: Fit  # every chain, each with its own numbering of topics

    def __init__(self, vocabulary: tuple[str, ...], corpus: Corpus, chains: Fit) -> None:
        alignment = align(diagnostics.document_profiles(chains, corpus))
        chain = alignment.typical
        shares = diagnostics.topic_shares(chains)[chain]
        ranks = np.argsort(-shares[alignment.order[chain]], kind="stable")
        topics = alignment.order[chain, ranks]

        self.vocabulary, self.chains, self._corpus = vocabulary, chains, corpus
        self.proportions = chains.proportions[chain][:, topics]
        self.word_distributions = chains.words[chain, topics]
        self.shares, self.stability = shares[topics], alignment.agreement[ranks]
        self.background = None if chains.background is None else chains.background[chain]
        self.confidence = None if chains.confidence is None else chains.confidence[chain, topics]
        self.effective_count = diagnostics.effective_count(chains)
        self.convergence = diagnostics.convergence(chains)
        # Smoothing gives every word some weight, but a topic is not named by words it never had.
        held = np.zeros(chains.words.shape[1:], bool)
        held[chains.assignments[chain], corpus.words] = True
        self._scores = diagnostics.word_scores(self.word_distributions, self.background)
        self._scores = self._scores * held[topics]

    def top_words(self, count: int = 10) -> list[list[str]]:
        """Each topic's best words: by φ, or for `np` by φ/β. An unused topic has none."""
        return [self._spell(_best(scores, count)) for scores in self._scores]

    def background_words(self, count: int = 20) -> list[str]:
        """The words that all topics draw on most. Only `np` has any."""
        return [] if self.background is None else self._spell(_best(self.background, count))

    def topical_words(self, count: int = 20) -> list[str]:
        """The words that are in far more documents than the background explains (`np` only)."""
        if self.background is None:
            return []
        return self._spell(_best(diagnostics.topicality(self._corpus, self.background), count))

    def npmi(self, count: int = 10) -> Array:
        """Each topic's coherence, from -1 to 1, over its top words in the fitted documents."""
        return diagnostics.npmi(self._corpus, [_best(scores, count) for scores in self._scores])

    def perplexity(self, documents: Documents) -> float:
        """Document-completion perplexity of new documents: the mean over single chains.

        Words outside the vocabulary are dropped; then every 4th is predicted from the rest.
        """
        corpus = _numbered(_token_lists(documents), self.vocabulary)
        if corpus.lengths.max(initial=0) < 4:
            raise ValueError("Perplexity needs a document with four or more known words.")
        return float(perplexity(self.chains, corpus).mean())

    def __repr__(self) -> str:
        lines = [
            f"{len(self.shares)} topics ({self.effective_count:.1f} effective) in "
            f"{len(self.proportions):,} documents, R-hat {self.convergence:.2f}",
            "topic  share  stability  words",
        ]
        for topic, words in enumerate(self.top_words(8)):
            if words:
                figures = f"{topic:5}  {self.shares[topic]:5.1%}  {self.stability[topic]:9.2f}"
                lines.append(f"{figures}  {', '.join(map(str, words))}")
        if self.background is not None:
            lines.append(f"background: {', '.join(map(str, self.background_words(12)))}")
        return "\n".join(lines)

    def _spell(self, words: Array) -> list[str]:
        return [self.vocabulary[word] for word in words]


def _best(scores: Array, count: int) -> Array:
    words = diagnostics.top_words(scores, count)
    return words[: np.count_nonzero(scores[words])]


def _token_lists(documents: Documents) -> list[list[str]]:
    lists = []
    for place, document in enumerate(documents):
        if isinstance(document, str | bytes) or not isinstance(document, Iterable):
            raise TypeError(
                f"Document {place} is a {type(document).__name__}, not a list of tokens. "
                "Split each text first, for example with text.lower().split()."
            )
        lists.append(list(document))
    return lists


def _numbered(documents: list[list[str]], vocabulary: Sequence[str]) -> Corpus:
    numbers = {word: number for number, word in enumerate(vocabulary)}
    return Corpus.of(
        ([numbers[token] for token in document if token in numbers] for document in documents),
        len(vocabulary),
    )
