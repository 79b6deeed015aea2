"""The errors that qa-rte raises on purpose. Each message is one line that names the cause."""


class QaRteError(Exception):
    """Base of every error that qa-rte raises on purpose."""


class InputError(QaRteError, ValueError):
    """An argument or a file cannot be used. `field` names the argument where there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class LimitError(InputError):
    """An input is past a stated limit."""


class ResourceError(QaRteError):
    """A model, data file or optional package is missing or damaged. The message gives the remedy."""
