"""A thin way to write an ONNX graph as a series of calls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
Value = str
"""The name of a tensor in the graph."""

# Without VNNI, x86 adds two products of 255 x weight in 16 bits, which larger weights overflow.
WEIGHT_LIMIT = 63
_INLINE_BYTES = 4096
_ALIGNMENT_BYTES = 4096
_RUNTIME_DOMAIN = "com.microsoft"


@dataclass(frozen=True, slots=True)
class Target:
    """Where and how to write a model's graphs."""

    folder: Path
    exact: bool = False
    """Leave out every approximation, so that the results can be compared with the published."""
    on_step: Callable[[], None] = lambda: None


class Graph:
    """Large constants go straight to a file of weights, so that building takes little memory."""

    def __init__(self, weights_file: BinaryIO, target: Target) -> None:
        self.proto = onnx.GraphProto(name="podmill")
        self._weights_file = weights_file
        self.quantises = not target.exact
        self._on_step = target.on_step
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: type, *shape: int | str) -> Value:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.proto.input.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def output(self, name: str, value: Value) -> None:
        """Rename `value`, which nothing else may use: an `Identity` would copy it."""
        outputs = next(node.output for node in reversed(self.proto.node) if value in node.output)
        outputs[list(outputs).index(value)] = name
        self.proto.output.append(helper.make_empty_tensor_value_info(name))

    def constant(self, value: Array | float | list[int]) -> Value:
        array = np.asarray(value)
        array = array.astype(np.float32, copy=False) if array.dtype.kind == "f" else array
        name = next(self._names)
        if array.nbytes <= _INLINE_BYTES:
            self.proto.initializer.append(numpy_helper.from_array(array, name))
            return name
        file = self._weights_file
        file.write(bytes(-file.tell() % _ALIGNMENT_BYTES))
        place = {"location": Path(file.name).name, "offset": file.tell(), "length": array.nbytes}
        file.write(np.ascontiguousarray(array).data)
        tensor = self.proto.initializer.add(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
        )
        for key, detail in place.items():
            tensor.external_data.add(key=key, value=str(detail))
        self._on_step()
        return name

    def ops(self, kind: str, outputs: int, *inputs: Any, **attributes: Any) -> list[Value]:
        """Add an operator. An input is a value, a constant, or None for one that is left out."""
        names = [
            "" if item is None else item if isinstance(item, str) else self.constant(item)
            for item in inputs
        ]
        while not names[-1]:  # ONNX Runtime's optimiser crashes on a last input that is left out.
            names.pop()
        results = [next(self._names) for _ in range(outputs)]
        self.proto.node.append(helper.make_node(kind, names, results, **attributes))
        return results

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> Value:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def fused(self, kind: str, *inputs: Any, **attributes: Any) -> Value:
        """Add one of ONNX Runtime's own operators."""
        return self.op(kind, *inputs, domain=_RUNTIME_DOMAIN, **attributes)

    def silu(self, x: Value) -> Value:
        return self.fused("QuickGelu", x, alpha=1.0)

    def linear(self, x: Value, weight: Array, bias: Array | None, exact: bool = False) -> Value:
        """`x @ weight + bias`, in 8-bit integers unless it must be `exact`."""
        if exact or not self.quantises:
            product = self.op("MatMul", x, weight)
            return product if bias is None else self.op("Add", product, bias)
        integers, scales = quantise(weight, axis=-2, limit=WEIGHT_LIMIT)
        scales = scales.ravel() if weight.ndim == 2 else scales
        return self.fused("DynamicQuantizeMatMul", x, integers, scales, None, bias)

    def multiply(self, x: Value, matrices: Value) -> Value:
        """`x @ matrices`, which in a quantised graph are integers within `WEIGHT_LIMIT`."""
        if not self.quantises:
            return self.op("MatMul", x, matrices)
        return self._by_row(x, lambda x: self.fused("DynamicQuantizeMatMul", x, matrices, 1.0))

    def linear_by_row(self, x: Value, weight: Array) -> Value:
        """`x @ weight`, for an `x` whose rows differ much in size."""
        return self._by_row(x, lambda x: self.linear(x, weight, None))

    def _by_row(self, x: Value, multiply: Callable[[Value], Value]) -> Value:
        """All rows share one 8-bit scale, so each is brought to the same size for the product."""
        peaks = self.op("ReduceMax", self.op("Abs", x), [-1])
        return self.op("Mul", multiply(self.op("Div", x, peaks)), peaks)

    def lookup(self, table: Array, rows: Value) -> Value:
        if not self.quantises:
            return self.op("Gather", table, rows)
        integers, scales = quantise(table, axis=1, limit=127)
        found = self.op("Cast", self.op("Gather", integers, rows), to=onnx.TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales, rows))

    def convolve(
        self, x: Value, weight: Array, bias: Array | None, stride: int, exact: bool = False
    ) -> Value:
        """Convolve `x` (1, time, channels) with `weight` (out, channels, taps), unpadded.

        Written as a gather and a product, it can use the integer kernels, which `Conv` cannot.
        """
        taps = weight.shape[2]
        length = self.op("Gather", self.op("Shape", x), 1)
        starts = self.op("Range", 0, self.op("Sub", length, taps - 1), stride)
        places = self.op("Add", self.op("Unsqueeze", starts, [1]), np.arange(taps))
        matrix = weight.T.reshape(-1, len(weight))

        def windows(x: Value) -> Value:
            return self.op("Reshape", self.op("Gather", x, places, axis=1), [0, 0, -1])

        if exact or not self.quantises:
            return self.linear(windows(x), matrix, bias, exact=True)
        x, scale, zero = self.ops("DynamicQuantizeLinear", 3, x)
        integers, scales = quantise(matrix, axis=0, limit=WEIGHT_LIMIT)
        return self.fused(
            "MatMulIntegerToFloat", windows(x), integers, scale, scales.ravel(), zero, None, bias
        )


@contextmanager
def writing_graph(target: Target, file_name: str) -> Iterator[Graph]:
    path = target.folder / file_name
    with path.with_suffix(".weights").open("wb") as weights_file:
        graph = Graph(weights_file, target)
        yield graph
    operator_sets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
    model = helper.make_model(graph.proto, opset_imports=operator_sets, ir_version=8)
    path.write_bytes(model.SerializeToString())


def quantise(matrix: Array, axis: int, limit: int) -> tuple[Array, Array]:
    scales = np.maximum(matrix.max(axis, keepdims=True), -matrix.min(axis, keepdims=True)) / limit
    scales[scales == 0] = 1
    scaled = matrix / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales
