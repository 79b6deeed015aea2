"""Gather every known stem, with its root and its expected frequency."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, groupby

from qa_rte.lexicon.buckwalter import Morpheme, read_morphemes
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.affixes import standard_spelling
from qa_rte.morphology.analysis import Stem
from qa_rte.morphology.arramooz import lemma_counts, lemma_roots, vowels
from qa_rte.morphology.classes import classified, is_classified
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

_Counts = Mapping[str, list[tuple[str, Pos, int]]]
_NOMINAL = (Pos.NOUN, Pos.ADJ)
_INFLECTS = ("Nall", "N-ap", "N/ap", "NK", "N0F", "Nuwn")
_PLURAL_CATEGORY = re.compile("(N|Ndip|Nap|N0|N0_Nh|Nh|Nhy|NK)(_L)?")
_WEAK = re.compile("[اويىءأإآؤئ]")
_FEMININE_ADJECTIVE = re.compile(".u(.o|w).aY|.a.o.A'")  # كبرى, حمراء
_LEAST_FUNCTION_SHARE = 0.25
_RAREST_LISTED = 300
_HAMZAS = str.maketrans("أإآؤئاى", "ءءءءءءي")


def known_stems(frequencies: Mapping[str, float]) -> dict[str, list[Stem]]:
    """The stems under each folded spelling."""
    counts = lemma_counts()
    listed = list(_buckwalter_stems(counts, frequencies))
    roots = {stem.lemma: stem.root for stem in sorted(listed, key=lambda stem: stem.weight)}
    merged: dict[tuple[str, str, str, int, str, int], Stem] = {}
    for plain in chain(listed, _counted_stems(counts, listed), _supplement(frequencies, roots)):
        for stem in classified(plain):
            identity = (fold(stem.spelling), stem.category, stem.lemma, stem.pos, stem.role, stem.traits)
            if identity not in merged or merged[identity].weight < stem.weight:
                merged[identity] = stem
    stems: dict[str, list[Stem]] = {}
    for (folded, *_), stem in merged.items():
        stems.setdefault(folded, []).append(stem)
    return stems


def _kind_of(category: str, lemma: str, pos: Pos) -> str:
    if category[0] == "F":
        return "PARTICLE"
    needs_ta = category.startswith(("Nap", "NAt")) or lemma.endswith("ة")
    return "FEMININE" if pos in (Pos.NOUN, Pos.NAME) and needs_ta else pos.name


def _buckwalter_stems(counts: _Counts, frequencies: Mapping[str, float]) -> Iterator[Stem]:
    shares = word_lists("morphology")["stems"]
    roots = lemma_roots()
    for lemma_id, group in groupby(read_morphemes("dictStems"), lambda row: row.lemma_id):
        rows = list(group)
        lemma = rows[0].lemma
        marks = vowels(re.split("[-_]", lemma_id)[0])
        words = counts.get(lemma, [])
        derived_from = _root(rows[0], roots.get((lemma, rows[0].pos == Pos.VERB)))
        is_adjective = rows[0].pos == Pos.ADJ
        for row in rows:
            # The feminine and plural rows of an adjective are often left untagged.
            listed = Pos.ADJ if is_adjective and not row.tag and row.pos == Pos.NOUN else row.pos
            root = "" if listed in (Pos.NAME, Pos.PARTICLE) else derived_from
            spelling = standard_spelling(row)
            traits, share = _inflection(row, rows[0], listed, shares)
            for pos, weight in _weights(row, listed, marks, words, shares):
                if row.category[0] == "F":
                    weight = _function_word_weight(
                        row, weight, frequencies.get(spelling, 0) + shares["uncounted"]
                    )
                kind = _kind_of(row.category, lemma, pos)
                yield Stem(spelling, row.category, kind, lemma, int(pos), root, traits, "", weight * share)


def _inflection(row: Morpheme, first: Morpheme, pos: Pos, shares: Mapping[str, float]) -> tuple[int, float]:
    """The traits that a stem has in itself, and its share of its lemma's count."""
    tense = Trait.PAST if row.category.startswith("PV") else 0
    if "Pass" in row.category:
        return tense | Trait.PASSIVE, shares["passive"]
    if row.category.startswith("CV"):
        return int(Trait.SPEAKER), shares["imperative"]
    if pos == Pos.ADJ and _FEMININE_ADJECTIVE.fullmatch(row.vocalized):
        return int(Trait.FEMININE), shares["broken_plural"]
    if pos in _NOMINAL and _is_broken_plural(row, first):
        return int(Trait.PLURAL), shares["plural_adjective" if pos == Pos.ADJ else "broken_plural"]
    return int(tense), 1.0


