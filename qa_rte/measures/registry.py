"""Every measure, by level and name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from qa_rte.measures import formulas, words
from qa_rte.measures.blend import sentence_blend, word_blend
from qa_rte.measures.glosses import gloss_overlap
from qa_rte.measures.nasta import Nasta
from qa_rte.measures.ngram import ngram
from qa_rte.measures.relatedness import Variant
from qa_rte.measures.scored import Scored
from qa_rte.measures.sentences import cosine, hungarian
from qa_rte.measures.wikipedia import wikipedia

Level = Literal["word", "sentence"]


@dataclass(frozen=True)
class Measure:
    score: Callable[[Any], Scored]  # takes `WordPairs` or `TextPairs`, as its level has it
    description: str
    needs: str | None = None  # a resource that the user must add


def _senses(formula: words.Formula, description: str) -> Measure:
    return Measure(partial(words.best_senses, formula), description)


def _wikipedia(variant: Variant, description: str) -> Measure:
    return Measure(partial(wikipedia, variant), f"Wikipedia: {description}", "wikipedia")


_WIKIPEDIA = {
    "wikipedia": (Variant(True, "depth"), "shared links and category depth"),
    "wikipedia_context": (Variant(True, None), "shared incoming links"),
    "wikipedia_depth": (Variant(False, "depth"), "categories, valued by depth"),
    "wikipedia_descendants": (Variant(False, "descendants"), "categories, valued by descendants"),
    "wikipedia_context_descendants": (Variant(True, "descendants"), "shared links and category descendants"),
}

REGISTRY: dict[Level, dict[str, Measure]] = {
    "word": {
        "blend": Measure(word_blend, "A fitted mix of word vectors, taxonomy, glosses and word relations"),
        "wup": _senses(formulas.wup, "Wu-Palmer: the common ancestor's depth against the senses' own"),
        "path": _senses(formulas.path, "One over the edges between the senses"),
        "path_plus_one": _senses(formulas.path_plus_one, "One over the nodes on the path, as in NLTK"),
        "lch": _senses(formulas.lch, "Leacock-Chodorow: the logarithm of the path length"),
        "li": _senses(formulas.li, "Li: falls with path length, rises with depth"),
        "awss": Measure(words.awss, "Li's formula tuned for Arabic nouns; KalTa-A without SUMO"),
        "res_meng": _senses(formulas.res_meng, "The logarithm of the common ancestor's depth"),
        "zhou": _senses(formulas.zhou, "Zhou, by path length alone (k = 1)"),
        "zhou_ic": _senses(partial(formulas.zhou, k=0.5), "Zhou, half by information content (k = 0.5)"),
        "aldiery": _senses(formulas.aldiery, "Aldiery's hybrid of Wu-Palmer, path and depth"),
        "resnik": _senses(formulas.resnik, "Resnik: the common ancestor's information content"),
        "lin": _senses(formulas.lin, "Lin: shared information content against the senses' own"),
        "jcn": _senses(formulas.jcn, "Jiang-Conrath: the information content that is not shared"),
        "gloss_overlap": Measure(gloss_overlap, "The phrases that the senses' glosses share"),
        "kalta_a": Measure(words.kalta_a, "KalTa-A, for nouns; through SUMO if it has been added"),
        "kalta_f": Measure(words.kalta_f, "KalTa-F, for verbs: by their roots and derived nouns"),
        "kalta_f_no_roots": Measure(words.kalta_f_no_roots, "KalTa-F in the verb taxonomy itself"),
        "kalta_f_fallback": Measure(
            words.kalta_f_fallback, "KalTa-F; without roots where no noun is derived"
        ),
        "kalta_af": Measure(words.kalta_af, "KalTa-AF, for a verb against a noun"),
        **{name: _wikipedia(*described) for name, described in _WIKIPEDIA.items()},
    },
    "sentence": {
        "blend": Measure(
            sentence_blend, "A fitted mix of word alignment, vectors and, with `best`, an encoder"
        ),
        "hungarian": Measure(hungarian, "The entailment paper's score: Wu-Palmer, matched one to one"),
        "hungarian_coverage": Measure(
            partial(hungarian, directional=True), "That matching, over A's words alone"
        ),
        "nasta_a": Measure(Nasta(0.85, 0.4), "NasTa-A: every word as a noun, with word order"),
        "nasta_a_no_order": Measure(Nasta(), "NasTa-A without word order"),
        "nasta_f": Measure(Nasta(window=3), "NasTa-F: parts of speech, and senses chosen by AWSAD"),
        "nasta_f_order": Measure(Nasta(0.55, 0.7, window=3), "NasTa-F with word order"),
        "nasta_f_traditional": Measure(
            Nasta(window=3, traditional=True), "NasTa-F, with adjectives and adverbs as nouns"
        ),
        "ngram": Measure(ngram, "Shared roots and pairs of roots, with synonyms"),
        "ngram_exact": Measure(
            partial(ngram, synonym_weight=0), "Shared roots and pairs of roots, without synonyms"
        ),
        "cosine": Measure(cosine, "The cosine of the two sets of words: the baseline"),
    },
}
REGISTRY["word"] |= {
    f"{name}_lin": _wikipedia(replace(variant, doubled=True), f"{description}, by Lin's ratio")
    for name, (variant, description) in _WIKIPEDIA.items()
    if variant.information
}
