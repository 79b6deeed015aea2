"""What a file's labels mean."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache

from qa_rte.corpora.columns import plain_name, usual_words
from qa_rte.errors import InputError
from qa_rte.store.tables import is_blank, trimmed
from qa_rte.text.normalize import clean

ENTAILMENT = "entailment"
NOT_ENTAILMENT = "not_entailment"
NEUTRAL = "neutral"
CONTRADICTION = "contradiction"
MEANINGS = (ENTAILMENT, NOT_ENTAILMENT, NEUTRAL, CONTRADICTION)


class Labels:
    """Reads labels: the usual ones, and those that `given` maps to a usual one.

    `names` holds, for each meaning that was met, the label as it was first spelled.
    """

    def __init__(self, given: Mapping[str, str] | None = None) -> None:
        self._meanings = dict(_usual())
        self.names: dict[str, str] = {}
        for label, meaning in (given or {}).items():
            if _key(meaning) not in _usual():
                allowed = ", ".join(MEANINGS)
                raise InputError(
                    f"the label {label!r} cannot mean {meaning!r}; choose from {allowed}", "labels"
                )
            self._meanings[_key(label)] = _usual()[_key(meaning)]

    def meaning(self, label: object) -> str:
        if is_blank(label):
            raise InputError("the label is empty")
        name = trimmed(str(label).lower() if isinstance(label, bool) else str(label))
        meaning = self._meanings.get(_key(name))
        if meaning is None:
            raise InputError(_unknown(name))
        self.names.setdefault(meaning, name)
        return meaning


def number_in(cell: object) -> float | None:
    """A cell's finite number, in any digits and with either decimal mark."""
    try:
        number = float(clean(str(cell)).replace(",", ".").replace("،", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _unknown(name: str) -> str:
    if number_in(name) is None:
        return f"unknown label {name[:40]!r}; correct it, or give its meaning: --labels '{name[:40]}=neutral'"
    return (
        f"files differ on what the label {name} means; give each number's meaning, as in "
        "--labels 0=neutral,1=entailment,2=contradiction (or, for similarities, --score-column)"
    )


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    number = number_in(label)
    return plain_name(label) if number is None else repr(number)


@cache
def _usual() -> dict[str, str]:
    lists = usual_words()["labels"]
    return {_key(label): meaning for meaning, labels in lists.items() for label in labels}
