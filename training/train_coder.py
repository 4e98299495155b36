"""Trains the coder: vectors in which remarks that make one point lie close together.

    python training/train_coder.py DATA [english] [multilingual] [--apart FOLDER]

No answer in DATA/coded/ or DATA/coded_languages/ plays any part, but others from the same surveys
do. `--apart` leaves those out too, and writes the adapters to FOLDER for benchmarks/counts.py.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace

import torch
from coded_examples import CodedQuestion, Remark, debates, labelled_workshops, written_surveys
from encoder import Encoder, save
from torch.nn import functional

from reportgen.language.networks.downloads import MINILM, MULTILINGUAL, Model, fetch_missing
from reportgen.language.networks.network import ADAPTERS, adapter_file
from reportgen.language.networks.pieces import pieces_of

BASES = {"english": MINILM, "multilingual": MULTILINGUAL}
STEPS = 1200
RATE = 8e-4
TEMPERATURE = 0.1
TOPIC_WEIGHT = 0.5  # of keeping a topic together, beside keeping a key point together
KEPT = 0.7  # of what training changed: all of it would forget too much of what the base knew
OTHER_LANGUAGES = 3  # how much more often their few questions are drawn
LONGEST = 62  # word pieces of a remark
BATCH = 420  # word pieces in one run of the encoder


def sample_remarks(question: CodedQuestion, draw: random.Random) -> list[Remark]:
    """A few remarks of each of some key points, with some wordings, names and lone remarks."""
    most, each = (60, 5) if question.source == "written" else (36, 4)
    remarks: list[Remark] = []
    for point in draw.sample(list(question.topic_of), len(question.topic_of)):
        members = [
            remark
            for remark in question.remarks
            if point in remark.points and len(remark.points) < 3 and remark not in remarks
        ]
        remarks += draw.sample(members, min(each, len(members)))
        if draw.random() < 0.5:
            remarks.append(Remark(point, {question.topic_of[point]}, {point}))
        if len(remarks) >= most:
            break
    lone = [remark for remark in question.remarks if not remark.points]
    remarks += draw.sample(lone, min(5, len(lone)))
    names = sorted({name for remark in remarks for name in remark.topics} - set(question.topic_of))
    return remarks + [Remark(name, {name}) for name in draw.sample(names, min(3, len(names)))]


def runs_of(base: Model, texts: Sequence[str]) -> list[list[int]]:
    encode = pieces_of(base)
    return [[encode.opening, *encode(text)[:LONGEST], encode.closing] for text in texts]


def vectors(encoder: Encoder, texts: Sequence[str]) -> torch.Tensor:
    """Texts of like length are run together, so that little is spent on padding."""
    runs = runs_of(encoder.model, texts)
    order = sorted(range(len(runs)), key=lambda place: len(runs[place]))
    batches: list[list[list[int]]] = [[]]
    for place in order:
        if len(runs[place]) * (len(batches[-1]) + 1) > BATCH:
            batches.append([])
        batches[-1].append(runs[place])
    sums = []
    for batch in batches:
        states = encoder(batch)
        is_piece = torch.arange(states.shape[1]) < torch.tensor([[len(run)] for run in batch])
        sums.append((states * is_piece[..., None]).sum(dim=1))
    return functional.normalize(torch.cat(sums)[torch.tensor(order).argsort()])


def contrast(scores: torch.Tensor, near: torch.Tensor, far: torch.Tensor) -> torch.Tensor:
    """InfoNCE: each pair that should be `near` competes with those of its row that are `far`."""
    rivals = scores.masked_fill(~far, -1e4).logsumexp(dim=1, keepdim=True)
    costs = (functional.softplus(rivals - scores) * near).sum(dim=1) / near.sum(dim=1).clamp(min=1)
    return costs.sum() / near.any(dim=1).sum().clamp(min=1)


def loss(encoder: Encoder, remarks: list[Remark]) -> torch.Tensor:
    found = vectors(encoder, [remark.text for remark in remarks])
    centred = functional.normalize(found - 0.7 * found.mean(dim=0))
    scores = centred @ centred.T / TEMPERATURE
    other = ~torch.eye(len(remarks), dtype=torch.bool)
    same_point = torch.tensor([[bool(a.points & b.points) for b in remarks] for a in remarks])
    same_topic = torch.tensor([[bool(a.topics & b.topics) for b in remarks] for a in remarks])
    is_name = torch.tensor([r.text in r.topics and not r.points for r in remarks])
    by_point = contrast(scores, same_point & other, ~same_point & other & ~(is_name & same_topic))
    by_topic = contrast(scores, same_topic & ~same_point & other, ~same_topic & other)
    return by_point + TOPIC_WEIGHT * by_topic


def _weight(question: CodedQuestion) -> int:
    return len(question.remarks) * (1 if question.is_english else OTHER_LANGUAGES)


def train(base: Model, data: Path, apart: Path | None) -> None:
    draw = random.Random(1)
    torch.manual_seed(1)
    written = [q for q in written_surveys() if base is MULTILINGUAL or q.is_english]
    real = [
        q for q in labelled_workshops(data, bool(apart)) if base is MULTILINGUAL or q.is_english
    ]
    argued = list(debates(data))
    encoder = Encoder(base, range(base.layers))
    at_first = {name: tensor.detach().clone() for name, tensor in encoder.free.items()}
    parameters = list(encoder.free.values())
    optimiser = torch.optim.AdamW(parameters, RATE, weight_decay=0, fused=True)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / 20, 1 - step / STEPS)
        [pool] = draw.choices([written, real, argued], [56, 39, 5])
        [question] = draw.choices(pool, list(map(_weight, pool)))
        optimiser.zero_grad()
        loss(encoder, sample_remarks(question, draw)).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
    with torch.no_grad():
        for name, tensor in encoder.free.items():
            if not name.endswith("lora_a"):
                tensor.copy_(torch.lerp(at_first[name], tensor, KEPT))
    texts = [remark.text for question in (*written, *real) for remark in question.remarks]
    examples = [SimpleNamespace(pieces=run) for run in runs_of(base, texts)]
    save(encoder, examples, (apart or ADAPTERS) / adapter_file("coder", base))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bases", nargs="*", default=list(BASES))
    parser.add_argument("--apart", type=Path)
    options = parser.parse_args()
    for name in options.bases:
        fetch_missing(models=[BASES[name]])
        train(BASES[name], options.data, options.apart)
