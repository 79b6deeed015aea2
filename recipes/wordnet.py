"""Compile WordNet 3.0, Arabic WordNet 2 and the Wiktionary and CLDR lemmas into the shipped arrays.

python -m recipes.wordnet CORPORA, where CORPORA is the `corpora` folder of conda-forge's nltk_data.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np

from qa_rte.arrays import Ragged
from qa_rte.lexicon.tables import pack_ragged, pack_rows
from qa_rte.lexicon.taxonomy import ARABIC_FILE, ENGLISH_FILE, GRAPH_FILE, POS_LETTERS, Link
from qa_rte.store.bundle import Bundle, pack_json, pack_strings, save_bundle
from qa_rte.store.shipped import DATA
from qa_rte.text.normalize import clean, fold
from recipes.wordnet_files import Synset, SynsetKey, read_irregular_forms, read_senses, read_synsets

# The nine noun roots of WordNet 2.0, which Arabic WordNet was built on, as (word, sense number) in 3.0.
SHALLOW_ROOTS = (
    ("entity", 1),
    ("psychological feature", 1),
    ("abstraction", 6),
    ("state", 2),
    ("event", 1),
    ("act", 2),
    ("group", 1),
    ("possession", 2),
    ("phenomenon", 1),
)
ADDED_SINCE = ("physical entity", 1)
ARABIC_WORDNET = "omw-1.4/arb/wn-data-arb.tab"
EXTENSIONS = ("extended_omw/wikt/wn-wikt-arb.tab", "extended_omw/cldr/wn-cldr-arb.tab")
VOWEL = "[\u064b-\u0652]"
Rows = list[list[str]]  # words for each synset
Senses = dict[tuple[str, str], list[tuple[SynsetKey, int]]]


def compile_wordnet(corpora: Path, out: Path) -> None:
    folder = corpora / "wordnet"
    synsets = list(read_synsets(folder))
    senses = read_senses(folder)
    ids = {synset.key: number for number, synset in enumerate(synsets)}

    def rows(tag: str, *paths: str, pattern: str = "") -> Rows:
        return _arabic_rows([corpora / path for path in paths], tag, pattern, ids)

    members = rows("lemma", ARABIC_WORDNET)
    arabic_roots = rows("root", ARABIC_WORDNET)
    vowelled = rows("lemma", ARABIC_WORDNET, pattern=VOWEL)
    checked, translated = split_translated(members, vowelled, arabic_roots, synsets)
    arabic = {
        "members": pack_rows(checked),
        "translated": pack_rows(translated),
        "roots": pack_rows(arabic_roots),
        "extension": pack_rows(rows("lemma", *EXTENSIONS)),
    }
    parents = _targets(synsets, ids, "@", "@i")
    roots = {ids[senses[word, "n"][number - 1][0]] for word, number in SHALLOW_ROOTS}
    added = ids[senses[ADDED_SINCE[0], "n"][ADDED_SINCE[1] - 1][0]]
    counting = {synset for synset, words in enumerate(members) if words} - {added} | roots
    tagged: Counter[SynsetKey] = Counter()
    for listed in senses.values():
        tagged.update(dict(listed))
    graph = {
        **pack_ragged("princeton", Ragged.of(parents)),
        **pack_ragged("shallow", Ragged.of(shallow_view(parents, counting, roots))),
        "pos": np.array([POS_LETTERS[synset.key[0]] for synset in synsets], np.uint8),
        "is_instance": np.array([any(p.symbol == "@i" for p in synset.pointers) for synset in synsets]),
        "in_arabic_wordnet": np.array([bool(words) for words in members]),
        "tagged_counts": np.array([tagged[synset.key] for synset in synsets], np.int32),
        "lexfiles": np.array([synset.lexfile for synset in synsets], np.uint8),
        "lexfile_names": pack_strings((folder / "lexnames").read_text(encoding="utf-8").split()[1::3]),
    }
    english = _english(synsets, senses, ids) | {"irregular_forms": pack_json(read_irregular_forms(folder))}
    for name, bundle in ((GRAPH_FILE, graph), (ENGLISH_FILE, english), (ARABIC_FILE, arabic)):
        save_bundle(out / name, bundle, compress=True)


def split_translated(members: Rows, vowelled: Rows, roots: Rows, synsets: list[Synset]) -> tuple[Rows, Rows]:
    """Each synset's members to keep, and its verbs that the 2015 release added.

    Those have no vowels and no root row, and many translate another sense of the English word. They
    stay members only for a verb that has no older row anywhere.
    """
    verbs = [number for number, synset in enumerate(synsets) if synset.key[0] == "v"]
    translated: Rows = [[] for _ in members]
    for at in verbs:
        bare = (word for word in members[at] if word not in vowelled[at])
        translated[at] = [word for word in bare if not any(_has_root(word, root) for root in roots[at])]
    older = {fold(word) for at in verbs for word in members[at] if word not in translated[at]}
    kept = [
        [word for word in words if word not in added or fold(word) not in older]
        for words, added in zip(members, translated, strict=True)
    ]
    return kept, translated


def _has_root(word: str, root: str) -> bool:
    """Whether the root's strong letters stand in order in a single word."""
    strong = re.sub(r"[اأإآءؤئوىي]|(.)(?=\1)", "", root)
    return " " not in word and re.search(".*".join(strong), word) is not None


