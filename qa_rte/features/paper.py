"""The one feature of the `paper` model."""

from collections.abc import Iterator, Sequence

import numpy as np

from qa_rte.alignment.paper import PaperMatrices, paper_language
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.features.batch import Batch, Pair, batches
from qa_rte.features.extractor import Rows


class PaperExtractor:
    """The whole text is aligned, as in the paper, so all of it is the evidence."""

    def __init__(self, language: Language) -> None:
        self.language = paper_language(language)

    def extract(self, pairs: Sequence[Pair]) -> Iterator[Rows]:
        for start, batch in batches(self.language, pairs):
            for group in batch.groups():
                matrices = _matrices(batch, group)
                yield Rows(start + group, batch.spans(matrices.grid), {"paper_score": matrices.similarity()})

    def align(self, pair: Pair) -> tuple[Batch, PaperMatrices]:
        batch = Batch(self.language, [pair])
        return batch, _matrices(batch, np.arange(1))


def _matrices(batch: Batch, pairs: Array) -> PaperMatrices:
    return PaperMatrices(batch.sentences, batch.grid(pairs, batch.first[pairs], batch.last[pairs]))
