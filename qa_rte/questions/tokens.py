"""The tokens of a question, which keep the user's spelling beside the one that rules match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait, Word
from qa_rte.questions.rules import rules
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens, token_spans

_UNREAD = Word("", Pos.PARTICLE, None, "", "", "", 0, 0.0)
PAUSES = frozenset(",،:;؛.-–—|")
QUOTES = frozenset('"«»“”')
_PART_OF_A_PHRASE = QUOTES | frozenset("'()[]%$€£+#°")


@dataclass(slots=True)
class Token:
    text: str  # as the user wrote it
    word: str  # cleaned
    folded: str
    spaced: bool = True  # whether a space comes before it
    is_term: bool = True
    reading: Word = _UNREAD

    def among(self, word_list: str) -> bool:
        return self.folded in rules().words[word_list]

    def has(self, traits: int) -> bool:
        return bool(self.reading.traits & traits)

    @property
    def bare(self) -> str:
        """The folded word without the article."""
        return self.folded if self.folded in rules().heads else self.folded.removeprefix("ال")

    @property
    def is_verb(self) -> bool:
        return self.reading.pos == Pos.VERB

    @property
    def is_definite(self) -> bool:
        return self.has(Trait.DEFINITE) or (self.has(Trait.UNKNOWN) and self.word.startswith("ال"))

    @property
    def is_doubled(self) -> bool:
        """Whether it is written with a shadda, which alone tells عدّد from عدد."""
        return "\u0651" in self.text

    def unmatched(self) -> "Token":
        """The same token, kept in the statement but left out of the terms."""
        return replace(self, is_term=False)


def tokenize(text: str) -> list[Token]:
    words = split_tokens(clean(text))
    folded = fold(" ".join(words)).split(" ") if words else []
    tokens: list[Token] = []
    previous_end = 0
    for word, plain, (start, end) in zip(words, folded, token_spans(text), strict=True):
        # One glyph, such as ﷺ, can hold several words; the first of them carries it.
        written = text[max(start, previous_end) : end]
        tokens.append(Token(written, word, plain, start > previous_end or not tokens, is_word(word)))
        previous_end = end
    return tokens


def read(tokens: Sequence[Token], analyzer: Analyzer) -> None:
    """Give each token its reading."""
    give(tokens, analyzer.describe([token.word for token in tokens]))


def give(tokens: Sequence[Token], readings: Sequence[Word]) -> None:
    for token, reading in zip(tokens, readings, strict=True):
        token.reading = reading


def written(word: str, *, is_term: bool = True) -> Token:
    """A token that stands nowhere in the user's text, or is part of one that does."""
    return Token(word, word, fold(word), is_term=is_term)


def added(wording: str) -> Token:
    """One of the words that the rewriter writes."""
    return written(rules().wording[wording], is_term=False)


def folded_words(tokens: Iterable[Token]) -> list[str]:
    return [token.folded for token in tokens]


def trimmed(tokens: Sequence[Token]) -> list[Token]:
    """`tokens` without the pauses, stops and emoji at either end."""
    start, end = 0, len(tokens)
    while start < end and not _is_kept(tokens[start].word):
        start += 1
    while start < end and not _is_kept(tokens[end - 1].word):
        end -= 1
    if start == end:
        return []
    first, *others = tokens[start:end]
    return [first if first.spaced else replace(first, spaced=True), *others]


def _is_kept(word: str) -> bool:
    return is_word(word) or word in _PART_OF_A_PHRASE


def joined(tokens: Sequence[Token]) -> str:
    """Tokens as text, spaced as the user spaced them."""
    return "".join(
        f" {token.text}" if token.spaced and token.text else token.text for token in tokens
    ).strip()
