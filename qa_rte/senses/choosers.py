"""The ways to choose senses, by name."""

from collections.abc import Callable, Mapping

from qa_rte.arrays import Array
from qa_rte.errors import InputError
from qa_rte.lexicon import Lexicon
from qa_rte.morphology.reading import Analyzer
from qa_rte.senses.lesk import METHODS, Lesk

SENSE_METHODS = (*METHODS, "awsad")


def sense_chooser(
    method: str,
    lexicon: Lexicon,
    analyzer: Analyzer,
    strict: bool = False,
    resources: Mapping[str, str] | None = None,
) -> Callable[[Array, Array], Array]:
    """A function from entries and sentence offsets to synsets.

    Lesk reads only the added `resources` that are named here, each with its fingerprint.
    """
    if method not in SENSE_METHODS:
        raise InputError(f"unknown sense method {method!r}; choose from {', '.join(SENSE_METHODS)}", "senses")
    if method == "awsad":
        from qa_rte.senses.awsad import Awsad

        return Awsad(lexicon, strict=strict).choose
    if not resources:
        return Lesk(lexicon, analyzer, method, strict).choose
    from qa_rte.resources.definitions import AddedDefinitions

    return Lesk(lexicon, analyzer, method, strict, AddedDefinitions(resources, lexicon.taxonomy)).choose
