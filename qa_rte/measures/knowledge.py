"""What the measures draw on: the engine's language, and whichever resources the user has added."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, Protocol

from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.measures.terms import Term, read_term
from qa_rte.resources.store import Resource, is_added, open_resource
from qa_rte.resources.sumo import Sumo
from qa_rte.resources.wikipedia.index import WikipediaIndex
from qa_rte.resources.wordlists import WordRows
from qa_rte.resources.wordnet import AddedWordnet
from qa_rte.senses.kalta import Kalta

_LONGEST_REMEMBERED = 64


class Encoder(Protocol):
    def encode(self, texts: list[str]) -> Array:
        """A unit vector for each text."""


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Added resources are looked for on each use, so a running server sees one come or go."""

    language: Language
    encoder: Encoder | None = None

    def term(self, text: str) -> Term:
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else read_term(self.language, text)

    def kalta(self) -> Kalta:
        return Kalta(self.language.lexicon, self._added("sumo"))

    def wordnet(self) -> AddedWordnet | None:
        return self._added("wordnet")

    def synonyms(self) -> Callable[[str], list[str]]:
        return self._added("synonyms") or self.language.lexicon.thesaurus.synonyms

    def wikipedia(self) -> WikipediaIndex:
        return _loaded(open_resource("wikipedia"), self.language.lexicon.taxonomy)

    @cached_property
    def _remembered(self) -> Callable[[str], Term]:
        return lru_cache(maxsize=1 << 14)(partial(read_term, self.language))

    def _added(self, name: str) -> Any:
        return _loaded(open_resource(name), self.language.lexicon.taxonomy) if is_added(name) else None


@lru_cache(maxsize=4)
def _loaded(resource: Resource, taxonomy: Taxonomy) -> Any:
    match resource.name:
        case "sumo":
            # Without nouns SUMO has nothing to add, and must not change KalTa-A's parameters.
            return Sumo(resource.arrays, taxonomy) if resource.counts["noun mappings"] else None
        case "wordnet":
            return AddedWordnet(resource.arrays, taxonomy)
        case "synonyms":
            return WordRows(resource.arrays, any_cell=True)
    return WikipediaIndex(resource.arrays)
