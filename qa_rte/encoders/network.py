"""Run a converted encoder. Neither torch nor the network is touched."""

import math
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders.converted import converted
from qa_rte.encoders.sources import Source
from qa_rte.text.normalize import clean

Item = TypeVar("Item")
Result = TypeVar("Result")

_loading = threading.Lock()


class Network:
    """A tokenizer and its transformer.

    Each sequence is run alone and unpadded, so no output depends on a batch; cores are filled by
    running several sequences at once.
    """

    def __init__(self, source: Source) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        files = converted(source)
        self.labels = files.labels
        self._max_tokens = files.max_tokens
        self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        # A user's text that spells a marker such as </s> stays text.
        self._tokenizer.encode_special_tokens = True
        self._templates = {texts: self._template(texts) for texts in (1, 2)}
        # Mapped, so only the rows of tokens that occur are ever in memory.
        self._embeddings = np.load(files.embeddings, mmap_mode="r")
        self.width: int = self._embeddings["integers"].shape[1]
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it plans for one length, and every length occurs
        self._session = onnxruntime.InferenceSession(
            files.graph,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # slower than the two operators that it joins
        )

    def tokenize(self, text: str) -> list[int]:
        return self._tokenizer.encode(clean(text), add_special_tokens=False).ids

    def room(self, texts: int) -> int:
        """How many tokens fit beside the markers, in a sequence of one text or two."""
        return self._max_tokens - sum(text is None for text, _, _ in self._templates[texts])

    def run(self, outputs: Sequence[str], *texts: Sequence[int]) -> tuple[list[Array], list[slice]]:
        """The named outputs for one text or two, and where each text lies among the tokens."""
        ids: list[int] = []
        segments: list[int] = []
        places = []
        for text, marker, segment in self._templates[len(texts)]:
            tokens = [marker] if text is None else texts[text]
            if text is not None:
                places.append(slice(len(ids), len(ids) + len(tokens)))
            ids += tokens
            segments += [segment] * len(tokens)
        rows = self._embeddings[ids]
        inputs = {
            "words": (rows["integers"] * rows["scale"][:, None])[None],
            "segments": np.array([segments], np.int64),
        }
        return [output[0] for output in self._session.run(outputs, inputs)], places

    def _template(self, texts: int) -> list[tuple[int | None, int, int]]:
        """The order of markers and texts: for each, the text's number or None, a token, and a segment."""
        sample = self._tokenizer.encode("a", "a" if texts == 2 else None)
        items = list(zip(sample.sequence_ids, sample.ids, sample.type_ids, strict=True))
        return [
            item for i, item in enumerate(items) if item[0] is None or not i or item[0] != items[i - 1][0]
        ]


def network_of(source: Source) -> Network:
    """The one loaded copy of `source`, shared by every engine and thread."""
    with _loading:
        return _loaded(source, source.identity())


@lru_cache(maxsize=4)
def _loaded(source: Source, identity: str) -> Network:
    return Network(source)


def windows(tokens: Sequence[int], size: int, overlap: int = 0) -> list[Sequence[int]]:
    """Equally long stretches of at most `size` that cover `tokens` and share at least `overlap`."""
    if len(tokens) <= size:
        return [tokens]
    count = math.ceil((len(tokens) - overlap) / (size - overlap))
    length = math.ceil((len(tokens) - overlap) / count) + overlap
    starts = [step * (len(tokens) - length) // (count - 1) for step in range(count)]
    return [tokens[start : start + length] for start in starts]


def on_every_core(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`function` of each item. `OMP_NUM_THREADS` caps the threads, as it does for NumPy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cap = os.environ.get("OMP_NUM_THREADS", "")
    threads = min(len(items), cores, int(cap) if cap.isdecimal() else cores)
    if threads <= 1:
        return list(map(function, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))
