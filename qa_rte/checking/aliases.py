"""Other ways in which a sentence may write a claim's name, beyond those that the alignment knows."""

from difflib import get_close_matches
from functools import cache

from qa_rte.checking.phrase import Phrase
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

_SHORTEST = 3
_SAME_SPELLING = 0.85
_PROCLITICS = ("", "و", "ل", "ول")


def has_alias(sentence: Phrase, claim: Phrase, at: int) -> bool:
    """Whether the sentence has the claim's word `at` spaced otherwise, misspelt, or as a state's capital."""
    stated = fold(" ".join(sentence.tokens))
    before, word, after = ("", *map(fold, claim.tokens), "")[at : at + 3]
    tokens = stated.split()
    if not {before + word, word + after}.isdisjoint(tokens) or word in map(str.__add__, tokens, tokens[1:]):
        return True
    is_unknown = claim.words[at].traits & Trait.UNKNOWN and len(word) > _SHORTEST
    if is_unknown and get_close_matches(word, tokens, 1, _SAME_SPELLING):
        return True
    # A capital speaks for its state, but what happens in a state need not happen in its capital.
    is_location = bool(at) and claim.words[at - 1].is_among("locatives")
    return any(
        (word in spellings and not is_location and any(stem in stated for stem in stems))
        or (any(stem in word for stem in stems) and not spellings.isdisjoint(tokens))
        for spellings, stems in _capitals()
    )


@cache
def _capitals() -> list[tuple[frozenset[str], list[str]]]:
    return [
        (
            frozenset(start + name for name in fold(names).split() for start in _PROCLITICS),
            fold(stems).split("|"),
        )
        for names, stems in word_lists("responses")["capitals"].items()
    ]
