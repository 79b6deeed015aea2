"""The span of a sentence that answers a question."""

from qa_rte.answers.finder import Pointed, find_answers

__all__ = ["Pointed", "find_answers"]
