"""Cut what a user typed into clauses, without its greetings and thanks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qa_rte.questions.asking import Ask, ask_at
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import PAUSES, QUOTES, Token, folded_words, tokenize, trimmed
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.sentences import sentence_spans

_QUOTED = re.compile(r'"[^"]*"|«[^«»]*»|“[^“”]*”')
_LONGEST_FILLER = 5


@dataclass(frozen=True)
class Clause:
    tokens: list[Token]
    is_marked: bool  # by a question mark, or by words such as أريد أن أعرف
    is_exclaimed: bool


def has_question_mark(cleaned: str) -> bool:
    """Whether the text itself has a question mark; one inside a quotation is somebody else's."""
    if "؟" not in cleaned and "?" not in cleaned:
        return False
    own = _QUOTED.sub("", cleaned)
    return "؟" in own or "?" in own or not own.strip()


def clauses(text: str) -> Iterator[Clause]:
    """The sentences of `text`, with questions joined by و taken apart."""
    offsets = OffsetMap(text)
    for span in sentence_spans(clean(text)):
        tokens = tokenize(text[slice(*offsets.span(*span))])
        is_marked = has_question_mark("".join(token.word for token in tokens))
        is_exclaimed = bool(tokens) and tokens[-1].word == "!"
        tokens, is_request = _without_fillers(_unquoted(tokens))
        for part in _joined_questions(tokens) if any(token.is_term for token in tokens) else ():
            yield Clause(part, is_marked or is_request, is_exclaimed)


def _unquoted(tokens: list[Token]) -> list[Token]:
    quotes = [position for position, token in enumerate(tokens) if token.word in QUOTES]
    return tokens[1:-1] if quotes == [0, len(tokens) - 1] else tokens


def _without_fillers(tokens: list[Token]) -> tuple[list[Token], bool]:
    """The tokens less numbering, greetings, thanks and words of request, and whether it had the last."""
    phrases = rules().phrases
    tokens, is_request = trimmed(tokens), False
    if len(tokens) > 2 and tokens[0].word.isdigit() and tokens[1].word in "-.)":
        tokens = trimmed(tokens[2:])
    while tokens:
        words = folded_words(tokens[:_LONGEST_FILLER])
        if length := phrases["closings"].ending(folded_words(tokens[-_LONGEST_FILLER:])):
            tokens = trimmed(tokens[:-length])
        elif length := phrases["requests"].opening(words):
            tokens, is_request = trimmed(tokens[length:]), True
        elif (length := phrases["greetings"].opening(words)) and _is_set_apart(tokens, length):
            tokens = trimmed(tokens[length:])
        elif words[0] in rules().commands and len(tokens) > 2 and _opens_plain_question(tokens, 1):
            tokens, is_request = trimmed(tokens[1:]), is_request or not tokens[0].among("doubtful_commands")
        else:
            break
    return tokens, is_request


def _is_set_apart(tokens: Sequence[Token], length: int) -> bool:
    """A greeting of one word is also a plain word (سؤال الهوية), unless what follows starts afresh."""
    if length > 1 or length == len(tokens) or not tokens[length].is_term:
        return True
    following = folded_words(tokens[length : length + _LONGEST_FILLER])
    phrases = rules().phrases
    return bool(
        phrases["greetings"].opening(following)
        or phrases["requests"].opening(following)
        or ask_at(tokens, length)
    )


def _opens_plain_question(tokens: Sequence[Token], position: int) -> bool:
    ask = ask_at(tokens, position)
    if ask is None:
        return False
    return not ask.is_ambiguous or (bool(ask.rest) and ask.rest[0].among("pronouns"))


def _joined_questions(tokens: list[Token]) -> list[list[Token]]:
    """أين ولد ومتى توفي is two questions. In متى وأين ولد, they share their words."""
    cuts = [position for position in range(1, len(tokens)) if _joins_a_question(tokens, position)]
    if not cuts or ask_at(tokens, 0) is None:
        return [tokens]
    parts = [trimmed(tokens[start:end]) for start, end in zip([0, *cuts], [*cuts, len(tokens)], strict=True)]
    parts = [part[1:] if part[0].word == "و" else part for part in parts]
    return [
        [*part, *parts[-1][1:]] if len(part) == 1 and part is not parts[-1] else part
        for part in parts
        if part
    ]


def _joins_a_question(tokens: Sequence[Token], position: int) -> bool:
    token = tokens[position]
    if token.word == "و":
        return position + 1 < len(tokens) and _opens_plain_question(tokens, position + 1)
    if token.word[0] != "و" and tokens[position - 1].word not in PAUSES:
        return False
    ask = ask_at(tokens, position)
    if ask is None or (token.word[0] == "و" and ask.word.word == token.word):
        return False
    return _opens_plain_question(tokens, position) or _is_follow_up(ask)


def _is_follow_up(ask: Ask) -> bool:
    """وما أعراضه and ومن بناها ask; وما حولها and ومن معه do not."""
    if not ask.rest or ask.preposition:
        return False
    word = ask.rest[0].folded
    owned = word.removesuffix("ها") if word.endswith("ها") else word.removesuffix("ه")
    if ask.kind == "what":
        return not rules().heads.isdisjoint((word, owned, owned.removesuffix("ت") + "ه"))
    is_prepositional = owned in rules().words["prepositions"] or ask.rest[0].among("resumptives")
    return ask.kind == "who" and len(ask.rest) == 1 and word.endswith("ها") and not is_prepositional
