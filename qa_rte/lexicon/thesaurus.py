"""The Arabic thesaurus."""

from collections.abc import Iterator

from qa_rte.lexicon.tables import unpack_rows
from qa_rte.store.bundle import load_bundle
from qa_rte.store.shipped import DATA
from qa_rte.text.normalize import clean, fold

THESAURUS_FILE = DATA / "thesaurus.npz"


def read_synonym_pairs() -> Iterator[tuple[str, str, bool]]:
    """Each headword with each of its synonyms, and whether they are verbs."""
    for kind, headword, *synonyms in unpack_rows(load_bundle(THESAURUS_FILE)["groups"]):
        for synonym in synonyms:
            yield headword, synonym, kind == "verb"


class Thesaurus:
    def __init__(self) -> None:
        self._synonyms: dict[str, set[str]] = {}
        for headword, synonym, _ in read_synonym_pairs():
            self._synonyms.setdefault(fold(headword), set()).add(synonym)
            self._synonyms.setdefault(fold(synonym), set()).add(headword)

    def synonyms(self, lemma: str) -> list[str]:
        """The words listed under this one, and those that it is listed under."""
        return sorted(self._synonyms.get(fold(clean(lemma)), ()))
