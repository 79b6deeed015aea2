"""Every similarity measure against people's ratings: the published correlation, ours, and the coverage.

Resources that have been added are used as the product uses them.
"""

import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import pearsonr, spearmanr

from benchmarks.common import data_parser, print_table, read_jsonl
from qa_rte.alignment.language import load_language
from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon.closest import crossings, singles
from qa_rte.lexicon.pos import Pos
from qa_rte.measures import Measures, formulas
from qa_rte.measures.facade import available
from qa_rte.measures.nasta import Nasta
from qa_rte.measures.registry import REGISTRY, Level
from qa_rte.measures.scored import Scored
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.resources.store import ARGUMENTS, is_added
from qa_rte.senses import kalta
from recipes.blend import word_examples

# For each set: the measures that are scored on it, with the published r and the column of published scores.
PUBLISHED: dict[str, dict[str, tuple[float, str] | None]] = {
    "Aldiery's nouns": {
        "wup": (0.94, "wup"),
        "path": (0.75, "path"),
        "lch": (0.89, "lch"),
        "li": (0.84, "li"),
        "awss": (0.88, "awss"),
        "res_meng": (0.91, "res_meng"),
        "zhou": (0.92, "zhou"),
        "aldiery": (0.96, "hybrid"),
        **dict.fromkeys(("path_plus_one", "zhou_ic", "resnik", "lin", "jcn", "gloss_overlap", "blend")),
    },
    "ANSS-70, the thesis's pairs": {
        "awss": (0.894, "kalta_a_no_sumo"),
        "kalta_a": (0.91, "kalta_a"),
        "blend": None,
    },
    "AVSS-70, the thesis's pairs": {
        "kalta_f": (0.906, "kalta_f"),
        "kalta_f_no_roots": (0.715, "kalta_f_no_root"),
        **dict.fromkeys(("kalta_f_fallback", "kalta_af", "blend")),
    },
    "ASTSS-68": {
        "nasta_a": (0.785, "nasta_a"),
        "nasta_a_no_order": (0.786, "nasta_a_no_order"),
        "nasta_f": (0.901, "nasta_f_w3"),
        "nasta_f, window 5": (0.883, "nasta_f_w5"),
        "nasta_f, window 7": (0.869, "nasta_f_w7"),
        "nasta_f_order": (0.876, ""),
        "nasta_f_traditional": (0.897, "nasta_f_trad_w3"),
        **dict.fromkeys(("hungarian", "hungarian_coverage", "ngram", "ngram_exact", "cosine", "blend")),
    },
}
_WINDOWS = {f"nasta_f, window {window}": Nasta(window=window) for window in (5, 7)}
_WIKIPEDIA = {
    "wikipedia": 0.68,
    "wikipedia_context": 0.62,
    "wikipedia_depth": 0.60,
    "wikipedia_descendants": 0.58,
    "wikipedia_context_descendants": 0.64,
}
_CLOSE_ENOUGH = 0.05


@dataclass(frozen=True)
class Rated:
    level: Level
    rows: list[dict[str, Any]]
    fields: tuple[str, str, str]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(row[self.fields[0]], row[self.fields[1]]) for row in self.rows]

    @property
    def ratings(self) -> Array:
        return self.column(self.fields[2])

    def column(self, name: str) -> Array:
        return np.array([float(row[name]) for row in self.rows])

    def where(self, wanted: Callable[[dict[str, Any]], object]) -> "Rated":
        return Rated(self.level, list(filter(wanted, self.rows)), self.fields)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--neural", action="store_true", help="also score the blend of the `best` model")
    arguments = parser.parse_args()
    measures = Measures(load_language("embedded"))
    sets = read_sets(arguments.data)
    print(f"Added resources: {', '.join(filter(is_added, ARGUMENTS)) or 'none'}\n")
    header = ["Set", "Pairs", "Measure", "Published r", "Ours", "Coverage", "In Arabic WordNet"]
    print_table(header, _published_rows(measures, sets))
    header = [
        "Set",
        "Measure",
        "Published r",
        "Ours",
        "Arabic WordNet's pairs only",
        "And the paper's senses",
    ]
    print_table([*header, "Paper's scores reachable"], _cause_rows(measures, sets))
    header = ["NasTa-F", "r with raters", "r with the thesis's scores", "Mean difference from them"]
    print_table(header, _nasta_rows(measures, sets["ASTSS-68"]))
    print_table(
        ["Set", "Pairs", "Statistic", "Blend", "95% interval"], _blend_rows(measures, sets, arguments)
    )


