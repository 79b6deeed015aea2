"""A claim or a sentence, with what is worked out from its words only once."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from qa_rte.alignment.sentences import Language
from qa_rte.checking.clauses import Word, clause_starts, read_words
from qa_rte.lazy import lazy
from qa_rte.lexicon.classes import WordClass
from qa_rte.text.normalize import clean
from qa_rte.text.quantities import Kind, Quantity, find_quantities
from qa_rte.text.tokens import split_tokens

_PAUSES = frozenset(".!،,؛;")


@dataclass(eq=False)
class Phrase:
    words: list[Word]

    @lazy
    def tokens(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)

    @lazy
    def lemmas(self) -> frozenset[int]:
        return frozenset(word.lemma for word in self.words)

    @lazy
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.tokens)

    @lazy
    def kinds(self) -> list[str]:
        """For each token of a name or a quantity, its kind: another of that kind could take its place."""
        kinds = [
            ("place" if word.classes & WordClass.PLACE_NAME.value else "name") if word.is_name else ""
            for word in self.words
        ]
        for found in self.quantities:
            kind = "date" if found.kind is Kind.DATE or found.is_ambiguous else found.dimension
            kinds[found.first : found.last] = [kind] * (found.last - found.first)
        return kinds

    @lazy
    def clauses(self) -> list[range]:
        return [range(*ends) for ends in pairwise([*clause_starts(self.words), len(self.words)])]

    def has_clauses(self, other: "Phrase") -> bool:
        """Whether `other` is one or more whole clauses of this, word for word."""
        wanted = _wording(other.tokens)
        clauses = [_wording(self.tokens[clause.start : clause.stop]) for clause in self.clauses]
        return any(wanted in accumulate(clauses[first:]) for first in range(len(clauses)))


def _wording(tokens: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(token for token in tokens if token not in _PAUSES)


def read_phrases(language: Language, texts: Iterable[str]) -> list[Phrase]:
    return [Phrase(words) for words in read_words(language, [split_tokens(clean(text)) for text in texts])]
