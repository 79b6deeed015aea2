"""Split cleaned text into words, numbers and punctuation marks."""

import re

from qa_rte.text.normalize import OffsetMap, clean

_ARABIC = "ء-يٮٯٱ-ۓ"
# عبدالله and عبد الله are one name, so both make two tokens. Taking the space saves a failed search at it.
_TOKEN = re.compile(rf" ?+([وبل]?+عبد(?=ال)|[{_ARABIC}]++|[0-9]+(?:[.,][0-9]+)*|[^\W0-9_{_ARABIC}]+|[^\w\s])")


def split_tokens(cleaned: str) -> list[str]:
    """The tokens of text that has been through `clean`. Each punctuation mark is a token."""
    return _TOKEN.findall(cleaned)


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each token of `split_tokens(clean(text))` lies in the user's `text`."""
    offsets = OffsetMap(text)
    return [offsets.span(*token.span(1)) for token in _TOKEN.finditer(clean(text))]


def is_word(token: str) -> bool:
    """Whether a token is a word or a number, not a punctuation mark."""
    return token[0].isalnum()
