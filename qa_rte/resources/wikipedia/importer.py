"""Turn a dump into the arrays of the index."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
from scipy import sparse

from qa_rte.arrays import Array, Ragged, offsets_of
from qa_rte.errors import InputError
from qa_rte.resources.store import Imported
from qa_rte.resources.wikipedia.categories import category_tree
from qa_rte.resources.wikipedia.dump import KeyLists, Namespace, read_dump
from qa_rte.resources.wikipedia.titles import page_key, spellings
from qa_rte.store.bundle import Bundle
from qa_rte.store.shipped import word_lists
from qa_rte.store.sources import Source
from qa_rte.text.normalize import key

_REDIRECT_HOPS = 4
_KEYS_AT_ONCE = 1 << 21


class _Pages:
    """Finds the page that a key ends at, through redirects."""

    def __init__(self, namespace: Namespace) -> None:
        self.count = len(namespace.titles)
        keys = np.fromiter(map(page_key, namespace.titles), np.uint64, self.count)
        self._keys, pages = np.unique(keys, return_index=True)
        # The last entry stands for every page that is not there.
        self._pages = np.append(pages, -1).astype(np.int32)
        redirects = np.fromiter(namespace.redirects, np.int64)
        self.is_real = np.zeros(self.count, bool)
        self.is_real[pages] = True
        self.is_real[redirects] = False
        self.is_marked = np.isin(np.arange(self.count), namespace.marked)

        ends = np.append(np.arange(self.count), -1)
        ends[redirects] = self.find(np.fromiter(namespace.redirects.values(), np.uint64))
        for _ in range(_REDIRECT_HOPS):
            ends = ends[ends]
        self.ends = np.where(np.append(self.is_real, False)[ends], ends, -1).astype(np.int32)
        self._pages = self.ends[self._pages]

    def find(self, keys: Array) -> Array:
        """The page of each key, or -1."""
        pages = np.full(len(keys), -1, np.int32)
        for start in range(0, len(keys) if self.count else 0, _KEYS_AT_ONCE):
            # Searching in sorted order keeps the table in the processor's cache.
            order = start + np.argsort(keys[start : start + _KEYS_AT_ONCE])
            places = np.searchsorted(self._keys, keys[order]).clip(max=len(self._keys) - 1)
            pages[order] = self._pages[np.where(self._keys[places] == keys[order], places, -1)]
        return pages

    def matrix(self, lists: KeyLists) -> sparse.csr_array:
        """A row for each list, true at the pages that it names."""
        keys = lists.ragged()
        pages = self.find(keys.values)
        found = sparse.csr_array((pages >= 0, pages.clip(0), keys.offsets), (len(keys), max(self.count, 1)))
        found.sum_duplicates()
        found.eliminate_zeros()
        return found[:, : self.count]


def import_wikipedia(sources: Sequence[Source]) -> Imported:
    dump = read_dump(sources)
    articles, categories = dump.articles, dump.categories
    if not articles.titles:
        raise InputError(f"{sources[0].name} has no articles; use a pages-articles dump")
    pages, category_pages, templates = _Pages(articles), _Pages(categories), _Pages(dump.templates)
    pages.is_marked |= templates.matrix(articles.templates) @ templates.is_marked
    links = pages.matrix(articles.links)
    del articles.links
    links.data[links.indices == np.repeat(np.arange(pages.count, dtype=np.int32), np.diff(links.indptr))] = 0
    links.eliminate_zeros()

    is_linked = np.zeros(pages.count, bool)
    is_linked[links.indices] = True
    is_article = pages.is_real & is_linked & ~pages.is_marked
    is_list = pages.is_real & pages.is_marked
    kept, lists = np.flatnonzero(is_article), np.flatnonzero(is_list)
    listed = links[lists][:, kept]
    links = links[kept]
    links = links.T.tocsr()[kept]

    is_topic, tree = _topics(categories, category_pages)
    memberships = category_pages.matrix(articles.categories)[kept][:, np.flatnonzero(is_topic)]
    arrays = {
        **_title_arrays(articles.titles, pages.ends, np.concatenate([kept, lists])),
        **_named("incoming", _rows(links)),
        **_named("listed", _rows(listed)),
        **_named("categories", _rows(memberships)),
        **_named("category_names", _encoded([*compress(categories.titles, is_topic), ""])),
        **tree,
    }
    counts = {
        "articles": len(kept),
        "unlinked articles left out": int((pages.is_real & ~is_linked & ~is_list).sum()),
        "disambiguation pages": len(lists),
        "redirects": len(articles.redirects),
        "links": int(links.nnz),
        "categories": int(is_topic.sum()),
        "administrative categories left out": int((category_pages.is_real & ~is_topic).sum()),
    }
    return Imported(arrays, counts)


def _topics(categories: Namespace, pages: _Pages) -> tuple[Array, Bundle]:
    """Which categories are about topics rather than upkeep, and the tree of those."""
    lists = word_lists("wikipedia")
    administrative = re.compile(rf"\b(?:ال)?(?:{'|'.join(lists['administrative'])})\b")
    is_upkeep = np.array(
        [administrative.search(title.lower()) is not None for title in categories.titles], bool
    )
    is_topic = pages.is_real & ~pages.is_marked & ~is_upkeep
    roots = pages.find(np.fromiter(map(page_key, lists["roots"]), np.uint64))
    roots = roots[roots >= 0][:1]
    is_topic[roots] = True
    parents = pages.matrix(categories.categories)
    for root in roots:
        parents.data[parents.indptr[root] : parents.indptr[root + 1]] = False
    topics = np.flatnonzero(is_topic)
    parents = parents[topics][:, topics]
    parents.eliminate_zeros()
    return is_topic, category_tree(_rows(parents.T.tocsr()), np.searchsorted(topics, roots).tolist())


def _title_arrays(titles: list[str], ends: Array, entries: Array) -> Bundle:
    """Titles of the `entries` in their order, then of the redirects to them, and a table to find each by."""
    number = np.full(len(ends), -1, np.int32)
    number[entries] = np.arange(len(entries))
    redirects = np.flatnonzero((number[ends] >= 0) & (number < 0))
    named = np.concatenate([entries, redirects])
    names = [titles[page] for page in named.tolist()]
    keys = np.fromiter((key(spellings(name)[-1]) for name in names), np.uint64, len(names))
    order = np.argsort(keys, kind="stable").astype(np.int32)
    return {
        **_named("titles", _encoded(names)),
        "title_pages": number[ends[named]],
        "sorted_keys": keys[order],
        "sorted_titles": order,
    }


def _rows(matrix: sparse.csr_array) -> Ragged:
    matrix.sort_indices()
    return Ragged(matrix.indices.astype(np.int32, copy=False), matrix.indptr.astype(np.int64))


def _encoded(strings: Iterable[str]) -> Ragged:
    encoded = [string.encode() for string in strings]
    return Ragged(np.frombuffer(b"".join(encoded), np.uint8), offsets_of([len(e) for e in encoded]))


def _named(name: str, lists: Ragged) -> Bundle:
    return {name: lists.values, f"{name}_offsets": lists.offsets}
