"""Check what a system is about to say: a short answer against a passage, a response against its sources."""

from qa_rte.checking.validation import validate
from qa_rte.checking.verification import verify

__all__ = ["validate", "verify"]
