"""The span of a sentence that answers a question."""

from qa_rte.answers.finder import AnswerFinder, Span

__all__ = ["AnswerFinder", "Span"]
