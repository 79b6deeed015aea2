"""Find the words that ask: the interrogative or imperative, with its preposition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import PAUSES, Token, folded_words, trimmed, written

_CONJUNCTIONS = "وف"
_PRESENT_PREFIXES = "يتن"


@dataclass(frozen=True)
class Ask:
    """A clause, cut at the words that ask."""

    kind: str  # a value of [interrogatives] or a key of [commands]
    word: Token  # the one that asks, as written
    preposition: list[Token]
    before: list[Token]
    rest: list[Token]

    @property
    def is_ambiguous(self) -> bool:
        return self.word.among("ambiguous") or self.word.among("doubtful_commands")


def find_ask(clause: Sequence[Token]) -> Ask | None:
    """The ask of a clause known to be a question: at its start, after a pause, or anywhere."""
    first = ask_at(clause, 0)
    if first and (
        not first.is_ambiguous or first.kind == "which" or first.word.folded in rules().interrogatives
    ):
        return first
    later = [ask for position in range(1, len(clause)) if (ask := ask_at(clause, position))]
    after_pause = (ask for ask in later if ask.before[-1].word in PAUSES)
    return next(after_pause, None) or next(filter(_asks_inside_a_clause, later), first)


def ask_at(clause: Sequence[Token], position: int) -> Ask | None:
    """The ask that starts exactly at `position`."""
    if not may_open_ask(clause[position].folded):
        return None
    word, standard = _standard_form(clause[position:])
    preposition: list[Token] = []
    if standard[0].among("prepositions"):
        for length in (1, 2) if position == 0 and _may_govern_noun(standard) else (1,):
            inner_word, inner = _standard_form(standard[length:]) if standard[length:] else (word, [])
            if inner and rules().interrogatives.get(inner[0].folded, "whether") != "whether":
                preposition = [standard[0].unmatched(), *standard[1:length]]
                word, standard = word if word.folded in rules().variants else inner_word, inner
                break
    kind = rules().interrogatives.get(standard[0].folded)
    if kind is None and position == 0:
        kind = rules().commands.get(standard[0].folded)
    if kind is None:
        return None
    ask = Ask(kind, word, preposition, list(clause[:position]), trimmed(standard[1:]))
    if _is_another_word(ask):
        return None
    return replace(ask, kind="which") if _is_feminine_which(ask) else ask


def may_open_ask(folded: str) -> bool:
    """A quick test that every ask's first word passes, and few other words."""
    openers = rules().ask_openers
    return folded in openers or (folded[0] in _CONJUNCTIONS and folded[1:] in openers) or _is_glued(folded)


def _is_glued(folded: str) -> bool:
    """ماعاصمة, مامعنى."""
    return folded.startswith("ما") and len(folded) > 4 and folded[2:].removeprefix("ال") in rules().heads


def _standard_form(tokens: Sequence[Token]) -> tuple[Token, list[Token]]:
    """The first word less its conjunction, and the tokens with that word in standard spelling."""
    word, rest = tokens[0], list(tokens[1:])
    openers = rules().ask_openers
    if word.folded not in openers and word.folded[0] in _CONJUNCTIONS and word.folded[1:] in openers:
        word = written(word.word[1:])
    opening = [word.folded, *folded_words(rest[:2])]
    for standard, phrases in rules().compounds.items():
        if length := phrases.opening(opening):
            spelled = [written(part) for part in standard.split()]
            return spelled[0], spelled + rest[length - 1 :]
    if word.folded in rules().variants:
        return word, [written(part) for part in rules().variants[word.folded].split()] + rest
    if _is_glued(word.folded):
        return written(word.word[:2]), [written(word.word[:2]), written(word.word[2:]), *rest]
    return word, [word, *rest]


def _may_govern_noun(tokens: Sequence[Token]) -> bool:
    """في عهد من, من أجل ماذا; but not من أول من."""
    if len(tokens) < 3 or tokens[1].folded.startswith("ال"):
        return False
    if tokens[0].folded in rules().interrogatives and not tokens[1].among("after_plain_min"):
        return False
    return rules().interrogatives.get(tokens[2].folded) in ("who", "which") or tokens[1].among(
        "after_plain_min"
    )


def _is_another_word(ask: Ask) -> bool:
    """Whether the neighbours show a negation, a preposition, a unit or a noun spelled like an ask."""
    following = ask.rest[0] if ask.rest else None
    if ask.word.word.startswith("آ") or (
        ask.word.folded == "كم" and ask.before and ask.before[-1].word.isdigit()
    ):
        return True
    if not ask.is_ambiguous or following is None:
        return False
    match ask.kind:
        case "who":
            return not ask.preposition and (following.among("after_plain_min") or following.word[0].isdigit())
        case "what":
            return ask.word.folded == "ما" and not ask.preposition and following.among("after_plain_ma")
        case "why":
            return ask.word.folded == "لم" and _looks_present(following)
        case "whether":
            return len(ask.rest) < 2 or not _looks_present(ask.rest[1])
    return False


def _looks_present(token: Token) -> bool:
    return token.folded[0] in _PRESENT_PREFIXES or (
        token.folded[0] == "ا" and not token.folded.startswith("ال")
    )


def _is_feminine_which(ask: Ask) -> bool:
    """أية folds to the Egyptian ايه, "what"."""
    if not ask.word.folded.endswith("ايه") or ask.kind != "what" or not ask.rest:
        return False
    noun = ask.rest[0].folded
    return (
        ask.word.word.endswith("ة")
        or (noun in rules().kinds and noun.endswith("ه"))
        or (bool(ask.preposition) and noun in rules().heads)
    )


def _asks_inside_a_clause(ask: Ask) -> bool:
    if not ask.is_ambiguous or ask.kind == "which":
        return True
    if ask.kind == "what" and ask.before[-1].among("meaning_verbs") and ask.word.folded in rules().variants:
        return True
    is_plain = ask.word.folded in rules().interrogatives
    return not ask.rest or (is_plain and (ask.rest[0].among("pronouns") or ask.rest[0].among("relatives")))
