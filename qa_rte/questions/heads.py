"""What the noun phrase of a question asks for: ما عاصمة ... asks for a place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.lexicon import Lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import Token
from qa_rte.text.normalize import fold

_COUNT = "count"
_CLASS_TYPES = (
    (WordClass.PERSON, AnswerType.PERSON),
    (WordClass.PLACE, AnswerType.PLACE),
    (WordClass.TIME, AnswerType.TIME),
    (WordClass.QUANTITY, AnswerType.NUMBER),
)


@dataclass(frozen=True)
class Head:
    answer_type: AnswerType
    focus: Token | None = None
    dimension: str | None = None


DEFINITION = Head(AnswerType.DEFINITION)


class Heads:
    """Types noun phrases whose tokens have been read."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def of_what(self, phrase: Sequence[Token]) -> Head:
        """ما with a noun phrase: the value of an attribute, one of a kind, or else a definition."""
        words = [token for token in phrase if token.is_term]
        if not words or (words[0].bare in rules().words["meaning"] and len(words) > 1):
            return DEFINITION
        start = _head_position(words)
        head, modifiers = words[start], words[start + 1 :]
        is_picked_out = start > 0 or _picks_one_out(head, modifiers)
        is_attribute = _stem(head) in rules().attributes or _stem(head) in rules().measures
        if not is_picked_out and not ((is_attribute or is_plural(head)) and _has_owner(head, modifiers)):
            return DEFINITION
        found = self.of_noun(words[start:])
        if start and not words[0].among("several") and not words[0].among("transparent"):  # أكبر الدول
            return singular(found)
        return Head(AnswerType.LIST, head) if is_plural(head) and not is_attribute else found

    def of_who(self, phrase: Sequence[Token]) -> Head:
        """من with a noun phrase: who holds a role, or else who a named person is."""
        words = [token for token in phrase if token.is_term]
        if not words:
            return DEFINITION
        start = _head_position(words)
        head, modifiers = words[start], words[start + 1 :]
        if len(words) > 2 and words[1].among("son_of"):  # مالك بن نبي
            return DEFINITION
        is_common = head.reading.pos == Pos.NOUN and not head.has(Trait.MAYBE_NAME | Trait.UNKNOWN)
        is_common = is_common and not head.among("name_parts")
        is_role = rules().attributes.get(_stem(head)) == AnswerType.PERSON or (
            is_common and bool(self._classes(head) & WordClass.PERSON)
        )
        holds_role = (is_role and _has_owner(head, modifiers)) or (
            is_common and any(map(_is_prepositional, modifiers))
        )
        is_singled = is_role and any(token.bare in rules().words["singling"] for token in modifiers)
        if start or holds_role or is_singled or _picks_one_out(head, modifiers, verbs=is_role):
            is_several = head.has(Trait.PLURAL) and (not start or words[0].among("several"))
            return Head(
                AnswerType.LIST if is_several else AnswerType.PERSON, None if head.has(Trait.STOP) else head
            )
        return DEFINITION

    def of_noun(self, words: Sequence[Token]) -> Head:
        """The type of the thing that `words[0]` names."""
        head = words[0]
        stem = _stem(head)
        if rules().interrogatives.get(head.folded) == "who":  # أول من
            return Head(AnswerType.PERSON)
        if stem in rules().measures:
            return measure(words)
        lemma = fold(head.reading.lemma)
        listed = rules().attributes.get(stem) or rules().kinds.get(stem) or rules().kinds.get(lemma)
        if listed:
            return Head(AnswerType(listed), head)
        classes = self._classes(head)
        return Head(next((kind for bit, kind in _CLASS_TYPES if classes & bit), AnswerType.ENTITY), head)

    def _classes(self, token: Token) -> int:
        if token.reading.pos == Pos.NAME:
            return 0
        return int(self._lexicon.classes[self._lexicon.entry(token.reading.lemma, Pos.NOUN)])


def singular(head: Head) -> Head:
    return replace(head, answer_type=AnswerType.ENTITY) if head.answer_type is AnswerType.LIST else head


def is_plural(token: Token) -> bool:
    return token.has(Trait.PLURAL) or rules().attributes.get(_stem(token)) == AnswerType.LIST


def is_measure(token: Token) -> bool:
    return _stem(token) in rules().measures


def measure(words: Sequence[Token]) -> Head:
    """The number that a phrase asks for. In متوسط طول and عدد سكان, the second noun is the focus."""
    focus = words[0]
    dimension = rules().measures.get(_stem(focus), _COUNT)
    for word in words[1:3]:
        if dimension != _COUNT or (focus.is_definite and not is_measure(word)):
            break
        if is_measure(word):
            focus, dimension = word, rules().measures[_stem(word)]
        elif focus.among("counting") and word.is_term:
            return Head(AnswerType.NUMBER, word)
    return Head(AnswerType.NUMBER, focus, None if dimension == _COUNT else dimension)


def _stem(token: Token) -> str:
    """The folded noun without its article or pronoun: عاصمتها gives عاصمه."""
    if not token.has(Trait.PRONOUN_SUFFIX) or token.bare in rules().heads:
        return token.bare
    stem = fold(token.reading.stem)
    return stem[:-1] + "ه" if stem.endswith("ت") and stem not in rules().heads else stem


def _head_position(words: Sequence[Token]) -> int:
    """Past the words that only lead to the head: اسم أكبر مدينة."""
    position = 0
    while position + 1 < len(words):
        word = words[position]
        leads_on = word.among("transparent") and words[position + 1].reading.pos != Pos.NAME
        if not (leads_on or word.among("selectors") or word.among("several")):
            break
        position += 1
    return position


def _has_owner(head: Token, modifiers: Sequence[Token]) -> bool:
    """عاصمة الأردن, عاصمتها and العاصمة الإدارية لمصر have one; العاصمة has none."""
    if head.has(Trait.PRONOUN_SUFFIX):
        return True
    return any(map(_is_prepositional, modifiers)) if head.is_definite else bool(modifiers)


def _picks_one_out(head: Token, modifiers: Sequence[Token], *, verbs: bool = True) -> bool:
    """Whether the modifiers describe the answer, as a relative clause does, rather than name a topic."""
    if any(token.among("relatives") for token in modifiers):
        return True
    # نظام الحكم في اليابان asks which; المادة الرمادية في المخ asks what it is.
    is_located = any(a.among("inside") and b.reading.pos == Pos.NAME for a, b in pairwise(modifiers[1:]))
    if not head.is_definite:
        return (
            verbs and bool(modifiers) and (modifiers[0].is_verb or (is_located and modifiers[0].is_definite))
        )
    adjectives = list(takewhile(lambda token: token.is_definite and not _is_prepositional(token), modifiers))
    rest = modifiers[len(adjectives) :]
    if not adjectives or not rest:
        return False
    stems = {token.bare for token in adjectives}
    if stems & rules().words["selectors"]:
        return True
    is_topic = rest[0].among("inside") and not is_located and not stems & rules().words["singling"]
    return verbs and _is_prepositional(rest[0]) and not is_topic


def _is_prepositional(token: Token) -> bool:
    return token.among("prepositions") or token.has(Trait.WITH_LI) or token.folded.startswith("لل")
