"""Rebuild `qa_rte/data/frequencies.npz` from wordfreq's large Arabic list (CC BY-SA 4.0)."""

import math
import re

import numpy as np
import wordfreq

from qa_rte.lexicon.frequencies import FREQUENCIES
from qa_rte.store.bundle import pack_strings, save_bundle
from qa_rte.text.normalize import clean

FORMS = 200_000
_WORD = re.compile("[ء-غف-ي]{1,16}|[a-z]{1,16}")


def main() -> None:
    shares: dict[str, float] = {}
    for written, share in wordfreq.get_frequency_dict("ar", "large").items():
        if _WORD.fullmatch(form := clean(written)):
            shares[form] = shares.get(form, 0) + share
    levels = {form: round(100 * math.log10(share * 1e9)) for form, share in shares.items()}
    forms = sorted(levels, key=lambda form: (-levels[form], form))[:FORMS]
    centibels = np.array([levels[form] for form in forms], np.uint16)
    save_bundle(FREQUENCIES, {"forms": pack_strings(forms), "centibels": centibels}, compress=True)


if __name__ == "__main__":
    main()
