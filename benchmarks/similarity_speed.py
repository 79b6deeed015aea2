"""Pairs of synsets a second: each word measure against NLTK's Wu-Palmer, on the same pairs and taxonomy.

Both sides are timed after a first run that loads their data.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import nltk
import numpy as np
from nltk.corpus import wordnet

from benchmarks.common import print_table
from qa_rte.arrays import Array
from qa_rte.lexicon import load_lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.measures import formulas
from qa_rte.measures.glosses import english_gloss, overlaps
from qa_rte.senses.kalta import Kalta

_FORMULAS = ("wup", "path", "lch", "li", "res_meng", "zhou", "aldiery", "resnik", "lin", "jcn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nltk-data", type=Path, required=True, help="a folder that holds corpora/wordnet")
    parser.add_argument("--pairs", type=int, default=20_000)
    arguments = parser.parse_args()
    rates = {
        name: arguments.pairs / _seconds(run) for name, run in _runs(arguments.nltk_data, arguments.pairs)
    }
    peer = next(iter(rates.values()))
    rows = ([name, f"{rate:,.0f}", f"{rate / peer:.0f}x"] for name, rate in rates.items())
    print_table(["Measure", "Pairs a second", "Against NLTK"], rows)


def _runs(nltk_data: Path, count: int) -> Iterator[tuple[str, Callable[[], object]]]:
    lexicon = load_lexicon()
    taxonomy = lexicon.taxonomy
    nouns = np.flatnonzero(taxonomy.in_arabic_wordnet & (taxonomy.pos == Pos.NOUN))
    a, b = np.random.default_rng(0).choice(nouns, (2, count))

    nltk.data.path.insert(0, str(nltk_data))
    first, second = (
        [wordnet.synset_from_pos_and_offset("n", taxonomy.offset(s)) for s in side] for side in (a, b)
    )
    yield "NLTK `wup_similarity`", lambda: [x.wup_similarity(y) for x, y in zip(first, second, strict=True)]

    def by_formula(name: str) -> Array:
        return getattr(formulas, name)(formulas.Synsets(taxonomy, a, b))

    for name in _FORMULAS:
        yield f"`{name}`", partial(by_formula, name)
    yield "`kalta_a`, `awss` (on the shallow view)", partial(Kalta(lexicon).between_senses, a, b)
    yield "`gloss_overlap`", partial(overlaps, english_gloss(taxonomy), a, b)


def _seconds(run: Callable[[], object]) -> float:
    run()
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
