"""Trains the judge: python training/train_judge.py DATA

It learns nothing from the sources of DATA/coded/, or from the statements in HELD_OUT.
"""

import sys
from functools import cache
from pathlib import Path

import judge_examples
import numpy as np
import torch
from encoder import Encoder, fit, save

from reportgen.language import judge
from reportgen.language.embedder import pretrained_vectors
from reportgen.language.networks.downloads import DEBERTA, MINILM, fetch_missing
from reportgen.language.networks.network import ADAPTERS


@cache
def vector(text: str) -> np.ndarray:
    return pretrained_vectors([text], MINILM)[0]


def main(data: Path) -> None:
    fetch_missing(models=[DEBERTA])
    torch.manual_seed(1)
    passes = judge_examples.passes(data, lambda texts: np.array(list(map(vector, texts))))
    encoder = Encoder(DEBERTA, range(DEBERTA.layers), judge.OUTPUTS)
    fit(encoder, passes, judge_examples.loss)
    save(encoder, passes[0], ADAPTERS / "judge.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
