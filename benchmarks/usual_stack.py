"""The usual way to do this job, as one script: the peer in benchmarks/speed.py.

spaCy tags and entities, the same embedding model, BERTopic with its figures, VADER and
Scattertext. It needs an environment of its own with bertopic, scattertext, six, spacy,
onnxruntime and vaderSentiment. Uninstall torch and sentence-transformers from it: they are not
used, and importing them would make the peer seconds slower.

    python benchmarks/usual_stack.py RESPONSES.csv OUTPUT_FOLDER TAGGER_FOLDER EMBEDDER_FOLDER
"""

import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import pandas as pd
import scattertext
import spacy
from bertopic import BERTopic
from tokenizers import Tokenizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer


def embed(texts: list[str], folder: Path) -> np.ndarray:
    """In batches of like length on every core, which is as fast as this model goes."""
    session = onnxruntime.InferenceSession(folder / "onnx" / "model_quantized.onnx")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    if hasattr(tokenizer, "compile"):
        tokenizer = tokenizer.compile()
    encodings = [tokenizer.encode(text) for text in texts]
    pieces = [encoding.ids[: sum(encoding.attention_mask)] for encoding in encodings]
    order = np.argsort([len(ids) for ids in pieces])
    vectors = np.zeros((len(texts), 384), dtype=np.float32)
    for start in range(0, len(texts), 32):
        batch = order[start : start + 32]
        ids = np.zeros((len(batch), len(pieces[batch[-1]])), dtype=np.int64)
        for row, text in enumerate(batch):
            ids[row, : len(pieces[text])] = pieces[text]
        mask = (ids > 0).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors[batch] = (session.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main(responses: Path, output: Path, tagger: Path, embedder: Path) -> None:
    table = pd.read_csv(responses, dtype=str, keep_default_na=False)
    nlp = spacy.load(tagger, exclude=["parser"])
    nlp.add_pipe("sentencizer")
    table["parse"] = list(nlp.pipe(table.text))
    table["entities"] = ["; ".join(entity.text for entity in doc.ents) for doc in table.parse]
    vader = SentimentIntensityAnalyzer()
    table["sentiment"] = [vader.polarity_scores(text)["compound"] for text in table.text]
    vectors = embed(list(table.text), embedder)

    for number, (_, part) in enumerate(table.groupby("question")):
        model = BERTopic()
        table.loc[part.index, "topic"], _ = model.fit_transform(
            list(part.text), vectors[part.index]
        )
        figures = {"words": model.visualize_barchart(), "similarity": model.visualize_heatmap()}
        for name, figure in figures.items():
            figure.write_html(output / f"{number}-{name}.html")
        grouped = part[part.group != ""]
        corpus = scattertext.CorpusFromParsedDocuments(grouped, "group", "parse").build()
        page = scattertext.produce_scattertext_explorer(corpus, category=grouped.group.mode()[0])
        (output / f"{number}-groups.html").write_text(page, encoding="utf-8")
    table.drop(columns="parse").to_csv(output / "responses.csv")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
