"""Spell out the analysis of sentences as tokens that point into the user's text."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from qa_rte.alignment.sentences import Language, Sentences
from qa_rte.features.hypotheses import LONGEST_SENTENCE
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.results import Token
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.pieces import split_pieces
from qa_rte.text.tokens import is_word

_POS_NAMES = {pos: pos.name.lower() for pos in Pos}


def analyze(language: Language, text: str) -> list[Token]:
    """The words and numbers of a text."""
    cleaned = clean(text)
    pieces = split_pieces(cleaned, LONGEST_SENTENCE)
    if not pieces:
        return []
    sentences = Sentences(language, [piece.tokens for piece in pieces])
    tokens = describe(sentences, range(len(pieces)), text, pieces[0].start)
    return [token for index, token in tokens.items() if is_word(sentences.tokens[index])]


def describe(sentences: Sentences, which: range, text: str, start: int = 0) -> dict[int, Token]:
    """Some sentences' tokens, by their numbers in the batch. They lie in `clean(text)` after `start`."""
    language, offsets = sentences.language, sentences.token_offsets.tolist()
    taxonomy = language.lexicon.taxonomy
    indexes = range(offsets[which.start], offsets[which.stop])
    words = chain.from_iterable(
        language.analyzer.describe_many([sentences.tokens[offsets[i] : offsets[i + 1]] for i in which])
    )
    senses = dict(zip(sentences.token_of.tolist(), sentences.senses.tolist(), strict=True))
    spans = _locate(sentences.tokens[indexes.start : indexes.stop], text, start)
    named = cache(lambda sense: (taxonomy.name(sense), taxonomy.gloss(sense)) if sense >= 0 else (None, None))
    tokens = {}
    for index, word, (begin, end) in zip(indexes, words, spans, strict=True):
        sense, gloss = named(senses.get(index, -1))
        tokens[index] = Token(
            text=text[begin:end] or sentences.tokens[index],
            start=begin,
            end=end,
            lemma=word.lemma,
            pos=_POS_NAMES[word.pos],
            root=word.root,
            clitics=(word.prefix, word.suffix),
            stop=bool(word.traits & Trait.STOP),
            sense=sense,
            gloss=gloss,
        )
    return tokens


def _locate(tokens: Sequence[str], text: str, start: int) -> Iterator[tuple[int, int]]:
    """Each token's span in the user's text. Rewriting may have moved a question's words, or changed one."""
    cleaned, offsets = clean(text), OffsetMap(text)
    for token in tokens:
        found = cleaned.find(token, start)
        if found < 0:
            found = cleaned.find(token)
        if found < 0:
            yield 0, 0
        else:
            start = found + len(token)
            yield offsets.span(found, start)
