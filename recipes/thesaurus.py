"""Compile the Arabic MyThes thesaurus into the shipped synonym groups.

python -m recipes.thesaurus FILE, where FILE is th_ar_EG_v2.dat from Debian's mythes-ar.
"""

import argparse
import re
from pathlib import Path

from qa_rte.lexicon.tables import pack_rows
from qa_rte.lexicon.thesaurus import THESAURUS_FILE
from qa_rte.store.bundle import save_bundle
from qa_rte.text.normalize import clean


def read_groups(path: Path) -> list[tuple[str, ...]]:
    """Each meaning as `verb` or `nominal`, its headword and its synonyms."""
    groups: set[tuple[str, ...]] = set()
    lines = iter(path.read_text(encoding="utf-8").splitlines()[1:])
    for line in lines:
        headword, _, count = line.rpartition("|")
        for _ in range(int(count)):
            label, *synonyms = next(lines).split("|")
            words = [word for word in dict.fromkeys(map(_bare, [headword, *synonyms])) if word]
            if len(words) > 1 and _bare(headword):
                groups.add(("verb" if label == "(فعل)" else "nominal", *words))
    return sorted(groups)


def _bare(written: str) -> str:
    """The word without vowels or the usage notes that follow it in brackets or dashes."""
    word = " ".join(re.split(r"[-(\[]", clean(written))[0].split())
    return word if re.fullmatch("[ء-ي ]+", word) else ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    save_bundle(THESAURUS_FILE, {"groups": pack_rows(read_groups(parser.parse_args().file))}, compress=True)
