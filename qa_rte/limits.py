"""The stated limits on input."""

from unicodedata import normalize

from qa_rte.errors import InputError, LimitError

MAX_TEXT_CHARS = 200_000
MAX_QUERY_CHARS = 4_000


def check_text(value: object, field: str, limit: int) -> str:
    """Return `value` if it is a string of at most `limit` characters."""
    if not isinstance(value, str):
        raise InputError(f"{field} must be a string, not {type(value).__name__}", field)
    if len(value) > limit:
        raise LimitError(f"{field} has {len(value):,} characters; the limit is {limit:,}", field)
    # One ligature can stand for as many as 18 letters.
    if len(value) > limit // 9 and len(normalize("NFKC", value)) > 2 * limit:
        raise LimitError(
            f"{field} is far over {limit:,} characters once its ligatures are spelled out", field
        )
    return value
