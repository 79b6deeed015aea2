"""Arabic question-answering entailment: rank answers, decide entailment, and show why."""

from typing import TYPE_CHECKING

from qa_rte.errors import InputError, LimitError, QaRteError, ResourceError

if TYPE_CHECKING:
    from qa_rte.engine import Engine

__all__ = ["Engine", "InputError", "LimitError", "QaRteError", "ResourceError"]


def __getattr__(name: str) -> object:
    # The engine brings in NumPy, which `qa-rte --help` should not wait for.
    if name == "Engine":
        from qa_rte.engine import Engine

        return Engine
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
