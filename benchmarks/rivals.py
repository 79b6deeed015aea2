"""Wrong answers of the same type as the right one, taken from the same passage by rule."""

import random
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import bench_rows
from qa_rte.alignment.language import load_language
from qa_rte.checking.clauses import Word, read_words
from qa_rte.features.hypotheses import LONGEST_SENTENCE
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import AnswerType, Rewriter
from qa_rte.text.normalize import clean, fold
from qa_rte.text.pieces import split_pieces
from qa_rte.text.quantities import Agreement, Kind, compare, find_quantities
from qa_rte.text.tokens import split_tokens

FOOTNOTE = re.compile(r"\[[^\[\]]{1,25}\]")
OTHER_SENTENCES = 3
LONGEST_NAME = 6
# Names whose letters are this much alike are taken for spellings of one name.
SAME_SPELLING = 0.8
ASKED_KINDS = {
    AnswerType.TIME: "date",
    AnswerType.NUMBER: "amount",
    AnswerType.PLACE: "place",
    AnswerType.PERSON: "name",
}
_PREPOSED = Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA


class Case(NamedTuple):
    """`rival` is from anywhere in the passage, `neighbour` from the answer's own sentence, and `stray`
    from `elsewhere`: the passage less the sentences that hold the answer.
    """

    source: str
    question: str
    passage: str
    answer: str
    kind: str
    rival: str | None
    neighbour: str | None
    elsewhere: str
    stray: str | None
    is_rival_near: bool


def read_cases(data: Path, name: str) -> list[Case]:
    """A case for each question whose passage holds its answer. The seed is the question."""
    language = load_language()
    rewriter = Rewriter(language.analyzer, language.lexicon)
    cases = (
        _case(name, row, rewriter.rewrite(row["question"], "question").answer_type)
        for row in bench_rows(data, name)
    )
    return [case for case in cases if case]


def sentences_of(passage: str) -> list[str]:
    """Cleaned, and without footnote marks."""
    cleaned = clean(FOOTNOTE.sub("", passage))
    return [cleaned[piece.start : piece.end] for piece in split_pieces(cleaned, LONGEST_SENTENCE)]


def sentence_holding(passage: str, words: str) -> str:
    """The first sentence with these words, after the one before it; failing that, the passage."""
    sentences, wanted = sentences_of(passage), _plain(FOOTNOTE.sub("", words))
    at = next((at for at, sentence in enumerate(sentences) if wanted in _plain(sentence)), None)
    return " ".join(sentences if at is None else sentences[max(at - 1, 0) : at + 1])


def _case(source: str, row: dict[str, Any], asked_type: AnswerType | None) -> Case | None:
    chance = random.Random(row["question"])
    passage = _passage(row, chance, is_paragraph=source.endswith("passages"))
    answer = next((one.strip(" .،") for one in row["answers"] if _plain(one) in _plain(passage)), "")
    if not _plain(answer):
        return None
    sentences = sentences_of(passage)
    texts = [row["question"], answer, " ".join(row["answers"]), *sentences]
    asked, answered, marked, *read = read_words(
        load_language(), [split_tokens(clean(text)) for text in texts]
    )
    kind = kind_of(answered)
    if asked_type in ASKED_KINDS and (kind == "phrase" or (kind, asked_type) == ("name", AnswerType.PLACE)):
        kind = ASKED_KINDS[asked_type]
    # A reason or a manner may be told in any form. Every other slot takes a noun phrase.
    opening = _opening(answered[0]) if asked_type in (AnswerType.REASON, AnswerType.MANNER) else "noun"
    right, given = _content(marked), _content(asked)
    rivals = [
        (_worded(phrase), _plain(answer) in _plain(sentence))
        for sentence, words in zip(sentences, read, strict=True)
        for phrase in _phrases(words, kind, len(answered), opening)
        if (new := _content(phrase) - given)
        and len(new & right) <= len(new) // 4
        and 2 * len(new) >= len(_content(phrase))
        and not _restates(phrase, marked, asked)
    ]
    rival, neighbour, stray = (
        chance.choice([text for text, is_near in rivals if is_near in wanted] or [""]) or None
        for wanted in ((True, False), (True,), (False,))
    )
    elsewhere = "\n".join(sentence for sentence in sentences if _plain(answer) not in _plain(sentence))
    return Case(
        source,
        row["question"],
        passage,
        answer,
        kind,
        rival,
        neighbour,
        elsewhere,
        stray,
        (rival, True) in rivals,
    )


