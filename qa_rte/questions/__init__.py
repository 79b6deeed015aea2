"""Questions as statements with a typed slot."""

from qa_rte.questions.rewrite import AnswerType, Rewrite
from qa_rte.questions.rewriter import Kind, Rewriter

__all__ = ["AnswerType", "Kind", "Rewrite", "Rewriter"]
