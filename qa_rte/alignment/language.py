"""Load the analyser, lexicon and sense chooser that the pipeline runs on."""

from functools import cache

from qa_rte.alignment.cues import CueTable
from qa_rte.alignment.sentences import Language
from qa_rte.lexicon import load_lexicon
from qa_rte.morphology import load_analyzer
from qa_rte.senses import Lesk


@cache
def load_language(analyzer_name: str) -> Language:
    analyzer, lexicon = load_analyzer(analyzer_name), load_lexicon()
    lesk = Lesk(lexicon, analyzer, method="simplified")
    return Language(
        analyzer, lexicon, lambda batch: lesk.choose(batch.entries, batch.word_offsets), CueTable()
    )
