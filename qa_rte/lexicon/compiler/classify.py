"""Give entries their word classes and sibling groups, from their dominant senses."""

import re

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.compiler.entries import Entries, Entry
from qa_rte.lexicon.compiler.glosses import note
from qa_rte.lexicon.compiler.sparse import weight_matrix
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Link, Taxonomy
from qa_rte.store.shipped import word_lists

_DOMINANT = 0.45  # the share of an entry's uses that must fall in a class
_CLEAR = 0.6  # the same, for a sibling group
_OF_ADJECTIVES = WordClass.COLOR | WordClass.LANGUAGE


def classify(entries: Entries, taxonomy: Taxonomy) -> Array:
    """Each entry's class bits. Names of people also lose their senses: محمد is seldom the prophet."""
    lists = word_lists("lexicon_classes")
    shares = weight_matrix([entry.senses for entry in entries.all], len(taxonomy))
    classes = np.zeros(len(entries.all), np.uint32)
    masks = {
        name: _under(taxonomy, rule.get("under", "")) & ~_under(taxonomy, rule.get("except", ""))
        for name, rule in lists["classes"].items()
    }
    for name, inside in masks.items():
        classes[shares @ inside.astype(np.float32) >= _DOMINANT] |= np.uint32(WordClass[name])
    for entry in entries.all:
        classes[entry.number] = _refined(entry, int(classes[entry.number]), entries, taxonomy)
    for names, words in lists["names"].items():
        bits = sum(WordClass[name] for name in names.split())
        fitting = ~(masks["PLACE"] | masks["TIME"] | masks["PERSON"])
        fitting = masks["PLACE"] if bits & WordClass.PLACE_NAME else masks.get(names, fitting)
        for entry in map(entries.name, words.split()):
            kept = {synset: share for synset, share in entry.senses.items() if fitting[synset]}
            entry.senses = {synset: share / sum(kept.values()) for synset, share in kept.items()}
            entry.place = entry.place if bits & WordClass.PLACE_NAME else None
            classes[entry.number] = bits
    for entry in entries.all:
        if place_of(entry, entries, classes, taxonomy):
            classes[entry.number] = WordClass.NATIONALITY | int(classes[entry.number]) & WordClass.LANGUAGE
        if classes[entry.number] == WordClass.PERSON_NAME:
            entry.senses = {}
    for name, rule in lists["classes"].items():
        classes[_listed(entries, rule.get("words", ""))] |= np.uint32(WordClass[name])
        classes[_listed(entries, rule.get("not_words", ""))] &= ~np.uint32(WordClass[name])
    return classes


def place_of(entry: Entry, entries: Entries, classes: Array, taxonomy: Taxonomy) -> int:
    """For the adjective of a place or people, the synset of the place or else its own; otherwise 0."""
    if entry.pos not in (Pos.NOUN, Pos.ADJ) or not entry.lemma.endswith("ي"):
        return 0
    english = (
        (entry.ranked_glosses() or taxonomy.words(entry.first_sense))[0]
        if entry.glosses or entry.senses
        else ""
    )
    if english.islower() or not english:
        return 0
    for base in nisba_bases(entry, entries):
        if classes[base.number] & WordClass.PLACE_NAME:
            return identity(base)
    places = [taxonomy.lexfile_names.index(name) for name in ("noun.location", "noun.object")]
    for synset, _, _ in taxonomy.wordnet.senses.get(english.lower(), ()):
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
    shares = weight_matrix([entry.exact_senses for entry in entries.all], len(taxonomy))
    first = np.array([entry.first_sense for entry in entries.all])
    groups = np.zeros(len(entries.all), np.uint8)
    identities = np.array([identity(entry) for entry in entries.all], np.int32)
    numbers = iter(range(1, 256))
    for heads in lists["under"]:
        inside = _under(taxonomy, heads)
        inside[[taxonomy.find(head) for head in heads.split()]] = False
        groups[inside[first] & (shares @ inside.astype(np.float32) > _CLEAR)] = next(numbers)
    groups[[entry.pos not in (Pos.NOUN, Pos.NAME) for entry in entries.all]] = 0
    groups[_listed(entries, lists["not_words"])] = 0
    for word_class in (WordClass.CITY, WordClass.COUNTRY):
        groups[classes & word_class > 0] = next(numbers)

    # عمان is both Amman and Oman, so it excludes neither Jordan nor Muscat.
    groups[(classes & WordClass.CITY > 0) & (classes & WordClass.COUNTRY > 0)] = 0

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
            members = _listed(entries, synonyms.replace("/", " "))
            groups[members], identities[members] = group, members[:1]
    return groups, identities


def _listed(entries: Entries, words: str) -> list[int]:
    """The nouns spelled as these words, and the adjectives too where they are the same word.

    Nisbas and colours are; عام, "year" and "general", is not.
    """
    found = []
    for word in words.split():
        known = entries.spelled(word)
        is_both = word.endswith("ي") or word.startswith("أ") or Pos.NOUN not in known
        found += [known[pos].number for pos in (Pos.NOUN, Pos.ADJ)[: 1 + is_both] if pos in known]
    return found


def _refined(entry: Entry, classes: int, entries: Entries, taxonomy: Taxonomy) -> int:
    """Tell names from kinds, and keep from verbs and adjectives the classes of the things they refer to."""
    if entry.place:
        return WordClass.PLACE_NAME | WordClass[entry.place.kind.upper()]
    if entry.pos == Pos.NAME or (entry.senses and taxonomy.is_instance[entry.first_sense]):
        return _name_classes(entry, classes, entries)
    if entry.pos == Pos.VERB:
        return 0
    if entry.pos == Pos.ADJ:
        return classes & (_OF_ADJECTIVES | (0 if entry.lemma.endswith("ي") else WordClass.PERSON))
    return classes & ~(WordClass.COUNTRY | WordClass.CITY)


def _name_classes(entry: Entry, classes: int, entries: Entries) -> int:
    gloss = next(iter(entry.ranked_glosses()), "")
    is_attested = entry.first_sense in entry.attested
    # An Arabic adjective used as a name may be spelled in English like some town: سالم and Salem.
    is_adjective = Pos.ADJ in entries.by_lemma[entry.lemma]
    if classes & WordClass.PLACE and (is_attested or not is_adjective):
        return classes & (WordClass.COUNTRY | WordClass.CITY) | WordClass.PLACE_NAME
    if classes & (WordClass.PERSON | WordClass.PLACE):
        return WordClass.PERSON_NAME
    if is_attested or classes & (WordClass.TIME | WordClass.ORGANIZATION | WordClass.LANGUAGE):
        return classes
    if re.match(r"[A-Z]{2,}\b", gloss):
        return WordClass.ORGANIZATION
    # The tables leave the names of people bare, and add a note to most other names.
    return WordClass.PERSON_NAME if gloss[:1].isupper() and not note(gloss) else classes


def _under(taxonomy: Taxonomy, names: str) -> Array:
    return taxonomy.below(*map(taxonomy.find, names.split()))
