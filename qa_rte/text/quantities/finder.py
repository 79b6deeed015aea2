"""Find the quantities in a sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qa_rte.text.normalize import fold
from qa_rte.text.quantities.amounts import read_amount, read_unit
from qa_rte.text.quantities.bounds import as_range, with_bound
from qa_rte.text.quantities.clock import read_clock
from qa_rte.text.quantities.dates import read_date
from qa_rte.text.quantities.numbers import read_integer
from qa_rte.text.quantities.quantity import BARE_YEARS, Kind, Quantity
from qa_rte.text.quantities.vocabulary import Words, listed, vocabulary

_DIGIT = re.compile("[0-9]")


def find_quantities(tokens: Sequence[str]) -> list[Quantity]:
    """The quantities in `split_tokens(clean(text))`, in order. Their spans do not overlap."""
    triggers = vocabulary().triggers
    joined = fold(" ".join(tokens))
    folded = joined.split(" ")
    if triggers.isdisjoint(folded) and not _DIGIT.search(joined):
        return []
    words = Words(folded)
    found: list[Quantity] = []
    floor = 0
    for index in [index for index, text in enumerate(folded) if text in triggers or "0" <= text < ":"]:
        if index < floor or not (quantity := _read(words, index)):
            continue
        if quantity.first < floor:
            quantity = replace(quantity, first=floor)
        if found and (joint := as_range(words, found[-1], quantity)):
            found.pop()
            quantity = replace(joint, first=max(joint.first, found[-1].last if found else 0))
        found.append(quantity)
        floor = quantity.last
    floor = 0
    for index, quantity in enumerate(found):
        bounded = with_bound(words, quantity, floor)
        if index + 1 == len(found) or bounded.last <= found[index + 1].first:
            found[index] = bounded
        floor = found[index].last
    return found


def _read(words: Words, index: int) -> Quantity | None:
    if not words[index].is_digits:
        return read_clock(words, index) or read_date(words, index) or read_amount(words, index)
    if words[index - 1].text == "[" and words[index + 1].text == "]" and len(words[index].text) <= 3:
        return None
    has_article = words[index - 1].text in listed("article") and len(words[index].text) <= 3
    if has_article and read_integer(words, index) and not read_unit(words, index + 1):
        return read_date(words, index - 1) or read_amount(words, index - 1)
    quantity = read_date(words, index) or read_clock(words, index) or read_amount(words, index)
    is_bare = quantity and quantity.kind is Kind.COUNT and quantity.last == quantity.first + 1
    if quantity and is_bare and (read_integer(words, index) or 0) in BARE_YEARS:
        return replace(quantity, is_ambiguous=True)
    return quantity
