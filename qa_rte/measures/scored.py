"""What every measure gives back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from qa_rte.arrays import Array

Working = dict[str, Any]


class Scored(NamedTuple):
    scores: Array  # one for each pair; NaN where the measure does not know a word
    working: Callable[[int], Working]  # how the score of the pair with this number came about
