"""Find the directions in the word vectors along which opposites lie apart: more/less, good/bad, start/end."""

import numpy as np
from scipy.linalg import eigh

from qa_rte.alignment.language import AXES_FILE
from qa_rte.lexicon import load_lexicon
from qa_rte.lexicon.relations import Relation
from qa_rte.store.bundle import save_bundle

AXES = 8


def main() -> None:
    lexicon = load_lexicon()
    vectors = lexicon.vectors / 127
    known = vectors[vectors.any(axis=1)]
    a, b = lexicon.related_pairs(Relation.ANTONYM)
    both = vectors[a].any(axis=1) & vectors[b].any(axis=1)
    products = vectors[a[both]].T @ vectors[b[both]] / both.sum()
    spread = known.T @ known / len(known)
    # Along the first eigenvectors, opposites have the most negative product for the spread of all words.
    _, directions = eigh(products + products.T, spread + 1e-4 * np.eye(len(spread)))
    axes = directions[:, :AXES]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(AXES)])
    # Whole numbers keep products exact, whatever the batch.
    scale = 127 / np.abs(axes).max()
    save_bundle(AXES_FILE, {"axes": np.rint(axes * scale).astype(np.int8), "unit": np.array(127 * scale)})


if __name__ == "__main__":
    main()
