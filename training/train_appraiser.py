"""Trains the appraiser of headlines. Run it after the coder and the reader.

python training/train_appraiser.py DATA [english] [multilingual]
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from coded_examples import CodedQuestion, labelled_workshops, written_surveys
from safetensors.numpy import save_file
from sklearn.metrics import roc_auc_score
from texts import labelled, rows
from torch import nn
from train_coder import BASES

from reportgen.language.annotator import Annotator
from reportgen.language.appraiser import grammar
from reportgen.language.identification import ENGLISH, language_of
from reportgen.language.networks.downloads import MULTILINGUAL, Model
from reportgen.language.networks.network import ADAPTERS, adapter_file
from reportgen.records.entries import Token, covered_text

HIDDEN = 48
STEPS = 1500
SAMPLE = 0.3  # of the written remarks
REAL_WEIGHT = 4  # how many times a real remark is learnt from

Phrase = tuple[str, Sequence[Token], bool]  # its text, its tokens, and whether it would do


def headlines(
    questions: Sequence[CodedQuestion], annotator: Annotator, draw: random.Random
) -> Iterator[Phrase]:
    """Marked remarks and wordings, and copies that no longer read alone: cut, or with a pronoun."""
    marked = [
        (text, language, would_do)
        for question in questions
        for language in [language_of([remark.text for remark in question.remarks[:30]], ENGLISH)]
        for text, would_do in [
            *((remark.text, remark.is_headline) for remark in question.remarks),
            *((wording, True) for wording in question.topic_of if language == ENGLISH),
        ]
        if would_do is not None and (draw.random() < SAMPLE or language != ENGLISH)
    ]
    # In the written surveys a capital gives the mark away, and in real ones it does not.
    texts = [draw.choice([str.lower, str.upper])(text[:1]) + text[1:] for text, _, _ in marked]
    readings = _tokens(texts, [language for _, language, _ in marked], annotator)
    for text, tokens, (_, language, would_do) in zip(texts, readings, marked, strict=True):
        yield covered_text(text, tokens), tokens, would_do
        verb = next((n for n, token in enumerate(tokens) if token.form == "finite"), 0)
        has_subject = verb and tokens[verb - 1].pos == "NOUN" and language == ENGLISH
        if would_do and has_subject and draw.random() < 0.3:
            word = (
                "They" if tokens[verb - 1].form == "plural" else draw.choice(["It", "It", "This"])
            )
            pronoun = Token(word, 0, word.lower(), "PRON", "", True)
            yield f"{word} {covered_text(text, tokens[verb:])}", [pronoun, *tokens[verb:]], False
        places = [n for n, token in enumerate(tokens) if n > 1 and token.stop]
        if places and draw.random() < 0.3:
            place = draw.choice(places)
            part = tokens[: place + 1] if place + 1 < len(tokens) else ()
            if tokens[place].pos in ("ADP", "SCONJ", "AUX", "PART") and draw.random() < 0.6:
                part = tokens[place:]
            if part:
                yield covered_text(text, part), part, False


def real_headlines(data: Path, annotator: Annotator) -> Iterator[Phrase]:
    """Parts of public answers, each marked by whether it could be printed as a headline."""
    tables, marked = {}, []
    for mark, place in labelled("real_headlines.txt"):
        name, row, start, end = place.split(":")
        table = tables[name] = tables.get(name) or rows(data / name)
        language = table[int(row)].get("language", ENGLISH)
        if annotator.base is MULTILINGUAL or language == ENGLISH:
            marked.append((table[int(row)]["text"][int(start) : int(end)], language, mark == "+"))
    texts = [text for text, _, _ in marked]
    readings = _tokens(texts, [language for _, language, _ in marked], annotator)
    for text, tokens, (_, _, would_do) in zip(texts, readings, marked, strict=True):
        yield covered_text(text, tokens), tokens, would_do


def fit(inputs: np.ndarray, truth: Sequence[bool]) -> dict[str, np.ndarray]:
    torch.manual_seed(1)
    x, y = torch.tensor(inputs), torch.tensor(truth, dtype=torch.float32)
    hidden, output = nn.Linear(x.shape[1], HIDDEN), nn.Linear(HIDDEN, 1)
    network = nn.Sequential(nn.Dropout(0.15), hidden, nn.ReLU(), nn.Dropout(0.2), output)
    optimiser = torch.optim.AdamW(network.parameters(), 1e-2, weight_decay=0.1)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 1e-2 * (1 - step / STEPS)
        batch = torch.randint(len(x), (128,))
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(network(x[batch])[:, 0], y[batch]).backward()
        optimiser.step()
    network.eval()
    print(f"AUC {roc_auc_score(y, network(x).detach()):.3f} on its {len(x)} examples")
    tensors = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight[0],
        "output_bias": output.bias,
    }
    return {name: t.detach().half().contiguous().numpy() for name, t in tensors.items()}


def train(base: Model, data: Path, cache: Path | None) -> None:
    draw = random.Random(1)
    questions = [*written_surveys(), *labelled_workshops(data)]
    questions = [question for question in questions if base is MULTILINGUAL or question.is_english]
    with Annotator(cache) as annotator:
        annotator.use(base)
        phrases = list(headlines(questions, annotator, draw))
        phrases += list(real_headlines(data, annotator)) * REAL_WEIGHT
        vectors = annotator.embed([text for text, _, _ in phrases])
        inputs = np.hstack([vectors, grammar([tokens for _, tokens, _ in phrases])])
        weights = fit(inputs, [would_do for _, _, would_do in phrases])
    save_file(weights, ADAPTERS / adapter_file("appraiser", base))


def _tokens(
    texts: Sequence[str], languages: Sequence[str], annotator: Annotator
) -> list[Sequence[Token]]:
    """Without a closing full stop, as a headline has none."""
    each = (its.tokens for its in annotator.annotate(texts, languages=languages))
    return [
        tokens[:-1] if len(tokens) > 1 and tokens[-1].text in ".!" else tokens for tokens in each
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bases", nargs="*", default=list(BASES))
    parser.add_argument("--cache", type=Path, help="a folder in which to keep what was read")
    options = parser.parse_args()
    for name in options.bases:
        train(BASES[name], options.data, options.cache)
