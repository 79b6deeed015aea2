"""Pairs that belong together, and so must share a fold or be resampled as one."""

from collections.abc import Iterable

import numpy as np

from qa_rte.arrays import Array
from qa_rte.text.normalize import clean, fold, key
from qa_rte.text.tokens import is_word, split_tokens

_LARGEST_SHARE = 0.1


def text_keys(texts: Iterable[str]) -> Array:
    """A number for each text; texts that differ only in spelling or punctuation share it."""
    return np.fromiter(
        (key(" ".join(filter(is_word, split_tokens(fold(clean(text)))))) for text in texts), np.uint64
    )


def pair_groups(texts: Array, hypotheses: Array, asks: Array) -> Array:
    """A group number for each pair of `text_keys`. Pairs that share a text or a hypothesis share a group.

    Where that would chain much of the file together, as when wrong candidates are drawn from one pool,
    the pairs where `asks` holds are grouped by question alone and the others by text alone.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    keys, nodes = np.unique(np.concatenate([texts, hypotheses]), return_inverse=True)
    left, right = nodes.reshape(2, -1)
    links = coo_array((np.ones(len(left)), (left, right)), shape=(len(keys), len(keys)))
    groups = connected_components(links, directed=False)[1][left]
    return (
        groups if np.bincount(groups).max() <= _LARGEST_SHARE * len(groups) else np.where(asks, right, left)
    )


def deal_folds(groups: Array, truth: Array, folds: int, seed: int) -> Array:
    """A fold number for each pair. Groups stay whole, and each fold gets its share of both classes."""
    group = np.unique(groups, return_inverse=True)[1]
    sizes = np.bincount(group)
    lot = np.random.default_rng(seed).random(len(sizes))
    order = np.lexsort((lot, sizes, np.bincount(group, truth) / sizes))
    return (np.argsort(order) % folds)[group]
