"""Lemma counts and roots from the arramooz package. They are GPL data and stay there."""

import re

from qa_rte.lexicon.dictionary import query
from qa_rte.lexicon.pos import Pos
from qa_rte.text.normalize import clean

_MARKS = str.maketrans("\u064f\u0650\u0651", "ui~", "\u064b\u064c\u064d\u064e\u0652\u0670")
_POS = {
    "noun": Pos.NOUN,
    "noun_quant": Pos.NOUN,
    "abbrev": Pos.NOUN,
    "noun_prop": Pos.NAME,
    "verb": Pos.VERB,
    "adj": Pos.ADJ,
    "adj_comp": Pos.ADJ,
    "adj_num": Pos.ADJ,
    "adv": Pos.ADV,
}
_ROOT = re.compile("[ء-ي]{3,4}")


def lemma_counts() -> dict[str, list[tuple[str, Pos, int]]]:
    """For each unvowelled lemma, the `vowels`, part of speech and count in news text of its words."""
    counts: dict[str, list[tuple[str, Pos, int]]] = {}
    sql = "SELECT vocalized, unvocalized, word_type, freq FROM wordfreq ORDER BY id"
    for vocalized, lemma, word_type, count in query("wordfreq", sql):
        word = (vowels(vocalized.translate(_MARKS)), _POS.get(word_type, Pos.PARTICLE), count)
        counts.setdefault(clean(lemma), []).append(word)
    return counts


def vowels(vocalized: str) -> str:
    """The marks that tell homographs apart. Sources differ on the others, and on their order."""
    return "".join(sorted(mark for mark in vocalized if mark in "ui~"))


def lemma_roots() -> dict[tuple[str, bool], list[str]]:
    """The roots of each unvowelled lemma; the key also says whether it is a verb."""
    roots: dict[tuple[str, bool], list[str]] = {}
    for table in ("nouns", "verbs"):
        for lemma, root in query("arabicdictionary", f"SELECT unvocalized, root FROM {table} ORDER BY id"):
            roots.setdefault((lemma, table == "verbs"), []).extend(_ROOT.findall(root or ""))
    return roots
