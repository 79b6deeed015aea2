"""Titles as MediaWiki identifies them, and as people type them."""

import re

from qa_rte.text.normalize import clean, fold, key

_QUALIFIER = re.compile(r" \([^()]*\)$")
# Repeated, because folding makes the start of ألعاب look like the article of الألعاب.
_ARTICLE = re.compile(r"\b(?:ال)+(?=\w\w)")


def page_key(title: str) -> int:
    """The same number for every way of writing a link to one page."""
    title = " ".join(title.replace("_", " ").split())
    return key(title[:1].upper() + title[1:])


def spellings(title: str) -> tuple[str, str, str, str]:
    """Ever looser forms: cleaned, with letter variants merged, without ال, and without a qualifier."""
    cleaned = " ".join(clean(title).replace("_", " ").split())
    folded = fold(cleaned)
    bare = _ARTICLE.sub("", folded)
    return cleaned, folded, bare, _QUALIFIER.sub("", bare)
