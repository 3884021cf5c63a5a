"""Turns published BERT and DeBERTa-v3 weights into ONNX graphs, with no need of PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from climcheck.encoders.graph import WEIGHTS_FILE, Graph

Floats = NDArray[np.float32]


def build_graph(published: Path, target: Path, bits: int | None) -> None:
    """Write the graph of the model in the folder `published` to the file `target`."""
    config = json.loads((published / "config.json").read_text("utf-8"))
    architecture = Deberta if config["model_type"] == "deberta-v2" else Bert
    with (
        safe_open(published / "model.safetensors", "numpy") as weights,
        (target.parent / WEIGHTS_FILE).open("wb") as weights_file,
    ):
        graph = Graph(weights_file, bits)
        graph.save(target, **architecture(graph, weights, config).outputs())


class Bert:
    """A classifier gives `logits`; a model with no classifier gives the mean `vector`."""

    projections = ("query", "key", "value")
    pooler = "pooler.dense"
    pooler_activation = "Tanh"
    score_terms = 1

    def __init__(self, graph: Graph, weights: Any, config: dict[str, Any]) -> None:
        self.graph = graph
        self.config = config
        self.heads: int = config["num_attention_heads"]
        self.head_size: int = config["hidden_size"] // self.heads
        self._weights = weights
        self._names = {
            name.removeprefix("bert.").removeprefix("deberta."): name
            for name in weights.keys()  # noqa: SIM118 (not a mapping)
        }

    def outputs(self) -> dict[str, str]:
        graph = self.graph
        classifies = "classifier.weight" in self._names
        layers = self.config["num_hidden_layers"]
        x = self.normalise(self.embed(), "embeddings.LayerNorm")
        for number in range(layers):
            last = classifies and number == layers - 1
            x = self.layer(x, f"encoder.layer.{number}", first_token_only=last)
        if not classifies:
            return {"vector": graph.op("ReduceMean", x, graph.integers(0))}
        pooled = graph.op(self.pooler_activation, self.linear(x, self.pooler, exact=True))
        return {"logits": self.linear(pooled, "classifier", exact=True), "state": x}

    def embed(self) -> str:
        x = self.words()
        for table, name in (("position", "positions"), ("token_type", "segments")):
            rows = self.stored(f"embeddings.{table}_embeddings.weight")
            x = self.graph.op("Add", x, self.graph.lookup(rows, self.graph.input(name, "length")))
        return x

    def words(self) -> str:
        table = self.stored("embeddings.word_embeddings.weight")
        return self.graph.lookup(table, self.graph.input("tokens", "length"))

    def layer(self, x: str, name: str, *, first_token_only: bool) -> str:
        graph = self.graph
        attended = self.attend(x, f"{name}.attention.self")
        if first_token_only:  # A classifier reads nothing else of the last layer.
            x, attended = (graph.op("Gather", y, graph.integers(0)) for y in (x, attended))
        x = self.add_to(x, attended, f"{name}.attention.output")
        inner = graph.op("Gelu", self.linear(x, f"{name}.intermediate.dense"))
        return self.add_to(x, inner, f"{name}.output")

    def add_to(self, x: str, update: str, name: str) -> str:
        total = self.graph.op("Add", self.linear(update, f"{name}.dense"), x)
        return self.normalise(total, f"{name}.LayerNorm")

    def attend(self, x: str, name: str) -> str:
        graph = self.graph
        weights, biases = zip(*self.attention_weights(name), strict=True)
        fused = graph.linear(x, np.concatenate(weights), np.concatenate(biases), exact=False)
        fused = graph.op("Reshape", fused, graph.integers(-1, 3, self.heads, self.head_size))
        fused = graph.op("Transpose", fused, perm=[1, 2, 0, 3])
        query, key, value = (
            graph.op("Gather", fused, graph.constant(np.array(part, np.int64))) for part in range(3)
        )
        attention = graph.op("Softmax", self.scores(query, key, name), axis=-1)
        mixed = graph.op("Transpose", graph.op("MatMul", attention, value), perm=[1, 0, 2])
        return graph.op("Reshape", mixed, graph.integers(-1, self.heads * self.head_size))

    def attention_weights(self, name: str) -> list[tuple[Floats, Floats]]:
        """The query, key and value projections, with the scores' scale folded into the query."""
        query, key, value = (self.parameters(f"{name}.{part}") for part in self.projections)
        scale = np.float32((self.head_size * self.score_terms) ** -0.5)
        return [(query[0] * scale, query[1] * scale), key, value]

    def scores(self, query: str, key: str, name: str) -> str:
        return self.graph.op("MatMul", query, self.transposed(key))

    def transposed(self, x: str) -> str:
        return self.graph.op("Transpose", x, perm=[0, 2, 1])

    def linear(self, x: str, name: str, *, exact: bool = False) -> str:
        return self.graph.linear(x, *self.parameters(name), exact=exact)

    def normalise(self, x: str, name: str) -> str:
        gain, bias = map(self.graph.constant, self.parameters(name))
        epsilon = self.config["layer_norm_eps"]
        return self.graph.op("LayerNormalization", x, gain, bias, epsilon=epsilon)

    def parameters(self, name: str) -> tuple[Floats, Floats]:
        weight, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        return weight.astype(np.float32), bias.astype(np.float32)

    def stored(self, name: str) -> NDArray[Any]:
        return np.asarray(self._weights.get_tensor(self._names[name]))


