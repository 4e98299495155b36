"""A multilingual sentence model that labels many more texts than anybody could write.

N-grams cannot tell that an unseen word means "hometown". The teacher can, but is too slow to load
for `check`, so its judgements of its own vocabulary and of varied headings are learnt by heart.
"""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from column_examples import Heading
from sklearn.neural_network import MLPClassifier
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # Apache-2.0
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"  # for its vocabulary alone

_BATCH = 256
_NEIGHBOURS = 30


class Teacher:
    def __init__(self, store: Path) -> None:
        """`store` keeps embeddings from one run to the next."""
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModel.from_pretrained(MODEL).eval()
        self._store, self._known = store, {}
        if store.exists():
            texts, vectors = torch.load(store)
            self._known = dict(zip(texts, vectors.numpy(), strict=True))

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        missing = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _BATCH):
            some = missing[start : start + _BATCH]
            batch = self._tokenizer(
                some, padding=True, truncation=True, max_length=40, return_tensors="pt"
            )
            with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
                states = self._model(**batch).last_hidden_state.float()
            sums = (states * batch["attention_mask"][..., None]).sum(1)
            self._known.update(zip(some, torch.nn.functional.normalize(sums).numpy(), strict=True))
        if missing:
            vectors = torch.from_numpy(np.array([*self._known.values()]))
            torch.save((list(self._known), vectors), self._store)
        return np.array([self._known[text] for text in texts])

    def label(self, texts: list[str], classes: list[int], unlabelled: list[str]) -> np.ndarray:
        """The chance of each class, for each of `unlabelled`."""
        known, unknown = self.embed(texts), self.embed(unlabelled)
        heads = (MLPClassifier((256,), alpha=0.02, max_iter=40, random_state=n) for n in range(3))
        return np.mean([head.fit(known, classes).predict_proba(unknown) for head in heads], axis=0)

    def vocabulary(self) -> tuple[list[str], list[str]]:
        """Common English words, and common words of all languages."""
        english = AutoTokenizer.from_pretrained(ENGLISH).get_vocab()
        pieces = self._tokenizer.get_vocab()
        words = [
            piece.lstrip("▁").lower()
            for piece in sorted(pieces, key=pieces.get)[:150_000]
            if re.fullmatch(r"▁[^\W\d]{4,}|▁?[\u3040-\ud7af]{2,4}", piece)
        ]
        plain = sorted(
            (word for word in english if re.fullmatch("[a-z]{3,}", word)), key=english.get
        )
        return plain, list(dict.fromkeys(plain + words))

    def variations(self, headings: list[Heading], each: int) -> Iterator[tuple[str, str]]:
        """Headings with a word changed for one like it, or for any other; and their sources."""
        english, words = self.vocabulary()
        vectors = self.embed(words)
        used = sorted({w for h in headings for w in re.findall(r"\w{4,}", h.text.lower())})
        near = {
            word: [
                words[n] for n in np.argpartition(-(vectors @ vector), _NEIGHBOURS)[:_NEIGHBOURS]
            ]
            for word, vector in zip(used, self.embed(used), strict=True)
        }
        plain = set(english)
        for heading in headings:
            draw = random.Random(heading.text)  # so that one more heading changes no other's
            found = re.findall(r"\w{4,}", heading.text.lower())
            for _ in range(each if len(found) > 1 or " " in heading.text else 0):
                word = draw.choices(found or [""], [len(w) - 3 for w in found] or [1])[0]
                is_english = plain.issuperset(found)
                alike = sorted(w for w in near.get(word, ()) if w in plain or not is_english)
                anything = english[:12_000] if is_english else words
                other = draw.choice(alike if alike and draw.random() < 0.5 else anything)
                if word:
                    yield re.sub(word, other, heading.text, count=1, flags=re.I), heading.source
