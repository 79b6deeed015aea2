"""How often the commonest written forms occur, clitics and misspellings included."""

from qa_rte.store.bundle import load_bundle, unpack_strings
from qa_rte.store.shipped import DATA

FREQUENCIES = DATA / "frequencies.npz"


def form_frequencies() -> dict[str, float]:
    """Each cleaned form's count per billion words, commonest first."""
    bundle = load_bundle(FREQUENCIES)
    counts = 10 ** (bundle["centibels"] / 100)
    return dict(zip(unpack_strings(bundle["forms"]), counts.round().tolist(), strict=True))
