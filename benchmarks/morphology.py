"""Measure an analyser: lemmas and parts of speech on UD Arabic PUD, and names on NewsFANE."""

import lzma
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import data_parser, print_table
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology import ANALYZERS, load_analyzer
from qa_rte.morphology.reading import Analyzer, Trait, Word
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import split_tokens

# WordNet's four classes. Names and number words are nouns there.
GOLD_CLASS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
CLASS = {Pos.NOUN: "n", Pos.NAME: "n", Pos.NUMBER: "n", Pos.VERB: "v", Pos.ADJ: "a", Pos.ADV: "r"}


class Gold(NamedTuple):
    lemma: str
    pos: str


Sentence = list[tuple[str, Gold | None]]


def treebank(data: Path) -> Iterator[Sentence]:
    """Tokens as a writer would have joined them, each with its content word if it has one."""
    text = lzma.decompress((data / "ud-arabic-pud" / "ar_pud-ud-test.conllu.xz").read_bytes()).decode()
    for block in text.strip().split("\n\n"):
        written, content = "", {}
        for row in (line.split("\t") for line in block.splitlines() if line[0] != "#"):
            if row[3] in GOLD_CLASS:
                content[len(written)] = Gold(clean(row[2]), row[3])
            written += clean(row[1]) + ("" if "SpaceAfter=No" in row[9] else " ")
        sentence: Sentence = []
        end = 0
        for token in split_tokens(written):
            start = written.index(token, end)
            end = start + len(token)
            sentence.append((token, next((content[at] for at in range(start, end) if at in content), None)))
        yield sentence


def content_words(analyzer: Analyzer, sentences: Sequence[Sentence]) -> Iterator[tuple[Word, Gold]]:
    for sentence in sentences:
        words = analyzer.describe([token for token, _ in sentence])
        yield from ((word, gold) for word, (_, gold) in zip(words, sentence, strict=True) if gold)


def accuracy(analyzer: Analyzer, sentences: Sequence[Sentence]) -> list[object]:
    pairs = list(content_words(analyzer, sentences))
    common = [(word, gold) for word, gold in pairs if gold.pos != "PROPN"]
    return [
        len(pairs),
        percent([fold(word.lemma) == fold(gold.lemma) for word, gold in pairs]),
        percent([fold(word.lemma) == fold(gold.lemma) for word, gold in common]),
        percent([CLASS.get(word.pos) == GOLD_CLASS[gold.pos] for word, gold in pairs]),
        percent([CLASS.get(word.pos) == GOLD_CLASS[gold.pos] for word, gold in common]),
    ]


def entity_words(analyzer: Analyzer, data: Path) -> Iterator[tuple[Word, str]]:
    """Each NewsFANE word with its entity type, or an empty string."""
    text = lzma.decompress((data / "newsfane" / "NewsFANE_Gold_2014_170K.txt.xz").read_bytes()).decode()
    rows = [line.split("\t") for line in text.splitlines() if "\t" in line]
    tagged = [(token, row[1].strip()[2:]) for row in rows for token in split_tokens(clean(row[0]))]
    words = analyzer.describe([token for token, _ in tagged])
    return zip(words, (entity for _, entity in tagged), strict=True)


def name_rows(analyzer: Analyzer, data: Path) -> Iterator[list[object]]:
    people = {"Politician", "Athlete", "Artist", "Other_PER", "Religious_PER", "Scientist", "Businessperson"}
    places = {"Population-Center", "State-or-Province", "County-or-District", "Continent"}
    words = list(entity_words(analyzer, data))
    for name, marks in (
        ("`Pos.NAME`", [word.pos == Pos.NAME for word, _ in words]),
        ("`MAYBE_NAME`", [bool(word.traits & Trait.MAYBE_NAME) for word, _ in words]),
    ):
        marked = [(mark, entity) for mark, (_, entity) in zip(marks, words, strict=True)]
        yield [
            name,
            percent([bool(entity) for mark, entity in marked if mark]),
            percent([mark for mark, entity in marked if entity in people]),
            percent([mark for mark, entity in marked if entity in places]),
        ]


def speed_rows(analyzer: Analyzer, sentences: Sequence[Sentence]) -> Iterator[list[object]]:
    """Reading 20 sentences at a time: first with every rare word unseen, then with all remembered."""
    texts = [[token for token, _ in sentence] for sentence in sentences]
    for name in ("unseen text", "text seen before"):
        start = time.perf_counter()
        count = sum(len(analyzer.read(texts[first : first + 20])) for first in range(0, len(texts), 20))
        yield [name, f"{count / (time.perf_counter() - start):,.0f}"]


def percent(hits: Sequence[bool]) -> str:
    return f"{100 * sum(hits) / len(hits):.1f}"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--analyzer", choices=ANALYZERS, default="embedded")
    parser.add_argument("--speed", action="store_true", help="time it too; run nothing else meanwhile")
    arguments = parser.parse_args()
    analyzer = load_analyzer(arguments.analyzer)
    sentences = list(treebank(arguments.data))
    if arguments.speed:
        print_table(["Reading", "Tokens a second"], speed_rows(analyzer, sentences))
    halves = {"development half": sentences[::2], "held-out half": sentences[1::2], "whole": sentences}
    print_table(
        ["UD Arabic PUD", "Content words", "Lemma", "Lemma, names aside", "4-way POS", "POS, names aside"],
        ([name, *accuracy(analyzer, half)] for name, half in halves.items()),
    )
    print_table(
        ["NewsFANE words", "Inside an entity", "People's names found", "Place names found"],
        name_rows(analyzer, arguments.data),
    )


if __name__ == "__main__":
    main()
