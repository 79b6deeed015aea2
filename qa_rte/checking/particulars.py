"""The parts of a claim that no paraphrase may change: its names, its figures and whom it is about.

A model weighs a claim as a whole, and one wrong name among twenty right words can slip past it.
"""

import numpy as np

from qa_rte.checking.aliases import has_alias
from qa_rte.checking.claims import Assertion
from qa_rte.checking.clauses import find_subject
from qa_rte.checking.overlap import bearing_out
from qa_rte.checking.phrase import Phrase
from qa_rte.checking.sources import Sources
from qa_rte.checking.stretches import Match
from qa_rte.features.aligned import FOUND
from qa_rte.lexicon.pos import Pos


def is_in_doubt(sources: Sources, assertion: Assertion, claim: Phrase, stretch: tuple[Match, ...]) -> bool:
    """Whether the stretch changes one of the claim's names or figures, or is about somebody else."""
    return (
        _lacks_figure(claim, stretch)
        or _lacks_name(sources, claim, stretch)
        or _has_other_subject(claim, stretch)
        or all(_is_about_another(sources, assertion, match) for match in stretch)
    )


def _lacks_figure(claim: Phrase, stretch: tuple[Match, ...]) -> bool:
    figures = [
        (found, token)
        for found in claim.quantities
        for token in claim.tokens[found.first : found.last]
        if token[0].isdigit() and not any(token in match.sentence.tokens for match in stretch)
    ]
    return not all(
        any(bearing_out(match.sentence.quantities, found) for match in stretch) for found, _ in figures
    )


def _lacks_name(sources: Sources, claim: Phrase, stretch: tuple[Match, ...]) -> bool:
    """A name may come from elsewhere in the source, unless the stretch has another word in its place."""
    overlap = stretch[0].overlap
    is_found = np.hstack([match.overlap.known for match in stretch]) >= FOUND
    missing = np.flatnonzero(overlap.is_name & ~is_found.any(axis=1)).tolist()
    if not missing:
        return False
    stated = [match.sentence.words[column] for match in stretch for column in match.overlap.columns]
    # Padded, so that every word has two neighbours and the edges of the two texts match each other.
    matches = np.pad(is_found, 1)
    matches[0, 0] = matches[-1, -1] = True
    is_spare = ~is_found.any(axis=0)
    is_name = np.array([word.is_name for word in stated])
    unsaid = stretch[0].sentence.unsaid(claim.lemmas)
    governed = {
        _governed_kind(match.sentence, column)
        for match in stretch
        for column in match.overlap.columns[match.overlap.known.max(axis=0) < FOUND].tolist()
    }
    for row in missing:
        at = int(overlap.rows[row])
        word, before, after = claim.words[at], matches[row, :-2], matches[row + 2, 2:]
        is_replaced = (is_spare & before & after).any()
        if (
            (word.lemma in unsaid and not is_replaced)
            or any(found.first <= at < found.last for found in claim.quantities)
            or any(has_alias(match.sentence, claim, at) for match in stretch)
        ):
            continue
        if is_replaced or (is_spare & (before | after) & is_name).any():
            return True
        if (kind := _governed_kind(claim, at)) and kind in governed:
            return True
        if not (word.pos == Pos.ADJ or sources.mentions(stretch[0].sentence.source, word)):
            return True
    return False


def _governed_kind(phrase: Phrase, at: int) -> str:
    """The kind of a name that follows a preposition."""
    is_governed = at and phrase.words[at].is_name and phrase.words[at - 1].is_among("prepositions")
    return phrase.kinds[at] if is_governed else ""


def _has_other_subject(claim: Phrase, stretch: tuple[Match, ...]) -> bool:
    """Whether each names a subject that the other does not mention."""
    (sentence, overlap), *rest = stretch
    subject = {word.lemma for word in find_subject(claim.words).name}
    if rest or not subject or not sentence.subject.name or sentence.subject.refers_back:
        return False
    is_found = overlap.known >= FOUND
    claimed = [claim.words[row].lemma in subject for row in overlap.rows]
    stated = [sentence.words[column] in sentence.subject.name for column in overlap.columns]
    if is_found[claimed].any() or is_found[:, stated].any() or sentence.unsaid(frozenset(subject)):
        return False
    return not any(has_alias(sentence, claim, at) for at in overlap.rows[claimed].tolist())


def _is_about_another(sources: Sources, assertion: Assertion, match: Match) -> bool:
    """Whether the claim's "he" is somebody that the sentence lacks, and the other way round."""
    subject = {word.lemma for word in match.sentence.subject.name}
    return (
        bool(assertion.antecedent and subject)
        and assertion.antecedent.isdisjoint(subject | match.sentence.lemmas)
        and assertion.mentioned.isdisjoint(subject)
        and assertion.antecedent.isdisjoint(word.lemma for word in sources.latest_subject(match.sentence))
    )
