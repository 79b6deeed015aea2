"""List the related pairs of entries. Sources propose pairs, and the vectors weed out wrong senses."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from qa_rte.arrays import Array
from qa_rte.lexicon.compiler.classify import nisba_bases
from qa_rte.lexicon.compiler.entries import Entries, Entry
from qa_rte.lexicon.compiler.glosses import plain
from qa_rte.lexicon.compiler.sparse import (
    at_least,
    link_matrix,
    pair_matrix,
    set_matrix,
    weight_matrix,
    without,
)
from qa_rte.lexicon.dictionary import query
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation, pair_keys
from qa_rte.lexicon.taxonomy import Link, Taxonomy
from qa_rte.lexicon.thesaurus import read_synonym_pairs
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import clean

# Floors on the chance that two words are both used in the senses that a link joins.
_LIKELY = 0.15
_POSSIBLE = 0.01
# Floors on the cosine of two entries.
_SAME_FIELD = 0.25
_CLOSE = 0.5
_VERY_CLOSE = 0.7
_HYPERNYM_STEPS = 3
_SHALLOWEST_NOUN = 5  # above this depth lie words such as "entity" and "attribute"
_CHUNK = 20_000


def relate(entries: Entries, vectors: Array, groups: Array, taxonomy: Taxonomy) -> tuple[Array, Array]:
    """The sorted keys of the related pairs, and their `Relation` bits."""
    finder = _Finder(entries, vectors, taxonomy)
    converse = _both_ways(finder.listed("converses"))
    listed_opposites = _both_ways(finder.listed("opposites"))
    listed_synonyms = _both_ways(finder.listed_synonyms())
    contrary = converse + listed_opposites
    derived = without(finder.derived(), contrary)
    antonyms = listed_opposites + without(finder.antonyms(), listed_synonyms + converse)
    synonyms = without(finder.synonyms() + listed_synonyms, antonyms + converse)
    hyponyms = finder.listed("implies") + without(
        finder.hyponyms(groups), synonyms + derived + antonyms + converse
    )
    hyponyms = without(hyponyms, hyponyms.T)
    relations = {
        Relation.SYNONYM: without(synonyms, hyponyms + hyponyms.T),
        Relation.DERIVED: without(derived, antonyms),
        Relation.ANTONYM: antonyms,
        Relation.HYPERNYM: hyponyms.T,
        Relation.HYPONYM: hyponyms,
        Relation.CONVERSE: converse,
    }
    table = sum(int(relation) * at_least(matrix, 1e-9) for relation, matrix in relations.items()).tocoo()
    distinct = table.row != table.col
    keys = pair_keys(table.row[distinct], table.col[distinct])
    order = np.argsort(keys)
    return keys[order], table.data[distinct][order].astype(np.uint8)


class _Finder:
    """Each method gives a matrix over pairs of entries, set where the relation holds."""

    def __init__(self, entries: Entries, vectors: Array, taxonomy: Taxonomy) -> None:
        self._entries, self._vectors, self._taxonomy = entries, vectors, taxonomy
        self._size = len(entries.all)
        self._shares = weight_matrix(
            [entry.senses if entry.exact else {} for entry in entries.all], len(taxonomy)
        )
        # From a verb to its verbal nouns and active participle, which keep its point of view.
        self._active = self._near(self._formed_from("مصدر", "فاعل"), _SAME_FIELD) + eye_array(self._size)

    def synonyms(self) -> csr_array:
        chance = self._shares @ self._shares.T
        same_gloss = self._sharing(
            [(plain(gloss), entry.pos == Pos.VERB) for gloss in entry.ranked_glosses()[:2]]
            if entry.senses
            else []
            for entry in self._entries.all
        )
        thesaurus = pair_matrix(
            (
                (a.number, b.number)
                for first, second, is_verb in read_synonym_pairs()
                for a, b in product(self._words(first), self._words(second))
                if (a.pos == Pos.VERB) == (b.pos == Pos.VERB) == is_verb
            ),
            self._size,
        )
        doubtful = self._near(same_gloss + at_least(chance, _POSSIBLE), _VERY_CLOSE)
        return _both_ways(self._near(at_least(chance, _LIKELY) + thesaurus, _CLOSE) + doubtful)

    def derived(self) -> csr_array:
        family = self._near(self._formed_from("مصدر", "فاعل", "مفعول"), _SAME_FIELD) + eye_array(self._size)
        adjectives = [
            entry for entry in self._entries.all if entry.pos != Pos.VERB and entry.lemma.endswith("ي")
        ]
        nisbas = ((a.number, base.number) for a in adjectives for base in nisba_bases(a, self._entries))
        same_root = self._sharing(entry.roots for entry in self._entries.all)
        linked = at_least(self._linked(Link.DERIVATION) + self._linked(Link.PERTAINYM), _POSSIBLE)
        likely = family.T @ family + pair_matrix(nisbas, self._size) + same_root.multiply(linked)
        names = diags_array(np.array([entry.pos == Pos.NAME for entry in self._entries.all], np.float32))
        of_names = at_least(self._linked(Link.PERTAINYM), _LIKELY) @ names
        return _both_ways(
            self._near(likely, _SAME_FIELD + 0.1) + self._near(same_root, _CLOSE + 0.1) + of_names
        )

    def antonyms(self) -> csr_array:
        size = len(self._taxonomy)
        opposite = link_matrix(self._taxonomy.links(Link.ANTONYM), size)
        # A satellite adjective is opposed, less surely, to the antonym of its head.
        indirect = link_matrix(self._taxonomy.links(Link.SIMILAR), size) @ opposite
        chance = self._shares @ (opposite + 0.4 * _both_ways(indirect)) @ self._shares.T
        direct = self._near(at_least(_both_ways(chance), 2 * _LIKELY), _SAME_FIELD / 2)
        return self._carried(direct)

    def hyponyms(self, groups: Array) -> csr_array:
        """Pairs of a word and a more general one. Members of sibling groups reach all their ancestors."""
        taxonomy, size = self._taxonomy, len(self._taxonomy)
        parents = link_matrix(taxonomy.parents, size)
        steps = (
            parents
            + link_matrix(taxonomy.links(Link.ENTAILMENT), size)
            + link_matrix(taxonomy.links(Link.CAUSE), size)
        )
        specific = (taxonomy.pos != Pos.NOUN) | (taxonomy.depths >= _SHALLOWEST_NOUN)
        general = diags_array(specific.astype(np.float32)) @ self._shares.T
        go_on = diags_array((taxonomy.pos == Pos.NOUN).astype(np.float32)) @ parents
        reached = level = self._shares @ steps
        for step in range(1, int(taxonomy.depths.max())):
            level = level @ go_on
            if step == _HYPERNYM_STEPS:
                level = diags_array((groups > 0).astype(np.float32)) @ level
            reached = reached.maximum(level)
        return at_least(reached @ general, 1.5 * _LIKELY)

    def listed(self, name: str) -> csr_array:
        """From each word on the left of a line of `lexicon_relations.toml` to each on the right."""
        sides = (
            [self._side(side) for side in line.split("|")] for line in word_lists("lexicon_relations")[name]
        )
        return self._carried(
            pair_matrix((pair for left, right in sides for pair in product(left, right)), self._size)
        )

    def listed_synonyms(self) -> csr_array:
        lines = word_lists("lexicon_relations")["synonyms"]
        return pair_matrix((pair for line in lines for pair in combinations(self._side(line), 2)), self._size)

    def _side(self, words: str) -> list[int]:
        """The entries of the listed words. Of homographs, those far from the other words are left out."""
        homographs = [[entry.number for entry in self._words(word)] for word in words.split()]
        total = sum(self._vectors[numbers].mean(axis=0) for numbers in homographs if numbers)
        kept = []
        for numbers in filter(None, homographs):
            fit = self._vectors[numbers] @ (total - 0.9 * self._vectors[numbers].mean(axis=0))
            kept += [
                number
                for number, value in zip(numbers, fit, strict=True)
                if value >= min(fit.max(), fit.max() / 2)
            ]
        return kept

    def _words(self, word: str) -> list[Entry]:
        found = list(self._entries.spelled(word).values())
        return [entry for entry in found if entry.pos != Pos.NAME] or found

    def _carried(self, pairs: csr_array) -> csr_array:
        return self._active.T @ pairs @ self._active

    def _formed_from(self, *kinds: str) -> csr_array:
        """From each verb to the nouns that the dictionary derives from it."""
        pairs = []
        for noun, kind, verb in query(
            "arabicdictionary", "SELECT unvocalized, wordtype, original FROM nouns"
        ):
            if kind.startswith(kinds) and (
                source := self._entries.spelled(clean(verb).split("-")[0]).get(Pos.VERB)
            ):
                pairs += [
                    (source.number, e.number) for e in self._words(noun) if e.pos in (Pos.NOUN, Pos.ADJ)
                ]
        return pair_matrix(pairs, self._size)

    def _linked(self, link: Link) -> csr_array:
        return self._shares @ link_matrix(self._taxonomy.links(link), len(self._taxonomy)) @ self._shares.T

    def _sharing(self, labels: Iterable[Iterable[object]]) -> csr_array:
        numbers: dict[object, int] = defaultdict(lambda: len(numbers))
        rows = [[numbers[label] for label in row] for row in labels]
        matrix = set_matrix(rows, len(numbers))
        return matrix @ matrix.T

    def _near(self, pairs: csr_array, floor: float) -> csr_array:
        a, b = pairs.nonzero()
        kept = np.zeros(len(a), bool)
        for start in range(0, len(a), _CHUNK):
            part = slice(start, start + _CHUNK)
            kept[part] = np.einsum("ij,ij->i", self._vectors[a[part]], self._vectors[b[part]]) >= floor
        return csr_array((np.ones(kept.sum(), np.float32), (a[kept], b[kept])), pairs.shape)


def _both_ways(pairs: csr_array) -> csr_array:
    return pairs + pairs.T
