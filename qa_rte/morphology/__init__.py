"""Lemma, part of speech, root and clitics, chosen in context."""

import threading
from functools import cache

from qa_rte.errors import InputError
from qa_rte.morphology.reading import Analyzer

ANALYZERS = ("embedded", "camel")
_LOADING = threading.Lock()


def load_analyzer(name: str = "embedded") -> Analyzer:
    """The analyser called `name`, loaded once a process."""
    if name not in ANALYZERS:
        raise InputError(f"unknown analyzer {name!r}; choose {' or '.join(ANALYZERS)}", "analyzer")
    with _LOADING:
        return _load(name)


@cache
def _load(name: str) -> Analyzer:
    if name == "camel":
        from qa_rte.morphology.camel import camel_analyzer

        return camel_analyzer()
    from qa_rte.morphology.embedded import embedded_analyzer

    return embedded_analyzer()
