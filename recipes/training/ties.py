"""Fit the classifier that tells whether a part of a claim is tied to the rest in its source.

A question's statement with its answer is true, and so is an entailed hypothesis: all their parts are tied.
With a rival answer from the same passage, or another of the text's phrases, the part that it opens is not.
"""

import random
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.accuracy import percent
from benchmarks.common import print_table
from benchmarks.rivals import FOOTNOTE, Case
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.checking.claims import find_claims
from qa_rte.checking.clauses import Word
from qa_rte.checking.phrase import Phrase, read_phrases
from qa_rte.checking.sources import Sources
from qa_rte.checking.stretches import find_matches, likeliest_stretches
from qa_rte.checking.ties import Tie, find_ties, sign_columns, tie_odds
from qa_rte.features.aligned import Table
from qa_rte.lexicon.pos import Pos
from qa_rte.models.classifiers import Scorer, feature_matrix
from qa_rte.models.export import export_scorer
from qa_rte.models.pipeline import Pipeline
from qa_rte.morphology.reading import Trait
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import is_word, split_tokens
from recipes.training.examples import public_statements, written_statements

WEIGHTS = {"tydi": 3.0, "sources": 3.0, "written": 1.5}
# Signs with these in their names may only speak for a tie, or only against it.
DIRECTIONS = dict.fromkeys(("cover", "verb_claimed"), 1) | dict.fromkeys(
    ("outdone", "rivals_to", "rival_nearer", "unclaimed"), -1
)
# A claim whose stretch holds less of it than this is left to the model, which sees that words are missing.
LEAST_COVER = 0.55
EXCHANGES = 2
# The share of true claims, in held-out folds, whose weakest part the trees put below even odds.
REFUSED = 0.045
FOLDS = 3
_JOINED = Trait.CONJUNCTION | Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA


class Claim(NamedTuple):
    """`rival` is the tokens that make it false."""

    passage: str
    statement: str
    is_true: bool
    source: str
    group: str
    rival: tuple[str, ...] = ()


class Dataset(NamedTuple):
    """A row for each part. `claim` numbers the `claims`; `is_suspect` marks what makes one false."""

    table: Table
    claim: Array
    is_suspect: Array
    claims: list[Claim]


def filled_claims(pipeline: Pipeline, cases: list[Case]) -> Iterator[Claim]:
    for case in cases:
        rewrite = pipeline.rewriter.rewrite(case.question, "question")
        options = dict.fromkeys(filter(None, (case.answer, case.rival, case.neighbour, case.stray)))
        for option in options if rewrite.slot else ():
            is_true, source = option == case.answer, case.source.rpartition("-")[2]
            rival = () if is_true else tuple(split_tokens(clean(option)))
            for found in find_claims(pipeline.language, rewrite.fill(FOOTNOTE.sub("", option))):
                yield Claim(case.passage, found.statement, is_true, source, case.answer, rival)


def stated_claims(language: Language, data: Path) -> Iterator[Claim]:
    """Entailed hypotheses, each also with one of its phrases exchanged for another of the text's."""
    paraphrases = [one for one in public_statements(data) if one.source == "ans"]
    true = [one for one in (*paraphrases, *written_statements()) if one.label == "entailment"]
    texts, hypotheses = (
        read_phrases(language, side) for side in zip(*(one[:2] for one in true), strict=True)
    )
    for one, text, hypothesis in zip(true, texts, hypotheses, strict=True):
        source = one.source if one.source in ("ans", "sources") else "written"
        yield Claim(one.text, one.hypothesis, True, source, one.group)
        exchanges = list(_exchanges(text, hypothesis))
        random.Random(one.hypothesis).shuffle(exchanges)
        # Names and figures come first: they are fewer, and exchanging them more surely makes a claim false.
        for _, tokens, rival in sorted(exchanges, key=lambda found: found[0] == "noun")[:EXCHANGES]:
            yield Claim(one.text, " ".join(tokens), False, source, one.group, rival)


def _exchanges(text: Phrase, hypothesis: Phrase) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    """A phrase that both have gives way to one of its kind that only the text has."""
    for (kind, own), (other_kind, other) in product(_phrases(hypothesis), _phrases(text)):
        if (
            kind == other_kind
            and all(word.lemma in text.lemmas for word in hypothesis.words[own])
            and not any(word.lemma in hypothesis.lemmas for word in _telling(text.words[other]))
        ):
            rival = text.tokens[other]
            yield kind, hypothesis.tokens[: own.start] + rival + hypothesis.tokens[own.stop :], rival


def _telling(words: list[Word]) -> list[Word]:
    """What tells a phrase from others of its kind: its numbers, or else all its content words."""
    return [word for word in words if word.pos == Pos.NUMBER] or [word for word in words if word.is_content]


