"""Measure Lesk on El-Razzaz et al.'s contexts, each with a right and a wrong definition of one word.

python -m benchmarks.wsd --data PATH

The two definitions stand in for two senses' signatures, and the engine's own overlap code scores them.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from benchmarks.common import data_parser, print_table, read_jsonl
from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon import Lexicon, load_lexicon
from qa_rte.lexicon.compiler.sparse import set_matrix
from qa_rte.morphology import load_analyzer
from qa_rte.morphology.reading import Analyzer
from qa_rte.senses.lesk import METHODS
from qa_rte.senses.overlap import Overlaps, compile_overlaps
from qa_rte.senses.signatures import Signatures, content_entries


def overlaps(rows: list[dict[str, Any]], method: str, lexicon: Lexicon, analyzer: Analyzer) -> Array:
    """Each row's overlap with its right and its wrong definition. The word itself counts in neither."""
    words, contexts, right, wrong = (
        content_entries([row[field] for row in rows], lexicon, analyzer)
        for field in ("word", "context", "right", "wrong")
    )
    bags = Signatures(lexicon, analyzer).bags(method)
    definitions = [set(texts[at]) - set(words[at]) for at in range(len(rows)) for texts in (right, wrong)]
    signatures = set_matrix(definitions, bags.shape[1])
    # Each row's word is one more entry, with these two senses and nothing to bring to a context.
    sense_counts = np.repeat([0, 2], [len(lexicon), len(rows)])
    tables = compile_overlaps(
        signatures, sense_counts, vstack([bags, csr_array((len(rows), bags.shape[1]))], "csr")
    )
    sentences = Ragged.of(
        [[len(lexicon) + at, *set(contexts[at]) - set(words[at])] for at in range(len(rows))]
    )
    return Overlaps(tables).scores(sentences.values, sentences.offsets)[1].reshape(-1, 2)


def main() -> None:
    rows = read_jsonl(data_parser(__doc__).parse_args().data / "wsd" / "elrazzaz.jsonl.xz")
    table = []
    for method in METHODS:
        right, wrong = overlaps(rows, method, load_lexicon(), load_analyzer()).T
        wins, ties = (right > wrong).mean(), (right == wrong).mean()
        table.append(
            [method, len(rows), *(f"{100 * x:.1f}" for x in (wins + ties / 2, ties, wins / (1 - ties)))]
        )
    print_table(
        ["Lesk", "Contexts", "Accuracy, a tie counting half", "Ties", "Accuracy where not tied"], table
    )


if __name__ == "__main__":
    main()
