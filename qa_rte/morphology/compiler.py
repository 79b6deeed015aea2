"""Compile the embedded analyser's tables. This runs once, on first use."""

import gc
import json
import string
from collections import defaultdict
from collections.abc import Mapping
from math import log10

import numpy as np

from qa_rte.arrays import offsets_of
from qa_rte.lexicon.frequencies import form_frequencies
from qa_rte.morphology.analysis import Stem
from qa_rte.morphology.guess import is_arabic, non_arabic
from qa_rte.morphology.learning import parse_learning, recount
from qa_rte.morphology.parser import Parser, ranked
from qa_rte.morphology.reading import READING
from qa_rte.morphology.records import Entry, entry_of
from qa_rte.morphology.stems import known_stems
from qa_rte.morphology.table import EDGE, pack_table
from qa_rte.store.bundle import Bundle, pack_strings
from qa_rte.text.normalize import key

_NOT_WORDS = [EDGE, *string.punctuation, *"،؛؟«»“”’", *map(str, range(2101))]


def compile_tables() -> Bundle:
    """Analyse the commonest forms, learning the unlisted words among them and each lemma's frequency."""
    # This makes millions of tuples and no cycles, so the collector would only keep scanning them.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _compile()
    finally:
        if was_collecting:
            gc.enable()


def _compile() -> Bundle:
    frequencies = form_frequencies()
    stems = known_stems(frequencies)
    parser = Parser(stems.get)
    recount(frequencies, parser, stems)
    rows: dict[str, int] = {}
    entries: list[Entry] = []
    lemma_counts: defaultdict[str, float] = defaultdict(float)
    for form, count in (dict.fromkeys(_NOT_WORDS, 0.0) | frequencies).items():
        if is_arabic(form):
            analyses = ranked(form, parse_learning(form, count, parser, stems))
        else:
            analyses = [non_arabic(form)]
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
