"""Wikipedia relatedness (AlHaj and AlAgha 2022): shared incoming links, and nearness of categories."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from qa_rte.arrays import Array, offsets_of
from qa_rte.resources.wikipedia.categories import common_ancestors
from qa_rte.resources.wikipedia.index import WikipediaIndex

Information = Literal["depth", "descendants"]


def link_relatedness(size_a: Array, size_b: Array, shared: Array, articles: int) -> Array:
    """One less the normalised distance between two sets of linking articles; 0 if they share none."""
    larger, smaller = np.maximum(size_a, size_b).clip(1), np.minimum(size_a, size_b).clip(1)
    distance = np.log(larger / shared.clip(1)) / np.log(articles / smaller).clip(1e-9)
    return np.where(shared > 0, 1 - distance, 0).clip(0)


@dataclass(frozen=True)
class Variant:
    """The mean of the parts that it uses.

    Two categories score their ancestor's information over the sum of their own, and 1 if they are the
    same, as in the authors' code. `doubled` gives Lin's ratio, which reaches 1 with no such rule.
    """

    context: bool
    information: Information | None
    doubled: bool = False

    def scores(self, index: WikipediaIndex, a: Array, b: Array) -> Array:
        """A row for each article of `a` and a column for each of `b`."""
        parts = [link_relatedness(*_link_counts(index, a, b), index.article_count)] if self.context else []
        if self.information:
            parts.append(self._by_categories(index, a, b))
        return np.where(a[:, None] == b, 1, np.mean(parts, axis=0))

    def working(self, index: WikipediaIndex, a: Array, b: Array) -> dict[str, Any]:
        """Why the closest two articles score as they do."""
        row, column = np.unravel_index(self.scores(index, a, b).argmax(), (len(a), len(b)))
        a, b = a[[row]], b[[column]]
        shown: dict[str, Any] = {"articles": [index.title(a[0]), index.title(b[0])]}
        if self.context:
            size_a, size_b, shared = _link_counts(index, a, b)
            shown["incoming_links"] = [size_a.item(), size_b.item()]
            shown["shared_links"] = shared.item()
            shown["context"] = link_relatedness(size_a, size_b, shared, index.article_count).item()
        if self.information:
            shown["category"] = self._by_categories(index, a, b).item()
            first, second = index.categories[a[0]], index.categories[b[0]]
            pairs, ancestors = self._category_pairs(index, first, second)
            shown["matches"] = [
                {
                    "a": index.category_name(first[row]),
                    "b": index.category_name(second[column]),
                    "score": pairs[row, column].item(),
                    "ancestor": index.category_name(ancestors[row, column]),
                }
                for row, column in enumerate(pairs.argmax(axis=1) if pairs.size else ())
            ]
        return shown

    def _by_categories(self, index: WikipediaIndex, a: Array, b: Array) -> Array:
        (first, counts_a), (second, counts_b) = index.categories.take(a), index.categories.take(b)
        scores = np.zeros((len(a), len(b)))
        if len(first) and len(second):
            pairs, _ = self._category_pairs(index, first, second)
            filed_a, filed_b = counts_a[counts_a > 0], counts_b[counts_b > 0]
            both = _mean_best(pairs, filed_a, filed_b) + _mean_best(pairs.T, filed_b, filed_a).T
            scores[np.ix_(counts_a > 0, counts_b > 0)] = both / 2
        return scores

    def _category_pairs(self, index: WikipediaIndex, first: Array, second: Array) -> tuple[Array, Array]:
        met = common_ancestors(index.arrays, np.repeat(first, len(second)), np.tile(second, len(first)))
        met = met.reshape(len(first), len(second))
        own = self._value(index, first)[:, None] + self._value(index, second)
        ratio = np.divide(self._value(index, met), own, out=np.zeros_like(own), where=own > 0)
        return 2 * ratio if self.doubled else np.where(first[:, None] == second, 1, ratio), met

    def _value(self, index: WikipediaIndex, categories: Array) -> Array:
        if self.information == "depth":
            return np.log(index.arrays["depth"][categories]) / np.log(index.greatest_depth)
        descendants = index.arrays["descendants"][categories].clip(1, index.category_count)
        return 1 - np.log(descendants) / np.log(max(index.category_count, 2))


def _link_counts(index: WikipediaIndex, a: Array, b: Array) -> tuple[Array, Array, Array]:
    """How many articles link to each of `a`, to each of `b`, and to both."""
    size_a, size_b = index.incoming.lengths(a), index.incoming.lengths(b)
    from_a, from_b = (np.concatenate([index.incoming[article] for article in side]) for side in (a, b))
    links_to_a = np.zeros(index.article_count, bool)
    links_to_a[from_a] = True
    # Few articles link to both sides, so the pairs are counted among those alone.
    common = np.flatnonzero(links_to_a[from_b])
    linkers, columns = from_b[common], np.searchsorted(np.cumsum(size_b), common, "right")
    shared = np.zeros((len(a), len(b)), np.int64)
    links_to_a[from_a] = False
    for row, article in enumerate(a if len(common) else ()):
        links_to_a[index.incoming[article]] = True
        shared[row] = np.bincount(columns[links_to_a[linkers]], minlength=len(b))
        links_to_a[index.incoming[article]] = False
    return size_a[:, None], size_b[None, :], shared


def _mean_best(pairs: Array, row_counts: Array, column_counts: Array) -> Array:
    """For each two articles, the mean of the first's categories' best scores among the second's."""
    best = np.maximum.reduceat(pairs, offsets_of(column_counts)[:-1], axis=1)
    return np.add.reduceat(best, offsets_of(row_counts)[:-1]) / row_counts[:, None]
