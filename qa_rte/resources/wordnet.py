"""An Arabic wordnet in WN-LMF, tied to WordNet 3.0 through the Interlingual Index (ILI)."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from qa_rte.arrays import Array
from qa_rte.errors import InputError
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.tables import pack_rows, unpack_rows
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.resources.store import Imported
from qa_rte.resources.wordlists import ARABIC, plain
from qa_rte.resources.xml_stream import xml_elements
from qa_rte.store.bundle import Bundle
from qa_rte.store.sources import Source
from qa_rte.text.normalize import clean, fold

# The index began as the synsets of WordNet 3.0: these parts of speech in turn, each by offset.
_ILI_ORDER = (Pos.ADJ, Pos.ADV, Pos.VERB, Pos.NOUN)
_ILI_FROM_WORDNET = 117_659
_ILI = re.compile(r"i([1-9][0-9]{0,8})")


class AddedWordnet:
    def __init__(self, arrays: Bundle, taxonomy: Taxonomy) -> None:
        synsets = ili_synsets(taxonomy)[arrays["ili"] - 1].tolist()
        self._glosses = dict(zip(synsets, unpack_rows(arrays["glosses"]), strict=True))
        self._senses: dict[str, list[int]] = {}
        for synset, members in zip(synsets, unpack_rows(arrays["members"]), strict=True):
            for member in dict.fromkeys(map(fold, members)):
                self._senses.setdefault(member, []).append(synset)

    def glosses(self, synset: int) -> list[str]:
        return self._glosses.get(synset, [])

    def senses(self, lemma: str) -> list[int]:
        return self._senses.get(fold(clean(lemma)), [])


def ili_synsets(taxonomy: Taxonomy) -> Array:
    """The synset of `i1`, `i2` and so on."""
    return np.concatenate([np.flatnonzero(taxonomy.pos == pos) for pos in _ILI_ORDER])


def import_wordnet(sources: Sequence[Source]) -> Imported:
    members: dict[str, list[str]] = defaultdict(list)
    synsets: dict[int, list[tuple[str, list[str]]]] = defaultdict(list)
    unlinked = 0
    for source in sources:
        for element in xml_elements(source, "LexicalEntry", "Synset"):
            if element.tag.endswith("LexicalEntry"):
                lemmas = _arabic([lemma.get("writtenForm", "") for lemma in element.iterchildren("{*}Lemma")])
                for sense in element.iterchildren("{*}Sense"):
                    members[sense.get("synset")] += lemmas
            elif (ili := _ILI.fullmatch(element.get("ili", ""))) and int(ili[1]) <= _ILI_FROM_WORDNET:
                definitions = [definition.text or "" for definition in element.iterchildren("{*}Definition")]
                synsets[int(ili[1])].append((element.get("id"), _arabic(definitions)))
            else:
                unlinked += 1
    rows = [
        (
            ili,
            [word for name, _ in found for word in members[name]],
            [text for _, texts in found for text in texts],
        )
        for ili, found in sorted(synsets.items())
    ]
    rows = [row for row in rows if row[1] or row[2]]
    if not rows:
        raise InputError(f"{sources[0].name} is not a WN-LMF wordnet of Arabic synsets with `ili` attributes")
    ilis, words, glosses = zip(*rows, strict=True)
    counts = {
        "synsets": len(rows),
        "words": len({word for row in words for word in row}),
        "glosses": sum(map(len, glosses)),
        "synsets outside WordNet 3.0 left out": unlinked,
    }
    return Imported(
        {"ili": np.array(ilis, np.int32), "members": pack_rows(words), "glosses": pack_rows(glosses)}, counts
    )


def _arabic(texts: list[str]) -> list[str]:
    return list(filter(ARABIC.search, map(plain, texts)))
