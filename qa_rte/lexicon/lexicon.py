"""The word tables. An entry is a number that stands for an unvowelled lemma with a part of speech."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon import buckwalter, dictionary, taxonomy
from qa_rte.lexicon.places import PLACES_FILE
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation, RelationTable
from qa_rte.lexicon.tables import KeyIndex, Lines, unpack_ragged
from qa_rte.lexicon.thesaurus import THESAURUS_FILE, Thesaurus
from qa_rte.store.bundle import Bundle
from qa_rte.store.cache import compiled
from qa_rte.store.shipped import DATA
from qa_rte.text import normalize
from qa_rte.text.normalize import clean, fold, key

VECTORS_FILE = DATA / "english_vectors.npz"
NO_TOPIC = 255


class Lexicon:
    """Arrays indexed by entry. Entry 0 is the unknown word: no senses, no classes and a zero vector."""

    def __init__(self, tables: Bundle, wordnet: taxonomy.WordNet) -> None:
        self._tables = tables
        self._lemmas, self._roots = KeyIndex(tables["lemma_keys"]), KeyIndex(tables["root_keys"])
        self.taxonomy = taxonomy.Taxonomy(wordnet, "princeton")
        self.pos: Array = tables["pos"]
        # Likeliest first, and each one's estimated share of the entry's uses.
        self.senses = unpack_ragged(tables, "senses")
        self.sense_shares = unpack_ragged(tables, "sense_shares")
        self.first_senses: Array = tables["first_senses"]  # -1 with no senses
        self.strict_senses = unpack_ragged(tables, "strict_senses")  # Arabic WordNet alone
        self.vectors: Array = tables["vectors"]  # int8 rows of length about 127, or zero
        self.classes: Array = tables["classes"]
        self.topics: Array = tables["topics"]  # the first sense's lexicographer file, or NO_TOPIC

    def __len__(self) -> int:
        return len(self.pos)

    def entries(self, lemma_keys: Array, pos: Array) -> Array:
        """The entry of each lemma key; under the nearest part of speech if the lemma lacks this one."""
        return self._tables["lemma_entries"][self._lemmas.find(lemma_keys), pos]

    def root_entries(self, root_keys: Array, pos: Array) -> Array:
        """Entries whose `strict_senses` are those that Arabic WordNet lists under each root."""
        return self._tables["root_entries"][self._roots.find(root_keys), pos]

    def entry(self, lemma: str, pos: Pos) -> int:
        """The entry of a lemma as people write it, with or without vowels and hamzas."""
        written = " ".join(clean(lemma).split())
        keys = np.array([key(written), key(fold(written))], np.uint64)
        as_written, folded = self.entries(keys, np.array([pos, pos])).tolist()
        return as_written or folded

    def lemma(self, entry: int) -> str:
        return self._words.row(entry)[0] if entry else ""

    def glosses(self, entry: int) -> list[str]:
        """English translations, likeliest first."""
        return self._words.row(entry)[1:]

    def relations(self, a: Array, b: Array) -> Array:
        """The `Relation` bits of each pair of entries. An entry has none with itself."""
        return self._relations(a, b)

    def related_pairs(self, relation: Relation) -> tuple[Array, Array]:
        """Every listed pair of entries with this relation."""
        pairs = self._tables["pairs"][self._tables["pair_bits"] & relation.value != 0].astype(np.int64)
        return pairs >> 32, pairs & 0xFFFFFFFF

    @cached_property
    def shallow_taxonomy(self) -> taxonomy.Taxonomy:
        """Arabic WordNet's shape: nine noun trees, in which any other synset is a leaf."""
        return taxonomy.Taxonomy(self.taxonomy.wordnet, "shallow")

    @cached_property
    def dictionary(self) -> dictionary.Dictionary:
        return dictionary.Dictionary()

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus()

    @cached_property
    def _words(self) -> Lines:
        return Lines(self._tables["words"])

    @cached_property
    def _relations(self) -> RelationTable:
        return RelationTable(*(self._tables[name] for name in ("pairs", "pair_bits", "groups", "identities")))


@cache
def load_lexicon() -> Lexicon:
    """The process's one lexicon. The first call on a machine compiles it into the cache folder."""
    return Lexicon(compiled("lexicon", lexicon_sources(), _build), taxonomy.WordNet(DATA))


def lexicon_sources() -> list[Path]:
    """The code and data that decide the lexicon, for tables that are compiled from it."""
    here = Path(__file__).parent
    modules = ("buckwalter", "classes", "dictionary", "hierarchy", "relations", "tables", "taxonomy")
    shipped = (taxonomy.GRAPH_FILE, taxonomy.ENGLISH_FILE, taxonomy.ARABIC_FILE)
    return [
        *sorted(here.glob("compiler/*.py")),
        *(here / f"{module}.py" for module in modules),
        Path(normalize.__file__),
        *(DATA / name for name in (*shipped, "lexicon_classes.toml", "lexicon_relations.toml")),
        VECTORS_FILE,
        PLACES_FILE,
        THESAURUS_FILE,
        buckwalter.table_path("dictStems"),
        dictionary.database("wordfreq"),
    ]


def _build() -> Bundle:
    from qa_rte.lexicon.compiler import build_tables

    return build_tables()