def _passage(row: dict[str, Any], chance: random.Random, *, is_paragraph: bool) -> str:
    """The right paragraph. A set of sentences has none: its right one is put with its hard negative
    and those most like it.
    """
    right = row["candidates"][row["labels"].index(1)]
    if is_paragraph:
        return str(right)
    words = set(_plain(right).split())
    others = [text for text, label in zip(row["candidates"], row["labels"], strict=True) if not label]
    others.sort(
        key=lambda text: -len(words & set(_plain(text).split())) / len(words | set(_plain(text).split()))
    )
    sentences = list(
        dict.fromkeys([right, row["candidates"][row["hard_negative"]], *others[:OTHER_SENTENCES]])
    )
    chance.shuffle(sentences)
    return "\n\n".join(sentences)


def kind_of(words: list[Word]) -> str:
    """`date`, `amount`, `place`, `name` or `phrase`, from the answer's own words."""
    quantities = [
        one for one in find_quantities([word.text for word in words]) if one.kind is not Kind.ORDINAL
    ]
    if quantities and 2 * sum(one.last - one.first for one in quantities) >= len(words):
        return "date" if quantities[0].kind is Kind.DATE or quantities[0].is_ambiguous else "amount"
    content = [word for word in words if word.is_content]
    if content and len(content) <= LONGEST_NAME and 2 * sum(word.is_name for word in content) >= len(content):
        return "place" if any(word.classes & WordClass.PLACE_NAME for word in content) else "name"
    return "phrase"


def _phrases(words: list[Word], kind: str, size: int, opening: str) -> Iterator[list[Word]]:
    if kind in ("date", "amount"):
        found = [words[one.first : one.last] for one in find_quantities([word.text for word in words])]
    elif kind in ("place", "name"):
        runs = [list(run) for is_name, run in groupby(words, lambda word: word.is_name) if is_name]
        found = [run for run in runs if not run[0].traits & _PREPOSED]
    else:
        found = [phrase for phrase in _units(words, size, opening) if size <= 2 * len(phrase) <= 4 * size + 2]
    return (phrase for phrase in found if kind_of(phrase) == kind)


def _units(words: list[Word], size: int, opening: str) -> Iterator[list[Word]]:
    """Whole noun phrases for a short answer; for a long one, ends of clauses that fit the slot."""
    if size <= 3:
        nominal = groupby(words, lambda word: word.is_content and word.pos in (Pos.NOUN, Pos.ADJ))
        runs = [list(run) for is_nominal, run in nominal if is_nominal]
        yield from (run for run in runs if run[0].pos == Pos.NOUN and _opening(run[0]) in (opening, "noun"))
        return
    for is_text, run in groupby(words, lambda word: word.pos != Pos.PUNCT):
        clause = list(run)
        starts = [
            at
            for at, word in enumerate(clause)
            if _opening(word) == opening and (at == 0 or not clause[at - 1].is_content)
        ]
        if is_text and starts and clause[-1].is_content:
            yield clause[min(starts, key=lambda at: abs(len(clause) - at - size)) :]


def _opening(word: Word) -> str:
    if word.pos == Pos.VERB:
        return "verb"
    is_nominal = word.is_content and word.pos in (Pos.NOUN, Pos.NAME)
    return "noun" if is_nominal and not word.traits & _PREPOSED else "particle"


def _worded(phrase: list[Word]) -> str:
    """Without the و that joined it to what came before."""
    text = " ".join(word.text for word in phrase)
    return text[1:].lstrip() if phrase[0].traits & Trait.CONJUNCTION else text


def _restates(phrase: list[Word], marked: list[Word], asked: list[Word]) -> bool:
    """Whether it is a right answer in another calendar, unit or spelling, or the question's name respelt."""
    own, right = (find_quantities([word.text for word in words]) for words in (phrase, marked))
    if any(Agreement.ENTAILS in (compare(a, b), compare(b, a)) for a in own for b in right):
        return True
    known = [fold(word.text) for word in (*marked, *asked)]
    return all(
        word.is_name and get_close_matches(fold(word.text), known, 1, SAME_SPELLING) for word in phrase
    )


def _content(words: list[Word]) -> set[int]:
    return {word.lemma for word in words if word.is_content and not word.classes & WordClass.TIME}


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return " ".join(token for token in split_tokens(fold(clean(text))) if token[0].isalnum())
