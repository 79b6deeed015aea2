"""A batch of word pairs, with each word's senses."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lazy import lazy
from qa_rte.lexicon.closest import keep, select
from qa_rte.lexicon.pos import Pos
from qa_rte.measures.knowledge import Knowledge
from qa_rte.measures.scored import Working
from qa_rte.measures.terms import Term
from qa_rte.text.normalize import key


class WordPairs:
    """Lists such as `senses` have a row for each distinct term; `sides` lays one out pair by pair."""

    def __init__(self, knowledge: Knowledge, pairs: Sequence[tuple[str, str]]) -> None:
        self.knowledge = knowledge
        self.lexicon = knowledge.language.lexicon
        self.taxonomy = self.lexicon.shallow_taxonomy
        self.pairs = pairs
        numbers: dict[str, int] = {}
        numbered = [numbers.setdefault(text, len(numbers)) for pair in pairs for text in pair]
        self.a, self.b = np.array(numbered, np.int64).reshape(-1, 2).T
        self.texts = list(numbers)
        self.terms = list(map(knowledge.term, numbers))

    def sides(self, lists: Ragged) -> tuple[Ragged, Ragged]:
        return select(lists, self.a), select(lists, self.b)

    def lists(self, of: Callable[[Term], Sequence[int]]) -> Ragged:
        return Ragged.of(list(map(of, self.terms)))

    @lazy
    def same(self) -> Array:
        return np.array(
            [self.terms[a].is_same(self.terms[b]) for a, b in zip(self.a, self.b, strict=True)], bool
        )

    @lazy
    def senses(self) -> Ragged:
        """For each part of speech, the senses in the first source that has any."""
        wordnet, lexicon, pos = self.knowledge.wordnet(), self.lexicon, self.taxonomy.pos

        def sources(term: Term) -> Iterator[list[int]]:
            for entries, spelling in ((term.as_written, term.text), (term.entries, term.lemma)):
                yield from (lexicon.strict_senses[entry].tolist() for entry in entries)
                yield wordnet.senses(spelling) if wordnet else []
                yield from (lexicon.senses[entry].tolist() for entry in entries)

        def of(term: Term) -> list[int]:
            senses: list[int] = []
            for source in sources(term):
                found = {pos.item(sense) for sense in senses}
                senses += [sense for sense in source if pos.item(sense) not in found]
            return senses

        return self.lists(of)

    @lazy
    def nouns(self) -> Ragged:
        return keep(self.senses, self.taxonomy.pos[self.senses.values] == Pos.NOUN)

    @lazy
    def verbs(self) -> Ragged:
        return keep(self.senses, self.taxonomy.pos[self.senses.values] == Pos.VERB)

    @lazy
    def verbs_by_root(self) -> Ragged:
        """Each verb's senses, and every verb sense that Arabic WordNet lists under its root."""
        roots = np.array([key(term.root) for term in self.terms], np.uint64)
        kin = select(
            self.lexicon.strict_senses, self.lexicon.root_entries(roots, np.full(len(roots), Pos.VERB))
        )
        kin = keep(kin, self.taxonomy.pos[kin.values] == Pos.VERB)
        rows = range(len(self.terms))
        return Ragged.of([[*self.verbs[row], *kin[row]] if len(self.verbs[row]) else [] for row in rows])

    def known(self, first: Ragged, second: Ragged) -> Array:
        """Whether each pair's first word has something in `first` and its second in `second`."""
        return (first.lengths(self.a) > 0) & (second.lengths(self.b) > 0)

    def unknown(self, lists: Ragged, pair: int) -> Working:
        rows = (self.a[pair], self.b[pair])
        return {
            "unknown": [text for text, row in zip(self.pairs[pair], rows, strict=True) if not len(lists[row])]
        }
