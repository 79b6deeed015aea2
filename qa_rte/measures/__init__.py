"""Every similarity measure, in one registry."""

from qa_rte.measures.facade import Measures

__all__ = ["Measures"]
