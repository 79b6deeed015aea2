"""Compile the embedded analyser's tables. This runs once, on first use."""

import json
import string
from collections import Counter
from collections.abc import Mapping
from math import log10

import numpy as np

from qa_rte.arrays import offsets_of
from qa_rte.lexicon.frequencies import form_frequencies
from qa_rte.morphology.analysis import Analysis, Stem
from qa_rte.morphology.guess import guesses, is_arabic, non_arabic
from qa_rte.morphology.parser import Parser, as_meant
from qa_rte.morphology.reading import READING, Trait
from qa_rte.morphology.records import Entry, entry_of
from qa_rte.morphology.stems import known_stems
from qa_rte.morphology.table import EDGE, pack_table
from qa_rte.store.bundle import Bundle, pack_strings
from qa_rte.text.normalize import fold, key

_NOT_WORDS = [EDGE, *string.punctuation, *"،؛؟«»“”’", *map(str, range(2101))]
# A form this many times commoner than its analyses can account for is a word of its own.
_SURPRISE = 30


def compile_tables() -> Bundle:
    """Analyse the commonest forms, learning the unlisted words among them and each lemma's frequency."""
    frequencies = form_frequencies()
    stems = known_stems(frequencies)
    parser = Parser(stems.get)
    rows: dict[str, int] = {}
    entries: list[Entry] = []
    lemma_counts: Counter[str] = Counter()
    for form, count in (dict.fromkeys(_NOT_WORDS, 0.0) | frequencies).items():
        analyses = _analyses(form, count, parser, stems) if is_arabic(form) else [non_arabic(form)]
        standard = analyses[0].spelling
        if standard not in rows:
            rows[standard] = len(entries)
            entries.append(entry_of(analyses))
        rows.setdefault(form, rows[standard])
        share = count / sum([analysis.weight for analysis in analyses])
        for analysis in analyses:
            lemma_counts[analysis.stem.lemma] += analysis.weight * share
    zipfs = {lemma: round(10 * log10(count)) for lemma, count in lemma_counts.items() if count > 1}
    table = pack_table(rows, entries)
    readings = table["readings"].view(READING)
    by_key = {key(lemma): zipf for lemma, zipf in zipfs.items()}
    readings["zipf"] = [by_key.get(lemma, 0) for lemma in readings["lemma"].tolist()]
    return table | _pack_stems(stems, zipfs)


def _analyses(form: str, count: float, parser: Parser, stems: dict[str, list[Stem]]) -> list[Analysis]:
    """Forms come commonest first, so أوباما is learned as a stem before وأوباما is met."""
    analyses = parser.parse(form)
    if not any(count < _SURPRISE * _allowance(analysis) for analysis in analyses):
        stem = _new_stem(form, count)
        stems.setdefault(fold(stem.spelling), []).append(stem)
        analyses = parser.parse(form)
    return as_meant(form, analyses) if analyses else guesses(form)


def _allowance(analysis: Analysis) -> float:
    """The count that an analysis accounts for. Real words often favour one rare inflection."""
    if analysis.stem.traits & _UNKNOWN:
        return analysis.weight if analysis.frame.lead or analysis.frame.suffix else float("inf")
    return analysis.stem.weight * analysis.frame.weight**0.5


_UNKNOWN = int(Trait.UNKNOWN)


def _new_stem(form: str, count: float) -> Stem:
    """Had a lone letter been a proclitic, the word would have been met without it already."""
    found = guesses(form)
    bare = next(guess for guess in found if not guess.frame.lead)
    guess = found[0] if found[0].frame.traits & Trait.DEFINITE else bare
    return guess.stem._replace(weight=count)


def _pack_stems(stems: Mapping[str, list[Stem]], zipfs: Mapping[str, int]) -> Bundle:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    packed = [
        encode([(*stem[:-2], round(stem.weight, 3), zipfs.get(stem.lemma, 0)) for stem in group]).encode()
        for group in stems.values()
    ]
    return {
        "stem_spellings": pack_strings(stems),
        "stems": np.frombuffer(b"".join(packed), np.uint8),
        "first_stem": offsets_of([len(group) for group in packed]).astype(np.int32),
    }
