"""Choose a sense for each word from its sentence."""

from qa_rte.senses.extra import ExtraDefinitions
from qa_rte.senses.lesk import Lesk

__all__ = ["ExtraDefinitions", "Lesk"]
