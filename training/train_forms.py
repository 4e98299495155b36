"""Trains the heads in reportgen/language/forms/heads/, once for each base model.

    python training/train_forms.py DATA [--held-out] [--vectors FOLDER] [english] [multilingual]

It needs torch, and about four minutes on one core. With --held-out it writes nothing, and scores
each head on a fifth of the frames, which it is trained without.
"""

import argparse
import pickle
import random
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path

import form_examples
import numpy as np
import torch
from torch.nn.functional import cross_entropy, dropout, softplus
from written_examples import Example, Scale

from reportgen.intake.columns.signs import describe_answers, heading_signs
from reportgen.language.embedder import pretrained_vectors
from reportgen.language.forms.form_model import HEADS, LONGEST_ANSWER, pooled_sorts
from reportgen.language.forms.headings import core_of, own_words
from reportgen.language.forms.meanings import Parts, Sides, Sorts, Uses
from reportgen.language.networks.downloads import Model
from reportgen.language.networks.weights import WIDTH

GAIN = 12  # brings a unit vector's entries to about the size of the signs
BATCH = 256
MEMBERS = 3
COLUMN_STEPS = 4500
_MISTAKES = [
    Sorts._fields.index(sort)
    for sort in ["plain"] * 8 + ["step", "trait", "name", "sensitive", "bookkeeping"]
]
COLUMNS_OF_A_KIND = 600


class Head(torch.nn.Module):
    """One hidden layer. The first WIDTH inputs are a text's vector."""

    def __init__(self, inputs: int, hidden: int, outputs: int, noise: float) -> None:
        super().__init__()
        self.hidden, self.output = torch.nn.Linear(inputs, hidden), torch.nn.Linear(hidden, outputs)
        self.gain = torch.cat([torch.full([WIDTH], GAIN), torch.full([inputs - WIDTH], 3)])
        self.noise = torch.cat([torch.full([WIDTH], noise), torch.full([inputs - WIDTH], 0.25)])

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = inputs * self.gain
        if self.training:
            inputs = inputs + self.noise * torch.randn_like(inputs)
        return self.output(dropout(self.hidden(inputs).relu(), 0.2, self.training))

    def fit(self, loss: Callable[[], torch.Tensor], steps: int) -> None:
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=0.1)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
        for _ in range(steps):
            optimiser.zero_grad()
            loss().backward()
            optimiser.step()
            schedule.step()
        self.eval().requires_grad_(False)

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        found = {
            "hidden": self.hidden.weight * self.gain,
            "hidden_bias": self.hidden.bias,
            "output": self.output.weight,
            "output_bias": self.output.bias,
        }
        return {f"{name}.{part}": array.half().numpy() for part, array in found.items()}


def averaged(heads: list[Head]) -> Head:
    """One head whose scores are the mean of theirs. A single head errs differently on each run."""
    hidden = torch.cat([head.hidden.weight for head in heads])
    whole = Head(hidden.shape[1], len(hidden), heads[0].output.out_features, noise=0.0)
    whole.eval().requires_grad_(False)
    whole.hidden.weight[:] = hidden
    whole.hidden.bias[:] = torch.cat([head.hidden.bias for head in heads])
    whole.output.weight[:] = torch.cat([head.output.weight for head in heads], 1) / len(heads)
    whole.output.bias[:] = sum(head.output.bias for head in heads) / len(heads)
    return whole


