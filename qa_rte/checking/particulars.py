"""The parts of a claim that no paraphrase may change: its names, its figures and whom it is about.

A model weighs a claim as a whole, and one wrong name among twenty right words can slip past it.
"""

from collections.abc import Iterator

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.checking.claims import Assertion
from qa_rte.checking.clauses import Word, read_words
from qa_rte.checking.overlap import Overlap, bearing_out, overlaps
from qa_rte.checking.sources import Sentence, Sources
from qa_rte.checking.stretches import Stretch
from qa_rte.features.aligned import FOUND
from qa_rte.lexicon.pos import Pos
from qa_rte.text.quantities import find_quantities
from qa_rte.text.tokens import split_tokens

# What is left of a score when a particular is in doubt.
DOUBTED = 0.2


def doubts(language: Language, sources: Sources, trials: list[tuple[Assertion, Stretch]]) -> Iterator[bool]:
    """For each claim, whether its stretch changes one of its names or figures, or is about somebody else."""
    stretches = [sources.sentences[stretch.first : stretch.last + 1] for _, stretch in trials]
    phrases = [split_tokens(claim.statement) for claim, _ in trials]
    pairs = [
        ([sentence.pieces[0] for sentence in sentences], tuple(phrase))
        for sentences, phrase in zip(stretches, phrases, strict=True)
    ]
    claimed = read_words(language, phrases)
    for (claim, _), sentences, words, overlap in zip(
        trials, stretches, claimed, overlaps(language, pairs), strict=True
    ):
        yield (
            _lacks_figure(words, sentences)
            or _lacks_name(sources, words, sentences, overlap)
            or all(_is_about_another(claim, sentence) for sentence in sentences)
        )


def _lacks_figure(words: list[Word], sentences: list[Sentence]) -> bool:
    phrase = [word.text for word in words]
    stated = [quantity for one in sentences for quantity in find_quantities(one.pieces[0].tokens)]
    written = {word.text for one in sentences for word in one.words}
    return any(
        not bearing_out(stated, quantity)
        and any(
            token[0].isdigit() and token not in written for token in phrase[quantity.first : quantity.last]
        )
        for quantity in find_quantities(phrase)
    )


def _lacks_name(sources: Sources, words: list[Word], sentences: list[Sentence], overlap: Overlap) -> bool:
    """A name may come from elsewhere in the source, unless the stretch has another word in its place."""
    is_found = overlap.known >= FOUND
    stated = [word for sentence in sentences for word in sentence.words]
    counted = {
        at
        for found in find_quantities([word.text for word in words])
        for at in range(found.first, found.last)
    }
    # Padded, so that every word has two neighbours and the edges of the two texts match each other.
    matches = np.pad(is_found, 1)
    matches[0, 0] = matches[-1, -1] = True
    is_spare = ~is_found.any(axis=0)
    is_name = np.array([stated[column].is_name for column in overlap.columns])
    sentence_of = overlap.columns >= len(sentences[0].words)
    for row in np.flatnonzero(overlap.is_name).tolist():
        word, own = words[overlap.rows[row]], is_found[row]
        before, after = matches[row, :-2], matches[row + 2, 2:]
        if overlap.rows[row] in counted or (own & (before | after)).any():
            continue
        # Another name next to the same word is no rival within one sentence, where both may be in a list.
        is_apart = ~np.isin(sentence_of, sentence_of[own])
        if (is_spare & (before & after | (before | after) & is_name & is_apart)).any():
            return True
        if not (own.any() or word.pos == Pos.ADJ or sources.mentions(sentences[0].source, word)):
            return True
    return False


def _is_about_another(claim: Assertion, sentence: Sentence) -> bool:
    """Whether the claim's "he" is somebody that the sentence lacks, and the other way round."""
    subject = {word.lemma for word in sentence.subject.name}
    lemmas = subject | {word.lemma for word in (*sentence.words, *sentence.latest)}
    return (
        bool(claim.antecedent and subject)
        and claim.antecedent.isdisjoint(lemmas)
        and claim.mentioned.isdisjoint(subject)
    )
