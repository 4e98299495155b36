"""Rebuilds the embedder and the reader in reportgen/language/networks/adapters/.

    python training/train.py DATA [--held-out FOLDER] [--round N] [ADAPTER ...]

A reader gains from more than one round: from the second on, it goes on from the adapter that is
there, with a fresh draw of the examples.

With --held-out, it writes there instead the adapters that benchmarks/ scores with: each lacks some
of the public files. docs/language-models.md says what it needs.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import reader_examples
import teacher
import torch
from encoder import Encoder, fit, save
from texts import blocks, rows

from reportgen.language import reader_outputs
from reportgen.language.networks.downloads import (
    DEBERTA,
    MINILM,
    MULTILINGUAL,
    Model,
    fetch_missing,
)
from reportgen.language.networks.network import ADAPTERS, adapter_file
from reportgen.language.networks.pieces import pieces_of

KEPT = 0.65  # of what a later round changes, as a blend of two rounds is steadier than either


def embedder(options: argparse.Namespace) -> None:
    """Nothing is trained: the adapter holds only the ranges that 8-bit arithmetic needs."""
    texts = [text for block in blocks("key_points_*.txt") for _, text in block]
    texts += [
        row["text"] for path in sorted(options.data.glob("sides/*.csv")) for row in rows(path)
    ]
    others = [row["text"] for row in rows(options.data / "uncoded.csv")] * 3
    for base, its_texts in (MINILM, texts), (MULTILINGUAL, texts + others):
        encode = pieces_of(base)
        runs = [
            SimpleNamespace(pieces=[encode.opening, *encode(text)[:126], encode.closing])
            for text in its_texts
        ]
        encoder = Encoder(base, range(base.layers), rank=0)
        save(encoder, runs, ADAPTERS / adapter_file("embedder", base))


def reader(options: argparse.Namespace, base: Model = MINILM) -> None:
    teach = partial(teacher.teach, store=options.store)
    names = [[path.stem] for path in sorted(options.data.glob("sentiment/*.csv"))]
    for without, path in _targets(options, adapter_file("reader", base), names):
        passes = reader_examples.passes(
            options.data, teach, base, options.passes, options.round, *without
        )
        encoder = Encoder(base, range(base.layers), reader_outputs.OUTPUTS)
        encoder.learn_cases()
        if options.round > 1:
            encoder.resume(path)
        at_first = {name: tensor.detach().clone() for name, tensor in encoder.free.items()}
        # A sentence model's states are small, so its head must grow fast. Its pieces' vectors are
        # smaller still, and those of the cases would soon drown them.
        paces = {"head.weight": 7, "head.bias": 7, "cases": 0.15}
        fit(encoder, passes, reader_examples.loss, 1.5e-3 / options.round**0.5, paces)
        for name, tensor in encoder.free.items() if options.round > 1 else ():
            tensor.data = torch.lerp(at_first[name], tensor.data, KEPT)
        save(encoder, passes[0], path)


def _targets(options: argparse.Namespace, name: str, folds: list[list[str]]):
    """The files to leave out and where to write, for each adapter that is still to be made."""
    torch.manual_seed(1)
    if not options.held_out:
        yield [], ADAPTERS / name
    for fold in folds if options.held_out else ():
        if options.without not in (None, *fold):
            continue
        path = options.held_out / "+".join(fold) / name
        if options.round > 1 or not path.exists():
            torch.manual_seed(1)
            yield fold, path


def main() -> None:
    steps = {"embedder": embedder, "reader": reader}
    steps["multilingual-reader"] = partial(reader, base=MULTILINGUAL)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("adapters", nargs="*", default=list(steps))
    parser.add_argument("--store", type=Path, default=Path(tempfile.gettempdir(), "taught"))
    parser.add_argument("--round", type=int, default=1)
    parser.add_argument("--passes", type=int, default=3, help="over the examples, in this round")
    parser.add_argument("--held-out", type=Path)
    parser.add_argument("--without", help="with --held-out, only the adapter that lacks this file")
    options = parser.parse_intermixed_args()
    fetch_missing(models=[MINILM, MULTILINGUAL, DEBERTA])
    for name in options.adapters:
        steps[name](options)


if __name__ == "__main__":
    main()
