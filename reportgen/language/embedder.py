"""Sentence embeddings from MiniLM, run by ONNX Runtime."""

import os
from pathlib import Path

import numpy as np

from reportgen.language.models import read_embedder_file
from reportgen.records.entries import Vectors

DIMENSIONS = 384
_PIECE = 254  # word pieces a run: with the two markers, the longest the model was trained on


class Embedder:
    def __init__(self, folder: Path) -> None:
        # ONNX Runtime reports to Microsoft unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a core for each text is faster than all for one
        self._session = onnxruntime.InferenceSession(
            read_embedder_file(folder, "onnx/model_quantized.onnx"),
            options,
            providers=["CPUExecutionProvider"],
        )
        tokenizer = Tokenizer.from_str(read_embedder_file(folder, "tokenizer.json").decode())
        self._tokenizer = tokenizer.compile()

    def __call__(self, text: str) -> Vectors:
        """The unit vector of `text`: the mean over its word pieces, however many there are.

        One text a run, because the quantised model's output depends on its batch mates.
        """
        first, *ids, last = self._tokenizer.encode(text, padding=None, truncation=None).ids
        runs = max(1, -(-len(ids) // _PIECE))
        total = np.zeros(DIMENSIONS, dtype=np.float32)
        for run in range(runs):
            piece = ids[run * len(ids) // runs : (run + 1) * len(ids) // runs]
            tokens = np.array([[first, *piece, last]], dtype=np.int64)
            inputs = {
                "input_ids": tokens,
                "attention_mask": np.ones_like(tokens),
                "token_type_ids": np.zeros_like(tokens),
            }
            total += self._session.run(None, inputs)[0][0].sum(axis=0)
        total /= np.sqrt(np.square(total).sum())
        return total
