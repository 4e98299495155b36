"""Tunes the network that reads forms: python training/train_forms.py DATA [english] [multilingual]

One frame in twenty is never trained on, and the network is scored on those at the end.
"""

import argparse
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby
from pathlib import Path
from typing import NamedTuple

import form_examples
import torch
from encoder import BATCH, Encoder, batches, fit, save
from torch.nn.functional import cross_entropy, softplus
from written_examples import Example

from reportgen.language.forms import meanings
from reportgen.language.forms.form_model import LONGEST_ANSWER
from reportgen.language.forms.form_network import pieces_to_read
from reportgen.language.forms.headings import own_words
from reportgen.language.identification import languages_of
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL, Model
from reportgen.language.networks.network import ADAPTERS, adapter_file
from reportgen.language.networks.pieces import pieces_of

BASES = {"english": MINILM, "multilingual": MULTILINGUAL}
PASSES = {MINILM.revision: 13, MULTILINGUAL.revision: 9}
TASKS = {
    "subject": (meanings.Subjects, meanings.SUBJECTS),
    "sort": (meanings.Sorts, meanings.SORTS),
    "side": (meanings.Sides, meanings.SIDES),
    "part": (meanings.Parts, meanings.PARTS),
}
FOREIGN = 0.2  # the share of texts in other languages that the English network is shown


class Item(NamedTuple):
    pieces: list[int]
    labels: dict[str, int]  # by task
    source: str
    scale: int = 0  # the steps of one scale share a number, and stand in order


def is_held_out(source: str) -> bool:
    return bool(source) and zlib.crc32(source.encode()) % 20 == 0


def one_pass(data: Path, base: Model, draw: random.Random) -> list[Item]:
    answers, encode = form_examples.Answers(data, draw), pieces_of(base)

    def is_shown(text: str) -> bool:
        is_foreign = base is MINILM and (not text.isascii() or languages_of([text]) != ["en"])
        return not is_foreign or draw.random() < FOREIGN

    def item(example: Example, task: str) -> Item:
        label = TASKS[task][0]._fields.index(example.label)
        return Item(pieces_to_read(example.text, encode), {task: label}, example.source)

    headings = [e._replace(text=own_words(e.text)) for e in form_examples.headings(draw)]
    singles = [e._replace(text=e.text[:LONGEST_ANSWER]) for e in answers.sorted_answers()]
    sorts = {e.text.casefold(): e.label for e in singles}
    tasks = {
        "subject": headings,
        "sort": [e for e in singles if e.label != "step"] + answers.usual_answers(),
        "part": answers.letter_parts(),
    }
    items = [
        item(example, task)
        for task, its in tasks.items()
        for example in its
        if (task, example.label) == ("sort", "name") or is_shown(example.text)  # in any form
    ]
    for number, (steps, sides, source) in enumerate(answers.scales, 1):
        if draw.random() < 0.5 and is_shown(", ".join(steps)):
            spell = draw.choice([str] * 5 + [str.lower, str.title])
            for step, side in zip(steps, sides, strict=True):
                sort = meanings.Sorts._fields.index(sorts.get(step.casefold(), "step"))
                labels = {"sort": sort, "side": side}
                items.append(Item(pieces_to_read(spell(step), encode), labels, source, number))
    return items


def batches_with_whole_scales(items: Sequence[Item], draw: random.Random) -> list[list[Item]]:
    scales = [list(its) for number, its in groupby(items, lambda item: item.scale) if number]
    scales.sort(key=lambda steps: max(len(step.pieces) for step in steps) + draw.random())
    made: list[list[Item]] = [[]]
    for steps in scales:
        if sum(len(step.pieces) for step in made[-1]) > BATCH / 2:
            made.append([])
        made[-1] += steps
    made += batches([item for item in items if not item.scale], draw)
    draw.shuffle(made)
    return made


def pooled(outputs: torch.Tensor, batch: Sequence[Item]) -> torch.Tensor:
    """The mean over each text's pieces."""
    lengths = torch.tensor([len(item.pieces) for item in batch])[:, None]
    return (outputs * (torch.arange(outputs.shape[1]) < lengths)[..., None]).sum(1) / lengths


def loss(outputs: torch.Tensor, batch: Sequence[Item]) -> torch.Tensor:
    scores, total = pooled(outputs, batch), torch.zeros(())
    for task, (_, columns) in TASKS.items():
        if rows := [n for n, item in enumerate(batch) if task in item.labels]:
            truth = torch.tensor([batch[n].labels[task] for n in rows])
            cost = cross_entropy(scores[rows, columns], truth, label_smoothing=0.02)
            total = total + cost * len(rows) / len(batch)
    if batch[0].scale:
        pairs = [
            (a, b)
            for a, b in combinations(range(len(batch)), 2)
            if batch[a].scale == batch[b].scale
        ]
        lower, higher = scores[torch.tensor(pairs).T, meanings.PLACE]
        total = total + 3 * softplus(lower - higher).mean()
    return total


@torch.no_grad()
def report(encoder: Encoder, items: Sequence[Item]) -> None:
    taken, places = defaultdict(Counter), defaultdict(list)
    for batch in batches_with_whole_scales(items, random.Random(1)):
        rows = pooled(encoder([item.pieces for item in batch]), batch)
        for item, row in zip(batch, rows, strict=True):
            places[item.scale].append(float(row[meanings.PLACE]))
            for task, label in item.labels.items():
                record, columns = TASKS[task]
                taken[task, record._fields[label]][record._fields[row[columns].argmax()]] += 1
    for (task, label), counts in sorted(taken.items()):
        print(f"{task} {label}, {counts.total()}: {dict(counts.most_common(5))}")
    del places[0]
    print(f"scales in order: {sum(p == sorted(p) for p in places.values())} of {len(places)}")


def train(data: Path, base: Model) -> None:
    torch.manual_seed(1)
    drawn = [one_pass(data, base, random.Random(seed)) for seed in range(PASSES[base.revision])]
    passes = [[item for item in items if not is_held_out(item.source)] for items in drawn]
    encoder = Encoder(base, range(base.layers), meanings.OUTPUTS)
    paces = {"head.weight": 7, "head.bias": 7}  # a sentence model's states are small
    fit(encoder, passes, loss, 1.5e-3, paces, batches_with_whole_scales)
    save(encoder, passes[0], ADAPTERS / adapter_file("forms", base))
    report(encoder, [item for item in drawn[0] if is_held_out(item.source)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bases", nargs="*", default=list(BASES))
    options = parser.parse_args()
    for name in options.bases:
        train(options.data, BASES[name])
