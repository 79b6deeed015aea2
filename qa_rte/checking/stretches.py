"""Choose the stretches of the sources against which a claim is judged."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.checking.clauses import Word
from qa_rte.checking.sources import Sentence, Sources

_MOST_TRIED = 3
# A stretch is tried only if it covers at least this share of what the best one does.
_CLOSE_TO_BEST = 0.75
# Two neighbours come before one sentence when together they cover this much more of the claim.
_NEIGHBOUR_GAIN = 0.1


class Stretch(NamedTuple):
    """Sentences `first` to `last` of the sources, inclusive, and the `text` that the model reads for them."""

    first: int
    last: int
    text: str


def likeliest_stretches(sources: Sources, words: list[Word], shares: dict[int, Array]) -> list[Stretch]:
    """Best first, given the share of the claim that each shortlisted sentence holds in each of its words."""
    lemmas = {word.lemma for word in words}
    found = sorted(_stretches(sources, lemmas, shares), key=lambda item: -item[0])
    close = [stretch for cover, stretch in found if cover >= _CLOSE_TO_BEST * found[0][0]]
    return close[:_MOST_TRIED]


def _stretches(
    sources: Sources, lemmas: set[int], shares: dict[int, Array]
) -> Iterator[tuple[float, Stretch]]:
    for place, held in shares.items():
        sentence = sources.sentences[place]
        cover = float(held.sum())
        cover += (1 - cover) * min(2 * len(sentence.unsaid(lemmas)) / len(lemmas), 1)
        yield cover, Stretch(place, place, sentence.text_for(lemmas))
        if place + 1 in shares and _continues(
            sources, sentence, following := sources.sentences[place + 1], lemmas
        ):
            joined = float(np.maximum(held, shares[place + 1]).sum()) - _NEIGHBOUR_GAIN
            if joined > max(cover, shares[place + 1].sum()):
                text = sources.texts[sentence.source][sentence.evidence.start : following.evidence.end]
                yield joined, Stretch(place, place + 1, text)


def _continues(sources: Sources, sentence: Sentence, following: Sentence, lemmas: set[int]) -> bool:
    """Whether two sentences may be read together: in one paragraph, and not about different people."""
    gap = sources.texts[sentence.source][sentence.evidence.end : following.evidence.start]
    if sentence.source != following.source or gap.count("\n") > 1:
        return False
    subject = {word.lemma for word in following.subject.name}
    if following.subject.refers_back or not subject or not sentence.subject.name:
        return True
    is_introduced = not subject.isdisjoint(word.lemma for word in sentence.words)
    return is_introduced or all(
        any(word.lemma in lemmas for word in one.subject.name) for one in (sentence, following)
    )
