"""Definitions from a user's own wordnet or dictionary."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol


class ExtraDefinitions(Protocol):
    """Arabic definitions that Lesk reads beside the built-in ones."""

    @property
    def files(self) -> Sequence[Path]:
        """Where they are stored: Lesk's tables are compiled again when one of these changes."""

    def of_synset(self, synset: int) -> Sequence[str]: ...

    def of_lemma(self, lemma: str) -> Sequence[str]: ...
