"""The encoders in torch, with a low-rank adapter to train. The twin of `networks/graph.py`."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import nn
from torch.nn import functional

from reportgen.language.networks.downloads import WEIGHTS, Model
from reportgen.language.networks.weights import (
    CASE_STEP,
    DENSE,
    LONGEST,
    WIDTH,
    piece_vectors,
    pretrained,
)

RANK = 16
BATCH = 700  # word pieces
# Half precision is three times as fast where the processor has it, and far slower where not.
HALF = torch.bfloat16 if torch.backends.cpu.get_cpu_capability() == "AVX512" else torch.float32


class Encoder(nn.Module):
    """Trains the adapter, the biases, the norms and a linear head of `outputs` scores a piece."""

    def __init__(self, model: Model, layers: Sequence[int], outputs: int = 0, rank: int = RANK):
        super().__init__()
        self.model, self.layers = model, layers
        self.fixed, self.free = {}, {}
        self.ranges = None
        matrices = tuple(f".{part}.weight" for part in DENSE)
        for name, array in pretrained(model).items():
            layer, tensor = name.split(".")[0], torch.tensor(array)
            if layer.isdigit() and int(layer) not in layers:
                continue
            if tensor.dim() == 1 and rank:
                self.free[name] = nn.Parameter(tensor)
            else:
                self.fixed[name] = tensor.to(HALF) if name.endswith(matrices) else tensor
        for name in (f"{n}.{part}" for n in layers for part in DENSE) if rank else ():
            rows, columns = self.fixed[f"{name}.weight"].shape
            self.free[f"{name}.lora_a"] = nn.Parameter(torch.randn(rank, columns) / columns**0.5)
            self.free[f"{name}.lora_b"] = nn.Parameter(torch.zeros(rows, rank))
        if outputs:
            self.free["head.weight"] = nn.Parameter(torch.zeros(outputs, WIDTH))
            self.free["head.bias"] = nn.Parameter(torch.zeros(outputs))
        self.weights = self.fixed | self.free

    def learn_cases(self) -> None:
        """Also train a vector for each letter case that the pieces carry."""
        self.weights["cases"] = self.free["cases"] = nn.Parameter(torch.zeros(4, WIDTH))

    def resume(self, adapter: Path) -> None:
        """Start from the values in a saved adapter."""
        saved = load_file(adapter)
        for name, parameter in self.free.items():
            parameter.data = torch.tensor(saved[name]).float()

    def forward(self, runs: Sequence[Sequence[int]]) -> torch.Tensor:
        length = max(map(len, runs))
        padded = np.array([[*run, *[0] * (length - len(run))] for run in runs])
        hidden = torch.tensor([[0.0] * len(run) + [-1e4] * (length - len(run)) for run in runs])
        states = torch.tensor(piece_vectors(self.model, np.array(padded)))
        if "cases" in self.weights:
            states = states + self.weights["cases"][torch.tensor(padded // CASE_STEP)]
        if "positions" in self.weights:
            states = states + self.weights["positions"][:length]
        states = self._norm("norm", states)
        for n in self.layers:
            attended = self._dense(f"{n}.attended", self._attention(n, states, hidden))
            states = self._norm(f"{n}.attended_norm", states + attended)
            down = self._dense(f"{n}.down", functional.gelu(self._dense(f"{n}.up", states)))
            states = self._norm(f"{n}.down_norm", states + down)
        if "head.weight" not in self.weights:
            return states
        states = functional.dropout(states, 0.1, self.training)
        return functional.linear(states, self.weights["head.weight"], self.weights["head.bias"])

    def _attention(self, n: int, states: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        texts, length, _ = states.shape
        heads, size = self.model.heads, WIDTH // self.model.heads
        states = states.to(HALF)
        query, key, value = (
            self._dense(f"{n}.{part}", states).view(texts, length, heads, size).permute(2, 0, 1, 3)
            for part in ("query", "key", "value")
        )
        query, key, value = query.float().contiguous(), key.float().contiguous(), value.float()
        scores = query @ key.transpose(2, 3)
        if "distances" in self.weights:
            rows = self.weights["distances"][LONGEST - length : LONGEST + length - 1]
            at = torch.arange(length)
            apart = (at[:, None] - at + length - 1).expand(heads, texts, length, length)

            def by_distance(vectors, part, places):
                table = self._dense(f"{n}.{part}", rows).float().view(-1, heads, size)
                products = vectors.view(heads, -1, size) @ table.permute(1, 2, 0)
                return products.view(heads, texts, length, -1).gather(3, places)

            behind = by_distance(key, "query", apart.transpose(2, 3)).transpose(2, 3)
            scores, size = scores + by_distance(query, "key", apart) + behind, 3 * size
        mixed = (scores * size**-0.5 + hidden[:, None, :]).softmax(dim=3) @ value
        return mixed.permute(1, 2, 0, 3).reshape(texts, length, WIDTH)

    def _dense(self, name: str, inputs: torch.Tensor) -> torch.Tensor:
        weights, inputs = self.weights, inputs.to(HALF)
        if self.ranges is not None and inputs.dim() == 3 and not name.endswith(("key", "value")):
            self.ranges.setdefault(f"{name}.range", []).append(inputs.abs().amax(dim=(0, 1)))
        outputs = functional.linear(
            inputs, weights[f"{name}.weight"], weights[f"{name}.bias"].to(HALF)
        )
        if f"{name}.lora_a" in weights:
            narrow = functional.linear(inputs, weights[f"{name}.lora_a"].to(HALF))
            outputs = outputs + functional.linear(narrow, weights[f"{name}.lora_b"].to(HALF))
        return outputs

    def _norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(states, (WIDTH,), scale, shift, 1e-7)


def batches(examples: Sequence, draw: random.Random) -> list[list]:
    """Examples, each with its `pieces`, in batches of like length and in random order."""
    made, batch = [], []
    for example in sorted(examples, key=lambda e: len(e.pieces) * (1 + 0.15 * draw.random())):
        batch.append(example)
        if len(batch) * len(example.pieces) >= BATCH:
            made.append(batch)
            batch = []
    draw.shuffle(made)
    return made


def fit(
    encoder: Encoder,
    passes: Sequence[Sequence],
    loss: Callable,
    rate: float = 1e-3,
    paces: Mapping[str, float] | None = None,
    batches: Callable[[Sequence, random.Random], list[list]] = batches,
) -> None:
    """Lower `loss(outputs, batch)` over each list of examples in turn.

    `paces` multiplies the rate of the parameters that it names.
    """
    draw = random.Random(1)
    steps = [batch for examples in passes for batch in batches(examples, draw)]
    parameters = list(encoder.free.values())
    groups = [{"params": [p], "pace": (paces or {}).get(n, 1)} for n, p in encoder.free.items()]
    optimiser = torch.optim.AdamW(groups, rate, weight_decay=0, fused=True)
    started, recent = time.process_time(), 0.0
    encoder.train()
    for step, batch in enumerate(steps):
        for group in optimiser.param_groups:
            group["lr"] = group["pace"] * rate * min((step + 1) / 60, 1 - step / len(steps))
        cost = loss(encoder([example.pieces for example in batch]), batch)
        optimiser.zero_grad()
        cost.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        recent += cost.item() / 200
        if step % 200 == 199:
            seconds = time.process_time() - started
            print(f"step {step + 1} of {len(steps)}: {recent:.3f}, {seconds:.0f} s", flush=True)
            recent = 0.0
    encoder.eval()


def save(encoder: Encoder, examples: Sequence, path: Path) -> None:
    """Write the adapter, with the range that each dense layer's inputs take on `examples`."""
    encoder.eval()
    encoder.ranges = {}
    by_length = {}
    for example in random.Random(1).sample(examples, 1500):
        by_length.setdefault(len(example.pieces), []).append(example.pieces)
    with torch.no_grad():
        for runs in by_length.values():  # of one length, so that no padding is measured
            encoder(runs)
    tensors = encoder.free | {
        name: torch.stack(seen).amax(dim=0) for name, seen in encoder.ranges.items()
    }
    encoder.ranges = None
    path.parent.mkdir(parents=True, exist_ok=True)
    # One key, because several would be written in no fixed order.
    fits = {"weights_sha256": encoder.model.files[WEIGHTS].sha256}
    save_file({name: t.detach().half().numpy() for name, t in tensors.items()}, path, fits)
