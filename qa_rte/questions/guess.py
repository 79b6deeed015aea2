"""Tell a question from a statement when no question mark does."""

from collections.abc import Sequence

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.questions.asking import Ask
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import PAUSES, QUOTES, Token, added, read

# A longer sentence that opens with من and has no question mark is a statement.
_LONGEST_UNMARKED = 12


def asks_without_mark(ask: Ask, analyzer: Analyzer) -> bool:
    """Whether a clause that opens with `ask` and has no question mark is a question."""
    if not ask.rest:
        return not ask.is_ambiguous
    if not ask.is_ambiguous:
        return True
    first = ask.rest[0]
    if ask.kind in ("what", "who") and first.among("pronouns"):
        return not any(token.among("exceptives") for token in ask.rest)
    if ask.kind in ("what", "who") and first.among("relatives"):
        return True
    read(ask.rest, analyzer)
    match ask.kind:
        case "what" if ask.preposition:
            return first.among("composition")
        case "what":
            return _ma_asks(ask.rest)
        case "who":
            return _man_asks(ask)
        case "which":
            return _ayy_asks(ask)
        case "how_many":
            return first.is_verb
        case "why":
            return ask.word.folded == "لم" and first.is_verb
        case "whether":
            return True
    return _commands(ask)


def _ma_asks(rest: Sequence[Token]) -> bool:
    first, second = rest[0], rest[1] if len(rest) > 1 else None
    if first.among("copulas"):
        return second is not None and second.folded in rules().heads and not _has_predicate(rest[1:])
    if first.among("selectors"):  # ما أجمل السماء exclaims
        return second is not None and (not second.is_definite or second.has(Trait.PLURAL))
    if any(token.among("exceptives") for token in rest):
        return False
    if first.bare in rules().heads or first.among("meaning_verbs"):
        return True
    return first.reading.pos in (Pos.NOUN, Pos.NAME, Pos.ADJ) and not first.has(Trait.MAYBE_VERB)


def _ayy_asks(ask: Ask) -> bool:
    """أي is "any" in a general truth or a warning."""
    first = ask.rest[0]
    if first.among("after_plain_ayy") or any(
        token.word in PAUSES or token.has(Trait.FUTURE) for token in ask.rest
    ):
        return False
    return first.bare in rules().heads or any(token.is_verb for token in ask.rest[1:3])


def _man_asks(ask: Ask) -> bool:
    """من asks before one verb, or before a person; otherwise it is "from" or "whoever"."""
    rest, first = ask.rest, ask.rest[0]
    if len(rest) > _LONGEST_UNMARKED or any(token.word in PAUSES for token in rest):
        return False
    if (
        first.is_definite
        and not first.has(Trait.PLURAL)
        and any(token.among("relatives") for token in rest[:3])
    ):
        return not ask.preposition and not first.has(Trait.FEMININE)
    names_person = rules().attributes.get(first.bare) == "person" or rules().kinds.get(first.bare) == "person"
    if first.folded in rules().words["selectors"]:
        names_person = len(rest) > 1 and not rest[1].has(Trait.PLURAL) and not rest[1].is_definite
    elif not names_person and (
        first.is_verb or (first.has(Trait.MAYBE_VERB) and first.bare not in rules().heads)
    ):
        is_dedication = ask.word.folded == "لمن" and first.folded[0] == "ي"  # لمن يهمه الأمر
        return not is_dedication and not _main_verbs(rest[1:], after=first)
    is_range = any(token.folded == added("to").folded for token in rest[:3])
    return names_person and not is_range and not _main_verbs(rest[1:], after=first)


def _commands(ask: Ask) -> bool:
    """عرف الديمقراطية commands; عرف المصريون الكتابة reports."""
    rest = ask.rest
    if ask.kind == "enumerate":
        return ask.word.is_doubled and rest[0].has(Trait.PLURAL)
    if ask.kind == "justify":
        return not rest[0].is_definite and not rest[0].among("prepositions")
    if rest[0].folded in rules().words["meaning"] | rules().words["mention"]:
        return not _main_verbs(rest)
    if ask.kind != "define" and rest[0].bare not in rules().heads:
        return False
    modifiers = rest[1:] if rest[0].is_definite else rest[2:]
    return all(token.reading.pos == Pos.ADJ for token in modifiers)


def _main_verbs(tokens: Sequence[Token], after: Token | None = None) -> int:
    """How many verbs stand outside relative, subordinate and joined clauses."""
    count, previous = 0, after
    for token in tokens:
        if token.among("relatives") or token.among("subordinators") or token.word in QUOTES:
            break
        describes_noun = (
            previous is not None
            and previous is not after
            and previous.reading.pos in (Pos.NOUN, Pos.ADJ)
            and not previous.is_definite
            and not previous.has(Trait.WITH_BI | Trait.PRONOUN_SUFFIX)
        )
        is_auxiliary = previous is not None and previous.among("copulas")
        count += token.is_verb and not (describes_noun or is_auxiliary or token.has(Trait.CONJUNCTION))
        previous = token
    return count


def _has_predicate(tokens: Sequence[Token]) -> bool:
    """Whether a noun phrase is followed by something said of it: ما كان السبب واضحا."""
    return any(token.is_verb or (token.reading.pos == Pos.ADJ and not token.is_definite) for token in tokens)
