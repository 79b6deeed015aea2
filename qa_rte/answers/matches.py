"""Where a question's words are in a sentence."""

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import Rewrite

_VECTOR_SCALE = 1 / 127**2
_ALIKE = 0.6
_REACH = 10
_FADING = 0.8 ** np.abs(np.arange(-_REACH, _REACH + 1))


class Matches:
    """Marks on the tokens of `text`. `vectors` has a row for each of them, then for each of `asked`."""

    def __init__(self, rewrite: Rewrite, text: Array, asked: Array, vectors: Array) -> None:
        rows = asked[:, None]
        is_content = rows["traits"] & Trait.STOP.value == 0
        lemma, other = rows["lemma"], rows["other_lemma"]
        same = (lemma == text["lemma"]) | (lemma == text["other_lemma"]) | (other == text["lemma"])
        is_foreign = (rows["traits"] | text["traits"]) & Trait.UNKNOWN.value != 0
        same |= (rows["sound"] == text["sound"]) & is_foreign
        same &= is_content & (text["traits"] & Trait.STOP.value == 0)
        cosine = vectors[len(text) :] @ vectors[: len(text)].T * _VECTOR_SCALE * is_content
        alike = same | (rows["root"] == text["root"]) & is_content | (cosine > _ALIKE)
        is_focus = np.array([term == rewrite.focus for term in rewrite.terms], bool)
        content = np.flatnonzero(is_content)
        # A name that merely sounds like one in the question may still be the answer.
        self.repeated = (lemma == text["lemma"]).any(axis=0)
        self.matched = same.any(axis=0)
        self.focus = alike[is_focus].any(axis=0)
        self.verb = alike[asked["pos"] == Pos.VERB.value].any(axis=0)
        ends = same[content[:1]].any(axis=0), same[content[-1:]].any(axis=0)
        likeness = cosine.max(axis=0, initial=0), cosine[is_focus].max(axis=0, initial=0)
        self.marks = np.array([self.matched, alike.any(axis=0), self.focus, self.verb, *ends, *likeness])
        self._shares = np.maximum(same, _ALIKE * alike) / max(len(content), 1)

    def context(self, is_break: Array, fits: Array) -> Array:
        """How much of the question stands before each token, after it, in its clause and around it."""
        before = np.maximum.accumulate(self._shares, axis=1).sum(axis=0)
        after = np.maximum.accumulate(self._shares[:, ::-1], axis=1).sum(axis=0)[::-1]
        by_token = self._shares.sum(axis=0)
        clause = np.cumsum(is_break)
        in_clause = np.minimum(np.bincount(clause, by_token), 1)[clause]
        around = np.convolve(by_token, _FADING)[_REACH:-_REACH]
        fitting = around * fits
        return np.array([before, after, in_clause, around, fitting / (fitting.max() + 1e-6)])
