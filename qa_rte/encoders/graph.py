"""Write an ONNX graph node by node, with int8 matrix products."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

from qa_rte.arrays import Array

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
# AVX2 adds two byte products in 16 bits, which larger weights would overflow.
_WEIGHT_PEAK = 64
_TOKEN_STEP = np.float32(1 / 127)
_TOKEN_ZERO = np.uint8(128)
_TINY = np.float32(1e-12)
_ROTATION_SIZE = 32


def quantize_rows(matrix: Array, peak: int) -> tuple[Array, Array]:
    """`matrix` as int8 within ±`peak`, and the scale that restores each row."""
    matrix = matrix.astype(np.float32)
    if not np.isfinite(matrix).all():
        raise ValueError("some of its weights are not finite")
    scales = np.maximum(np.abs(matrix).max(axis=1), _TINY) / np.float32(peak)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class Graph:
    """Values are named by strings; arrays and lists of integers given as inputs become constants."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._quantized: dict[str, tuple[str, str]] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node and return the name of its output."""
        output = f"{operator}_{len(self._nodes)}"
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else None
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Any) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def int8_product(self, tokens: str, weight: Array, *, rotate: bool) -> str:
        """`tokens @ weight.T` in 8-bit integers.

        Each token has its own scale: with one for all, the few tokens whose values are tens of times
        larger than the rest leave the others almost no precision, which ruins DeBERTa. `rotate` turns
        both factors by a Hadamard matrix, which keeps the product and spreads a token's outlying values.
        """
        width = weight.shape[1]
        size = math.gcd(width, _ROTATION_SIZE)
        rotation = (hadamard(size) / math.sqrt(size)).astype(np.float32)
        if tokens not in self._quantized:
            values = tokens
            if rotate:
                blocks = self.add("MatMul", self.add("Reshape", tokens, [-1, size]), rotation)
                values = self.add("Reshape", blocks, [1, -1, width])
            self._quantized[tokens] = self._quantize(values)
        if rotate:
            weight = (weight.reshape(-1, size) @ rotation).reshape(weight.shape)
        quantized, peaks = self._quantized[tokens]
        integers, scales = quantize_rows(weight, _WEIGHT_PEAK)
        product = self.add("MatMulIntegerToFloat", quantized, integers.T, _TOKEN_STEP, scales, _TOKEN_ZERO)
        return self.add("Mul", product, peaks)

    def _quantize(self, tokens: str) -> tuple[str, str]:
        peaks = self.add("Add", self.add("ReduceMax", self.add("Abs", tokens), axes=[-1]), _TINY)
        return self.add("QuantizeLinear", self.add("Div", tokens, peaks), _TOKEN_STEP, _TOKEN_ZERO), peaks

    def model(self, inputs: Mapping[str, tuple[int, list[Any]]], outputs: Mapping[str, str]) -> ModelProto:
        """`inputs` gives each input's element type and shape; `outputs` gives public names to values."""
        renames = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            self._nodes + renames,
            "encoder",
            [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)