class Deberta(Bert):
    """Adds attention between each token's content and the distance to each other token."""

    projections = ("query_proj", "key_proj", "value_proj")
    pooler_activation = "Gelu"
    score_terms = 3

    def embed(self) -> str:
        self._prepare_distances()
        return self.words()

    def _prepare_distances(self) -> None:
        graph = self.graph
        rows = self.stored("encoder.rel_embeddings.weight").astype(np.float32)
        gain, bias = self.parameters("encoder.LayerNorm")
        spread = np.sqrt(rows.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        self._distance_rows = (rows - rows.mean(axis=1, keepdims=True)) / spread * gain + bias

        positions = graph.input("positions", "length")
        down = graph.op("Unsqueeze", positions, graph.integers(1))
        distances = graph.op("Sub", down, positions)
        longest = self.config["max_position_embeddings"]
        buckets = graph.op(
            "Gather",
            graph.constant(self._bucket_of_each_distance(longest)),
            graph.op("Add", distances, graph.integers(longest)),
        )
        # A short text uses few of the buckets, so only those are multiplied.
        flat = graph.op("Reshape", buckets, graph.integers(-1))
        first = graph.op("ReduceMin", flat)
        self._window = (first, graph.op("Add", graph.op("ReduceMax", flat), graph.integers(1)))
        self._by_query = graph.op(
            "Expand", graph.op("Sub", buckets, first), graph.integers(self.heads, 1, 1)
        )
        self._by_key = self.transposed(self._by_query)

    def _bucket_of_each_distance(self, longest: int) -> NDArray[np.int64]:
        span = self.config["position_buckets"]
        near = span // 2
        distance = np.arange(-longest, longest + 1)
        size = np.maximum(np.abs(distance), near)
        far = np.ceil(np.log(size / near) / np.log((longest - 1) / near) * (near - 1)) + near
        bucket = np.where(size <= near, distance, far * np.sign(distance))
        return np.asarray(np.clip(bucket + span, 0, 2 * span - 1), np.int64)

    def scores(self, query: str, key: str, name: str) -> str:
        as_query, as_key, _ = self.attention_weights(name)
        to_distance = self._distance_scores(query, as_key, self._by_query)
        from_distance = self.transposed(self._distance_scores(key, as_query, self._by_key))
        relative = self.graph.op("Add", to_distance, from_distance)
        return self.graph.op("Add", super().scores(query, key, name), relative)

    def _distance_scores(self, x: str, projection: tuple[Floats, Floats], buckets: str) -> str:
        graph = self.graph
        projected = self._distance_rows @ projection[0].T + projection[1]
        by_head = projected.reshape(-1, self.heads, self.head_size).transpose(1, 0, 2)
        used = graph.op("Slice", graph.constant(by_head), *self._window, graph.integers(1))
        scores = graph.op("MatMul", x, self.transposed(used))
        return graph.op("GatherElements", scores, buckets, axis=2)
