"""Give entries their word classes and sibling groups, from their dominant senses."""

import re

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.compiler.entries import Entries, Entry
from qa_rte.lexicon.compiler.sparse import weight_matrix
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Link, Taxonomy
from qa_rte.store.shipped import word_lists

_DOMINANT = 0.45  # the share of an entry's uses that must fall in a class
_NAMED = WordClass.PERSON | WordClass.PLACE


def classify(entries: Entries, taxonomy: Taxonomy) -> Array:
    """Each entry's class bits. Names of people also lose their senses: محمد is seldom the prophet."""
    lists = word_lists("lexicon_classes")
    shares = weight_matrix([entry.senses for entry in entries.all], len(taxonomy))
    classes = np.zeros(len(entries.all), np.uint32)
    for name, rule in lists["classes"].items():
        inside = _under(taxonomy, rule["under"]) & ~_under(taxonomy, rule.get("except", ""))
        classes[shares @ inside.astype(np.float32) >= _DOMINANT] |= np.uint32(WordClass[name])
    for entry in entries.all:
        classes[entry.number] = _with_names(entry, int(classes[entry.number]), taxonomy)
    for entry in entries.all:
        if place_of(entry, entries, classes, taxonomy):
            classes[entry.number] = WordClass.NATIONALITY | classes[entry.number] & WordClass.LANGUAGE
    for name, rule in lists["classes"].items():
        for entry in listed_entries(entries, rule.get("words", ""), Pos.NOUN):
            classes[entry.number] |= WordClass[name]
        for entry in listed_entries(entries, rule.get("not_words", ""), Pos.NOUN):
            classes[entry.number] &= ~np.uint32(WordClass[name])
    for entry in entries.all:
        if classes[entry.number] == WordClass.PERSON_NAME:
            entry.senses = {}
    return classes


def place_of(entry: Entry, entries: Entries, classes: Array, taxonomy: Taxonomy) -> int:
    """For the adjective of a place or people, the synset of the place or else its own; otherwise 0."""
    if entry.pos not in (Pos.NOUN, Pos.ADJ) or not entry.lemma.endswith("ي") or not entry.glosses:
        return 0
    if not entry.ranked_glosses()[0][0].isupper():
        return 0
    for base in nisba_bases(entry, entries):
        if classes[base.number] & WordClass.PLACE_NAME:
            return identity(base)
    places = [taxonomy.lexfile_names.index(name) for name in ("noun.location", "noun.object")]
    for synset, _, _ in taxonomy.wordnet.senses.get(entry.ranked_glosses()[0].lower(), ()):
        for target in taxonomy.links(Link.PERTAINYM)[synset].tolist():
            if taxonomy.lexfiles[target] in places and taxonomy.is_instance[target]:
                return int(target)
    return 0


def nisba_bases(entry: Entry, entries: Entries) -> list[Entry]:
    """The nouns and names that an adjective in ي may be formed from."""
    stem = entry.lemma[:-1]
    stems = (stem, stem[:-1]) if stem.endswith(("و", "ئ")) else (stem,)
    words = (
        article + base + ending
        for base in stems
        for ending in ("", "ة", "ا", "يا", "ية", "ى", "ء")
        for article in ("", "ال")
    )
    return [
        base
        for word in words
        for base in entries.by_lemma.get(word, {}).values()
        if base.pos in (Pos.NOUN, Pos.NAME)
    ]


def identity(entry: Entry) -> int:
    """A number shared by the entries that name one thing."""
    return entry.first_sense if entry.senses else -entry.number


def sibling_groups(entries: Entries, classes: Array, taxonomy: Taxonomy) -> tuple[Array, Array]:
    """Each entry's group of things that exclude one another (0 for none), and its identity there."""
    lists = word_lists("lexicon_classes")["siblings"]
    shares = weight_matrix([entry.senses if entry.exact else {} for entry in entries.all], len(taxonomy))
    first = np.array([entry.first_sense for entry in entries.all])
    groups = np.zeros(len(entries.all), np.uint8)
    identities = np.array([identity(entry) for entry in entries.all], np.int32)
    numbers = iter(range(1, 256))
    for heads in lists["under"]:
        inside = _under(taxonomy, heads)
        inside[[taxonomy.find(head) for head in heads.split()]] = False
        groups[inside[first] & (shares @ inside.astype(np.float32) > 0.5)] = next(numbers)
    for word_class in (WordClass.CITY, WordClass.COUNTRY):
        groups[classes & word_class > 0] = next(numbers)

    by_place: dict[str, int] = {}
    for entry in entries.all:
        if entry.place:
            identities[entry.number] = by_place.setdefault(entry.place.english, identity(entry))
    countries = set(identities[classes & WordClass.COUNTRY > 0].tolist())
    nationality = next(numbers)
    for number in np.flatnonzero(classes & WordClass.NATIONALITY).tolist():
        place = place_of(entries.all[number], entries, classes, taxonomy)
        groups[number], identities[number] = nationality if place in countries else 0, place

    for words in lists["words"]:
        group = next(numbers)
        for synonyms in words.split():
            members = [entry.number for entry in listed_entries(entries, synonyms.replace("/", " "), Pos.ADJ)]
            groups[members], identities[members] = group, members[:1]
    return groups, identities


def listed_entries(entries: Entries, words: str, pos: Pos) -> list[Entry]:
    """The nouns and adjectives that are spelled as these words, else the names."""
    found = []
    for word in words.split():
        known = entries.spelled(word)
        common = [known[wanted] for wanted in dict.fromkeys((Pos.NOUN, pos)) if wanted in known]
        found += common or [known[wanted] for wanted in (Pos.ADJ, Pos.NAME) if wanted in known][:1]
    return found


def _with_names(entry: Entry, classes: int, taxonomy: Taxonomy) -> int:
    """Tell names from kinds."""
    if entry.place:
        return WordClass.PLACE_NAME | WordClass[entry.place.kind.upper()]
    is_instance = bool(entry.senses) and taxonomy.is_instance[entry.first_sense]
    if classes & WordClass.PLACE and (is_instance or entry.pos == Pos.NAME):
        return classes & ~_NAMED & ~WordClass.ORGANIZATION | WordClass.PLACE_NAME
    classes &= ~(WordClass.COUNTRY | WordClass.CITY)
    if classes & WordClass.PERSON and (is_instance or entry.pos == Pos.NAME):
        return WordClass.PERSON_NAME
    if entry.pos != Pos.NAME or not entry.glosses:
        return 0 if entry.pos == Pos.VERB else classes
    gloss = entry.ranked_glosses()[0]
    if classes & (WordClass.TIME | WordClass.ORGANIZATION):
        return classes
    if re.match(r"[A-Z]{2,}\b", gloss):
        return WordClass.ORGANIZATION
    # The tables leave the names of people bare, and add a note to most other names.
    return WordClass.PERSON_NAME if "(" not in gloss and gloss[0].isupper() else classes


def _under(taxonomy: Taxonomy, names: str) -> Array:
    return taxonomy.below(*map(taxonomy.find, names.split()))
