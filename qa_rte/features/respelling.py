"""Give each word its commonest spelling, so that an encoder reads اين المكتبه as أين المكتبة."""

import re
from functools import cache, lru_cache

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.frequencies import form_frequencies
from qa_rte.morphology import load_analyzer
from qa_rte.text.normalize import fold, key

_WORD = re.compile("[ء-يپچژڤگی]+")
_LONE_AND = re.compile(r"(?<!\w)و +(?=[ء-ي]{2})")


def respell(cleaned: str, analyzer: str) -> str:
    """A word that the named analyser takes for another one, as علي is beside على, stays as written."""
    return _WORD.sub(lambda word: _commonest(word[0], analyzer), _LONE_AND.sub("و", cleaned))


@lru_cache(maxsize=1 << 15)
def _commonest(word: str, analyzer: str) -> str:
    keys, forms = _forms_by_fold()
    wanted = np.uint64(key(fold(word)))
    for form in forms[keys.searchsorted(wanted) : keys.searchsorted(wanted, "right")].tolist():
        if form == word:
            break
        written, common = load_analyzer(analyzer).read([[word], [form]])["lemma"]
        if written == common:
            return form
    return word.replace("ی", "ي")


@cache
def _forms_by_fold() -> tuple[Array, Array]:
    """The keys of folded forms in order, and the forms; among equal keys the commonest comes first."""
    forms = list(form_frequencies())
    keys = np.array([key(folded) for folded in fold("\n".join(forms)).split("\n")], np.uint64)
    order = np.argsort(keys, kind="stable")
    return keys[order], np.array(forms)[order]
