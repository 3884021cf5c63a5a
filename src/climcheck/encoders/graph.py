"""A writer of ONNX graphs for one sequence at a time, with float or integer products."""

from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

WEIGHTS_FILE = "weights.bin"
PAGE_BYTES = 65536  # The runtime maps weights into memory only from page boundaries.


class Graph:
    """Collects nodes, and streams large weights to a file so that building takes little memory."""

    def __init__(self, weights_file: BinaryIO, bits: int | None) -> None:
        """Weights are rounded to `bits`, or left as floats."""
        self._weights_file = weights_file
        self._bits = bits
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, *shape: str | int) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, shape))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        if array.nbytes < PAGE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights_file.write(bytes(-self._weights_file.tell() % PAGE_BYTES))
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {
            "location": WEIGHTS_FILE,
            "offset": self._weights_file.tell(),
            "length": array.nbytes,
        }
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights_file.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def lookup(self, table: NDArray[Any], indices: str) -> str:
        rows = self.op("Gather", self.constant(table), indices)
        return self.op("Cast", rows, to=TensorProto.FLOAT)

    def linear(self, x: str, weight: NDArray[Any], bias: NDArray[Any], *, exact: bool) -> str:
        """Compute x @ weight.T + bias, in integers unless the graph or this product is exact."""
        if exact or self._bits is None:
            product = self.op("MatMul", x, self.constant(weight.T))
        else:
            product = self._integer_product(x, weight, 2 ** (self._bits - 1) - 1)
        return self.op("Add", product, self.constant(bias))

    def _integer_product(self, x: str, weight: NDArray[Any], largest: int) -> str:
        # A few tokens have huge activations. Scaling each token by itself first keeps them from
        # flattening all the others.
        peak = self.op("ReduceMax", self.op("Abs", x), self.integers(-1))
        step = np.maximum(np.abs(weight).max(axis=1), 1e-8) / largest
        product = self.op(
            "DynamicQuantizeMatMul",
            self.op("Div", x, peak),
            self.constant(np.rint(weight.T / step).astype(np.int8)),
            self.constant(step.astype(np.float32)),
            domain="com.microsoft",
        )
        return self.op("Mul", product, peak)

    def save(self, path: Path, **outputs: str) -> None:
        for name, value in outputs.items():
            self._nodes.append(helper.make_node("Identity", [value], [name]))
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            self._inputs,
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        path.write_bytes(model.SerializeToString())


def write_overflow_probe(path: Path, width: int) -> None:
    """A graph that averages ones through the largest 8-bit products there can be."""
    graph = Graph(BytesIO(), 8)
    ones = graph.op("Cast", graph.input("ones", 1, width), to=TensorProto.FLOAT)
    weight = np.full((width, width), 1 / width, np.float32)
    graph.save(path, mean=graph.linear(ones, weight, np.zeros(width, np.float32), exact=False))
