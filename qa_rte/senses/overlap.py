"""Lesk's overlap for a whole batch: how much of each sense's signature the rest of the sentence holds."""

from typing import TYPE_CHECKING

import numpy as np

from qa_rte.arrays import Array, Ragged, offsets_of, owners, ranges
from qa_rte.lexicon.tables import pack_ragged, unpack_ragged
from qa_rte.store.bundle import Bundle

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SENTENCES_AT_ONCE = 32


def compile_overlaps(signatures: "csr_array", sense_counts: Array, bags: "csr_array") -> Bundle:
    """The tables of `Overlaps`.

    `signatures` has a row of whole-number term weights for each sense, the senses of a word together;
    `bags` has a row for each word, with the terms that it brings to its neighbours' context.
    """
    shared = np.intersect1d(signatures.indices, bags.indices)
    signatures, bags = signatures[:, shared], bags[:, shared]
    words = owners(sense_counts)[owners(np.diff(signatures.indptr))]
    bag_cells = owners(np.diff(bags.indptr)) * len(shared) + bags.indices
    return {
        "term_count": np.array(len(shared)),
        "sense_offsets": offsets_of(sense_counts),
        "weights": signatures.data.astype(np.uint8),
        "in_own_bag": np.isin(words * len(shared) + signatures.indices, bag_cells),
        **pack_ragged("signatures", Ragged(signatures.indices.astype(np.int32), signatures.indptr)),
        **pack_ragged("bags", Ragged(bags.indices.astype(np.int32), bags.indptr)),
    }


class Overlaps:
    def __init__(self, tables: Bundle) -> None:
        self._term_count = int(tables["term_count"])
        self.sense_offsets = tables["sense_offsets"]
        self._weights, self._in_own_bag = tables["weights"], tables["in_own_bag"]
        self._signatures, self._bags = unpack_ragged(tables, "signatures"), unpack_ragged(tables, "bags")

    def scores(self, words: Array, offsets: Array) -> tuple[Array, Array, Array]:
        """Each sense of each word, joined: its row and its overlap. Then how many senses each word has.

        Sentence `i` is `words[offsets[i]:offsets[i + 1]]`. A word is no context for itself or its repeats.
        """
        sentences = owners(np.diff(offsets))
        distinct, places = np.unique(sentences << 32 | words, return_inverse=True)
        sentences, words = distinct >> 32, distinct & 0xFFFFFFFF
        starts = self.sense_offsets[words]
        counts = self.sense_offsets[words + 1] - starts
        senses, sense_offsets = ranges(starts, counts), offsets_of(counts)

        # For each sentence in hand and each term, how many of the sentence's words bring the term.
        counter = np.min_scalar_type(np.diff(offsets).max(initial=0))
        brought = np.zeros(min(len(offsets), _SENTENCES_AT_ONCE) * self._term_count, counter)
        rows = sentences % _SENTENCES_AT_ONCE * self._term_count
        scores = np.zeros(len(senses), np.int64)
        edges = np.searchsorted(
            sentences, np.arange(0, len(offsets) + _SENTENCES_AT_ONCE, _SENTENCES_AT_ONCE)
        )
        for start, end in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True):
            terms, lengths = self._bags.take(words[start:end])
            cells = np.repeat(rows[start:end], lengths) + terms
            np.add.at(brought, cells, counter.type(1))
            part = slice(sense_offsets[start], sense_offsets[end])
            scores[part] = self._overlap(senses[part], np.repeat(rows[start:end], counts[start:end]), brought)
            brought[cells] = 0
        spread = ranges(sense_offsets[places], counts[places])
        return senses[spread], scores[spread], counts[places]

    def _overlap(self, senses: Array, rows: Array, brought: Array) -> Array:
        lengths = self._signatures.lengths(senses)
        items = ranges(self._signatures.offsets[senses], lengths)
        present = brought.take(np.repeat(rows, lengths) + self._signatures.values.take(items))
        hits = np.flatnonzero(present > self._in_own_bag.take(items))
        hit_senses = np.searchsorted(np.cumsum(lengths), hits, side="right")
        return np.bincount(hit_senses, self._weights[items[hits]], len(senses))


def first_best(scores: Array, counts: Array) -> Array:
    """The place of the first highest score in each run of `counts` whole numbers. No run is empty."""
    places = np.arange(len(scores))
    return -np.maximum.reduceat(scores * len(scores) - places, offsets_of(counts)[:-1]) % max(len(scores), 1)
