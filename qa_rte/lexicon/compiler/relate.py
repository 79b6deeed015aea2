"""List the related pairs of entries. Sources propose pairs, and the vectors weed out wrong senses."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array

from qa_rte.arrays import Array
from qa_rte.lexicon.classes import WordClass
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
_SURE = 0.5
_LIKELY = 0.2
_POSSIBLE = 0.02
# Floors on the cosine of two entries.
_SAME_FIELD = 0.25
_RELATED = 0.4
_CLOSE = 0.6
_VERY_CLOSE = 0.8
_HYPERNYM_STEPS = 3
_SHALLOWEST_NOUN = 5  # above this depth lie words such as "entity" and "attribute"
_CHUNK = 20_000


def relate(
    entries: Entries, vectors: Array, classes: Array, groups: Array, taxonomy: Taxonomy
) -> tuple[Array, Array]:
    """The sorted keys of the related pairs, and their `Relation` bits."""
    finder = _Finder(entries, vectors, taxonomy)
    converse = _both_ways(finder.listed("converses"))
    listed_opposites = _both_ways(finder.listed("opposites"))
    listed_synonyms = _both_ways(finder.listed_synonyms())
    contrary = converse + listed_opposites
    derived = without(finder.derived(classes), contrary)
    antonyms = listed_opposites + without(finder.antonyms(), listed_synonyms + converse)
    synonyms = without(finder.synonyms(classes) + listed_synonyms, antonyms + converse)
    general = finder.hyponyms() + finder.kinds(groups)
    hyponyms = finder.listed("implies") + without(general, synonyms + derived + antonyms + converse)
    hyponyms = without(hyponyms, hyponyms.T)
    relations = {
        Relation.SYNONYM: without(synonyms, hyponyms + hyponyms.T),
        Relation.DERIVED: without(derived, antonyms),
        Relation.ANTONYM: antonyms,
        Relation.HYPERNYM: hyponyms.T,
        Relation.HYPONYM: hyponyms,
        Relation.CONVERSE: converse,
    }
    table = coo_array(sum(int(relation) * (matrix > 0) for relation, matrix in relations.items()))
    distinct = table.row != table.col
    keys = pair_keys(table.row[distinct], table.col[distinct])
    order = np.argsort(keys)
    return keys[order], table.data[distinct][order].astype(np.uint8)


class _Finder:
    """Each method gives a matrix over pairs of entries, set where the relation holds."""

    def __init__(self, entries: Entries, vectors: Array, taxonomy: Taxonomy) -> None:
        self._entries, self._vectors, self._taxonomy = entries, vectors, taxonomy
        self._size = len(entries.all)
        self._shares = weight_matrix([entry.exact_senses for entry in entries.all], len(taxonomy))
        # From a verb to its verbal nouns and active participle, which keep its point of view.
        not_carried = set(word_lists("lexicon_relations")["not_carried"].split())
        carried = _rows(np.array([entry.lemma not in not_carried for entry in entries.all]))
        active = self._near(self._formed_from("مصدر", "فاعل"), _RELATED)
        self._active = active @ carried + eye_array(self._size)

    def synonyms(self, classes: Array) -> csr_array:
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
        found = coo_array(self._near(at_least(chance, _LIKELY) + thesaurus, _CLOSE) + doubtful)
        # One English word may hide two kinds of thing: ضفة and مصرف are both "bank".
        a, b = classes[found.row], classes[found.col]
        found.data *= (a & b > 0) | (a == 0) | (b == 0)
        return _both_ways(at_least(found, 1))

    def derived(self, classes: Array) -> csr_array:
        family = self._near(self._formed_from("مصدر", "فاعل", "مفعول"), _SAME_FIELD) + eye_array(self._size)
        nisbas = [
            (entry, base)
            for entry in self._entries.all
            if entry.pos in (Pos.NOUN, Pos.ADJ) and entry.lemma.endswith("ي")
            for base in nisba_bases(entry, self._entries)
        ]
        # The adjective of a place often has no vector to check it by.
        of_places = pair_matrix(
            (
                (entry.number, base.number)
                for entry, base in nisbas
                if classes[entry.number] & WordClass.NATIONALITY
                and classes[base.number] & WordClass.PLACE_NAME
            ),
            self._size,
        )
        same_root = self._sharing(entry.roots if entry.pos != Pos.NAME else () for entry in self._entries.all)
        linked = at_least(self._linked(Link.DERIVATION) + self._linked(Link.PERTAINYM), _POSSIBLE)
        of_nouns = pair_matrix(((entry.number, base.number) for entry, base in nisbas), self._size)
        likely = self._near(family.T @ family + of_nouns + same_root.multiply(linked), _RELATED)
        of_names = at_least(self._linked(Link.PERTAINYM), _LIKELY) @ _rows(classes & WordClass.PLACE_NAME > 0)
        return _both_ways(likely + self._near(same_root, _CLOSE) + of_places + of_names)

    def antonyms(self) -> csr_array:
        size = len(self._taxonomy)
        opposite = link_matrix(self._taxonomy.links(Link.ANTONYM), size)
        # A satellite adjective is opposed, less surely, to the antonym of its head.
        indirect = link_matrix(self._taxonomy.links(Link.SIMILAR), size) @ opposite
        chance = self._shares @ (opposite + 0.4 * _both_ways(indirect)) @ self._shares.T
        direct = self._near(at_least(_both_ways(chance), 2 * _LIKELY), _SAME_FIELD)
        return self._carried(direct)

    def hyponyms(self) -> csr_array:
        """Pairs of a word and a more general one: a step up for verbs, a few for nouns."""
        taxonomy, size = self._taxonomy, len(self._taxonomy)
        parents = link_matrix(taxonomy.parents, size)
        implied = sum(link_matrix(taxonomy.links(link), size) for link in (Link.ENTAILMENT, Link.CAUSE))
        noun_parents = _rows(taxonomy.pos == Pos.NOUN) @ parents
        reached = level = self._shares @ (parents + implied)
        for _ in range(1, _HYPERNYM_STEPS):
            level = level @ noun_parents
            reached = reached.maximum(level)
        specific = (taxonomy.pos != Pos.NOUN) | (taxonomy.depths >= _SHALLOWEST_NOUN)
        chance = reached @ _rows(specific) @ self._shares.T
        return self._near(at_least(chance, _LIKELY), _CLOSE) + self._near(
            at_least(chance, _SURE), _SAME_FIELD
        )

    def kinds(self, groups: Array) -> csr_array:
        """Each member of a sibling group with all its kinds, lest نسر and طائر count as siblings."""
        taxonomy, size = self._taxonomy, len(self._taxonomy)
        first = set_matrix((list(entry.exact_senses)[:1] for entry in self._entries.all), size)
        parents = link_matrix(taxonomy.parents, size)
        reached = level = _rows(groups > 0) @ first @ parents
        while level.nnz:
            level = level @ parents
            reached = reached + level
        above = at_least(reached, 1) @ _rows(taxonomy.depths >= _SHALLOWEST_NOUN)
        in_group = above @ first.T @ _rows(groups > 0)
        return in_group + self._near(at_least(above @ self._shares.T, _SURE), _SAME_FIELD / 2)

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


def _rows(kept: Array) -> csr_array:
    """The matrix that keeps these rows from the left, or these columns from the right."""
    return csr_array(diags_array(kept.astype(np.float32)))


def _both_ways(pairs: csr_array) -> csr_array:
    return pairs + pairs.T
