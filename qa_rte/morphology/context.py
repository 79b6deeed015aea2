"""Choose among each token's rival readings by how well they suit their neighbours."""

from fnmatch import filter as matching
from functools import cache, lru_cache

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists

RIVALS = 3
# A token's cues: for each rival its prior in decibels, the face that it shows to the word before
# it, and the face that it shows to the word after it.
CUES = 3 * RIVALS
NO_RIVAL = -120
_ROUNDS = 2
_PREPOSITION = Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA
_VERB_FACES = {Trait.SPEAKER: "verb_speaker", Trait.PAST: "verb_past", Trait.COLLOQUIAL: "verb_colloquial"}


def choose(cues: Array) -> Array:
    """The best rival of each token, from one row of `CUES` numbers a token.

    This is max-product message passing along the chain, cut off `_ROUNDS` tokens away so that a whole
    batch takes a fixed number of array operations. A token with one reading, such as the edge
    between two sentences, passes nothing on.
    """
    priors, fronts, backs = cues.T.astype(np.int16, order="C").reshape(3, RIVALS, -1)
    fit = _fit()
    links = fit.take((backs[:, :-1] * len(fit))[:, None] + fronts[:, 1:])
    forward, backward = priors.copy(), priors.copy()
    for _ in range(_ROUNDS):
        np.add((links + forward[:, None, :-1]).max(0), priors[:, 1:], out=forward[:, 1:])
        np.add((links + backward[:, 1:]).max(1), priors[:, :-1], out=backward[:, :-1])
    return (forward + backward - priors).argmax(0)


@lru_cache(maxsize=1 << 14)
def faces(pos: int, traits: int, role: str, accusative: bool) -> tuple[int, int]:
    """What a reading looks like to the word before it and to the word after it."""
    plain = _plain_face(pos, traits, accusative)
    front = back = role or plain
    if role in word_lists("context")["seen_only_from_behind"]:
        front = plain
    if traits & Trait.PRONOUN_SUFFIX and pos != Pos.NOUN and role:
        back = "pronoun" if pos == Pos.PARTICLE else plain
    if traits & Trait.DEFINITE and role == "name_part":
        front = back = plain
    if traits & _PREPOSITION:
        front = "preposition"
    elif traits & Trait.CONJUNCTION:
        front = f"and_{Pos(pos).name.lower()}"
    names = word_lists("context")["faces"]
    return names.index(front), names.index(back)


def _plain_face(pos: int, traits: int, accusative: bool) -> str:
    name = Pos(pos).name.lower()
    if pos == Pos.VERB:
        return next((face for trait, face in _VERB_FACES.items() if traits & trait), "verb_present")
    if pos == Pos.NAME:
        return "name_the" if traits & Trait.DEFINITE else "name"
    if pos not in (Pos.NOUN, Pos.ADJ):
        return name
    if accusative:
        return f"{name}_accusative"
    state = "the" if traits & Trait.DEFINITE else "owned" if traits & Trait.PRONOUN_SUFFIX else "bare"
    agreement = "f" if traits & Trait.FEMININE else "p" if traits & Trait.PLURAL else "m"
    return f"{name}_{state}_{agreement}"


@cache
def _fit() -> Array:
    """Decibels for each pair of faces, earlier word first."""
    rules = word_lists("context")
    names = rules["faces"]

    def rows(patterns: str) -> list[int]:
        return sorted(
            {names.index(name) for pattern in patterns.split() for name in matching(names, pattern)}
        )

    fit = np.zeros((len(names), len(names)), np.int16)
    for earlier, later, decibels in rules["pairs"]:
        fit[np.ix_(rows(earlier), rows(later))] += decibels
    return fit
