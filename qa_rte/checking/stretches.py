"""Choose the stretches of the sources against which a claim is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.checking.overlap import Overlap, overlaps
from qa_rte.checking.phrase import Phrase
from qa_rte.checking.sources import Sentence

_MOST_TRIED = 3
# A stretch is tried only if it covers at least this share of what the best one does.
_CLOSE_TO_BEST = 0.75
# Two neighbours come before one sentence when together they cover this much more of the claim.
_NEIGHBOUR_GAIN = 0.1
# A word that is understood from earlier sentences counts a little less than one that is said.
_UNDERSTOOD = 0.9


class Match(NamedTuple):
    """A sentence, and what it holds of a claim."""

    sentence: Sentence
    overlap: Overlap


class Stretch(NamedTuple):
    """A sentence or two neighbours, and the `text` that the model reads for them."""

    matches: tuple[Match, ...]
    text: str


def find_matches(language: Language, claims: Sequence[tuple[Phrase, list[Sentence]]]) -> list[list[Match]]:
    """What each of its shortlisted sentences holds of each claim."""
    found = overlaps(language, [(one.pieces, claim.tokens) for claim, near in claims for one in near])
    return [[Match(sentence, next(found)) for sentence in near] for _, near in claims]


def likeliest_stretches(claim: Phrase, matches: list[Match]) -> list[Stretch]:
    """Best first."""
    found = sorted(_stretches(claim, matches), key=lambda item: -item[0])
    close = [chosen for cover, chosen in found if cover >= _CLOSE_TO_BEST * found[0][0]]
    return [Stretch(chosen, _text(claim, chosen)) for chosen in close[:_MOST_TRIED]]


def _text(claim: Phrase, matches: tuple[Match, ...]) -> str:
    first, *rest = (match.sentence for match in matches)
    lacking = claim.lemmas.difference(*(sentence.lemmas for sentence in rest))
    return "\n".join([first.text_for(lacking), *(sentence.line.text for sentence in rest)])


def _stretches(claim: Phrase, matches: list[Match]) -> Iterator[tuple[float, tuple[Match, ...]]]:
    shares = [_shares(claim, match) for match in matches]
    for at, match in enumerate(matches):
        cover = float(shares[at].sum())
        yield cover, (match,)
        if at + 1 < len(matches) and _continues(match.sentence, matches[at + 1].sentence, claim):
            joined = float(np.maximum(shares[at], shares[at + 1]).sum()) - _NEIGHBOUR_GAIN
            if joined > max(cover, shares[at + 1].sum()):
                yield joined, (match, matches[at + 1])


def _shares(claim: Phrase, match: Match) -> Array:
    """The share of the claim that each of its words is found to make up, said or understood."""
    overlap, unsaid = match.overlap, match.sentence.unsaid(claim.lemmas)
    if not unsaid:
        return overlap.shares
    is_unsaid = np.array([claim.words[row].lemma in unsaid for row in overlap.rows])
    return np.maximum(overlap.shares, _UNDERSTOOD * is_unsaid * overlap.weights / overlap.weights.sum())


def _continues(sentence: Sentence, following: Sentence, claim: Phrase) -> bool:
    """Whether two sentences may be read together: in one paragraph, and not about different people."""
    if following.place != sentence.place + 1 or _paragraph(sentence) != _paragraph(following):
        return False
    subject = {word.lemma for word in following.subject.name}
    if following.subject.refers_back or not subject or not sentence.subject.name:
        return True
    return not subject.isdisjoint(sentence.lemmas) or all(
        any(word.lemma in claim.lemmas for word in one.subject.name) for one in (sentence, following)
    )


def _paragraph(sentence: Sentence) -> tuple[int, int]:
    return sentence.source, sentence.line.paragraph