def read_sets(data: Path) -> dict[str, Rated]:
    def table(name: str, level: Level) -> Rated:
        with (data / "seed-benchmarks" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return Rated(
            level, rows, ("word1", "word2", "human_01") if level == "word" else ("text1", "text2", "human_01")
        )

    def lines(name: str, level: Level) -> Rated:
        return Rated(level, read_jsonl(data / "similarity" / f"{name}.jsonl.xz"), ("a", "b", "score"))

    nouns, verbs = table("anss70", "word"), table("avss70", "word")
    return {
        "Aldiery's nouns": table("aldiery40", "word").where(lambda row: row["wup"]),
        "ANSS-70, the thesis's pairs": nouns.where(lambda row: row["kalta_a"]),
        "AVSS-70, the thesis's pairs": verbs.where(lambda row: row["kalta_f"]),
        "ANSS-70, evaluation half": nouns.where(lambda row: row["split"] == "evaluation"),
        "AVSS-70, evaluation half": verbs.where(lambda row: row["split"] == "evaluation"),
        "ANSS-70": nouns,
        "AVSS-70": verbs,
        "ASTSS-68": table("astss68", "sentence"),
        "Multi-SimLex": lines("multisimlex", "word"),
        "SemRel 2024": lines("semrel2024", "sentence"),
    }


def _raw(measures: Measures, rated: Rated, name: str) -> tuple[Array, Any]:
    """The scores, with NaN where a word is unknown, and the analysed pairs."""
    batch = (WordPairs if rated.level == "word" else TextPairs)(measures.knowledge, rated.pairs)
    score: Callable[[Any], Scored] = _WINDOWS.get(name) or REGISTRY[rated.level][name].score
    scores, working = score(batch)
    return np.where(
        [bool(working(pair).get("unknown")) for pair in range(len(scores))], np.nan, scores
    ), batch


def _in_wordnet(words: WordPairs, title: str) -> Array:
    """Whether Arabic WordNet itself has both words of each pair, as the set's part of speech."""
    pos, strict = Pos.VERB if "AVSS" in title else Pos.NOUN, words.lexicon.strict_senses
    senses = words.lists(
        lambda term: [s for e in term.entries for s in strict[e] if words.taxonomy.pos[s] == pos]
    )
    return words.known(senses, senses)


def _r(scores: Array, ratings: Array) -> float:
    return pearsonr(np.nan_to_num(scores), ratings).statistic


def _published_rows(measures: Measures, sets: dict[str, Rated]) -> Iterator[list[object]]:
    for title, published in PUBLISHED.items():
        rated = sets[title]
        for name, paper in published.items():
            scores, batch = _raw(measures, rated, name)
            ours, coverage = f"{_r(scores, rated.ratings):.3f}", f"{np.isfinite(scores).mean():.0%}"
            listed = f"{_in_wordnet(batch, title).mean():.0%}" if rated.level == "word" else ""
            yield [title, len(scores), f"`{name}`", paper[0] if paper else "", ours, coverage, listed]
    # The paper's 120 pairs have no licence, so a user's index is scored on the nouns instead.
    for name, figure in _WIKIPEDIA.items():
        yield ["WordSim-353, translated", 120, f"`{name}`", figure, "not measured", "", ""]
        if name in available("word"):
            scores, _ = _raw(measures, sets["ANSS-70"], name)
            ours = f"{_r(scores, sets['ANSS-70'].ratings):.3f}"
            yield ["ANSS-70", len(scores), f"`{name}`", "", ours, f"{np.isfinite(scores).mean():.0%}", ""]


def _cause_rows(measures: Measures, sets: dict[str, Rated]) -> Iterator[list[object]]:
    """For word measures far from their paper: the gap without unknown words and sense choice."""
    for title, published in PUBLISHED.items():
        rated = sets[title]
        for name, paper in published.items():
            if paper is None or rated.level != "word":
                continue
            scores, words = _raw(measures, rated, name)
            if abs(_r(scores, rated.ratings) - paper[0]) <= _CLOSE_ENOUGH:
                continue
            known, printed = _in_wordnet(words, title), rated.column(paper[1])
            nearest = _nearest_to(printed, words, name)
            figures = (
                _r(one[where], rated.ratings[where])
                for one, where in ((scores, ...), (scores, known), (nearest, known))
            )
            reachable = f"{(abs(nearest - printed)[known] <= 0.05).mean():.0%}"
            yield [title, f"`{name}`", paper[0], *(f"{figure:.3f}" for figure in figures), reachable]


def _nearest_to(printed: Array, words: WordPairs, name: str) -> Array:
    """The score of the two senses that come nearest the paper's own score, as a stand-in for its choice."""
    routes = words.knowledge.kalta() if name == "kalta_a" else kalta.Kalta(words.lexicon)

    def by_route(decay: kalta.Decay, a: Array, b: Array) -> Array:
        route = routes.nouns(singles(a), singles(b))
        return decay(route.length, route.depth)

    def by_formula(a: Array, b: Array) -> Array:
        return getattr(formulas, name)(formulas.Synsets(words.taxonomy, a, b))

    ways: dict[str, tuple[Ragged, Callable[[Array, Array], Array]]] = {
        "awss": (words.nouns, partial(by_route, kalta.NOUNS)),
        "kalta_a": (words.nouns, partial(by_route, routes.noun_decay)),
        "kalta_f": (routes.as_nouns(words.verbs_by_root), partial(by_route, kalta.VERBS)),
        "kalta_f_no_roots": (words.verbs, partial(by_route, kalta.VERBS_WITHOUT_ROOTS)),
    }
    senses, score = ways.get(name, (words.senses, by_formula))
    first, second = words.sides(senses)
    nearest = np.zeros(len(printed))
    for pairs, sizes, in_a, in_b in crossings(first, second):
        scores = np.split(score(first.values[in_a], second.values[in_b]), np.cumsum(sizes)[:-1])
        nearest[pairs] = [
            found[abs(found - printed[pair]).argmin()] for pair, found in zip(pairs, scores, strict=True)
        ]
    return nearest


class _WithoutWordnet(Nasta):
    def likeness(self, texts: TextPairs, pos: Array, a: Array, b: Array) -> Array:
        return np.zeros(len(a))


class _ForgivingTheAnalyser(Nasta):
    """Words with one root match, whatever lemma and part of speech the analyser chose."""

    def parts_of_speech(self, pos: Array) -> Array:
        return np.full_like(pos, Pos.NOUN)

    def likeness(self, texts: TextPairs, pos: Array, a: Array, b: Array) -> Array:
        pos, roots = super().parts_of_speech(texts.sentences.token_pos), texts.sentences.readings["root"]
        return np.maximum(super().likeness(texts, pos, a, b) * (pos[a] == pos[b]), roots[a] == roots[b])


def _nasta_rows(measures: Measures, rated: Rated) -> Iterator[list[object]]:
    texts, printed = TextPairs(measures.knowledge, rated.pairs), rated.column("nasta_f_w3")
    variants = {
        "as served": Nasta(window=3),
        "first senses instead of AWSAD": Nasta(window=1),
        "no wordnet, lemmas alone": _WithoutWordnet(window=3),
        "shared roots match too": _ForgivingTheAnalyser(window=3),
    }
    for title, variant in variants.items():
        scores = variant(texts).scores
        yield [
            title,
            *(f"{_r(scores, other):.3f}" for other in (rated.ratings, printed)),
            f"{(scores - printed).mean():+.2f}",
        ]


def _blend_rows(measures: Measures, sets: dict[str, Rated], arguments: Any) -> Iterator[list[object]]:
    def row(title: str, rated: Rated, scores: Any, ranked: bool = False) -> list[object]:
        correlate = spearmanr if ranked else pearsonr
        scores, ratings = np.array(scores), rated.ratings
        samples = np.random.default_rng(0).integers(len(scores), size=(1000, len(scores)))
        low, high = np.percentile(
            [correlate(scores[at], ratings[at]).statistic for at in samples], [2.5, 97.5]
        )
        figure = correlate(scores, ratings).statistic
        return [
            title,
            len(scores),
            "Spearman" if ranked else "r",
            f"{figure:.3f}",
            f"{low:.2f} to {high:.2f}",
        ]

    for title in ("ANSS-70, evaluation half", "ANSS-70", "AVSS-70, evaluation half", "AVSS-70"):
        yield row(title, sets[title], measures.word_similarity_many(sets[title].pairs))
    examples, columns = word_examples(measures.knowledge, arguments.data)
    held_out = examples.held_out(columns)
    yield row("Multi-SimLex, cross-validated", sets["Multi-SimLex"], held_out, ranked=True)
    models = {"fast": measures}
    if arguments.neural:
        from qa_rte.encoders import SentenceEncoder

        models["best"] = Measures(measures.knowledge.language, SentenceEncoder())
    for title in ("ASTSS-68", "SemRel 2024"):
        for model, scorer in models.items():
            scores = scorer.sentence_similarity_many(sets[title].pairs)
            yield row(f"{title}, `{model}`", sets[title], scores, ranked=title != "ASTSS-68")


if __name__ == "__main__":
    main()
