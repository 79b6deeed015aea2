"""The Suggested Upper Merged Ontology, from its KIF files and its mappings to WordNet 3.0."""

import logging
import re
from collections.abc import Iterator, Sequence

import numpy as np

from qa_rte.arrays import Ragged
from qa_rte.errors import InputError, ResourceError
from qa_rte.lexicon.hierarchy import Hierarchy
from qa_rte.lexicon.tables import pack_ragged, unpack_ragged
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.resources.store import Imported
from qa_rte.store.bundle import Bundle, pack_strings, unpack_strings
from qa_rte.store.sources import Source

log = logging.getLogger("qa_rte")

_TOKEN = re.compile(r';[^\r\n]*|"(?:[^"\\]|\\.)*"|[()]|[^\s()";]+', re.DOTALL)
_RECORD = re.compile(r"^([0-9]{8}) [0-9]{2} ([nvasr]) (.*)", re.MULTILINE)
# Equivalent, subsuming and instance links. The other suffixes are their negations.
_CONCEPT = re.compile(r"&%([\w-]+)[=+@]")
_IS_A = ("subclass", "subAttribute", "subrelation")
_RELATED = "relatedInternalConcept"


class Sumo:
    """`concepts` holds, for each synset, its own concepts and those declared related to them."""

    def __init__(self, arrays: Bundle, taxonomy: Taxonomy) -> None:
        self.names = unpack_strings(arrays["names"])
        self.hierarchy = Hierarchy(unpack_ragged(arrays, "parents"))
        related = unpack_ragged(arrays, "related")
        concepts: list[list[int]] = [[] for _ in range(len(taxonomy))]
        for letter, offset, concept in arrays["mappings"].tolist():
            if (synset := taxonomy.at_offset(chr(letter), offset)) >= 0:
                concepts[synset] += [concept, *related[concept].tolist()]
        self.concepts = Ragged.of(concepts)


def import_sumo(sources: Sequence[Source]) -> Imported:
    facts: list[list[str]] = []
    mappings: list[tuple[int, int, str]] = []
    for source in sources:
        with source.binary() as file:
            # The files mix encodings, but only in comments and strings.
            text = file.read().decode("latin-1")
        if records := _RECORD.findall(text):
            mappings += [
                (ord(pos), int(offset), name)
                for offset, pos, rest in records
                for name in _CONCEPT.findall(rest)
            ]
        elif found := list(_facts(text)):
            facts += found
        else:
            raise InputError(f"{source.name} is neither a SUMO .kif file nor a WordNet mapping")

    parents = _parents(facts)
    numbers = {name: number for number, name in enumerate(parents)}
    known = sorted({(pos, offset, numbers[name]) for pos, offset, name in mappings if name in numbers})
    if not known:
        raise InputError(
            "give both SUMO's ontology (Merge.kif) and a mapping to it (WordNetMappings30-noun.txt)"
        )
    related: list[set[int]] = [set() for _ in numbers]
    for relation, a, b in facts:
        if relation == _RELATED and a in numbers and b in numbers:
            related[numbers[a]].add(numbers[b])
            related[numbers[b]].add(numbers[a])
    above = Ragged.of([[numbers[parent] for parent in names] for names in parents.values()])
    try:
        depth = int(Hierarchy(above).depths.max())
    except ResourceError as error:
        raise InputError(f"the ontology cannot be used: {error}") from error
    arrays = {
        "names": pack_strings(numbers),
        **pack_ragged("parents", above),
        **pack_ragged("related", Ragged.of([sorted(concepts) for concepts in related])),
        "mappings": np.array(known, np.int32),
    }
    counts = {
        "concepts": len(numbers),
        "levels": depth,
        "noun mappings": sum(pos == ord("n") for pos, _, _ in known),
        "other mappings": sum(pos != ord("n") for pos, _, _ in known),
        "mappings to unknown concepts left out": sum(name not in numbers for _, _, name in mappings),
    }
    if not counts["noun mappings"]:
        log.warning("KalTa-A will not use SUMO until WordNetMappings30-noun.txt is added with these files")
    return Imported(arrays, counts)


def _facts(kif: str) -> Iterator[list[str]]:
    """The top-level statements that relate two named things. Those inside rules are only conditions."""
    depth = 0
    statement: list[str] = []
    for token in _TOKEN.findall(kif):
        if not token.startswith(";"):
            statement = [*statement[:5], token] if depth else [token]
            depth = max(depth + (token == "(") - (token == ")"), 0)
            if not depth and len(statement) == 5 and statement[1] in (*_IS_A, "instance", _RELATED):
                yield statement[1:4]


def _parents(facts: list[list[str]]) -> dict[str, list[str]]:
    """Each concept's parents. An individual with nothing else above it hangs under its classes."""
    parents: dict[str, set[str]] = {name: set() for _, *names in facts for name in names}
    for relation, child, parent in facts:
        if relation in _IS_A and child != parent:
            parents[child].add(parent)
    placed = {name for name, above in parents.items() if above}
    classes = {parent for relation, _, parent in facts if relation == "subclass"}
    for relation, child, parent in facts:
        if relation == "instance" and child != parent and child not in placed and child not in classes:
            parents[child].add(parent)
    return {name: sorted(parents[name]) for name in sorted(parents)}
