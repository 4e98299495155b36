"""Rebuilds the weights in reportgen/language/en/forms/weights/, which judge an export's columns.

    python training/train_columns.py DATA [--held-out] [--store FILE] [headings traits closed]

It needs torch, transformers and scikit-learn, and about 15 minutes on one core. With --held-out
it writes nothing, and scores each model on a quarter of its examples that it is trained without.
"""

import argparse
import csv
import json
import random
import tempfile
import zlib
from collections import Counter
from pathlib import Path

import column_examples
import numpy as np
import torch
from column_teacher import Teacher
from sklearn.neural_network import MLPClassifier

from reportgen.intake.questions import closed_chance
from reportgen.language.en.forms.ngram_model import STEP, ZERO, NgramModel, bucket, features
from reportgen.language.en.forms.purposes import HEADINGS, TRAITS, Purpose, own_words

WRITTEN_WEIGHT = 4  # of an example that was written, against one that the teacher labelled


def is_held_out(source: str, options: argparse.Namespace) -> bool:
    return options.held_out and zlib.crc32(source.encode()) % 4 == 0


def bags(texts: list[str], model: NgramModel) -> list[tuple[np.ndarray, np.ndarray]]:
    found = (
        [(bucket(n, model.buckets), w) for names, w in features(t) for n in names] for t in texts
    )
    return [(np.array([b for b, _ in bag]), np.array([w for _, w in bag], "f4")) for bag in found]


def scores(table: torch.Tensor, some: list[tuple[np.ndarray, np.ndarray]]) -> torch.Tensor:
    places, weights = (torch.from_numpy(np.concatenate(part)) for part in zip(*some, strict=True))
    starts = torch.tensor([0, *(len(bag) for bag, _ in some[:-1])]).cumsum(0)
    return torch.nn.functional.embedding_bag(
        places, table, starts, mode="sum", per_sample_weights=weights
    )


def learn(
    model: NgramModel,
    written: list[tuple[str, int]],
    pool: list[str],
    private: list[int],
    options: argparse.Namespace,
) -> torch.Tensor:
    """A weight for each bucket and class, from written examples and the teacher's labels."""
    texts, classes = map(list, zip(*written, strict=True))
    pool = sorted(set(pool) - set(texts))
    taught = options.teacher.label(texts, classes, pool)
    # Far more of the written examples are private than of the columns in a real form.
    taught[:, private] *= 0.3
    taught /= taught.sum(1, keepdims=True)
    targets = torch.tensor(np.vstack([np.eye(model.classes)[classes], taught]), dtype=torch.float32)
    targets[: len(texts)] *= WRITTEN_WEIGHT
    examples = bags([own_words(text) for text in texts + pool], model)
    torch.manual_seed(1)
    table = torch.zeros(model.buckets, model.classes, requires_grad=True)
    optimiser = torch.optim.Adagrad([table], lr=0.8, initial_accumulator_value=0.1)
    for _ in range(8):
        for batch in torch.randperm(len(examples)).split(1024):
            found = scores(table, [examples[n] for n in batch.tolist()])
            optimiser.zero_grad()
            (
                -(targets[batch] * found.log_softmax(1)).sum() + 8e-4 * table.square().sum()
            ).backward()
            optimiser.step()
    steps = (
        ((table - table.median(1, keepdim=True).values).detach() / STEP)
        .round()
        .clamp(-ZERO, ZERO - 1)
    )
    if not options.held_out:
        model.path.write_bytes(zlib.compress((steps + ZERO).byte().numpy().tobytes(), 9))
    return steps * STEP


def real_texts(data: Path) -> list[str]:
    """Statements and questions of people's own, for the teacher to label."""
    texts = []
    for path in sorted([*data.glob("workshops/*.csv"), *data.glob("topics/[bcn]*_large.csv")]):
        with path.open(encoding="utf-8", newline="") as file:
            texts += [row["text"] for row in csv.DictReader(file) if 10 < len(row["text"]) < 120]
    return texts


