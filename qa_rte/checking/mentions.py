"""Find where a passage mentions a proposed answer."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.matrices import STRENGTH
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.checking.overlap import Overlap, bearing_out, overlaps
from qa_rte.checking.phrase import Phrase
from qa_rte.checking.sources import Sentence, Sources
from qa_rte.features.aligned import FOUND
from qa_rte.text.pieces import Piece

_SAME_WORD = STRENGTH["sound"] - 0.01
_SENTENCES_TRIED = 2
_PLACES_TRIED = 3
# Words that lie further apart than this, beyond the answer's own length, are not the answer as written.
_SLACK = 3
# A sentence is tried only if it holds at least this share of what the best one does of the answer.
_CLOSE_TO_BEST = 0.85


class Mention(NamedTuple):
    """The tokens of a sentence that stand for an answer. There may be none."""

    sentence: Sentence
    places: list[int]
    is_literal: bool  # every word of the answer is there, and every quantity follows
    lacks_particular: bool  # a name or quantity of the answer is nowhere in sight
    is_negated: bool
    asked: Overlap  # the question's words in the sentence
    cover: float  # the share of the question that the sentence holds
    best_cover: float  # the most that any sentence does


class Mentions(NamedTuple):
    """`echo` is the share of the question that the answer repeats, as a full sentence does."""

    found: list[Mention]
    near: list[Sentence]  # all that may bear on the answer
    echo: float
    says_something: bool


class _Held(NamedTuple):
    """What a sentence holds of an answer: for each of its parts, the runs of tokens that match it."""

    share: float
    matches: list[list[range]]
    is_literal: bool
    lacks_particular: bool
    negated: set[int]


def find_mentions(
    language: Language, passage: Sources, asked: Phrase, answers: list[Phrase]
) -> list[Mentions]:
    """For each answer, the likeliest mentions of the words that it adds to the question."""
    question = [Piece(0, 0, list(asked.tokens))]
    shortlists = [passage.shortlist([*asked.words, *answer.words]) for answer in answers]
    sentences = list(dict.fromkeys(chain.from_iterable(shortlists)))
    pairs = [(sentence.pieces, asked.tokens) for sentence in sentences]
    for answer, near in zip(answers, shortlists, strict=True):
        pairs += [(question, answer.tokens), *((sentence.pieces, answer.tokens) for sentence in near)]
    found = overlaps(language, pairs)
    questions = {sentence: next(found) for sentence in sentences}
    return [
        _mentions(asked, answer, next(found), {sentence: next(found) for sentence in near}, questions)
        for answer, near in zip(answers, shortlists, strict=True)
    ]


def _mentions(
    asked: Phrase,
    answer: Phrase,
    repeated: Overlap,
    found: dict[Sentence, Overlap],
    questions: dict[Sentence, Overlap],
) -> Mentions:
    """`repeated` and `found` are the answer's words in the question and in each sentence."""
    sentences = list(found)
    is_new = repeated.spelled.max(axis=1) < STRENGTH["other_lemma"] - 0.01
    echo = float((repeated.spelled.max(axis=0) >= _SAME_WORD).mean())
    # A name may be spelled out once, and shortened in the sentence that answers.
    is_known = np.max([overlap.spelled.max(axis=1) for overlap in found.values()], axis=0) >= FOUND
    held = [_held(one, answer, overlap, is_new, is_known) for one, overlap in found.items()]
    covers = [_cover(one, asked, questions[one]) for one in sentences]
    most = max(one.share for one in held)
    close = [at for at, one in enumerate(held) if one.share >= _CLOSE_TO_BEST * most or most < FOUND]
    close.sort(key=lambda at: -covers[at] - held[at].share)
    mentions = [
        Mention(
            sentences[at],
            places,
            held[at].is_literal
            and max(places, default=0) - min(places, default=0) < len(answer.words) + _SLACK,
            held[at].lacks_particular,
            is_negated,
            questions[sentences[at]],
            covers[at],
            max(covers),
        )
        for at in close[:_SENTENCES_TRIED]
        for places, is_negated in _places(held[at])
    ]
    return Mentions(mentions, sentences, echo, bool(is_new.any()))


def _held(sentence: Sentence, answer: Phrase, overlap: Overlap, is_new: Array, is_known: Array) -> _Held:
    spelled, meant = overlap.spelled.max(axis=1), overlap.meant.max(axis=1)
    is_word, lacks = is_new.copy(), False
    matches = []
    for quantity in answer.quantities:
        inside = is_new & (overlap.rows >= quantity.first) & (overlap.rows < quantity.last)
        if inside.any() and (agreeing := bearing_out(sentence.quantities, quantity)):
            matches.append([range(other.first, other.last) for other in agreeing])
            spelled[inside], meant[inside], is_word[inside] = 1, 1, False
        else:
            lacks |= bool(inside.any()) and not _is_in_a_row(overlap.spelled[inside] >= _SAME_WORD)
    for row in np.argsort(-overlap.weights, kind="stable").tolist():
        if is_word[row] and meant[row] >= FOUND:
            columns = overlap.columns[overlap.meant[row] >= meant[row] - 0.1]
            matches.append([range(column, column + 1) for column in columns.tolist()])
    lacks |= bool((is_word & overlap.is_name & (overlap.known.max(axis=1) < FOUND) & ~is_known).any())
    share = float((meant * overlap.weights)[is_new].sum() / max(overlap.weights[is_new].sum(), 1e-6))
    negated = set(overlap.columns[overlap.is_negated].tolist())
    return _Held(share, matches, bool((spelled[is_new] >= _SAME_WORD).all()), lacks, negated)


def _is_in_a_row(matches: Array) -> bool:
    """Whether the rows match neighbouring columns, in order."""
    rows, columns = matches.shape
    return any(matches.diagonal(start).all() for start in range(columns - rows + 1))


def _cover(sentence: Sentence, asked: Phrase, overlap: Overlap) -> float:
    """The share of the question that a sentence holds, in its own words or as its unsaid subject."""
    unsaid = sentence.unsaid(asked.lemmas)
    held = np.maximum(overlap.spelled.max(axis=1), [asked.words[row].lemma in unsaid for row in overlap.rows])
    return float(held @ overlap.weights / overlap.weights.sum())


def _places(held: _Held) -> Iterator[tuple[list[int], bool]]:
    """Each place of the answer's rarest part with its nearest other parts, and whether it is negated."""
    for anchor in held.matches[0][:_PLACES_TRIED] if held.matches else [range(0)]:
        nearest = [min(runs, key=lambda run: abs(run.start - anchor.start)) for runs in held.matches[1:]]
        parts = [anchor, *nearest]
        yield sorted({place for run in parts for place in run}), not any(map(held.negated.isdisjoint, parts))
