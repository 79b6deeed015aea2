"""Check the taxonomy against NLTK's WordNet reader, and measure the lexicon's coverage and vectors.

python -m benchmarks.lexicon --data PATH --nltk-data FOLDER
"""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from benchmarks.common import bench_rows, data_parser, print_table, read_jsonl
from qa_rte.lexicon import Lexicon, load_lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.morphology import load_analyzer
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import split_tokens

PAIRS = 5000
SIMLEX_POS = {"nouns": Pos.NOUN, "verbs": Pos.VERB, "adjectives": Pos.ADJ, "adverbs": Pos.ADV}


def check_against_nltk(taxonomy: Taxonomy, nltk_data: Path) -> None:
    """Compare every synset, then pairs: half drawn freely, half from one lexicographer file."""
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.insert(0, str(nltk_data))
    theirs = {taxonomy.at_offset(synset.pos(), synset.offset()): synset for synset in wordnet.all_synsets()}
    same_parents = [
        {theirs[up] for up in taxonomy.parents[ours].tolist()}
        == {*synset.hypernyms(), *synset.instance_hypernyms()}
        for ours, synset in theirs.items()
    ]
    checks = {
        "Parents": same_parents,
        "Depth": [taxonomy.depths[ours] == synset.max_depth() + 1 for ours, synset in theirs.items()],
        "Name (not satellite adjectives)": [
            taxonomy.name(i) == s.name() for i, s in theirs.items() if s.pos() != "s"
        ],
    }
    random = np.random.default_rng(0)
    for pos in (Pos.NOUN, Pos.VERB):
        synsets = np.flatnonzero(taxonomy.pos == pos)
        a, b = random.choice(synsets, (2, PAIRS))
        b[::2] = [random.choice(synsets[taxonomy.lexfiles[synsets] == taxonomy.lexfiles[x]]) for x in a[::2]]
        pairs: list[tuple[Any, Any]] = [(theirs[x], theirs[y]) for x, y in zip(a, b, strict=True)]
        lengths = np.array([x.shortest_path_distance(y) for x, y in pairs], float)
        wup = np.array([x.wup_similarity(y, simulate_root=False) or 0 for x, y in pairs])
        kind = f"{pos.name.lower()} pairs"
        checks[f"Path length, {kind}"] = list(taxonomy.meet(a, b).length == np.nan_to_num(lengths, nan=-1))
        same = abs(taxonomy.wup(a, b) - wup) < 1e-6
        single = np.array([len(x.hypernym_paths()) == len(y.hypernym_paths()) == 1 for x, y in pairs])
        checks[f"Wu-Palmer, {kind}, single inheritance"] = list(same[single])
        checks[f"Wu-Palmer, {kind}, multiple inheritance"] = list(same[~single])
    print_table(
        ["Against NLTK", "Compared", "Different"], [(n, len(s), len(s) - sum(s)) for n, s in checks.items()]
    )


def report_coverage(lexicon: Lexicon, analyzer: Analyzer, data: Path) -> None:
    sentences = sorted({text for row in bench_rows(data, "rank-dev-tydi") for text in row["candidates"]})
    readings = analyzer.read([split_tokens(clean(sentence)) for sentence in sentences])
    skipped = Trait.STOP | Trait.NEGATOR | Trait.LATIN
    content = readings[(readings["traits"] & skipped == 0) & (readings["pos"] <= Pos.NAME)]
    entries = lexicon.entries(content["lemma"], content["pos"])
    strict = lexicon.strict_senses.lengths(entries) > 0
    covered = {
        "a sense in Arabic WordNet": strict,
        "that, or one under its root": strict | (lexicon.root_entries(content["root"], content["pos"]) > 0),
        "a widened sense": lexicon.first_senses[entries] >= 0,
        "a vector": lexicon.vectors[entries].any(axis=1),
    }
    print_table(
        [f"Of {len(entries):,} content words", "%"],
        [(n, f"{100 * c.mean():.1f}") for n, c in covered.items()],
    )


def report_vectors(lexicon: Lexicon, analyzer: Analyzer, data: Path) -> None:
    rows = read_jsonl(data / "similarity" / "multisimlex.jsonl.xz")

    def vector(text: str, pos: Pos) -> Any:
        """The entry as written, else the sum over the analyser's content words."""
        lemmas = [
            word.lemma for word in analyzer.describe(split_tokens(clean(text))) if word.pos != Pos.PARTICLE
        ]
        as_written = lexicon.entry(text, pos)
        fits = as_written and (lexicon.pos[as_written] == Pos.VERB) == (pos == Pos.VERB)
        total = lexicon.vectors[[as_written] if fits else [lexicon.entry(x, pos) for x in lemmas]].sum(
            0, float
        )
        return total / (np.linalg.norm(total) or np.nan)

    cosines = np.array(
        [vector(r["a"], SIMLEX_POS[r["pos"]]) @ vector(r["b"], SIMLEX_POS[r["pos"]]) for r in rows]
    )
    rho = spearmanr(np.nan_to_num(cosines, nan=np.nanmedian(cosines)), [row["score"] for row in rows])[0]
    print_table(
        ["Multi-SimLex pairs", "With vectors", "Spearman"],
        [(len(rows), np.isfinite(cosines).sum(), f"{rho:.3f}")],
    )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--nltk-data", type=Path, help="a folder that holds corpora/wordnet")
    arguments = parser.parse_args()
    lexicon = load_lexicon()
    if arguments.nltk_data:
        check_against_nltk(lexicon.taxonomy, arguments.nltk_data)
    report_coverage(lexicon, load_analyzer(), arguments.data)
    report_vectors(lexicon, load_analyzer(), arguments.data)


if __name__ == "__main__":
    main()
