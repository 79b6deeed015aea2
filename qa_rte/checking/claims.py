"""Split a response into the claims that it makes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from qa_rte.alignment.sentences import Language
from qa_rte.checking import chatter
from qa_rte.checking.clauses import Word, clause_starts, find_subject, has_verb, name_count, read_words
from qa_rte.checking.markup import Block, Page, Role
from qa_rte.features.hypotheses import LONGEST_SENTENCE
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.text.pieces import split_pieces
from qa_rte.text.tokens import is_word, split_tokens, token_spans

_LONGEST_LABEL = 4
_LONGEST_FRAGMENT = 4
# What is put before each item of a list is cut to this many words, which keeps the work linear.
_LONGEST_CONTEXT = 20
_LONGEST_REFERENCE = 12


class Assertion(NamedTuple):
    """`response[start:end]`, and the `statement` that is judged for it.

    If it leaves its subject to an earlier claim, `antecedent` holds the lemmas of that name, and
    `mentioned` those of every name from there to here.
    """

    start: int
    end: int
    statement: str
    antecedent: frozenset[int]
    mentioned: frozenset[int]


class _Clause(NamedTuple):
    block: Block
    start: int
    end: int
    words: list[Word]


def find_claims(language: Language, response: str) -> list[Assertion]:
    page = Page(response)
    clauses = list(_clauses(language, page))
    claims = []
    context, introduction = "", list[Word]()
    antecedent = mentioned = frozenset[int]()
    for clause, following in pairwise([*clauses, None]):
        assert clause
        text, words, role = page.text[clause.start : clause.end], clause.words, clause.block.role
        subject = find_subject(words)
        names = frozenset(word.lemma for word in words if word.is_name)
        if subject.name:
            antecedent, mentioned = frozenset(word.lemma for word in subject.name), names
        elif len(mentioned) < _LONGEST_CONTEXT:
            mentioned |= names
        if following and _introduces(page, clause, following):
            statement = chatter.without_pointers(text)
            context, introduction = " ".join(statement.split()[-_LONGEST_CONTEXT:]), words[-_LONGEST_CONTEXT:]
            kept = [word for word in words if word.text in statement]
            if chatter.announces(text) or not _asserts(kept, is_heading=role is Role.HEADING):
                continue
        elif role is Role.CELL:
            statement = f"{chatter.without_pointers(page.label(clause.block))} {text}".strip()
        elif role is Role.ITEM and clause.start == clause.block.start and _completes(introduction, words):
            statement = f"{context} {text}"
        elif (
            following
            and chatter.announces(text)
            and not _asserts(words, is_heading=False)
            and ":" not in text
        ):
            continue
        else:
            statement = _without_label(text, words)
            if role is not Role.ITEM:
                context, introduction = "", []
        statement = chatter.without_attributions(statement) or text
        referred = antecedent if subject.refers_back else frozenset()
        claims.append(Assertion(*page.span(clause.start, clause.end), statement, referred, mentioned))
    return claims


def _clauses(language: Language, page: Page) -> Iterator[_Clause]:
    stretches = [
        (block, start, end)
        for block in _without_references(language, page)
        for piece in split_pieces(page.text[block.start : block.end], LONGEST_SENTENCE)
        for start, end in _stretches(page, block, block.start + piece.start, block.start + piece.end)
    ]
    sentences = read_words(language, [split_tokens(page.text[start:end]) for _, start, end in stretches])
    for (block, start, end), words in zip(stretches, sentences, strict=True):
        spans = token_spans(page.text[start:end])
        for first, last in pairwise([*clause_starts(words), len(words)]):
            last -= words[last - 1].text in "،,؛;"
            if any(is_word(word.text) for word in words[first:last]):
                yield _Clause(block, start + spans[first][0], start + spans[last - 1][1], words[first:last])


def _stretches(page: Page, block: Block, start: int, end: int) -> list[tuple[int, int]]:
    """In a table, نعم and لا are values."""
    return [(start, end)] if block.role is Role.CELL else chatter.claiming_stretches(page.text, start, end)


def _without_references(language: Language, page: Page) -> Iterator[Block]:
    """The blocks, cut around each label of references and the titles or addresses that follow it."""
    is_listing = False
    for block in page.blocks():
        start = block.start
        for line in page.text[block.start : block.end].split("\n"):
            is_short = len(line.split()) <= _LONGEST_REFERENCE
            if is_short and chatter.names_references(line):
                title = split_tokens(line.partition(":")[2])
                is_listing, is_reference = (
                    not title,
                    not (title and has_verb(read_words(language, [title])[0])),
                )
            else:
                # A line that opened with a mark such as [1] now opens with a space.
                is_entry = block.role is Role.ITEM or line.startswith(" ") or "://" in line
                is_listing = is_reference = is_listing and is_short and is_entry
            if is_reference:
                yield block._replace(end=start)
                block = block._replace(start=start + len(line))
            start += len(line) + 1
        yield block


def _introduces(page: Page, clause: _Clause, following: _Clause) -> bool:
    """Whether the clause is a heading, or ends its line with a colon."""
    if clause.block.role is Role.HEADING:
        return following.block != clause.block and "." not in page.text[clause.end : clause.block.end]
    gap = page.text[clause.end : following.start]
    return gap.lstrip(" ").startswith(":") and "\n" in gap


def _asserts(words: list[Word], *, is_heading: bool) -> bool:
    """Whether a heading or an introduction says something that could be false, beyond naming a topic."""
    figures = [word.text for word in words if word.text[0].isdigit()]
    # A lone digit more often numbers a step, or counts the items to come.
    if (
        name_count(words) > 1
        or any(len(figure) > 1 for figure in figures)
        or any(word.text == ":" for word in words)
    ):
        return True
    tells_event = any(word.is_content and word.pos == Pos.VERB and word.traits & Trait.PAST for word in words)
    return len(words) > 2 and has_verb(words) and (is_heading or tells_event or bool(figures))


def _completes(introduction: list[Word], item: list[Word]) -> bool:
    """Whether a list item needs its introduction: it is a mere phrase, or is negated by it."""
    if any(word.traits & Trait.NEGATOR for word in introduction):
        return True
    is_short = sum(word.is_content for word in item) <= _LONGEST_FRAGMENT
    return is_short and not has_verb(item) and all(word.text != ":" for word in item)


def _without_label(text: str, words: list[Word]) -> str:
    """In الموقع: تقع إربد في الشمال the label only names the topic. A name, number or negator in it stays."""
    colon = next((at for at, word in enumerate(words) if word.text == ":"), 0)
    label, rest = words[:colon], words[colon + 1 :]
    if not colon or not rest:
        return text
    if chatter.announces(text):
        head, _, tail = text.partition(":")
        return tail.strip() if has_verb(rest) else chatter.without_pointers(head) + tail
    is_topic = colon <= _LONGEST_LABEL and all(word.pos in (Pos.NOUN, Pos.ADJ) for word in label)
    return text.partition(":")[2].strip() if is_topic and has_verb(rest[:3]) else text
