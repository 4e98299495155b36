"""The graph against the transformers library. training/reference_outputs.py stores its outputs."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from safetensors.numpy import load_file

from reportgen.language.networks import graph, weights
from reportgen.language.networks.downloads import DEBERTA, MINILM, fetch_missing
from reportgen.language.networks.network import ADAPTERS

LENGTHS = (3, 8, 41, weights.LONGEST)


class Reference:
    """A published model with no adapter, and the states that it should give."""

    def __init__(self, model):
        fetch_missing(models=[model])
        self.model = model
        folder = Path(__file__).with_name("reference_outputs")
        self.stored = load_file(folder / f"{model.name}.safetensors")
        ranges = {name: values for name, values in self.stored.items() if name.endswith(".range")}
        self.weights = weights.pretrained(model) | ranges

    def errors(self, session, length):
        """For each word piece, how far its vector is from the stored one, relative to its norm."""
        pieces = weights.piece_vectors(self.model, self.stored[f"{length}.pieces"])
        [states] = session.run(None, {"pieces": pieces})
        expected = self.stored[f"{length}.states"].astype(np.float32)
        assert states.shape == expected.shape
        return np.linalg.norm(states - expected, axis=2) / np.linalg.norm(expected, axis=2)


@pytest.fixture(scope="module", params=[MINILM, DEBERTA], ids=lambda model: model.name)
def reference(request):
    return Reference(request.param)


@pytest.fixture(scope="module")
def rounded_graph(reference):
    return graph.onnx_model(reference.weights, reference.model.heads)


def session_of(serialised):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(serialised, options)


def test_without_rounding_the_graph_is_the_published_model(reference, monkeypatch):
    """Rounding moves a vector by a tenth, which would hide a small mistake in the wiring."""

    def exact_dense(self, inputs, *names):
        outputs = []
        for name in names:
            product = self.op("MatMul", inputs, reference.weights[f"{name}.weight"].T)
            outputs.append(self.op("Add", product, reference.weights[f"{name}.bias"]))
        return outputs

    monkeypatch.setattr(graph._Graph, "_dense", exact_dense)
    session = session_of(graph.onnx_model(reference.weights, reference.model.heads))
    for length in LENGTHS:
        assert reference.errors(session, length).max() < 0.001, length


def test_in_eight_bits_every_vector_stays_near_the_published_one(reference, rounded_graph):
    session = session_of(rounded_graph)
    for length in LENGTHS:
        errors = reference.errors(session, length)
        assert errors.mean() < 0.16, length
        assert errors.max() < 0.33, length


def test_no_pair_of_products_can_overflow(rounded_graph):
    """Without VNNI, a processor adds two products of an input and a weight in 16 bits.

    Other processors give the right outputs all the same, so this looks at the weights.
    """
    constants = onnx.load_from_string(rounded_graph).graph.initializer
    matrices = [
        onnx.numpy_helper.to_array(constant)
        for constant in constants
        if constant.data_type == onnx.TensorProto.INT8
    ]
    largest_weight = max(max(int(matrix.max()), -int(matrix.min())) for matrix in matrices)
    assert 2 * np.iinfo(np.uint8).max * largest_weight <= np.iinfo(np.int16).max


def test_an_adapter_is_refused_by_other_weights(annotator):
    with pytest.raises(Exception, match="was not trained for"):
        weights.adapted(MINILM, ADAPTERS / "judge.safetensors")