def headings(options: argparse.Namespace) -> None:
    every = list(column_examples.headings(random.Random(1)))
    written = [h for h in every if not is_held_out(h.source, options)]
    varied = options.teacher.variations(list(dict.fromkeys(every)), 10)
    pool = [text for text, source in varied if not is_held_out(source, options)]
    pool += options.teacher.vocabulary()[1] + real_texts(options.data)
    table = learn(
        HEADINGS,
        [(h.text, Purpose._fields.index(h.purpose)) for h in written],
        pool,
        [0, 1],
        options,
    )
    if tests := list({h.source: h for h in every[::-1] if is_held_out(h.source, options)}.values()):
        private = (
            scores(table, bags([own_words(h.text) for h in tests], HEADINGS))
            .softmax(1)[:, :2]
            .sum(1)
        )
        for least in (0.35, 0.8):
            for kinds in (("trait", "name"), ("things", "open", "one", "many")):
                held = [
                    p > least for h, p in zip(tests, private, strict=True) if h.purpose in kinds
                ]
                print(f"over {least}: {sum(held)} of {len(held)} headings of {', '.join(kinds)}")


def traits(options: argparse.Namespace) -> None:
    lists = column_examples.answer_lists()
    every = [
        (a, int(kind == "trait")) for kind in lists for answers in lists[kind] for a in answers
    ]
    every += [(text, 0) for text in random.Random(1).sample(real_texts(options.data), 600)]
    subjects = (
        h for h in column_examples.headings(random.Random(1)) if h.purpose in ("one", "things")
    )
    every += [(text, 0) for text in sorted({h.text for h in subjects if h.text.count(" ") < 2})]
    written = [example for example in every if not is_held_out(example[0], options)]
    table = learn(TRAITS, written * 3, options.teacher.vocabulary()[1], [1], options)
    if tests := [example for example in every if is_held_out(example[0], options)]:
        found = scores(table, bags([text for text, _ in tests], TRAITS)).argmax(1).tolist()
        print("(trait, taken for one):", Counter(zip((c for _, c in tests), found, strict=True)))


def closed(options: argparse.Namespace) -> None:
    every = list(column_examples.columns(options.data, random.Random(1), 60_000))
    signs = np.array([closed_chance.signs(c.heading, c.counts, c.shared) for c in every])
    truth = np.array([column.closed for column in every])
    tested = np.array([is_held_out(column.source, options) for column in every])
    network = MLPClassifier(
        (12,), "tanh", alpha=0.02, learning_rate_init=0.01, max_iter=60, random_state=1
    )
    network.fit(signs[~tested], truth[~tested])
    if not options.held_out:
        hidden, output = (
            np.vstack(layer).T.round(3).tolist()
            for layer in zip(network.coefs_, network.intercepts_, strict=True)
        )
        closed_chance.NETWORK.write_text(json.dumps([hidden, output[0]]) + "\n", encoding="utf-8")
        return
    chances, sizes = network.predict_proba(signs)[:, 1], np.array([c.counts.total() for c in every])
    for low, high in ((2, 5), (5, 15), (15, 50), (50, 2001)):
        some = tested & (sizes >= low) & (sizes < high)
        wrong, unsure = (chances > 0.5) != truth, abs(chances - 0.5) < 0.35
        shares = (f"{found[some].mean():.1%}" for found in (wrong, unsure, wrong & ~unsure))
        print(
            "{} to {} answers: {} wrong, {} unsure, {} wrong and sure".format(
                low, high - 1, *shares
            )
        )


if __name__ == "__main__":
    steps = {"headings": headings, "traits": traits, "closed": closed}
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", default=list(steps))
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--store", type=Path, default=Path(tempfile.gettempdir(), "headings.pt"))
    arguments = parser.parse_intermixed_args()
    arguments.teacher = Teacher(arguments.store)
    for name in arguments.steps:
        steps[name](arguments)
