"""The systems that qa-rte is compared with, run as their own documentation runs them.

Every `scores` takes (text, hypothesis) pairs, as `Engine.entail_many` does: in ranking the text is the
candidate and the hypothesis is the question. Run as a script, this fills a cache of their scores.
"""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import bench_rows, data_parser
from benchmarks.pair_cache import Pairs, cached_rows
from qa_rte.arrays import Array

RANK_SETS = ("rank-dev-tydi", "rank-dev-kaif", "rank-dev-passages")
ENTAIL_SETS = ("entail-dev-arentail", "entail-dev-ans", "entail-dev-xnli", "entail-arbteds")


class Bm25:
    """BM25 with the Snowball Arabic stemmer, indexed over the distinct texts of the pairs it is given."""

    def scores(self, pairs: Pairs) -> Array:
        import bm25s
        import Stemmer

        def stems(texts: list[str]) -> list[list[str]]:
            stemmer = Stemmer.Stemmer("arabic")
            return bm25s.tokenize(texts, stopwords=[], stemmer=stemmer, return_ids=False, show_progress=False)

        texts = list(dict.fromkeys(text for text, _ in pairs))
        questions = list(dict.fromkeys(question for _, question in pairs))
        index = bm25s.BM25()
        index.index(stems(texts), show_progress=False)
        by_question = {
            question: index.get_scores(words or [""])
            for question, words in zip(questions, stems(questions), strict=True)
        }
        position = {text: number for number, text in enumerate(texts)}
        return np.array([by_question[question][position[text]] for text, question in pairs])


class _TransformerPeer:
    """A sentence-transformers cross-encoder in float32. Pass no `cache` when timing it."""

    name: str

    def __init__(self, cache: Path | None = None) -> None:
        self.cache = cache

    @cached_property
    def model(self) -> Any:
        import torch
        from sentence_transformers import CrossEncoder

        return CrossEncoder(
            self.name,
            device="cpu",
            max_length=512,
            activation_fn=torch.nn.Identity(),
            model_kwargs={"dtype": torch.float32},
        )

    def _logits(self, inputs: Pairs) -> Array:
        return cached_rows(self.cache, self.name.replace("/", "--"), inputs, self._predict)

    def _predict(self, inputs: Pairs) -> Array:
        # `predict` sorts by length, so a batch holds little padding.
        logits = self.model.predict(list(inputs), batch_size=32, show_progress_bar=False)
        return logits.reshape(len(inputs), -1)


class Reranker(_TransformerPeer):
    name = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

    def scores(self, pairs: Pairs) -> Array:
        """The relevance logit of each text for its question."""
        return self._logits([(question, text) for text, question in pairs])[:, 0]


class NliEncoder(_TransformerPeer):
    name = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    labels = ("entailment", "neutral", "contradiction")

    def probabilities(self, pairs: Pairs) -> Array:
        """A column for each of `labels`."""
        odds = np.exp(self._logits(pairs))
        return odds / odds.sum(axis=1, keepdims=True)

    def scores(self, pairs: Pairs) -> Array:
        """The probability of entailment."""
        return self.probabilities(pairs)[:, 0]


def rank_pairs(rows: Iterable[dict[str, Any]]) -> list[tuple[str, str]]:
    return [(candidate, row["question"]) for row in rows for candidate in row["candidates"]]


def entail_pairs(rows: Iterable[dict[str, Any]]) -> list[tuple[str, str]]:
    return [(row["text"], row["hypothesis"]) for row in rows]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="the folder that keeps the scores")
    arguments = parser.parse_args()
    for peer, names, pairs_of in (
        (Reranker(arguments.cache), RANK_SETS, rank_pairs),
        (NliEncoder(arguments.cache), ENTAIL_SETS, entail_pairs),
    ):
        for name in names:
            scores = peer.scores(pairs_of(bench_rows(arguments.data, name)))
            print(f"{name}: {len(scores):,} scores", flush=True)


if __name__ == "__main__":
    main()
