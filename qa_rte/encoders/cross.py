"""Cross-encoders: rerankers and natural-language-inference models."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders.network import Network, network_of, on_every_core, windows
from qa_rte.encoders.sources import find_source
from qa_rte.errors import ResourceError


class Readings(NamedTuple):
    """A row for each pair."""

    margin: Array  # the log-odds that the text entails the hypothesis, or answers it
    logits: Array  # a column for each of the encoder's labels
    # The hidden states that enter the last layer: the first token's, the hypothesis's mean and the text's.
    # Later ones hold little but the logits.
    pooled: Array

    @classmethod
    def of(cls, rows: Array, labels: int) -> "Readings":
        """From the fields side by side."""
        return cls(rows[:, 0], rows[:, 1 : 1 + labels], rows[:, 1 + labels :])


class CrossEncoder:
    """Reads a text and a hypothesis together. The encoder is loaded when it is first needed.

    One with a label `entailment` is an inference model and reads the text first. Any other is a
    reranker: it reads the question first, and its last label means relevant.
    """

    def __init__(self, source: str | Path) -> None:
        self.source = find_source(source)

    @property
    def labels(self) -> list[str]:
        return [label.lower() for label in self._network.labels]

    @property
    def is_inference_model(self) -> bool:
        return "entailment" in self.labels

    def read(self, pairs: Sequence[tuple[str, str]]) -> Readings:
        """Read (text, hypothesis) pairs.

        Text too long for the encoder is read in overlapping windows, and the best window counts. Of an
        overlong hypothesis every part must be entailed, while any part of a question may be answered.
        """
        network, labels, infers = self._network, self.labels, self.is_inference_model
        positive = labels.index("entailment") if infers else len(labels) - 1

        def read_window(text: Sequence[int], hypothesis: Sequence[int]) -> Array:
            texts = (text, hypothesis) if infers else (hypothesis, text)
            (logits, states), places = network.run(["logits", "states"], *texts)
            parts = [states[place] for place in (places[::-1] if infers else places)]
            means = [part.sum(axis=0) / max(len(part), 1) for part in parts]
            others = np.delete(logits[0], positive)
            margin = logits[0, positive] - (np.logaddexp.reduce(others) if len(others) else 0)
            return np.concatenate([[margin], logits[0], states[0], *means])

        def read_pair(pair: tuple[str, str]) -> Array:
            text, hypothesis = map(network.tokenize, pair)
            room = network.room(2)
            by_part = []
            for part in windows(hypothesis, max(room // 2, room - len(text))):
                size = room - len(part)
                by_part.append(
                    max((read_window(w, part) for w in windows(text, size, size // 4)), key=_margin)
                )
            return (min if infers else max)(by_part, key=_margin)

        rows = np.array(on_every_core(read_pair, pairs), np.float32)
        return Readings.of(rows.reshape(len(pairs), 1 + len(labels) + 3 * network.width), len(labels))

    @property
    def _network(self) -> Network:
        network = network_of(self.source)
        if not network.labels:
            raise ResourceError(f"{self.source} has no classification head, so it is not a cross-encoder")
        return network


def _margin(row: Array) -> float:
    return row[0]
