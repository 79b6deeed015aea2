"""The entailment paper's score, and the cosine of word sets as a baseline."""

import numpy as np

from qa_rte.alignment.paper import PaperMatrices, paper_language
from qa_rte.alignment.sentences import Sentences
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.text_pairs import TextPairs


def hungarian(texts: TextPairs, directional: bool = False) -> Scored:
    """With `directional`, the matching's weight is shared among the first text's words alone."""
    sentences = Sentences(paper_language(texts.knowledge.language), texts.tokens)
    grid, _ = texts.grid(sentences.token_of)
    matrices = PaperMatrices(sentences, grid)
    links = matrices.wu_palmer_links
    weights = links.total(matrices.wu_palmer[links.cells])

    def working(pair: int) -> Working:
        sizes = {"words_a": grid.heights.item(pair), "words_b": grid.widths.item(pair)}
        return {
            "parts": {"weight": weights.item(pair), **sizes},
            "matches": texts.links(links, sentences.token_of, matrices.wu_palmer, pair),
        }

    return Scored(weights / grid.heights if directional else matrices.similarity(), working)


def cosine(texts: TextPairs) -> Scored:
    words = texts.firsts(np.flatnonzero(texts.is_word), texts.forms)
    pairs = texts.sentences.token_sentence[words] // 2
    order = np.lexsort((texts.forms[words], pairs))
    shared = order[:-1][(np.diff(pairs[order]) == 0) & (np.diff(texts.forms[words][order]) == 0)]
    counts = texts.counts(words)

    def working(pair: int) -> Working:
        found = np.sort(words[shared[pairs[shared] == pair]])
        return {
            "parts": {"words_a": counts.item(0, pair), "words_b": counts.item(1, pair)},
            "matches": texts.matches(found, found, np.ones(len(found))),
        }

    return Scored(
        np.bincount(pairs[shared], minlength=len(texts.pairs)) / np.sqrt(counts.prod(axis=0)), working
    )
