"""CPU time of the topic stage alone: python benchmarks/topics_speed.py DATA_FOLDER

Responses are annotated and embedded beforehand. Large inputs are made by joining real ones.
"""

import random
import sys
import time
from dataclasses import replace
from pathlib import Path

import datasets
import numpy as np
from threadpoolctl import threadpool_limits

from reportgen.analysis.topics.finder import find_topics
from reportgen.language.annotator import Annotator
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records.entries import Annotation
from reportgen.records.workshop import Question


def joined(entries, number):
    """One entry made of several, with the mean of their embeddings."""
    text, tokens, points = "", [], []
    for entry in entries:
        shift = len(text)
        tokens += [
            t._replace(start=t.start + shift) if shift else t for t in entry.annotation.tokens
        ]
        points += [(start + shift, end + shift) for start, end in entry.annotation.points]
        text += entry.text + "\n"
    vector = np.sum([entry.annotation.vector for entry in entries], axis=0)
    annotation = Annotation(tuple(tokens), tuple(points), (), vector / np.linalg.norm(vector))
    name = f"{number:06}"
    return replace(entries[0], key=name, id=name, person=name, text=text, annotation=annotation)


def main(data):
    real = datasets.entries(data / "workshops" / "r_survey.csv")
    draw = random.Random(1)
    with Annotator(datasets.CACHE) as annotator, threadpool_limits(1):

        def find(entries, previous=None):
            return find_topics(
                entries,
                Question("q1", "", "s1"),
                title="",
                settings=AnalysisSettings(),
                codebook=Codebook(),
                embed=annotator.embed,
                previous=previous,
            )

        def measure(name, questions, previous=None):
            for _ in range(2):  # the first time fills the cache of embeddings
                start = time.process_time()
                for entries in questions:
                    find(entries, previous)
            print(f"{name:42}{time.process_time() - start:7.2f} s", flush=True)

        measure("1,500 responses", [real[:1500]])
        measure("20 more among 2,000, in a watch", [real[:2020]], find(real[:2000]))
        measure("200 questions of 50", [draw.sample(real, 50) for _ in range(200)])
        for size in 10_000, 100_000:
            measure(f"{size:,} responses", [[joined(draw.sample(real, 2), n) for n in range(size)]])
        measure("500 of 2,000 words", [[joined(draw.sample(real, 200), n) for n in range(500)]])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
