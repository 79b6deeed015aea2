"""Chatbot responses built by rule from public sets: each faithful one has a twin with one false claim.

A response has one reworded claim and up to two extracts. The reworded one is a person's paraphrase from an
entailment set, or a person's question turned into a statement with its marked answer.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import bench_rows
from benchmarks.rivals import FOOTNOTE, read_cases, sentence_holding, sentences_of
from qa_rte.alignment.language import load_language
from qa_rte.checking.clauses import Word, read_words
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import Rewriter
from qa_rte.text.tokens import split_tokens

OPENINGS = ("", "", "بالتأكيد! ", "وفقا للمصادر، ", "سؤال جيد. بحسب المعلومات المتاحة، ", "أهلا بك!\n\n")
LIST_OPENINGS = ("إليك ما وجدته:\n", "## الإجابة\n", "بناء على النص المرفق:\n\n")
CLOSINGS = ("", "", "\n\nأتمنى أن يكون هذا مفيدا!", " هل تود معرفة المزيد؟", "\nلا تتردد في طرح أي سؤال آخر.")
EXTRACT_WORDS = range(5, 26)
EXTRACTS = 2


class Statement(NamedTuple):
    """A claim, and the part of the sources that settles it."""

    text: str
    premise: str


class Twins(NamedTuple):
    sources: list[str]
    faithful: list[Statement]
    spoiled: list[Statement]
    fault: str
    seed: str

    def response(self, claims: list[Statement]) -> str:
        """The claims as prose, as one compound sentence, or as a Markdown list. Both twins look alike."""
        chance = random.Random(self.seed)
        texts = [claim.text.strip(" .!؟") for claim in claims]
        mark = chance.choice(("", " [1]"))
        match chance.randrange(3):
            case 0:
                body = chance.choice(LIST_OPENINGS) + "\n".join(f"- {text}{mark}." for text in texts)
            case 1:
                body = chance.choice(OPENINGS) + " ".join(f"{text}{mark}." for text in texts)
            case _:
                joined = [texts[0], *(text if text.startswith("و") else f"و{text}" for text in texts[1:])]
                body = chance.choice(OPENINGS) + "، ".join(joined) + f"{mark}."
        return body + chance.choice(CLOSINGS)


def from_questions(data: Path, name: str) -> Iterator[Twins]:
    """The sources are the question's passage and two others."""
    language = load_language()
    rewriter = Rewriter(language.analyzer, language.lexicon)
    cases = [case for case in read_cases(data, name) if case.rival]
    for case in cases:
        chance, rewrite = random.Random(case.question), rewriter.rewrite(case.question, "question")
        if rewrite.slot is None or case.rival is None:
            continue
        true, false = (
            Statement(rewrite.fill(FOOTNOTE.sub("", answer)), sentence_holding(case.passage, answer))
            for answer in (case.answer, case.rival)
        )
        sources = [case.passage, *(other.passage for other in chance.sample(cases, 2))]
        yield _twins(sources, true, (false, "rival answer"), sentences_of(case.passage), chance)


def from_entailments(data: Path, name: str) -> Iterator[Twins]:
    """The sources are five texts of the set; the first has both an entailed hypothesis and another."""
    by_text = defaultdict(list)
    for row in bench_rows(data, name):
        by_text[row["text"]].append(row)
    texts = list(by_text)
    for text, rows in by_text.items():
        chance = random.Random(text)
        true = [row for row in rows if row["label"] == "entailment"]
        false = [row for row in rows if row["label"] != "entailment"]
        if true and false:
            others = [other for other in chance.sample(texts, 4) if other != text]
            right, wrong = (Statement(chance.choice(some)["hypothesis"], text) for some in (true, false))
            sentences = [sentence for other in others for sentence in sentences_of(other)]
            yield _twins([text, *others], right, (wrong, "written by a person"), sentences, chance)


def _twins(
    sources: list[str],
    true: Statement,
    false: tuple[Statement, str],
    sentences: list[str],
    chance: random.Random,
) -> Twins:
    """Half of the spoiled twins have the false rewording, and the rest an edited extract."""
    extracts = [Statement(found, sentence) for sentence in sentences if (found := _extract(sentence))]
    extracts = [
        extracts[at] for at in sorted(chance.sample(range(len(extracts)), min(EXTRACTS, len(extracts))))
    ]
    faithful = [*extracts, true]
    read = read_words(load_language(), [split_tokens(sentence) for sentence in sentences])
    names = sorted({word.text for words in read for word in words if _is_bare_name(word)})
    edits = [(at, *edit) for at, one in enumerate(extracts) for edit in _edits(one, names, chance)]
    spoiled, fault = [*extracts, false[0]], false[1]
    if edits and chance.random() < 0.5:
        at, text, fault = chance.choice(edits)
        spoiled = [*faithful[:at], faithful[at]._replace(text=text), *faithful[at + 1 :]]
    chance.shuffle(sources)
    return Twins(sources, faithful, spoiled, fault, true.text)


def _extract(sentence: str) -> str | None:
    """The sentence up to its first comma that leaves enough, less what is in brackets."""
    parts = re.split("[،؛]", re.sub(r" ?\([^()]*\)", "", sentence))
    cuts = ("،".join(parts[:count]).strip(" .") for count in range(1, len(parts) + 1))
    return next(
        (cut for cut in cuts if len(cut.split()) in EXTRACT_WORDS and not set(cut) & set("؟?:\n")), None
    )


def _edits(extract: Statement, names: list[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    (words,) = read_words(load_language(), [split_tokens(extract.text)])

    def replaced(old: str, new: str) -> str:
        return re.sub(rf"(?<![^\W0-9]){old}(?![^\W0-9])", new, extract.text, count=1)

    if figures := re.findall(r"(?<!\S)[0-9]{1,6}(?!\S)", extract.text):
        figure = chance.choice(figures)
        yield (
            re.sub(rf"(?<!\S){figure}(?!\S)", str(int(figure) + chance.randint(2, 9)), extract.text),
            "figure",
        )
    own, others = (
        [word.text for word in words if _is_bare_name(word)],
        [n for n in names if n not in extract.premise],
    )
    if own and others:
        yield replaced(chance.choice(own), chance.choice(others)), "name"
    verbs = [word for word in words if word.pos == Pos.VERB and word.is_content]
    is_plain = not any(word.traits & Trait.NEGATOR for word in words)
    if is_plain and verbs and verbs[0].text[0] in "يت" and not verbs[0].traits & Trait.PAST:
        yield replaced(verbs[0].text, f"لا {verbs[0].text}"), "negation"


def _is_bare_name(word: Word) -> bool:
    return word.pos == Pos.NAME and word.is_content and word.text[0] not in "وبلفك" and len(word.text) > 3
