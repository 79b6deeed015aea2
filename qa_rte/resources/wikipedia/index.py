"""Look up articles, their incoming links and their categories in the stored index."""

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.resources.wikipedia.titles import spellings
from qa_rte.store.bundle import Bundle
from qa_rte.text.normalize import key


class WikipediaIndex:
    """Pages are numbered articles first, then disambiguation pages."""

    def __init__(self, arrays: Bundle) -> None:
        self.arrays = arrays
        self.incoming, self.categories, self._listed, self._titles, self._category_names = (
            Ragged(arrays[name], arrays[f"{name}_offsets"])
            for name in ("incoming", "categories", "listed", "titles", "category_names")
        )
        self.article_count = len(self.incoming)
        self.category_count = len(self._category_names) - 1
        self.greatest_depth = int(arrays["depth"].max(initial=2))

    def articles(self, term: str) -> Array:
        """The articles that a term may mean: those whose title, or a redirect's, is closest to it."""
        wanted = spellings(term)
        keys, loosest = self.arrays["sorted_keys"], np.uint64(key(wanted[-1]))
        titles = self.arrays["sorted_titles"][
            keys.searchsorted(loosest) : keys.searchsorted(loosest, "right")
        ]
        forms = [spellings(self.title(title)) for title in titles]
        for level, spelling in enumerate(wanted):
            pages = self.arrays["title_pages"][titles[[form[level] == spelling for form in forms]]]
            listed, _ = self._listed.take(pages[pages >= self.article_count] - self.article_count)
            if len(articles := np.union1d(pages[pages < self.article_count], listed)):
                break
        return articles

    def title(self, page: int) -> str:
        return self._titles[page].tobytes().decode()

    def category_name(self, category: int) -> str:
        """Empty for the root of a wiki that has no single top category."""
        return self._category_names[category].tobytes().decode()
