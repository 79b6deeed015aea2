"""Rough seconds of one core that the engine will take.

They only choose a lane and the size of slices, so being out by a factor of two or three is harmless.
"""

from collections.abc import Iterable
from unicodedata import normalize

from qa_rte.engine import Engine

_PER_PAIR = 1e-4
_PER_WORD = 1e-5
_PER_WORD_PAIR = 5e-8
_ENCODER_PER_PAIR = 0.01
_ENCODER_PER_WORD = 5e-4
# Of a long text, an encoder reads only the evidence and what surrounds it.
_ENCODER_WORDS = 200
_CHARS_PER_WORD = 5
_CLAIM_WORDS = 12
_STRETCHES_PER_CLAIM = 3
# Each sentence measure builds its own matrices, and several compare every sense with every other.
_SIMILARITY_PASSES = 40


def words(text: str) -> int:
    """About how many words the engine will see. One ligature can stand for four."""
    plain = normalize("NFKC", text)
    return max(len(plain) // _CHARS_PER_WORD, plain.count(" "), bool(plain))


class Costs:
    def __init__(self, engine: Engine) -> None:
        self._is_neural = any(model.card.encoders for model in engine.model.chain)

    def reading(self, text: str) -> float:
        return _PER_WORD * words(text)

    def pair(self, text_words: int, hypothesis_words: int) -> float:
        return _aligning(text_words, hypothesis_words) + self._encoding(text_words, hypothesis_words)

    def explaining(self, text: str, hypothesis: str) -> float:
        return 2 * self.pair(words(text), words(hypothesis))

    def validating(self, question: str, options: Iterable[str], passage: str) -> float:
        asked, stated = words(question), words(passage)
        return sum(self.pair(stated, asked + words(option)) for option in options)

    def verifying(self, response: str, sources: Iterable[str]) -> float:
        """The sources are indexed once, and each claim is judged against a few of their sentences."""
        trials = (1 + words(response) // _CLAIM_WORDS) * _STRETCHES_PER_CLAIM
        return sum(map(self.reading, sources)) + trials * self.pair(4 * _CLAIM_WORDS, _CLAIM_WORDS)

    def comparing(self, a: str, b: str) -> float:
        sizes = words(a), words(b)
        return _SIMILARITY_PASSES * _aligning(*sizes) + self._encoding(*sizes)

    def _encoding(self, text_words: int, hypothesis_words: int) -> float:
        read = min(text_words, _ENCODER_WORDS) + hypothesis_words
        return _ENCODER_PER_PAIR + _ENCODER_PER_WORD * read if self._is_neural else 0


def _aligning(text_words: int, hypothesis_words: int) -> float:
    return (
        _PER_PAIR
        + _PER_WORD * (text_words + hypothesis_words)
        + _PER_WORD_PAIR * text_words * hypothesis_words
    )