class Trainer:
    def __init__(self, base: Model, options: argparse.Namespace) -> None:
        self._base, self._holds_out = base, options.held_out
        self._store = options.vectors / f"forms-{base.revision}.pickle"
        self._known = pickle.loads(self._store.read_bytes()) if self._store.exists() else {}
        torch.manual_seed(1)

    def vectors(self, texts: Sequence[str]) -> torch.Tensor:
        if new := sorted(set(texts) - self._known.keys()):
            self._known |= zip(new, pretrained_vectors(new, self._base).astype("f2"), strict=True)
            self._store.write_bytes(pickle.dumps(self._known))
        return torch.from_numpy(np.array([self._known[text] for text in texts], "f4"))

    def is_held_out(self, source: str) -> bool:
        return self._holds_out and bool(source) and zlib.crc32(source.encode()) % 5 == 0

    def odds(self, examples: Sequence[Example], evenness: float) -> torch.Tensor:
        """Of drawing each. Small classes and frames with few fillings are drawn more often."""
        labels, sources = Counter(e.label for e in examples), Counter(e.source for e in examples)
        return torch.tensor(
            [
                0
                if self.is_held_out(source)
                else labels[label] ** -evenness * sources[source] ** -0.4
                for _, label, source in examples
            ]
        )

    def answers(self, examples: list[Example], scales: list[Scale]) -> Head:
        vectors = self.vectors([example.text[:LONGEST_ANSWER] for example in examples])
        sorts = torch.tensor([Sorts._fields.index(example.label) for example in examples])
        odds = self.odds(examples, 0.7)
        # The shortest steps, such as "Agree", are the commonest, and the most like "Yes".
        odds *= torch.tensor(
            [6 if e.label == "step" and " " not in e.text else 1 for e in examples]
        )
        sides = {step: side for s in scales for step, side in zip(s.steps, s.sides, strict=True)}
        places = {step: place for place, step in enumerate(sides)}
        steps = self.vectors(list(sides))
        pairs = [
            (places[s.steps[low]], places[s.steps[high]], s.sides[low], s.sides[high])
            for s in scales
            for low, high in combinations(range(len(s.steps)), 2)
            if not self.is_held_out(s.source)
        ]
        pairs = torch.tensor(sorted(set(pairs)))
        head = Head(WIDTH, 256, len(Sorts._fields) + len(Sides._fields) + 1, noise=0.2)

        def loss() -> torch.Tensor:
            some = odds.multinomial(BATCH, replacement=True)
            low, high, *side = pairs[torch.randint(len(pairs), [BATCH])].T
            lower, higher = head(steps[low]), head(steps[high])
            both = torch.cat([lower, higher])[:, len(Sorts._fields) : -1]
            return (
                cross_entropy(head(vectors[some])[:, : len(Sorts._fields)], sorts[some])
                + cross_entropy(both, torch.cat(side))
                + 3 * softplus(lower[:, -1] - higher[:, -1]).mean()
            )

        head.fit(loss, 2000)
        found = head(steps)[:, -1].tolist()
        tested = [s for s in scales if self.is_held_out(s.source) == self._holds_out]
        fives = [s.steps[:: 1 + len(s.steps) // 7] for s in {s.source: s for s in tested}.values()]
        right = sum(its == sorted(its, key=lambda step: found[places[step]]) for its in fives)
        print(f"scales wholly in order: {right} of {len(fives)}")
        return head

    def letters(self, examples: list[Example]) -> Head:
        vectors, odds = self.vectors([e.text for e in examples]), self.odds(examples, 0.6)
        parts = torch.tensor([Parts._fields.index(example.label) for example in examples])
        head = Head(WIDTH, 48, len(Parts._fields), noise=0.5)

        def loss() -> torch.Tensor:
            some = odds.multinomial(BATCH, replacement=True)
            return cross_entropy(head(vectors[some]), parts[some])

        head.fit(loss, 600)
        return head

    def columns(self, headings: list[Example], columns: dict[str, list], answers: Head) -> Head:
        """Each batch pairs headings with columns of answers anew, as pairings.txt says."""
        texts = [heading.text for heading in headings]
        asked = (
            self.vectors(list(map(own_words, texts))) + self.vectors(list(map(core_of, texts)))
        ) / 2
        worded = torch.tensor(list(map(heading_signs, texts)))
        given = torch.cat([self._described(its, answers) for its in columns.values()])
        pairings = [
            (label, list(columns).index(kind), Uses._fields.index(use), often)
            for label, kind, use, often in form_examples.pairings()
        ]
        labels = np.array([heading.label for heading in headings])
        _, kinds, uses, often = zip(*pairings, strict=True)
        kinds, uses, often = map(torch.tensor, (kinds, uses, often))
        is_grid = torch.tensor([kind in ("verdicts", "amounts", "scores") for kind in columns])

        def batch(odds: torch.Tensor, size: int) -> tuple[torch.Tensor, ...]:
            drawn = often.multinomial(size, replacement=True)
            which = torch.zeros(size, dtype=torch.long)
            for label in sorted(set(labels)):
                its = torch.tensor([pairing[0] == label for pairing in pairings])[drawn]
                among = odds * torch.from_numpy(labels == label) + 1e-12
                which[its] = among.multinomial(int(its.sum()) or 1, replacement=True)[: its.sum()]
            column = kinds[drawn] * COLUMNS_OF_A_KIND + torch.randint(COLUMNS_OF_A_KIND, [size])
            blank = _blank_shares(uses[drawn], kinds[drawn] == list(columns).index("tick"))
            shared = torch.rand(size) < torch.where(is_grid[kinds[drawn]], 0.5, 0.1)
            shared |= (torch.rand(size) < 0.3) & (uses[drawn] == Uses._fields.index("choice"))
            shared |= (torch.rand(size) < 0.4) & (given[column, Sorts._fields.index("yes")] > 0.2)
            shared &= uses[drawn] != Uses._fields.index("bookkeeping")
            return which, column, torch.stack([blank, shared.float()], 1), uses[drawn]

        def inputs(
            which: torch.Tensor, column: torch.Tensor, context: torch.Tensor
        ) -> torch.Tensor:
            return torch.cat([asked[which], given[column], context, worded[which]], 1)

        def member() -> Head:
            width = WIDTH + given.shape[1] + 2 + worded.shape[1]
            head = Head(width, 192, len(Uses._fields), noise=0.35)
            drawn = batch(self.odds(headings, 0), COLUMN_STEPS * BATCH)
            batches = zip(*(part.split(BATCH) for part in drawn), strict=True)

            def loss() -> torch.Tensor:
                *some, truth = next(batches)
                return cross_entropy(head(inputs(*some)), truth, label_smoothing=0.01)

            head.fit(loss, COLUMN_STEPS)
            return head

        head = averaged([member() for _ in range(MEMBERS)])
        if self._holds_out:
            *drawn, truth = batch(
                torch.tensor([float(self.is_held_out(h.source)) for h in headings]), 30_000
            )
            unseen = torch.tensor([self.is_held_out(h.source) for h in headings])[drawn[0]]
            _report(truth[unseen], head(inputs(*drawn)).argmax(1)[unseen])
        return head

    def _described(self, columns: list, answers: Head) -> torch.Tensor:
        texts = sorted({text for read, _ in columns for text in read})
        scores = answers(self.vectors([text[:LONGEST_ANSWER] for text in texts]).reshape(-1, WIDTH))
        sorts = dict(zip(texts, scores[:, : len(Sorts._fields)].softmax(1).numpy(), strict=True))
        rows = []
        for read, signs in columns:
            found = np.array([sorts[text] for text in read]).reshape(-1, len(Sorts._fields))
            # The head knows these answers by heart, but will mistake some new ones, most for plain.
            draw = np.random.default_rng(len(rows))
            mistaken = np.eye(len(Sorts._fields))[draw.choice(_MISTAKES, len(found))]
            is_wrong = draw.random((len(found), 1)) < 0.25
            found = np.where(is_wrong, 0.25 * found + 0.75 * mistaken, found)
            rows.append([*pooled_sorts(found, list(read.values())), *signs])
        return torch.tensor(rows, dtype=torch.float32)


def _blank_shares(uses: torch.Tensor, is_tick: torch.Tensor) -> torch.Tensor:
    """Most tick a box that gives consent, and few tick one that refuses it."""
    usual = torch.rand(len(uses)) ** 2 * (torch.rand(len(uses)) < 0.6)
    mostly_blank = 1 - 0.8 * torch.rand(len(uses)) ** 1.5
    is_sparse = is_tick & (uses == Uses._fields.index("confidential"))
    return torch.where(is_sparse | (uses == Uses._fields.index("other")), mostly_blank, usual)


def _report(truth: torch.Tensor, found: torch.Tensor) -> None:
    for use, name in enumerate(Uses._fields):
        taken = Counter(found[truth == use].tolist())
        shares = (f"{Uses._fields[u]} {n / taken.total():.1%}" for u, n in taken.most_common(4))
        print(f"{name} is taken for: {', '.join(shares)}")


def main(options: argparse.Namespace) -> None:
    headings = form_examples.headings(random.Random(1))
    answers = form_examples.Answers(options.data, random.Random(1))
    sorted_answers, parts = answers.sorted_answers(), answers.letter_parts()
    kinds = {pairing.kind for pairing in form_examples.pairings()}
    columns = {
        kind: [describe_answers(answers.column(kind)) for _ in range(COLUMNS_OF_A_KIND)]
        for kind in sorted(kinds)
    }
    for base, path in HEADS.items():
        if path.stem in options.bases:
            trainer = Trainer(base, options)
            of_answers = trainer.answers(sorted_answers, answers.scales)
            arrays = of_answers.arrays("answers") | trainer.letters(parts).arrays("letters")
            arrays |= trainer.columns(headings, columns, of_answers).arrays("columns")
            if not options.held_out:
                np.savez_compressed(path, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("bases", nargs="*", default=[path.stem for path in HEADS.values()])
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--vectors", type=Path, default=Path(tempfile.gettempdir()))
    main(parser.parse_intermixed_args())
