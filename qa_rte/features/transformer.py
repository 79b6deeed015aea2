"""The features as a scikit-learn transformer over pairs of strings."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from qa_rte.alignment.language import load_language
from qa_rte.arrays import Array
from qa_rte.features.extractor import AlignmentExtractor, feature_names, whole_table
from qa_rte.features.hypotheses import prepare
from qa_rte.inputs import check_pairs
from qa_rte.questions import Kind, Rewriter


class PairFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn (text, hypothesis) pairs into the named features of their alignment.

    Nothing is learned, so `fit` is optional. A long text gives the features of the sentence that covers
    most of the hypothesis, and a text without words gives zeros. `kind` is `"question"`, `"statement"`,
    or None to guess for each hypothesis.
    """

    def __init__(self, *, analyzer: str = "embedded", kind: Kind | None = None) -> None:
        self.analyzer = analyzer
        self.kind = kind

    def fit(self, X: Iterable[Sequence[str]], y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[Sequence[str]]) -> Array:
        pairs = check_pairs(np.asarray(X, object).tolist() if hasattr(X, "columns") else X)
        language = load_language(self.analyzer)
        prepared = prepare(Rewriter(language.analyzer, language.lexicon), pairs, [self.kind] * len(pairs))
        simple = [item.simple_pairs() for item in prepared]
        owner = np.repeat(np.arange(len(pairs)), [len(parts) for parts in simple])
        names = self.get_feature_names_out().tolist()
        features = np.zeros((len(pairs), len(names)), np.float32)
        cover = np.full(len(pairs), -1.0)
        for rows in AlignmentExtractor(language).extract([pair for parts in simple for pair in parts]):
            values = np.array(list(whole_table(rows, names).values()), np.float32).T
            for pair, row, row_cover in zip(
                owner[rows.pairs], values, rows.table["cover_support"], strict=True
            ):
                if row_cover > cover[pair]:
                    features[pair], cover[pair] = row, row_cover
        return features

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array(feature_names(AlignmentExtractor(load_language(self.analyzer))), object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags
