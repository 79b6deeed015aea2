"""The names of countries and large cities."""

from typing import NamedTuple

from qa_rte.lexicon.tables import unpack_rows
from qa_rte.store.bundle import load_bundle
from qa_rte.store.shipped import DATA

PLACES_FILE = DATA / "places.npz"


class Place(NamedTuple):
    kind: str  # country or city
    english: str  # lower case, without accents
    arabic: list[str]


def read_places() -> list[Place]:
    """Countries, then cities from the largest down."""
    return [
        Place(kind, name, names) for kind, name, *names in unpack_rows(load_bundle(PLACES_FILE)["places"])
    ]
