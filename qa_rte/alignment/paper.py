"""The matrix of Ben-Sghaier, Bakari and Neji, on Arabic WordNet alone."""

from dataclasses import replace
from functools import cache

import numpy as np

from qa_rte.alignment.matrices import Matrices
from qa_rte.alignment.sentences import Language, Sentences
from qa_rte.arrays import Array
from qa_rte.lazy import lazy
from qa_rte.senses import Lesk


class PaperMatrices(Matrices):
    """For sentences analysed in a `paper_language`."""

    @lazy
    def wu_palmer(self) -> Array:
        """Wu-Palmer between the chosen senses. A word that the wordnet lacks matches only itself."""
        sense_h, sense_t = self.grid.sides(self.sentences.senses)
        scores = self.sentences.language.lexicon.shallow_taxonomy.wup(sense_h, sense_t)
        return np.where((sense_h < 0) | (sense_t < 0), self.same_word, scores)

    def similarity(self) -> Array:
        """The paper's score for each matrix."""
        return self.wu_palmer_links.similarity(self.wu_palmer)


@cache
def paper_language(language: Language) -> Language:
    """The paper's senses: a word missing from the wordnet is tried by its root, then Lesk chooses."""
    lexicon = language.lexicon
    lesk = Lesk(lexicon, language.analyzer, method="original", strict=True)

    def choose(sentences: Sentences) -> Array:
        listed = lexicon.strict_senses.lengths(sentences.entries) > 0
        entries = np.where(listed, sentences.entries, lexicon.root_entries(sentences.root, sentences.pos))
        return lesk.choose(entries, sentences.word_offsets)

    return replace(language, choose_senses=choose)
