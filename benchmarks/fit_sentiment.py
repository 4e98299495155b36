"""Fit the sentiment head and write its weights into the package.

python benchmarks/fit_sentiment.py DATA

DATA/sentiment/ holds CSV files of `text` and `label`; docs/sentiment.md credits them. Run this
again after any change to the rules or to words.txt.
"""

import json
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from datasets import entries, rows
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from reportgen.analysis.sentiment.framing import Frame
from reportgen.analysis.sentiment.head import UNIT, WEIGHTS, Head, Heads, features, terms
from reportgen.analysis.sentiment.lexicon import Phrases
from reportgen.analysis.sentiment.reading import read
from reportgen.records.entries import Entry

LABELLED = Path(__file__).with_name("labelled")
CREDIT = (
    "Fitted on NHS Friends and Family Test comments (The Strategy Unit, pxtextmining, MIT), "
    "DynaSent round 1 (Potts et al. 2021, CC BY 4.0), product reviews and editorials rated for "
    "Hutto and Gilbert 2014 (MIT), and model-written, model-labelled survey answers."
)
# People who code surveys count an unprompted request as criticism, and a mixed comment as neutral.
CLASSES = {"negative": 0, "request": 0, "neutral": 1, "mixed": 1, "positive": 2}
# The standard deviation of the Gaussian prior on each kind of weight.
FEATURE_PRIOR, EMBEDDING_PRIOR, TERM_PRIOR = 2.0, 0.5, 0.2
PUBLIC_WEIGHT, OWN_WEIGHT = 1700, 800  # of each class in a file, so that no file or class rules
LEAST_USES, LEAST_FILES = 5, 2  # a term that only one file uses is its subject, not an opinion


@dataclass
class Examples:
    entries: list[Entry]
    labels: np.ndarray
    weights: np.ndarray
    features: np.ndarray
    terms: list[set[str]]


def load(path: Path, weight: float = PUBLIC_WEIGHT) -> Examples:
    found = entries(path)
    labels = np.array([CLASSES[row["label"]] for row in rows(path)])
    readings = [read(entry.annotation, Frame(), Phrases({})) for entry in found]
    return Examples(
        found,
        labels,
        weight / np.bincount(labels)[labels],
        np.array([features(reading) for reading in readings]),
        [terms(e.annotation, reading) for e, reading in zip(found, readings, strict=True)],
    )


def load_own() -> Examples:
    return load(LABELLED / "survey_fit.csv", OWN_WEIGHT)


def fit(files: list[Examples]) -> Heads:
    return Heads(fit_head(files, EMBEDDING_PRIOR), fit_head(files, 0.0))


def fit_head(files: list[Examples], embedding_prior: float) -> Head:
    uses = [Counter(term for used in file.terms for term in used) for file in files]
    vocabulary = sorted(
        term
        for term, count in sum(uses, Counter()).items()
        if count >= LEAST_USES and sum(term in its for its in uses) >= LEAST_FILES
    )
    columns = {term: column for column, term in enumerate(vocabulary)}
    used = [sorted(columns[t] for t in its if t in columns) for file in files for its in file.terms]
    starts = np.cumsum([0, *map(len, used)])
    present = sparse.csr_array(
        (np.ones(starts[-1], np.float32), [column for row in used for column in row], starts),
        shape=(len(used), len(vocabulary)),
    )
    rules = np.vstack([file.features for file in files])
    vectors = np.array([entry.annotation.vector for file in files for entry in file.entries])
    priors = np.repeat(
        [FEATURE_PRIOR, embedding_prior, TERM_PRIOR],
        [rules.shape[1], vectors.shape[1], len(vocabulary)],
    )
    weights = logistic_regression(
        np.hstack([rules, vectors], dtype=np.float32),
        present,
        np.concatenate([file.labels for file in files]),
        np.concatenate([file.weights for file in files]),
        priors,
    )
    against_neutral = np.rint((weights[:, [0, 2]] - weights[:, [1]]) * UNIT).astype(int)
    of_rules, of_vectors, of_terms = np.split(
        against_neutral, np.cumsum([rules.shape[1], vectors.shape[1]])
    )
    return Head(
        of_rules.T.tolist(),
        of_vectors.T.tolist(),
        dict(zip(vocabulary, of_terms.tolist(), strict=True)),
    )


def logistic_regression(dense, present, labels, counts, priors) -> np.ndarray:
    """The most probable weights [inputs, 3], for the dense columns and then the sparse ones."""
    split = dense.shape[1]
    truth = np.eye(3)[labels]
    # Search in units of each weight's rough posterior spread, which needs far fewer steps.
    curvature = 0.2 * np.concatenate([counts @ dense**2, present.T @ counts])
    step = (1 / np.sqrt(1 + curvature * priors**2))[:, None]
    scale = step * priors[:, None]

    def loss(point):
        point = point.reshape(-1, 3)
        weights = (point * scale).astype(np.float32)
        logs = log_softmax(dense @ weights[:split] + present @ weights[split:], axis=1)
        errors = ((np.exp(logs) - truth) * counts[:, None]).astype(np.float32)
        slope = np.vstack([(errors.T @ dense).T, present.T @ errors]) * scale + point * step**2
        return ((point * step) ** 2).sum() / 2 - counts @ (logs * truth).sum(axis=1), slope.ravel()

    best = minimize(loss, np.zeros(3 * len(priors)), jac=True, method="L-BFGS-B", tol=1e-6)
    return best.x.reshape(-1, 3) * scale


def main(data: Path) -> None:
    heads = fit([*map(load, sorted((data / "sentiment").glob("*.csv"))), load_own()])
    text = json.dumps({"credit": CREDIT, **asdict(heads)}, separators=(",", ":"))
    WEIGHTS.write_text(text + "\n", encoding="utf-8")
    print(f"{len(heads.full.terms):,} terms, {len(text):,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
