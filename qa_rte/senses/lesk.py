"""Lesk's word sense disambiguation."""

import inspect
from pathlib import Path

import numpy as np

from qa_rte.arrays import Array
from qa_rte.errors import InputError
from qa_rte.lexicon.lexicon import Lexicon, lexicon_sources
from qa_rte.morphology.embedded import embedded_sources
from qa_rte.morphology.reading import Analyzer
from qa_rte.senses.extra import ExtraDefinitions
from qa_rte.senses.overlap import Overlaps, first_best
from qa_rte.store.bundle import Bundle
from qa_rte.store.cache import compiled
from qa_rte.store.shipped import DATA

METHODS = ("simplified", "original")


class Lesk:
    """Picks the sense whose signature shares most with the rest of the sentence; on a tie, the first.

    The `simplified` method compares a signature with the context's words, the `original` one with
    their definitions. With `strict`, senses are Arabic WordNet's and every shared word counts 1.
    Otherwise they are the widened senses, shared words count by rarity, and a sense must make up
    for being less common than the first. `analyzer` reads the Arabic definitions, once.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        analyzer: Analyzer,
        method: str = "simplified",
        strict: bool = False,
        extra: ExtraDefinitions | None = None,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}", "method")

        def build() -> Bundle:
            from qa_rte.senses.signatures import Signatures

            return Signatures(lexicon, analyzer, extra).compile(method, strict=strict)

        here, morphology = Path(__file__).parent, Path(inspect.getfile(type(analyzer))).parent
        sources = [here / "signatures.py", here / "overlap.py", *sorted(morphology.glob("*.py"))]
        sources += [*embedded_sources(), DATA / "camel.toml"]
        name = f"lesk-{method}-{'strict' if strict else 'wide'}-{analyzer.name}"
        tables = compiled(name, [*sources, *lexicon_sources(), *(extra.files if extra else ())], build)
        self._overlaps = Overlaps(tables)
        self._first, self._synsets, self._handicaps = (tables[n] for n in ("first", "synsets", "handicaps"))

    def choose(self, entries: Array, offsets: Array) -> Array:
        """A synset for each entry, or -1. Sentence `i` is `entries[offsets[i]:offsets[i + 1]]`."""
        chosen = self._first[entries]
        senses, scores, counts = self._overlaps.scores(entries, offsets)
        ambiguous = np.flatnonzero(counts)
        best = first_best(scores - self._handicaps[senses], counts[ambiguous])
        chosen[ambiguous] = self._synsets[senses[best]]
        return chosen
