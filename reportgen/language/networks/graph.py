"""An encoder's weights as an ONNX graph in 8-bit arithmetic.

The scales of the activations are fixed, and a batch holds texts of one length. So a text's output
has the same bits whatever is run beside it.
"""

from itertools import count
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from reportgen.language.networks.weights import LONGEST, WIDTH, Weights, layers_of, product

# Seven bits for a weight: with eight, processors without VNNI would overflow as they add pairs.
_WEIGHT_STEPS = 63


def onnx_model(weights: Weights, heads: int, *, first_only: bool = False) -> bytes:
    """From `pieces`, [text, piece, WIDTH], to `states`, or to their scores if there is a head.

    With `first_only`, the last layer is worked out only for the start of each text.
    """
    graph = _Graph(weights, heads)
    states = graph.embed("pieces")
    layers = layers_of(weights)
    for layer in layers:
        states = graph.layer(layer, states, first_only and layer == layers[-1])
    if "head.weight" in weights:
        scores = graph.op("MatMul", states, weights["head.weight"].T)
        states = graph.op("Add", scores, weights["head.bias"])
    return graph.finish(states)


class _Graph:
    def __init__(self, weights: Weights, heads: int) -> None:
        self._weights, self._heads = weights, heads
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._names = (f"n{number}" for number in count())
        self._length = self.op("Shape", "pieces", start=1, end=2)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. An input is another node's name, or else a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def embed(self, pieces: str) -> str:
        if "positions" in self._weights:
            positions = self.op("Slice", self._weights["positions"], [0], self._length)
            pieces = self.op("Add", pieces, positions)
        return self._norm("norm", pieces)

    def layer(self, n: int, states: str, first_only: bool) -> str:
        mixed = self._attention(n, states)
        if first_only:  # two are kept, as a product with one row is rounded in another way
            states, mixed = (self.op("Slice", each, [0], [2], [1]) for each in (states, mixed))
        [attended] = self._dense(mixed, f"{n}.attended")
        states = self._norm(f"{n}.attended_norm", self.op("Add", states, attended))
        [up] = self._dense(states, f"{n}.up")
        [down] = self._dense(self.op("Gelu", up), f"{n}.down")
        return self._norm(f"{n}.down_norm", self.op("Add", states, down))

    def finish(self, output: str) -> bytes:
        pieces = helper.make_tensor_value_info("pieces", TensorProto.FLOAT, ["b", "n", WIDTH])
        states = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", [pieces], [states], self._constants)
        sets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=9).SerializeToString())

    def _attention(self, n: int, states: str) -> str:
        size = WIDTH // self._heads
        query, key, value = (  # [head, text, piece, size]
            self.op(
                "Transpose", self.op("Reshape", part, [0, 0, self._heads, size]), perm=[2, 0, 1, 3]
            )
            for part in self._dense(states, f"{n}.query", f"{n}.key", f"{n}.value")
        )
        relative = "distances" in self._weights
        scale = float((size * (3 if relative else 1)) ** -0.5)
        scores = self.op("FusedMatMul", query, key, transB=1, alpha=scale, domain="com.microsoft")
        if relative:
            ahead = self._by_distance(query, self._distances(f"{n}.key")[..., ::-1] * scale)
            behind = self._by_distance(key, self._distances(f"{n}.query") * scale)
            scores = self.op("Sum", scores, ahead, self.op("Transpose", behind, perm=[0, 1, 3, 2]))
        mixed = self.op("MatMul", self.op("Softmax", scores), value)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[1, 2, 0, 3]), [0, 0, WIDTH])

    def _distances(self, name: str) -> Any:
        """[head, size, distance]"""
        weights = self._weights
        rows = product(weights["distances"], weights[f"{name}.weight"].T) + weights[f"{name}.bias"]
        return rows.reshape(len(rows), self._heads, -1).transpose(1, 2, 0)

    def _by_distance(self, vectors: str, table: Any) -> str:
        """[head, text, i, j]: vector i times the column of `table` that is j - i from its middle.

        Each vector meets every distance. Reading the rows back one place shorter shears them.
        """
        op, length = self.op, self._length
        last = op("Sub", length, [1])
        near = op("Slice", table, op("Sub", [LONGEST], length), op("Add", [LONGEST], last), [2])
        products = op("MatMul", op("Reshape", vectors, [0, -1, WIDTH // self._heads]), near)
        leading = op("Shape", vectors, end=2)
        flat = op("Reshape", products, op("Concat", leading, [-1], axis=0))
        end = op("Add", last, op("Mul", op("Mul", length, last), [2]))
        shape = op("Concat", leading, length, [-1], axis=0)
        return op(
            "Slice", op("Reshape", op("Slice", flat, last, end, [2]), shape), [0], length, [3]
        )

    def _dense(self, inputs: str, *names: str) -> list[str]:
        """Layers with one input. Its outlying columns are shared with the weights (SmoothQuant)."""
        shrink = np.sqrt(self._weights[f"{names[0]}.range"].clip(1e-2))
        # What GELU leaves is hardly ever negative, so there zero sits near the bottom.
        zero = np.uint8(31 if names[0].endswith("down") else 128)
        step = np.float32(shrink.max() / (255 - zero))
        whole = self.op("QuantizeLinear", self.op("Mul", inputs, 1 / shrink), step, zero)
        outputs = []
        for name in names:
            matrix = (self._weights[f"{name}.weight"] * shrink).T
            steps = np.abs(matrix).max(axis=0).clip(1e-9) / _WEIGHT_STEPS
            rounded, bias = np.rint(matrix / steps).astype(np.int8), self._weights[f"{name}.bias"]
            operands = whole, rounded, step, steps, zero, "", bias
            outputs.append(self.op("MatMulIntegerToFloat", *operands, domain="com.microsoft"))
        return outputs

    def _norm(self, name: str, states: str) -> str:
        scale, shift = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("LayerNormalization", states, scale, shift, epsilon=1e-7)

    def _constant(self, value: Any) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else np.array(value, order="C")
        self._constants.append(numpy_helper.from_array(array, next(self._names)))
        return str(self._constants[-1].name)
