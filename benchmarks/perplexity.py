"""Held-out perplexity of each model, and where NP-LDA puts stop words.

Usage: python benchmarks/perplexity.py DATA

The corpus is the 395 Reuters articles that come with Buntine's program `hca`, with all 4,258 words
as the vocabulary. Each model fits 20 topics to the first 315 articles in 500 sweeps. Every 4th
token of the other 80, in file order, is predicted from the rest of its article. Figures are means
of 16 single chains. Those for `hca` in docs/models.md are from three runs made separately, with its
own priors and its own average over test samples.

Then 10 topics are fitted to the ACTER corruption texts with stop words left in. Words on spaCy's
stop list are counted among the topics' top words, and the background's 20 commonest.
"""

import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
from datasets import rows
from spacy.lang.en.stop_words import STOP_WORDS

from reportgen import topic_model
from reportgen.sampling.completion import perplexity
from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import fit

TESTED = 80
SWEEPS = 500
MODELS = {
    "`lda`": {},
    "`lda`, learned priors": {"learn_prior": True},
    "`hdp`": {"model": "hdp"},
    "`np`": {"model": "np"},
    "bursty `lda`": {"bursty": True},
    "bursty `np`": {"model": "np", "bursty": True},
}


def church(data: Path) -> Corpus:
    """Each line is a count, then `word:count` pairs. Tokens keep the file's order."""
    lines = (data / "corpora" / "church.ldac").read_text(encoding="utf-8").splitlines()
    pairs = [np.array([pair.split(":") for pair in line.split()[1:]], int) for line in lines]
    documents = [np.repeat(*document.T) for document in pairs]
    return Corpus.of(documents, max(map(max, documents)) + 1)


def tokenised(path: Path) -> list[list[str]]:
    return [re.findall(r"[a-z]+", row["text"].lower()) for row in rows(path)]


def compare_models(data: Path) -> None:
    corpus = church(data)
    documents = np.split(corpus.words, corpus.starts[1:-1])
    training = Corpus.of(documents[:-TESTED], corpus.vocabulary_size)
    testing = Corpus.of(documents[-TESTED:], corpus.vocabulary_size)
    print("| model | last sample (range of 16 chains) | averaged samples | averaged, φ frozen |")
    print("| --- | --- | --- | --- |")
    for name, options in MODELS.items():
        run = partial(fit, training, 20, word_prior=0.1, sweeps=SWEEPS, **options)
        last, fitted = perplexity(run(burn_in=SWEEPS - 1), testing), run()
        print(
            f"| {name} | {last.mean():,.0f} ({last.min():,.0f} to {last.max():,.0f}) "
            f"| {perplexity(fitted, testing).mean():,.0f} "
            f"| {perplexity(fitted, testing, frozen=True).mean():,.0f} |",
            flush=True,
        )


def find_stop_words(data: Path) -> None:
    def share(words: list[str]) -> str:
        return f"{np.mean([word in STOP_WORDS for word in words]):.0%}" if words else ""

    documents = tokenised(data / "terms" / "corp.csv")
    print("\n| model | stop words among top words | among 20 background words | background |")
    print("| --- | --- | --- | --- |")
    for model in "lda", "np":
        found = topic_model(documents, model=model, count=10, sweeps=200)
        top = [word for words in found.top_words() for word in words]
        common = found.background_words()
        print(f"| `{model}` | {share(top)} | {share(common)} | {' '.join(common[:8])} |")


if __name__ == "__main__":
    compare_models(Path(sys.argv[1]))
    find_stop_words(Path(sys.argv[1]))
