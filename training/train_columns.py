"""Trains the head that reads a column's values: python training/train_columns.py DATA

It learns from made-up columns, paired with subjects and uses as data/forms/pairings.txt says.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import form_examples
import numpy as np
import torch

from reportgen.intake.columns.signs import describe_answers
from reportgen.language.forms.form_model import COLUMN_HEAD, pooled_sorts
from reportgen.language.forms.meanings import Sorts, Subjects, Uses

COLUMNS_OF_A_KIND = 1800
STEPS, BATCH, HIDDEN = 12000, 256, 160
MISTAKES = ["plain"] * 6 + ["step", "trait"] * 2 + ["name", "sensitive", "bookkeeping", "allows"]
GRID_ROWS = ("verdicts", "amounts", "scores", "yes_no", "no_yes", "bits")


def described(kind: str, answers: form_examples.Answers, sorts: dict, draw: random.Random) -> list:
    """The network will mistake some answers, and most likely those of one column alike."""
    counts = answers.column(kind)
    read, signs = describe_answers(counts)
    mistake, rate = draw.choice(MISTAKES), draw.choice((0, 0, 0, 0.1, 0.1, 0.3, 0.7))
    chances = np.zeros((len(read), len(Sorts._fields)))
    for row, text in zip(chances, read, strict=True):
        wrong = draw.uniform(0.4, 1) if draw.random() < rate else draw.uniform(0, 0.1)
        row[Sorts._fields.index(sorts.get(text.casefold(), "plain"))] += 1 - wrong
        row[Sorts._fields.index(mistake)] += wrong
    return [*pooled_sorts(chances, list(read.values())), *signs]


def context(kinds: np.ndarray, uses: np.ndarray, draw: np.random.Generator) -> torch.Tensor:
    """The share of blanks, and whether a neighbour has the same answers.

    Most tick a box that gives consent, and few tick one that refuses it.
    """
    chance = draw.random((4, len(kinds)))
    is_sparse = (uses == "other") | ((kinds == "tick") & (uses == "confidential"))
    is_sparse |= (kinds == "tick") & (uses != "consent") & (chance[3] < 0.4)
    blank = np.where(is_sparse, 1 - 0.8 * chance[0] ** 1.5, chance[0] ** 2 * (chance[1] < 0.6))
    is_permission = np.isin(uses, ("consent", "confidential"))
    shared = chance[2] < np.where(np.isin(kinds, GRID_ROWS), np.where(is_permission, 0.3, 0.5), 0.1)
    return torch.tensor(np.stack([blank, shared], 1) * (kinds != "empty")[:, None]).float()


def main(data: Path) -> None:
    draw, generator = random.Random(1), np.random.default_rng(1)
    torch.manual_seed(1)
    answers, pairings = form_examples.Answers(data, draw), form_examples.pairings()
    sorts = {example.text.casefold(): example.label for example in answers.sorted_answers()}
    kinds = sorted({pairing.kind for pairing in pairings})
    columns = torch.tensor(
        [[described(k, answers, sorts, draw) for _ in range(COLUMNS_OF_A_KIND)] for k in kinds]
    ).float()
    # Each subject is drawn equally often, so that the outputs are likelihoods.
    totals = Counter()
    for pairing in pairings:
        totals[pairing.label] += pairing.often
    pairs = sorted({(pairing.label, pairing.use) for pairing in pairings})
    truth = torch.tensor([pairs.index((pairing.label, pairing.use)) for pairing in pairings])
    odds = np.array([pairing.often / totals[pairing.label] for pairing in pairings])
    # Rare kinds are drawn more often than they occur, and weigh less for it.
    often = odds**0.5 / (odds**0.5).sum()
    weights = torch.tensor(odds / odds.sum() / often).float()
    its_kinds, its_uses = (
        np.array([getattr(p, name) for p in pairings]) for name in ("kind", "use")
    )
    hidden, output = (
        torch.nn.Linear(columns.shape[2] + 2, HIDDEN),
        torch.nn.Linear(HIDDEN, len(pairs)),
    )
    optimiser = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=STEPS)
    for _ in range(STEPS):
        drawn = generator.choice(len(pairings), BATCH, p=often)
        which = np.searchsorted(kinds, its_kinds[drawn]), torch.randint(COLUMNS_OF_A_KIND, [BATCH])
        inputs = torch.cat(
            [columns[which], context(its_kinds[drawn], its_uses[drawn], generator)], 1
        )
        scores = output(hidden(inputs + 0.04 * torch.randn_like(inputs)).relu())
        costs = torch.nn.functional.cross_entropy(scores, truth[drawn], reduction="none")
        optimiser.zero_grad()
        (costs * weights[drawn]).mean().backward()
        optimiser.step()
        schedule.step()
    np.savez_compressed(
        COLUMN_HEAD,
        hidden=hidden.weight.detach(),
        hidden_bias=hidden.bias.detach(),
        output=output.weight.detach(),
        output_bias=output.bias.detach(),
        subjects=[Subjects._fields.index(subject) for subject, _ in pairs],
        uses=[Uses._fields.index(use) for _, use in pairs],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
