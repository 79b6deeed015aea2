"""WordNet 3.0 with its Arabic members. A synset is a number, the same in every view of the taxonomy."""

from enum import Enum
from functools import cached_property
from pathlib import Path

import numpy as np

from qa_rte.arrays import Array, Ragged, owners
from qa_rte.errors import InputError
from qa_rte.lexicon.hierarchy import Hierarchy
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.tables import Lines, unpack_ragged, unpack_rows
from qa_rte.store.bundle import Bundle, load_bundle, unpack_json, unpack_strings

GRAPH_FILE = "wordnet_graph.npz"
ENGLISH_FILE = "wordnet_english.npz"
ARABIC_FILE = "wordnet_arabic.npz"
POS_LETTERS = {"n": Pos.NOUN, "v": Pos.VERB, "a": Pos.ADJ, "s": Pos.ADJ, "r": Pos.ADV}


class Link(Enum):
    """Links between synsets other than is-a, by WordNet's pointer symbols."""

    DERIVATION = "+"
    PERTAINYM = "\\"
    ANTONYM = "!"
    SIMILAR = "&"
    ENTAILMENT = "*"
    CAUSE = ">"


class WordNet:
    """What is known of each synset. The English and Arabic words load when first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.graph = load_bundle(folder / GRAPH_FILE)

    @cached_property
    def english(self) -> Bundle:
        return load_bundle(self._folder / ENGLISH_FILE)

    @cached_property
    def arabic(self) -> Bundle:
        return load_bundle(self._folder / ARABIC_FILE)

    @cached_property
    def lines(self) -> dict[str, Lines]:
        english = {name: Lines(self.english[name]) for name in ("words", "definitions")}
        return english | {name: Lines(self.arabic[name]) for name in ("members", "roots")}

    @cached_property
    def sense_numbers(self) -> Ragged:
        return unpack_ragged(self.english, "sense_numbers")

    @cached_property
    def links(self) -> dict[Link, Ragged]:
        return {link: unpack_ragged(self.english, link.name.lower()) for link in Link}

    @cached_property
    def senses(self) -> dict[str, list[tuple[int, int, bool]]]:
        """For each lower-case English word: (synset, tagged count, has a capital), in sense order."""
        words = [word for row in unpack_rows(self.english["words"]) for word in row]
        synsets = owners(np.diff(self.sense_numbers.offsets)).tolist()
        counts = self.english["sense_counts"].tolist()
        senses: dict[str, list[tuple[int, int, bool]]] = {}
        for at in np.argsort(self.sense_numbers.values, kind="stable").tolist():
            word = words[at].lower()
            senses.setdefault(word, []).append((synsets[at], counts[at], word != words[at]))
        return senses

    @cached_property
    def irregular_forms(self) -> dict[str, str]:
        return unpack_json(self.english["irregular_forms"])


class Taxonomy(Hierarchy):
    """One view of WordNet's is-a links. Instance links count as is-a."""

    def __init__(self, wordnet: WordNet, view: str) -> None:
        super().__init__(unpack_ragged(wordnet.graph, view))
        self.wordnet = wordnet
        self.pos: Array = wordnet.graph["pos"]
        self.is_instance: Array = wordnet.graph["is_instance"]
        self.in_arabic_wordnet: Array = wordnet.graph["in_arabic_wordnet"]
        self.tagged_counts: Array = wordnet.graph["tagged_counts"]
        self.lexfiles: Array = wordnet.graph["lexfiles"]
        self.lexfile_names = unpack_strings(wordnet.graph["lexfile_names"])

    def name(self, synset: int) -> str:
        """The usual name, such as `city.n.01`."""
        word = self.words(synset)[0].lower().replace(" ", "_")
        return f"{word}.{'nvar'[self.pos[synset]]}.{self.wordnet.sense_numbers[synset][0]:02d}"

    def find(self, name: str) -> int:
        """The synset that has this name."""
        for synset, _, _ in self.wordnet.senses.get(name.rsplit(".", 2)[0].replace("_", " "), ()):
            if self.name(synset) == name:
                return synset
        raise InputError(f"WordNet has no synset named {name!r}")

    def offset(self, synset: int) -> int:
        """The synset's byte offset in WordNet 3.0, by which other resources refer to it."""
        return int(self._addresses[synset] & 0xFFFFFFFF)

    def at_offset(self, letter: str, offset: int) -> int:
        """The synset with this part-of-speech letter and WordNet 3.0 offset, or -1."""
        address = POS_LETTERS[letter] << 32 | offset
        synset = int(np.searchsorted(self._addresses, address))
        return synset if synset < len(self) and self._addresses[synset] == address else -1

    def words(self, synset: int) -> list[str]:
        """The English members."""
        return self.wordnet.lines["words"].row(synset)

    def gloss(self, synset: int) -> str:
        """The English definition, without its examples."""
        return self.wordnet.lines["definitions"][synset]

    def arabic(self, synset: int) -> list[str]:
        """The members in Arabic WordNet, without vowels."""
        return self.wordnet.lines["members"].row(synset)

    def arabic_roots(self, synset: int) -> list[str]:
        """The roots that Arabic WordNet lists for the members."""
        return self.wordnet.lines["roots"].row(synset)

    def links(self, link: Link) -> Ragged:
        """For each synset, the synsets that it or one of its words points to."""
        return self.wordnet.links[link]

    @cached_property
    def _addresses(self) -> Array:
        return self.pos.astype(np.int64) << 32 | np.cumsum(
            self.wordnet.english["offset_steps"], dtype=np.int64
        )
