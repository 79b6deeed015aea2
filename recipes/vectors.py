"""Make the shipped vectors of English words: encode them, draw WordNet's neighbours together, and shrink.

python -m recipes.vectors CORPORA, where CORPORA is the `corpora` folder of conda-forge's nltk_data.
The vocabulary comes from WordNet and wordfreq alone.
"""

import argparse
import re
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from wordfreq import top_n_list, zipf_frequency

from qa_rte.arrays import Array
from qa_rte.lexicon.compiler.glosses import English
from qa_rte.lexicon.compiler.sparse import link_matrix, set_matrix, weight_matrix
from qa_rte.lexicon.compiler.vectors import unit_rows
from qa_rte.lexicon.lexicon import VECTORS_FILE
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Link, Taxonomy, WordNet
from qa_rte.store.bundle import pack_strings, save_bundle
from qa_rte.store.shipped import DATA
from recipes.wordnet_files import read_irregular_forms, read_senses

ENCODERS = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
)
DIMENSIONS = 192
WHITENING = 0.5  # 0 keeps each principal axis's spread, 1 makes them equal
# Weights in `retrofit`, against 1 for the word itself and for a synset's members.
DEFINITIONS = 0.7
NEIGHBOURS = 1.5


def vocabulary(folder: Path) -> list[str]:
    """WordNet's tagged or common words, verbs with "to", and the common base forms that it lacks."""
    senses = read_senses(folder)
    words = set()
    for (word, pos), listed in senses.items():
        tagged = sum(count for _, count in listed)
        common = (
            (tagged or zipf_frequency(word, "en") >= 2)
            if word.isalpha()
            else tagged >= (1 if pos == "v" else 2)
        )
        if common and re.fullmatch("[a-z][a-z -]+", word):
            words.add(f"to {word}" if pos == "v" else word)
    known = {word for word, _ in senses} | set(read_irregular_forms(folder))
    for word in top_n_list("en", 15_000):
        if (
            re.fullmatch("[a-z]{3,}", word)
            and word not in known
            and not word.endswith(("s", "ed", "ing", "er", "est"))
        ):
            words.add(word)
    return sorted(words)


def encode(words: list[str], encoder: str) -> Array:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(encoder, device="cpu")
    lengths = np.array([len(ids) for ids in model.tokenizer(words)["input_ids"]])
    # Batches of one length need no padding.
    batches = [np.flatnonzero(lengths == length) for length in np.unique(lengths)]
    encoded = np.vstack([model.encode([words[at] for at in batch], batch_size=256) for batch in batches])
    return encoded[np.argsort(np.concatenate(batches))]


def refine(words: list[str], encodings: list[Array]) -> Array:
    """Unit rows of `DIMENSIONS` numbers."""
    is_verb = np.array([word.startswith("to ") for word in words])
    parts = []
    for encoded in encodings:
        centred = unit_rows(encoded.copy())
        for kind in (is_verb, ~is_verb):
            centred[kind] -= centred[kind].mean(axis=0)
        parts.append(unit_rows(centred))
    vectors = principal_axes(np.hstack(parts), 2 * DIMENSIONS, WHITENING)
    return principal_axes(retrofit(words, vectors), DIMENSIONS, WHITENING)


def principal_axes(vectors: Array, dimensions: int, whitening: float) -> Array:
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    axes = axes[:, ::-1][:, :dimensions] / variances[::-1][:dimensions] ** (whitening / 2)
    return unit_rows(centred @ (axes * np.sign(axes.sum(axis=0))).astype(np.float32))


def retrofit(words: list[str], vectors: Array) -> Array:
    """Add to each word its senses, each made of its members, its definition and the synsets next to it."""
    taxonomy = Taxonomy(WordNet(DATA), "princeton")
    senses, definitions = _wordnet_matrices(words, taxonomy)
    synsets = unit_rows(senses.T @ vectors) + DEFINITIONS * unit_rows(definitions @ vectors)
    links = (taxonomy.parents, *map(taxonomy.links, (Link.SIMILAR, Link.DERIVATION, Link.PERTAINYM)))
    neighbours = sum(link_matrix(link, len(taxonomy)) for link in links)
    synsets = unit_rows(unit_rows(synsets) + NEIGHBOURS * unit_rows(neighbours @ synsets))
    return unit_rows(vectors + unit_rows(senses @ synsets))


def _wordnet_matrices(words: list[str], taxonomy: Taxonomy) -> tuple[csr_array, csr_array]:
    """Each word's shares among synsets, and each synset's defining words by rarity."""
    english = English(taxonomy)
    rows = {word: row for row, word in enumerate(words)}
    shares = []
    for word in words:
        listed = taxonomy.wordnet.senses.get(word.removeprefix("to "), [])
        fitting = [
            sense for sense in listed if (taxonomy.pos[sense[0]] == Pos.VERB) == word.startswith("to ")
        ]
        weights = {synset: count**0.7 + 1 / rank for rank, (synset, count, _) in enumerate(fitting, 1)}
        shares.append({synset: weight / sum(weights.values()) for synset, weight in weights.items()})
    defining = []
    for synset in range(len(taxonomy)):
        content = sorted(set(re.findall("[a-z]+", taxonomy.gloss(synset).lower())) - english.function_words)
        found = (english.base_form(word, rows) or english.base_form(f"to {word}", rows) for word in content)
        defining.append([rows[word] for word in found if word])
    definitions = set_matrix(defining, len(words))
    rarity = np.log(len(taxonomy) / (1 + definitions.sum(axis=0))).astype(np.float32)
    return weight_matrix(shares, len(taxonomy)), csr_array(definitions.multiply(rarity))


def save(words: list[str], vectors: Array) -> None:
    bundle = {"words": pack_strings(words), "vectors": np.rint(127 * vectors).astype(np.int8)}
    save_bundle(VECTORS_FILE, bundle, compress=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    english_words = vocabulary(parser.parse_args().corpora / "wordnet")
    save(english_words, refine(english_words, [encode(english_words, encoder) for encoder in ENCODERS]))