def shallow_view(parents: list[list[int]], counting: set[int], roots: set[int]) -> list[list[int]]:
    """Hang every synset from its nearest ancestors that count, so that the others become leaves."""

    def nearest(synset: int) -> set[int]:
        return {top for up in parents[synset] for top in ({up} if up in counting else nearest(up))}

    def above(synset: int) -> set[int]:
        return {top for up in parents[synset] for top in {up} | above(up)}

    view = []
    for synset in range(len(parents)):
        found = set() if synset in roots else nearest(synset)
        # Skipping a synset must not open a short cut past one that counts.
        passed = {top for up in found for top in above(up)} if len(found) > 1 else set()
        view.append(sorted(found - (passed - set(parents[synset]))))
    return view


def _english(synsets: list[Synset], senses: Senses, ids: dict[SynsetKey, int]) -> Bundle:
    found = {
        (word, key): (number, count)
        for (word, _), listed in senses.items()
        for number, (key, count) in enumerate(listed, 1)
    }
    rows = [[found[word.lower(), synset.key] for word in synset.words] for synset in synsets]
    bundle = {
        "words": pack_rows(synset.words for synset in synsets),
        "definitions": pack_strings(synset.definition for synset in synsets),
        "offset_steps": np.diff([0, *(synset.key[1] for synset in synsets)]).astype(np.int32),
        "sense_counts": np.array([count for row in rows for _, count in row], np.uint16),
        **pack_ragged("sense_numbers", Ragged.of([[number for number, _ in row] for row in rows], np.uint8)),
    }
    for link in Link:
        bundle |= pack_ragged(link.name.lower(), Ragged.of(_targets(synsets, ids, link.value)))
    return bundle


def _targets(synsets: list[Synset], ids: dict[SynsetKey, int], *symbols: str) -> list[list[int]]:
    return [sorted({ids[p.target] for p in synset.pointers if p.symbol in symbols}) for synset in synsets]


def _arabic_rows(paths: list[Path], tag: str, pattern: str, ids: dict[SynsetKey, int]) -> Rows:
    """Each synset's words from the rows of Open Multilingual Wordnet files with this tag and `pattern`."""
    rows: Rows = [[] for _ in ids]
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            address, kind, written = line.split("\t")
            word = " ".join(clean(written).replace("_", " ").split())
            row = rows[ids[address[-1].replace("s", "a"), int(address[:8])]]
            usable = re.fullmatch("[ء-ي]+" if tag == "root" else ".*[ء-ي].*", word)
            if kind.endswith(tag) and usable and re.search(pattern, written) and word not in row:
                row.append(word)
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    compile_wordnet(parser.parse_args().corpora, DATA)
