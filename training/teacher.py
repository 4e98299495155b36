"""Tags and named things from spaCy's trained pipelines, which are too large to ship."""

import json
from collections.abc import Iterable
from pathlib import Path

from reportgen.language.tokens import split_tokens

PIPELINES = {
    "en": "en_core_web_trf",
    "de": "de_core_news_md",
    "es": "es_core_news_md",
    "fr": "fr_core_news_md",
}
_KINDS = {
    **dict.fromkeys(["PERSON", "PER"], "person"),
    "ORG": "organisation",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    "DATE": "date",
    **dict.fromkeys(["NORP", "LANGUAGE"], "people"),
    **dict.fromkeys(["PRODUCT", "EVENT", "LAW", "WORK_OF_ART", "MISC"], "thing"),
}


def teach(texts: Iterable[str], code: str, store: Path) -> dict[str, list[list[str]]]:
    """For each text, the tag and the kind of name of each token. The folder `store` keeps them."""
    path = store / f"{code}.jsonl"
    known = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
    if missing := sorted(set(texts) - known.keys(), key=lambda text: (len(text), text)):
        from spacy.tokens import Doc

        nlp = _load(code)

        def document(text: str) -> Doc:
            words = split_tokens(text, code)
            spaces = [text[word.end :][:1].isspace() for word in words]
            return Doc(nlp.vocab, words=[word.text for word in words], spaces=spaces)

        store.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            docs = nlp.pipe(map(document, missing), batch_size=32)
            for text, doc in zip(missing, docs, strict=True):
                known[text] = [[_tag(token), _KINDS.get(token.ent_type_, "")] for token in doc]
                print(json.dumps([text, known[text]]), file=file)
    return known


def _load(code: str):
    import spacy
    import torch
    from encoder import HALF

    nlp = spacy.load(PIPELINES[code], exclude=["lemmatizer"])
    for layer in nlp.get_pipe("transformer").model.walk() if code == "en" else ():
        for shim in layer.shims if HALF is torch.bfloat16 else ():  # it changes hardly a label
            shim._model.forward = torch.autocast("cpu", HALF)(shim._model.forward)
    return nlp


def _tag(token) -> str:
    """The universal part of speech, and after a space the form, if it has one that we use."""
    features = token.morph.to_dict()
    verb = features.get("VerbForm")
    if token.tag_.startswith(("W", "PW", "PREL")) or features.get("PronType") in ("Int", "Rel"):
        form = "interrogative"
    elif verb == "Inf" or features.get("Mood") == "Imp":
        form = "infinitive"
    elif verb == "Fin" or token.tag_ == "MD":
        form = "finite"
    elif verb == "Ger" or (verb == "Part" and features.get("Tense") == "Pres"):
        form = "gerund"
    elif verb == "Part":
        form = "participle"
    elif features.get("Degree") in ("Cmp", "Sup"):
        form = "degree"
    else:
        form = "plural" if features.get("Number") == "Plur" else ""
    return f"{token.pos_} {form}".strip()