def _function_word_weight(row: Morpheme, lemma_count: float, form_count: float) -> float:
    """Function words are listed form by form, so the form's count says more than the lemma's."""
    if row.pos == Pos.ADV and "AF" in row.vocalized:
        return form_count
    if row.form == row.lemma and is_classified(row.lemma, row.pos):
        lemma_count = max(lemma_count, form_count * _LEAST_FUNCTION_SHARE)
    return min(lemma_count, form_count)


def _is_broken_plural(row: Morpheme, singular: Morpheme) -> bool:
    return (
        row.gloss != singular.gloss
        and row.vocalized != singular.vocalized
        and _PLURAL_CATEGORY.fullmatch(row.category) is not None
    )


def _weights(
    row: Morpheme, pos: Pos, marks: str, words: list[tuple[str, Pos, int]], shares: Mapping[str, float]
) -> Iterator[tuple[Pos, float]]:
    """The parts of speech that a row can have, and the expected count of each."""

    def count(*wanted: Pos) -> float:
        found = [
            n * (1 if voweled == marks else shares["other_vowels"])
            for voweled, part, n in words
            if part in wanted
        ]
        return sum(found) + shares["uncounted"]

    if row.category[0] == "F" and pos != Pos.NAME:
        yield pos, count(Pos.PARTICLE, Pos.ADV, *_NOMINAL)
    elif pos in _NOMINAL and (pos == Pos.ADJ or row.category.startswith(_INFLECTS)):
        # Participles and relative adjectives serve as both, whichever the tables say.
        for either in _NOMINAL:
            own = count(either) - shares["uncounted"]
            yield either, own + count(*_NOMINAL) * shares["listed" if either == pos else "unlisted"]
    elif pos in (Pos.NOUN, Pos.ADV):
        yield pos, count(Pos.ADV, *_NOMINAL)
    elif pos == Pos.NAME and row.category.startswith(("Nap", "NAt")):  # إمارة is glossed "Emirate"
        yield pos, count(Pos.NAME) + count(Pos.NOUN) * shares["unlisted"]
    else:
        yield pos, count(pos)


def _root(row: Morpheme, listed: list[str] | None) -> str:
    """The dictionary's root, with Buckwalter's heading to choose among several or to stand in."""
    heading = row.root.translate(_HAMZAS)
    if len(heading) == 2:
        heading += heading[1]
    if listed:
        roots = [root.translate(_HAMZAS) for root in listed]
        return heading if heading in roots else roots[0]
    # Loan words are filed under their first letters, and some headings are missing.
    letters = iter(row.lemma)
    fits = all(letter in letters for letter in dict.fromkeys(_WEAK.sub("", heading)))
    return heading if fits and len(heading) in (3, 4) else ""


def _counted_stems(counts: _Counts, listed: list[Stem]) -> Iterator[Stem]:
    """The names, nouns and adjectives that were counted in news text but that Buckwalter lacks."""
    nominals = [stem for stem in listed if stem.pos != Pos.VERB]
    known = {(fold(word), stem.pos == Pos.NAME) for stem in nominals for word in (stem.lemma, stem.spelling)}
    for lemma, words in counts.items():
        for _, pos, count in words:
            word = (fold(lemma), pos == Pos.NAME)
            if pos in (Pos.NAME, *_NOMINAL) and len(lemma) > 2 and word not in known:
                yield _regular(lemma, lemma, pos, count)


def _supplement(frequencies: Mapping[str, float], roots: Mapping[str, str]) -> Iterator[Stem]:
    for group in word_lists("supplement")["words"]:
        pos = Pos[group["pos"]]
        for entry in group["entries"].split():
            spellings, _, lemma = entry.partition("=")
            lemma = lemma or spellings.split(",")[0]
            for spelling in spellings.split(","):
                seen = sum(frequencies.get(lead + spelling, 0) for lead in group.get("counted_with", [""]))
                stem = _regular(spelling, lemma, pos, max(seen, _RAREST_LISTED) * group.get("share", 1.0))
                if "category" in group:
                    stem = stem._replace(spelling=spelling, category=group["category"])
                traits = sum(Trait[name] for name in group.get("traits", "").split())
                yield stem._replace(root=roots.get(lemma, ""), traits=traits)


def _regular(spelling: str, lemma: str, pos: Pos, weight: float) -> Stem:
    """A stem that inflects as most words of its part of speech do."""
    category = {Pos.NAME: "N0", Pos.NOUN: "NduAt", Pos.ADJ: "Nall"}.get(pos, "FW-Wa")
    if pos == Pos.NOUN and spelling.endswith("ة"):
        return Stem(spelling[:-1], "NapAt", "FEMININE", lemma, pos, weight=weight)
    return Stem(spelling, category, _kind_of(category, spelling, pos), lemma, pos, weight=weight)
