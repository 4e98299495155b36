"""Tags and named things from spaCy's transformer pipeline, which is too large to ship."""

import json
from collections.abc import Iterable
from pathlib import Path

from reportgen.language.en.tokens import split_tokens

_KINDS = {
    "PERSON": "person",
    "ORG": "organisation",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    "DATE": "date",
    **dict.fromkeys(["NORP", "LANGUAGE"], "people"),
    **dict.fromkeys(["PRODUCT", "EVENT", "LAW", "WORK_OF_ART"], "thing"),
}


def teach(texts: Iterable[str], pipeline: str, store: Path) -> dict[str, list[list[str]]]:
    """For each text, the tag and the kind of name of each of our tokens. `store` keeps them."""
    known = dict(map(json.loads, store.read_text().splitlines())) if store.exists() else {}
    if missing := sorted(set(texts) - known.keys(), key=lambda text: (len(text), text)):
        import spacy
        import torch
        from spacy.tokens import Doc

        nlp = spacy.load(pipeline, exclude=["parser", "lemmatizer", "attribute_ruler"])

        def document(text: str) -> Doc:
            tokens = split_tokens(text)
            spaces = [text[start + len(word) :][:1].isspace() for start, word in tokens]
            return Doc(nlp.vocab, words=[word for _, word in tokens], spaces=spaces)

        for layer in nlp.get_pipe("transformer").model.walk():
            for shim in layer.shims:  # three times as fast, and it changes hardly a label
                half = torch.autocast("cpu", torch.bfloat16)(shim._model.forward)
                shim._model.forward = half
        store.parent.mkdir(parents=True, exist_ok=True)
        with store.open("a") as file:
            docs = nlp.pipe(map(document, missing), batch_size=32)
            for text, doc in zip(missing, docs, strict=True):
                known[text] = [[token.tag_, _KINDS.get(token.ent_type_, "")] for token in doc]
                print(json.dumps([text, known[text]]), file=file)
    return known