def _phrases(phrase: Phrase) -> Iterator[tuple[str, slice]]:
    """Names, quantities and noun phrases. One after و is left out: in a list, any member would be true."""
    words = phrase.words
    kinds = [
        kind or ("noun" if word.is_content and word.pos in (Pos.NOUN, Pos.ADJ) else "")
        for kind, word in zip(phrase.kinds, words, strict=True)
    ]
    for kind, run in groupby(range(len(words)), kinds.__getitem__):
        places = list(run)
        first = words[places[0]]
        if kind and first.pos != Pos.ADJ and not first.traits & _JOINED:
            yield kind, slice(places[0], places[-1] + 1)


def read_dataset(pipeline: Pipeline, claims: list[Claim]) -> Dataset:
    language = pipeline.language
    sources = cache(partial(Sources, language))
    phrases = read_phrases(language, (claim.statement for claim in claims))
    asked = [
        (phrase, sources((claim.passage,)).shortlist(phrase.words))
        for claim, phrase in zip(claims, phrases, strict=True)
    ]
    kept: list[Claim] = []
    rows = []
    for claim, phrase, matches in zip(claims, phrases, find_matches(language, asked), strict=True):
        if not matches:
            continue
        stretch = likeliest_stretches(phrase, matches)[0].matches
        cover = np.max([match.overlap.shares for match in stretch], axis=0).sum()
        if cover < LEAST_COVER:
            continue
        ties = find_ties(phrase, stretch, matches)
        suspects = [_is_suspect(claim, phrase, tie) for tie in ties]
        if ties and (claim.is_true or any(suspects)):
            rows += [(tie.signs, len(kept), one) for tie, one in zip(ties, suspects, strict=True)]
            kept.append(claim)
    signs, numbers, is_suspect = zip(*rows, strict=True)
    return Dataset(sign_columns(list(signs)), np.array(numbers), np.array(is_suspect), kept)


def _is_suspect(claim: Claim, phrase: Phrase, tie: Tie) -> bool:
    if claim.is_true:
        return False
    rival = tuple(filter(is_word, claim.rival))[:3]
    words = [at for at, word in enumerate(phrase.words) if is_word(word.text)]
    for start in range(len(words)):
        places = words[start : start + len(rival)]
        if tuple(phrase.tokens[at] for at in places) == rival:
            return tie.first <= next((at for at in places if phrase.words[at].is_content), -1) <= tie.last
    return False


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


def fit_ties(pipeline: Pipeline, data: Path, cases: list[Case]) -> tuple[Scorer, list[Scorer]]:
    """The scorer, and for each fold one that has not seen it. Prints how those do."""
    dataset = read_dataset(
        pipeline, [*filled_claims(pipeline, cases), *stated_claims(pipeline.language, data)]
    )
    is_true = np.array([claim.is_true for claim in dataset.claims])
    source = np.array([claim.source for claim in dataset.claims])
    fold = np.array([fold_of(claim.group) for claim in dataset.claims])[dataset.claim]
    is_known = is_true[dataset.claim] | dataset.is_suspect
    held_out = [_fit(dataset, is_known & (fold != number)) for number in range(FOLDS)]
    starts = np.flatnonzero(np.diff(dataset.claim, prepend=-1))

    def weakest(odds: list[Array]) -> Array:
        return np.minimum.reduceat(np.choose(fold, odds), starts)

    bias = -float(np.quantile(weakest([one.log_odds(dataset.table) for one in held_out])[is_true], REFUSED))
    held_out = [replace(one, bias=bias) for one in held_out]
    passes = weakest([tie_odds(one, dataset.table) for one in held_out]) >= 0
    print_table(
        ["Claims in several parts, passed as tied", "true", "false"],
        (
            [name, *(percent(passes[(source == name) & kind].mean()) for kind in (is_true, ~is_true))]
            for name in dict.fromkeys(source.tolist())
        ),
    )
    return replace(_fit(dataset, is_known), bias=bias), held_out


def _fit(dataset: Dataset, kept: Array) -> Scorer:
    names = sorted(dataset.table)
    values = feature_matrix(dataset.table, names)[kept]
    weights = np.array([WEIGHTS.get(claim.source, 1.0) for claim in dataset.claims])[dataset.claim]
    classifier = HistGradientBoostingClassifier(
        max_iter=200,
        max_leaf_nodes=15,
        min_samples_leaf=30,
        max_bins=32,
        l2_regularization=5,
        max_features=0.3,
        monotonic_cst=[next((way for part, way in DIRECTIONS.items() if part in name), 0) for name in names],
        early_stopping=False,
        random_state=0,
    ).fit(values, ~dataset.is_suspect[kept], sample_weight=weights[kept])
    return export_scorer([classifier], names, values)
