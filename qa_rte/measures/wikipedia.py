"""Wikipedia relatedness between two terms: the best score over the articles that each may mean."""

import numpy as np

from qa_rte.arrays import Ragged
from qa_rte.measures.relatedness import Variant
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.word_pairs import WordPairs


def wikipedia(variant: Variant, words: WordPairs) -> Scored:
    index = words.knowledge.wikipedia()
    found: list[list[int]] = []
    for text, term in zip(words.texts, words.terms, strict=True):
        forms = (text, term.text, term.bare, term.lemma, *map(words.lexicon.lemma, term.otherwise))
        spellings = map(index.articles, forms)
        found.append(next((articles.tolist() for articles in spellings if len(articles)), []))
    articles = Ragged.of(found)
    first, second = words.sides(articles)
    known = words.known(articles, articles)
    scores = np.full(len(known), np.nan)
    for pair in np.flatnonzero(known).tolist():
        scores[pair] = variant.scores(index, first[pair], second[pair]).max()

    def working(pair: int) -> Working:
        return (
            variant.working(index, first[pair], second[pair])
            if known[pair]
            else words.unknown(articles, pair)
        )

    return Scored(scores, working)
