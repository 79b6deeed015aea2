"""Catch a claim that is pieced together from true ones: its name or figure belongs to another event.

From ولد في القاهرة وتوفي في الجيزة, every word of ولد في الجيزة is found. But the rest of that claim is
said in a clause that has another place.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.checking.clauses import Word, clause_starts, find_subject
from qa_rte.checking.overlap import Overlap, bearing_out
from qa_rte.checking.sources import Sentence
from qa_rte.features.aligned import FOUND
from qa_rte.lexicon.classes import WordClass
from qa_rte.text.quantities import Agreement, Quantity, compare, find_quantities

# The rival's clause must hold this much of the rest of the claim, and this much more than any that agrees.
_LEAST_COVER = 0.5
_CLEARLY_MORE = 0.15


class _Clause(NamedTuple):
    held: Array  # how well it holds each content word of the claim
    quantities: list[Quantity]
    other_names: list[Word]


def is_misattached(words: list[Word], found: list[tuple[Sentence, Overlap]]) -> bool:
    """`found` pairs each sentence that may bear on the claim with their overlap."""
    if not found:
        return False
    rows, weights = found[0][1].rows, found[0][1].weights
    subject = {word.lemma for word in find_subject(words).name}
    clauses = [clause for sentence, overlap in found for clause in _clauses(words, sentence, overlap)]
    for places, agrees, has_rival in _particulars(words, rows, clauses, subject):
        rest = weights * ~np.isin(rows, places)
        covers = np.array([clause.held @ rest for clause in clauses]) / max(rest.sum(), 1e-6)
        own, rival = covers[agrees].max(initial=0), covers[has_rival & ~agrees].max(initial=0)
        if agrees.any() and rival >= max(_LEAST_COVER, own + _CLEARLY_MORE):
            return True
    return False


def _clauses(words: list[Word], sentence: Sentence, overlap: Overlap) -> Iterator[_Clause]:
    """Every clause is taken to be about its sentence's subject."""
    subject = {word.lemma for word in sentence.subject.name}
    given = np.array([words[row].lemma in subject for row in overlap.rows], np.float32)
    is_spare = overlap.known.max(axis=0) < FOUND
    for first, last in pairwise([*clause_starts(sentence.words), len(sentence.words)]):
        inside = (overlap.columns >= first) & (overlap.columns < last)
        spare = (sentence.words[column] for column in overlap.columns[inside & is_spare])
        yield _Clause(
            np.maximum((overlap.known * inside).max(axis=1), given),
            find_quantities([word.text for word in sentence.words[first:last]]),
            [word for word in spare if word.is_name and word.lemma not in subject],
        )


def _particulars(
    words: list[Word], rows: Array, clauses: list[_Clause], subject: set[int]
) -> Iterator[tuple[list[int], Array, Array]]:
    """Each figure and name: its tokens, the clauses that give it, and those that give another of its kind."""
    counted: set[int] = set()
    for claimed in find_quantities([word.text for word in words]):
        counted.update(places := range(claimed.first, claimed.last))
        agrees = [bool(bearing_out(clause.quantities, claimed)) for clause in clauses]
        clashes = [
            any(compare(stated, claimed) is Agreement.CLASHES for stated in clause.quantities)
            for clause in clauses
        ]
        yield list(places), np.array(agrees), np.array(clashes)
    for is_name, run in groupby(range(len(words)), lambda at: words[at].is_name and at not in counted):
        name = list(run)
        if is_name and words[name[0]].lemma not in subject:
            is_inside, is_place = np.isin(rows, name), _is_place(words[name[0]])
            agrees = [bool((clause.held[is_inside] >= FOUND).any()) for clause in clauses]
            rivals = [is_place in map(_is_place, clause.other_names) for clause in clauses]
            yield name, np.array(agrees), np.array(rivals)


def _is_place(word: Word) -> bool:
    return bool(word.classes & WordClass.PLACE_NAME)
