"""CAMeL Tools' analyser and MLE disambiguator behind the `Analyzer` interface."""

import os
import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from math import log10
from pathlib import Path
from typing import Any

from qa_rte.errors import ResourceError
from qa_rte.lexicon.frequencies import form_frequencies
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Analysis, Frame, Stem, by_weight
from qa_rte.morphology.classes import classified
from qa_rte.morphology.guess import guesses, is_arabic, non_arabic
from qa_rte.morphology.reader import Reader
from qa_rte.morphology.reading import Trait
from qa_rte.morphology.records import Entry, entry_of
from qa_rte.morphology.table import EDGE, FormTable, pack_table
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import clean, fold

_MODEL = "calima-msa-r13"
_INSTALL = 'the camel analyzer needs CAMeL Tools; run pip install ".[camel]"'
_FETCH = "run camel_data -i light"
_PARTICLES = Trait.CONJUNCTION | Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA


def camel_analyzer() -> Reader:
    disambiguator = _disambiguator()
    frequencies = form_frequencies()

    def analyse(token: str) -> Entry:
        if not is_arabic(token):
            return entry_of([non_arabic(token)])
        scored = disambiguator.disambiguate([token.replace("ی", "ي")])[0].analyses
        return entry_of(_analyses(token, scored[0].analysis, frequencies) if scored else guesses(token))

    return Reader("camel", FormTable(pack_table({EDGE: 0}, [analyse(EDGE)])), analyse)


def _disambiguator() -> Any:
    if find_spec("camel_tools") is None:
        raise ResourceError(_INSTALL)
    # Importing its data package downloads a catalogue if there is none, so look first.
    folder = _data_folder()
    if not (folder / "catalogue.json").is_file():
        raise ResourceError(f"CAMeL Tools has no databases in {folder}; {_FETCH}")
    try:
        from camel_tools.disambig.mle import MLEDisambiguator
        from camel_tools.morphology.analyzer import Analyzer
        from camel_tools.morphology.database import MorphologyDB
        from camel_tools.morphology.errors import MorphologyError
    except ImportError as error:
        raise ResourceError(f"{_INSTALL} ({error})") from error
    except (OSError, KeyError, ValueError) as error:
        raise ResourceError(
            f"CAMeL Tools cannot read its catalogue in {folder} ({error}); {_FETCH}"
        ) from error
    try:
        # The reader keeps its own cache, and guesses unknown words as the embedded analyser does.
        return MLEDisambiguator.pretrained(_MODEL, Analyzer(MorphologyDB.builtin_db(_MODEL)), cache_size=0)
    except (OSError, KeyError, ValueError, MorphologyError) as error:
        raise ResourceError(f"CAMeL Tools' {_MODEL} is missing or damaged ({error}); {_FETCH}") from error


def _data_folder() -> Path:
    default = "AppData/Roaming/camel_tools" if sys.platform == "win32" else ".camel_tools"
    return Path(os.environ.get("CAMELTOOLS_DATA", Path.home() / default)).expanduser()


def _analyses(token: str, features: Mapping[str, Any], frequencies: Mapping[str, float]) -> list[Analysis]:
    """CAMeL's choice, once for each closed class that it can belong to."""
    names = word_lists("camel")
    pairs = "".join(f" {feature}:{value}" for feature, value in features.items())
    traits: int = sum(Trait[name] for name, pattern in names["traits"].items() if re.search(pattern, pairs))
    pos = Pos[names["pos"].get(features["pos"], "PARTICLE")]
    if pos != Pos.VERB:
        traits &= ~Trait.SPEAKER
    standard = clean(features["diac"])
    spelling = standard if fold(standard) == fold(token) else token
    lemma = clean(features["lex"])
    letters = features.get("root", "").split(".")
    count = sum(frequencies.get(lead + lemma, 0) for lead in ("", "ال", "و", "وال"))
    root = "".join(letters) if len(letters) > 1 else ""
    stem = Stem(lemma, "", "", lemma, pos, root, zipf=round(10 * log10(max(count, 1))))
    frame = _frame(spelling, traits, names["pronouns"].get(features.get("enc0", "").split("_")[0], []))
    analyses = [Analysis(each.weight, spelling, each, frame) for each in classified(stem)]
    return sorted(analyses, key=by_weight, reverse=True)


def _frame(spelling: str, traits: int, pronouns: list[str]) -> Frame:
    lead = particles = (traits & _PARTICLES).bit_count()
    if traits & Trait.DEFINITE:
        lead += 1 if traits & Trait.WITH_LI else 2  # لل has lost the article's alif
    lead += bool(traits & Trait.FUTURE)
    tail = next((len(pronoun) for pronoun in pronouns if spelling[lead + 1 :].endswith(pronoun)), 0)
    return Frame(traits=traits, particles=particles, lead=lead, tail=tail)
