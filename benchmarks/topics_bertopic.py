"""BERTopic's side of `topics.py`, for an environment that has BERTopic but not reportgen.

Reads a JSON list of {texts, vectors} on standard input and prints each run's topics.
"""

import json
import sys

import numpy as np
from bertopic import BERTopic
from umap import UMAP


def topics(texts, vectors):
    """BERTopic's defaults, seeded, with outliers given to their nearest topic."""
    vectors = np.array(vectors, dtype=np.float32)
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=1)
    model = BERTopic(umap_model=umap)
    found, _ = model.fit_transform(texts, vectors)
    if -1 in found and max(found) >= 0:
        found = model.reduce_outliers(texts, found, strategy="embeddings", embeddings=vectors)
    return [int(topic) for topic in found]


if __name__ == "__main__":
    print(json.dumps([topics(**run) for run in json.load(sys.stdin)]))
