"""The samplers' speed beside tomotopy's LDA, in token updates a second over all chains.

Usage: python benchmarks/samplers.py DATA        (needs `pip install tomotopy`)

Each run is 200 sweeps with α = 1/8 and a word prior of 1/64. The articles are those of
perplexity.py, and the short texts are 3,675 sentences from product reviews, of 7.5 tokens on
average. Log-likelihood is per token, by eq. 33 of the paper in sampling/lda.py for both libraries.
On two cores, 32 chains run against tomotopy's one chain on two workers.

One-core rows are in CPU time and two-core rows in wall time, so those need an idle machine.
Our time is the whole of `fit`, averaging included; tomotopy's is `train` alone.
"""

import os
import platform
import subprocess
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import tomotopy
from perplexity import STOP_WORDS, church, tokenised
from scipy.special import gammaln

from reportgen.sampling.corpus import Corpus
from reportgen.sampling.fit import fit

ALPHA, BETA, SWEEPS = 1 / 8, 1 / 64, 200
AVX2_ALONE = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2", "TOMOTOPY_ISA": "avx2"}
HEADINGS = [
    "case", "model", "topics", "million/s over all chains", "tomotopy", "ratio",
    "log-likelihood", "tomotopy's", "seconds for any one chain", "tomotopy's",
]  # fmt: skip


def short_texts(data: Path) -> Corpus:
    numbers: dict[str, int] = {}
    documents = [
        [numbers.setdefault(word, len(numbers)) for word in document if word not in STOP_WORDS]
        for document in tokenised(data / "sentiment" / "products.csv")
    ]
    return Corpus.of(filter(None, documents), len(numbers))


def log_likelihood(corpus: Corpus, topics: np.ndarray, count: int) -> float:
    """log p(words, topics) per token, by one formula for both libraries."""
    total = 0.0
    for row, column, shape, prior in (
        (corpus.owners, topics, (len(corpus), count), ALPHA),
        (topics, corpus.words, (count, corpus.vocabulary_size), BETA),
    ):
        counts = np.zeros(shape)
        np.add.at(counts, (row, column), 1)
        total += (gammaln(counts + prior) - gammaln(prior)).sum()
        total -= (gammaln((counts + prior).sum(axis=1)) - gammaln(prior * shape[1])).sum()
    return total / len(corpus.words)


def run_tomotopy(corpus: Corpus, count: int, cores: int, clock) -> tuple[float, float]:
    model = tomotopy.LDAModel(k=count, alpha=ALPHA, eta=BETA, seed=1)
    model.optim_interval = 0
    for document in np.split(corpus.words, corpus.starts[1:-1]):
        model.add_doc(list(map(str, document)))
    model.train(0, workers=1)
    start = clock()
    model.train(SWEEPS, workers=cores)
    seconds = clock() - start
    topics = np.concatenate([document.topics for document in model.docs])
    return seconds, log_likelihood(corpus, topics, count)


def compare(case: str, corpus: Corpus, count: int, cores: int = 1, **options) -> None:
    clock = time.process_time if cores == 1 else time.perf_counter
    run = partial(
        fit, count=count, topic_prior=ALPHA, word_prior=BETA, chains=16 * cores, **options
    )
    run(Corpus.of([[0, 0]], 1), sweeps=60)  # compiles
    ours, theirs = [], []
    for _ in range(1 if options else 2):  # the better of two, except for the slow model
        start = clock()
        fitted = run(corpus, sweeps=SWEEPS, threads=cores)
        ours.append(clock() - start)
        theirs.append(run_tomotopy(corpus, count, cores, clock))
    seconds, (their_seconds, their_likelihood) = min(ours), min(theirs)
    likelihood = np.mean([log_likelihood(corpus, chain, count) for chain in fitted.assignments])
    millions = len(corpus.words) * SWEEPS / 1e6
    speed, their_speed = 16 * cores * millions / seconds, millions / their_seconds
    print_row([
        case, "bursty `np`" if options else "`lda`", count, f"{speed:.0f}", f"{their_speed:.1f}",
        f"{speed / their_speed:.2f}",
        *(["", ""] if options else [f"{likelihood:.3f}", f"{their_likelihood:.3f}"]),
        f"{seconds:.2f}", f"{their_seconds:.2f}",
    ])  # fmt: skip


def print_row(cells: list) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(data: Path, avx2_alone: bool) -> None:
    warnings.filterwarnings("ignore", "The training result may differ")
    articles, case = church(data), "AVX2 alone" if avx2_alone else "articles"
    if not avx2_alone:
        print(f"{SWEEPS} sweeps; tomotopy {tomotopy.__version__} ({tomotopy.isa})\n")
        print_row(HEADINGS)
        print_row(["---"] * len(HEADINGS))
    for count in 10, 20, 50:
        compare(case, articles, count)
    compare(case, articles, 20, model="np", bursty=True)
    if avx2_alone:
        return
    if platform.machine() in ("x86_64", "AMD64"):
        command = [sys.executable, __file__, str(data), "--avx2-alone"]
        subprocess.run(command, env=os.environ | AVX2_ALONE, check=True)
    short = short_texts(data)
    for count in 10, 20, 50:
        compare("short texts", short, count)
    compare("short texts", short, 20, model="np", bursty=True)
    compare("two cores", articles, 20, cores=2)
    compare("two cores", articles, 20, cores=2, model="np", bursty=True)
    print(f"\nShort texts: {len(short):,} of {short.lengths.mean():.1f} tokens on average.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--avx2-alone" in sys.argv)
