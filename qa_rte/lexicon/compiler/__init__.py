"""Compile the lexicon from Buckwalter's tables, the dictionary and the shipped wordnets."""

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon.compiler.classify import classify, sibling_groups
from qa_rte.lexicon.compiler.entries import Entries
from qa_rte.lexicon.compiler.glosses import English
from qa_rte.lexicon.compiler.relate import relate
from qa_rte.lexicon.compiler.senses import rank_senses
from qa_rte.lexicon.compiler.vectors import Vectors
from qa_rte.lexicon.lexicon import NO_TOPIC
from qa_rte.lexicon.tables import pack_ragged, pack_rows
from qa_rte.lexicon.taxonomy import Taxonomy, WordNet
from qa_rte.store.bundle import Bundle
from qa_rte.store.shipped import DATA


def build_tables() -> Bundle:
    taxonomy = Taxonomy(WordNet(DATA), "princeton")
    entries = Entries(taxonomy)
    classes, vectors = _meanings(entries, English(taxonomy))
    groups, identities = sibling_groups(entries, classes, taxonomy)
    pairs, pair_bits = relate(entries, vectors, classes, groups, taxonomy)

    first_senses = np.array([entry.first_sense for entry in entries.all], np.int32)
    shares = np.array([share for entry in entries.all for share in entry.senses.values()], np.float32)
    senses = Ragged.of([list(entry.senses) for entry in entries.all])
    lemma_keys, lemma_entries = entries.lemma_index()
    root_keys, root_entries = entries.root_index()
    return {
        "words": pack_rows([entry.lemma, *entry.ranked_glosses()] for entry in entries.all),
        "pos": np.array([entry.pos for entry in entries.all], np.uint8),
        "lemma_keys": lemma_keys,
        "lemma_entries": lemma_entries,
        "root_keys": root_keys,
        "root_entries": root_entries,
        **pack_ragged("senses", senses),
        **pack_ragged("sense_shares", Ragged(shares, senses.offsets)),
        **pack_ragged("strict_senses", Ragged.of([entry.strict for entry in entries.all])),
        "first_senses": first_senses,
        "topics": np.where(first_senses < 0, NO_TOPIC, taxonomy.lexfiles[first_senses]).astype(np.uint8),
        "vectors": np.rint(127 * vectors).astype(np.int8),
        "classes": classes,
        "pairs": pairs,
        "pair_bits": pair_bits,
        "groups": groups,
        "identities": identities,
    }


def _meanings(entries: Entries, english: English) -> tuple[Array, Array]:
    """Settle the entries' senses, and return their classes and vectors."""
    for entry in entries.all:
        rank_senses(entry, english)
    return classify(entries, english.taxonomy), Vectors(english).of(entries.all)
