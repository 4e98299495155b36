import numpy as np
import onnxruntime
import pytest

from reportgen.language.networks import weights
from reportgen.language.networks.downloads import DEBERTA, MINILM
from reportgen.language.networks.graph import onnx_model
from reportgen.language.networks.network import ADAPTERS

# "The bus was late.", and the start of its mean state as the transformers library gives it.
CASES = [
    (
        DEBERTA,
        "judge",
        [1, 279, 2444, 284, 1091, 260, 2],
        [-1.77, -0.27, 0.04, -1.93, 0.04, 0.84, 0.4, 0.18, -0.2, -0.64, 0.68, 0.14],
    ),
    (
        MINILM,
        "embedder",
        [101, 1996, 3902, 2001, 2397, 1012, 102],
        [0.27, 0.26, 0.14, 0.19, 0.42, 0.29, 0.56, 0.1, 0.41, -0.14, 0.34, 0.4],
    ),
]


@pytest.mark.parametrize(("model", "adapter", "pieces", "expected"), CASES)
def test_the_graph_is_the_published_model(annotator, model, adapter, pieces, expected):
    trained = weights.adapted(model, ADAPTERS / f"{adapter}.safetensors")
    ranges = {name: values for name, values in trained.items() if name.endswith(".range")}
    session = onnxruntime.InferenceSession(
        onnx_model(weights.pretrained(model) | ranges, model.heads)
    )
    [states] = session.run(None, {"pieces": weights.piece_vectors(model, np.array([pieces]))})
    assert np.corrcoef(states[0].mean(axis=0)[:12], expected)[0, 1] > 0.98


def test_an_adapter_is_refused_by_other_weights(annotator):
    with pytest.raises(Exception, match="was not trained for"):
        weights.adapted(MINILM, ADAPTERS / "judge.safetensors")
