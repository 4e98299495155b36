"""A pretrained encoder's weights under plain names, with an adapter merged in.

An adapter is a safetensors file. For a dense layer `NAME` it may hold a low-rank change
(`NAME.lora_b` @ `NAME.lora_a`), and it holds `NAME.range`: how large each input gets. Its other
tensors replace or add to the encoder's. A layer that it does not mention is not run.
"""

import json
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from reportgen.errors import ReportgenError
from reportgen.language.networks.downloads import WEIGHTS, Model

Weights: TypeAlias = dict[str, NDArray[np.float32]]

WIDTH = 384  # of every encoder
LONGEST = 128  # word pieces in a run: up to here, DeBERTa tells every distance apart
# A piece's number may have this much added for each step of its word's letter case: lower, title,
# upper or mixed. An adapter's `cases` has a vector for each, as some encoders cannot see capitals.
CASE_STEP = 1 << 18
DENSE = ("query", "key", "value", "attended", "up", "down")

_PARTS = {
    "attention.self.query": "query",
    "attention.self.key": "key",
    "attention.self.value": "value",
    "attention.output.dense": "attended",
    "attention.output.LayerNorm": "attended_norm",
    "intermediate.dense": "up",
    "output.dense": "down",
    "output.LayerNorm": "down_norm",
}


def pretrained(model: Model) -> Weights:
    """All but the table of word pieces. BERT has `positions`, and DeBERTa `distances`."""
    with safe_open(model.checked(WEIGHTS), "np") as file:
        found = {
            name.removeprefix("deberta.").replace("_proj", ""): file.get_tensor(name)
            for name in file.keys()  # noqa: SIM118
            if "word_embeddings" not in name
        }
    weights = {f"norm.{end}": found[f"embeddings.LayerNorm.{end}"] for end in ("weight", "bias")}
    for name, tensor in found.items():
        if name.startswith("encoder.layer."):
            _, _, layer, *part, end = name.split(".")
            weights[f"{layer}.{_PARTS['.'.join(part)]}.{end}"] = tensor
    if (rows := found.get("encoder.rel_embeddings.weight")) is None:
        kind = found["embeddings.token_type_embeddings.weight"][0]
        return weights | {"positions": found["embeddings.position_embeddings.weight"] + kind}
    rows = rows[len(rows) // 2 - LONGEST + 1 :][: 2 * LONGEST - 1]
    rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
    scale, shift = found["encoder.LayerNorm.weight"], found["encoder.LayerNorm.bias"]
    return weights | {"distances": rows * scale + shift}


def adapted(model: Model, adapter: Path) -> Weights:
    weights = pretrained(model)
    with safe_open(adapter, "np") as file:
        if file.metadata()["weights_sha256"] != model.files[WEIGHTS].sha256:
            raise ReportgenError(f"{adapter} was not trained for {model.name}.")
        changes = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
    for name, tensor in changes.items():
        layer, _, end = name.rpartition(".")
        if end == "lora_a":
            change = product(changes[f"{layer}.lora_b"], tensor)
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
        elif end != "lora_b":
            weights[name] = tensor
    return weights


def product(left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float32]:
    """In double precision, so that the result does not depend on how BLAS splits the sums."""
    return np.asarray(left.astype(np.float64) @ right, np.float32)


def layers_of(weights: Weights) -> list[int]:
    return sorted(int(name.split(".")[0]) for name in weights if name.endswith(".up.range"))


def piece_vectors(model: Model, pieces: NDArray[np.int64]) -> NDArray[np.float32]:
    """The vector of each word piece. A workshop uses few, so only their rows are read."""
    vectors = np.empty((*pieces.shape, WIDTH), np.float32)
    with model.path(WEIGHTS).open("rb", buffering=0) as file:
        start = _table_start(model)
        for piece, row in zip(pieces.ravel().tolist(), vectors.reshape(-1, WIDTH), strict=True):
            file.seek(start + piece % CASE_STEP * row.nbytes)
            file.readinto(row.data)
    return vectors


@cache
def _table_start(model: Model) -> int:
    with model.path(WEIGHTS).open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(length))
    [found] = [value for name, value in header.items() if "word_embeddings" in name]
    return 8 + length + int(found["data_offsets"][0])
