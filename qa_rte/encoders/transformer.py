"""A checkpoint's forward pass as an ONNX graph over one unpadded sequence.

Writing the graph directly, where an exporter would trace it, needs no torch and leaves out work:
there is no mask, DeBERTa's position keys are computed once, and a classifier's last layer is run
for its first token alone.
"""

import numpy as np
from onnx import ModelProto, TensorProto
from tqdm import tqdm

from qa_rte.arrays import Array
from qa_rte.encoders.checkpoint import Checkpoint
from qa_rte.encoders.graph import Graph

# Up to this width, rotating costs a larger share of the time and has few outliers to spread.
_NARROW = 384


class TransformerGraph:
    """Inputs: `words` (their embeddings) and `segments`. Outputs: `states`, a row for each token.

    A classifier also gives `logits`, and its `states` are those that enter its last layer.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._weights = checkpoint
        self._graph = Graph()
        self._width: int = checkpoint.config["hidden_size"]
        self._heads: int = checkpoint.config["num_attention_heads"]
        self._epsilon: float = checkpoint.config.get("layer_norm_eps", 1e-12)
        self._length = self._graph.add("Shape", "segments", start=1)
        # DeBERTa sums three terms into each attention score, and scales by all three.
        terms = 3 if checkpoint.has_relative_attention else 1
        self._scale = float((terms * self._width / self._heads) ** -0.5)
        self._distances = self._distance_buckets() if checkpoint.has_relative_attention else None

    def build(self, progress_label: str) -> ModelProto:
        layers = self._weights.config["num_hidden_layers"]
        is_classifier = bool(self._weights.labels)
        states = [self._embeddings()]
        for layer in tqdm(range(layers), desc=progress_label, unit="layer", disable=None):
            first_only = is_classifier and layer == layers - 1
            states.append(self._layer(f"encoder.layer.{layer}", states[-1], first_only))
        outputs = (
            {"states": states[-2], "logits": self._head(states[-1])}
            if is_classifier
            else {"states": states[-1]}
        )
        inputs = {
            "words": (TensorProto.FLOAT, [1, "tokens", self._width]),
            "segments": (TensorProto.INT64, [1, "tokens"]),
        }
        return self._graph.model(inputs, outputs)

    def _embeddings(self) -> str:
        add, weights = self._graph.add, self._weights
        total = "words"
        if not weights.has_relative_attention:
            positions = weights["embeddings.position_embeddings.weight"][weights.first_position :]
            total = add("Add", total, add("Slice", positions[: weights.max_tokens], [0], self._length))
        if "embeddings.token_type_embeddings.weight" in weights:
            table = weights["embeddings.token_type_embeddings.weight"]
            total = add("Add", total, add("Gather", table, "segments") if len(table) > 1 else table)
        return self._normalize("embeddings.LayerNorm", total)

    def _layer(self, name: str, states: str, first_only: bool) -> str:
        add = self._graph.add
        asking = add("Slice", states, [0], [1], [1]) if first_only else states
        projection = f"{name}.attention.self.{{}}{self._weights.family.projection_suffix}".format
        query = self._dense(projection("query"), asking)
        key = self._dense(projection("key"), states)
        value = self._dense(projection("value"), states)
        bias = ""
        if self._distances:
            bias = self._position_scores(query, key, projection("query"), projection("key"), first_only)
        attended = add(
            "MultiHeadAttention", query, key, value, "", "", bias, num_heads=self._heads, scale=self._scale
        )
        attended = add("Add", self._dense(f"{name}.attention.output.dense", attended), asking)
        attended = self._normalize(f"{name}.attention.output.LayerNorm", attended)
        widened = add("Gelu", self._dense(f"{name}.intermediate.dense", attended))
        output = add("Add", self._dense(f"{name}.output.dense", widened), attended)
        return self._normalize(f"{name}.output.LayerNorm", output)

    def _head(self, first: str) -> str:
        add, family = self._graph.add, self._weights.family

        def dense(name: str, values: str) -> str:
            return add(
                "Add", add("MatMul", values, self._weights[f"{name}.weight"].T), self._weights[f"{name}.bias"]
            )

        return dense(family.classifier, add(family.pooler_activation, dense(family.pooler, first)))

    def _dense(self, name: str, tokens: str) -> str:
        product = self._graph.int8_product(
            tokens, self._weights[f"{name}.weight"], rotate=self._width > _NARROW
        )
        return self._graph.add("Add", product, self._weights[f"{name}.bias"])

    def _normalize(self, name: str, tokens: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._graph.add("LayerNormalization", tokens, gain, bias, epsilon=self._epsilon)

    def _distance_buckets(self) -> tuple[str, str, str]:
        """The range of DeBERTa's position table that this length uses, and each token pair's row in it."""
        add, config = self._graph.add, self._weights.config
        buckets, longest = config["position_buckets"], config["max_position_embeddings"]
        exact = buckets // 2
        distance = np.subtract.outer(np.arange(longest), np.arange(longest))
        far = np.log(np.maximum(abs(distance), exact) / exact) / np.log((longest - 1) / exact)
        bucket = np.where(
            abs(distance) <= exact, distance, np.sign(distance) * (np.ceil(far * (exact - 1)) + exact)
        )
        table = np.clip(bucket + buckets, 0, 2 * buckets - 1).astype(np.int32)

        rows = add("Slice", table, [0, 0], add("Concat", self._length, self._length, axis=0))
        low = add("Reshape", add("ReduceMin", rows), [1])
        high = add("Reshape", add("Add", add("ReduceMax", rows), np.int32(1)), [1])
        return low, high, add("Expand", add("Sub", rows, low), [1, self._heads, 1, 1])

    def _position_scores(self, query: str, key: str, query_name: str, key_name: str, first_only: bool) -> str:
        """DeBERTa's content-to-position and position-to-content attention scores, summed."""
        assert self._distances
        add = self._graph.add
        low, high, rows = self._distances
        if first_only:
            rows = add("Slice", rows, [0], [1], [2])

        def against_positions(tokens: str, projection: str, rows: str) -> str:
            by_head = add("Transpose", add("Reshape", tokens, [1, 0, self._heads, -1]), perm=[0, 2, 1, 3])
            used = add("Slice", self._projected_positions(projection), low, high, np.array([2], np.int32))
            return add("GatherElements", add("MatMul", by_head, used), rows, axis=3)

        def swapped(scores: str) -> str:
            return add("Transpose", scores, perm=[0, 1, 3, 2])

        to_content = swapped(against_positions(key, query_name, swapped(rows)))
        return add("Add", against_positions(query, key_name, rows), to_content)

    def _projected_positions(self, projection: str) -> Array:
        """Shape: head, the head's width, position."""
        weights = self._weights
        table = weights["encoder.rel_embeddings.weight"]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + self._epsilon)
        table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
        projected = (table @ weights[f"{projection}.weight"].T + weights[f"{projection}.bias"]) * self._scale
        return projected.T.reshape(self._heads, -1, len(table))
