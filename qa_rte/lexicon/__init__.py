"""The taxonomy, word tables, dictionary, frequencies and vectors."""

from qa_rte.lexicon.lexicon import Lexicon, load_lexicon

__all__ = ["Lexicon", "load_lexicon"]
