"""Prepare pairs of strings for alignment: clean the texts, rewrite the questions, split long hypotheses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qa_rte.features.batch import Pair
from qa_rte.questions import Kind, Rewriter
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.normalize import clean
from qa_rte.text.pieces import Piece, split_pieces
from qa_rte.text.tokens import is_word, split_tokens

# Longer sentences are cut, which bounds the size of a matrix.
LONGEST_SENTENCE = 900
_MOST_TERMS = 120


class Prepared(NamedTuple):
    """A text with its sentences, and a hypothesis with the parts that are judged one by one."""

    text: str
    pieces: list[Piece]
    rewrite: Rewrite
    parts: list[Rewrite]
    hypothesis: str

    def simple_pairs(self) -> list[Pair]:
        return [(self.pieces, part) for part in self.parts] if self.pieces else []


def prepare(
    rewriter: Rewriter, pairs: Sequence[tuple[str, str]], kinds: Sequence[Kind | None]
) -> list[Prepared]:
    """Each distinct text and hypothesis is prepared once."""
    texts = {text: split_pieces(clean(text), LONGEST_SENTENCE) for text in {text for text, _ in pairs}}
    asked = [(hypothesis, kind) for (_, hypothesis), kind in zip(pairs, kinds, strict=True)]
    distinct = list(dict.fromkeys(asked))
    rewrites = {
        key: (rewrite, _parts(key[0], rewrite))
        for key, rewrite in zip(distinct, rewriter.rewrite_many(distinct), strict=True)
    }
    return [
        Prepared(text, texts[text], *rewrites[key], key[0])
        for (text, _), key in zip(pairs, asked, strict=True)
    ]


def _parts(hypothesis: str, rewrite: Rewrite) -> list[Rewrite]:
    """A post's separate questions, or a statement's sentences. Nothing if there is no word."""
    if rewrite.is_question:
        parts = [part for part in rewrite.parts or (rewrite,) if any(map(is_word, part.terms))]
        # A question of nothing but its question word is matched as it stands.
        parts = parts or [replace(rewrite, terms=tuple(split_tokens(clean(hypothesis))))]
    else:
        cleaned = clean(hypothesis)
        pieces = split_pieces(cleaned, LONGEST_SENTENCE)
        parts = [Rewrite(cleaned[start:end], None, False, tuple(tokens)) for start, end, tokens in pieces]
    return [short for part in parts for short in _shortened(part) if any(map(is_word, short.terms))]


def _shortened(part: Rewrite) -> list[Rewrite]:
    if len(part.terms) <= _MOST_TERMS:
        return [part]
    starts = range(0, len(part.terms), _MOST_TERMS)
    return [replace(part, terms=part.terms[start : start + _MOST_TERMS]) for start in starts]
