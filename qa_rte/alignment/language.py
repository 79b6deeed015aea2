"""Load the analyser, lexicon and sense chooser that the pipeline runs on."""

from functools import lru_cache

import numpy as np

from qa_rte.alignment.cues import CueTable
from qa_rte.alignment.sentences import Language
from qa_rte.lexicon import load_lexicon
from qa_rte.morphology import load_analyzer
from qa_rte.senses.choosers import sense_chooser
from qa_rte.store.bundle import load_bundle
from qa_rte.store.shipped import DATA

AXES_FILE = DATA / "axes.npz"
Resources = tuple[tuple[str, str], ...]


def load_language(
    analyzer: str = "embedded", senses: str = "simplified", resources: Resources = ()
) -> Language:
    """Lesk also reads the added `resources`, given by name and fingerprint."""
    return _load(analyzer, senses, resources)


@lru_cache(maxsize=8)
def _load(analyzer_name: str, senses: str, resources: Resources) -> Language:
    analyzer, lexicon, axes = load_analyzer(analyzer_name), load_lexicon(), load_bundle(AXES_FILE)
    choose = sense_chooser(senses, lexicon, analyzer, resources=dict(resources))
    return Language(
        analyzer,
        lexicon,
        lambda sentences: choose(sentences.entries, sentences.word_offsets),
        CueTable(),
        axes["axes"].astype(np.float32),
        float(axes["unit"]),
    )
