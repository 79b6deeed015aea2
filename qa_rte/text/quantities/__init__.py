"""Numbers, measures and dates in a sentence, and whether one follows from another."""

from qa_rte.text.quantities.agreement import Agreement, compare
from qa_rte.text.quantities.finder import find_quantities
from qa_rte.text.quantities.quantity import Bound, Kind, Quantity
from qa_rte.text.quantities.vocabulary import trigger_words

__all__ = ["Agreement", "Bound", "Kind", "Quantity", "compare", "find_quantities", "trigger_words"]
