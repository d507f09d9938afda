"""BERT's layers (Devlin et al. 2019) as an ONNX graph, with 8-bit matrix products.

Each subword is quantised by a scale of its own, and integer products are exact. So a sentence's
result does not depend on its batch, and one subword's outliers cost no other its precision.
"""

from typing import Any, Final

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from wordweft.core.encoder.weights import Weights

# Processors without VNNI add two products in 16 bits, which 2 · 255 · 64 just fits.
WEIGHT_LEVELS: Final = 64
_CONTRIBUTED: Final = "com.microsoft"  # the domain of ONNX Runtime's own operators
_GELU_FLOOR: Final = 0.17  # no activation is further below 0
_GELU_ZERO: Final = 15  # so 0 can lie low among the 256 levels


class Graph:
    """From `embedded` (sentence, subword, width) to the states after that many layers."""

    def __init__(self, weights: Weights, heads: int, epsilon: float, layers: int) -> None:
        self._weights, self._heads, self._epsilon = weights, heads, epsilon
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        state = self._normalised("embedded", "embeddings")
        for layer in range(layers):
            state = self._layer(state, f"encoder.layer.{layer}")

    def serialised(self) -> bytes:
        return _serialised(self._nodes, ["embedded"], 3, self._constants)

    def _layer(self, state: str, name: str) -> str:
        quantised = self._quantised(state)
        parts = (
            self._dense(quantised, f"{name}.attention.self.{part}")
            for part in ("query", "key", "value")
        )
        mixed = self._node("MultiHeadAttention", *parts, domain=_CONTRIBUTED, num_heads=self._heads)
        attended = self._dense(self._quantised(mixed), f"{name}.attention.output.dense")
        state = self._normalised(self._node("Add", attended, state), f"{name}.attention.output")
        inner = self._dense(self._quantised(state), f"{name}.intermediate.dense")
        inner = self._node("Gelu", inner, domain=_CONTRIBUTED)
        output = self._dense(self._quantised(inner, after_gelu=True), f"{name}.output.dense")
        return self._normalised(self._node("Add", output, state), f"{name}.output")

    def _quantised(self, values: str, after_gelu: bool = False) -> tuple[str, str, np.uint8]:
        """The levels, each subword's step between them, and the level of 0."""
        if after_gelu:
            zero, least, sizes = np.uint8(_GELU_ZERO), _GELU_FLOOR / _GELU_ZERO, values
        else:
            zero, least, sizes = np.uint8(128), 1e-9, self._node("Abs", values)
        highest = self._node("ReduceMax", sizes, axes=[-1])
        step = self._node("Div", highest, np.float32(255 - zero))
        step = self._node("Max", step, np.float32(least))
        scaled = self._node("Mul", values, self._node("Reciprocal", step))
        return self._node("QuantizeLinear", scaled, np.float32(1), zero), step, zero

    def _dense(self, quantised: tuple[str, str, np.uint8], name: str) -> str:
        levels, step, zero = quantised
        matrix = self._weights[f"{name}.weight"]
        steps = np.maximum(np.abs(matrix).max(axis=1), 1e-9) / WEIGHT_LEVELS
        rounded = np.rint(matrix / steps[:, None]).astype(np.int8).T
        operands = levels, rounded, np.float32(1), steps, zero
        product = self._node("MatMulIntegerToFloat", *operands, domain=_CONTRIBUTED)
        return self._node("Add", self._node("Mul", product, step), self._weights[f"{name}.bias"])

    def _normalised(self, values: str, name: str) -> str:
        scale, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._node("LayerNormalization", values, scale, bias, epsilon=self._epsilon)

    def _node(self, operator: str, *inputs: str | np.ndarray | np.generic, **more: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"n{len(self._nodes)}"], **more))
        return self._nodes[-1].output[0]

    def _constant(self, values: np.ndarray | np.generic) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name


def product_graph() -> bytes:
    """The product of the matrices `a` and `b`."""
    return _serialised([helper.make_node("MatMul", ["a", "b"], ["ab"])], ["a", "b"], 2, [])


def _serialised(
    nodes: list[Any], inputs: list[str], axes: int, constants: list[TensorProto]
) -> bytes:
    given, made = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * axes) for name in names]
        for names in (inputs, nodes[-1].output)
    )
    graph = helper.make_graph(nodes, "encoder", given, made, constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIBUTED, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
