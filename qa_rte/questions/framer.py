"""Choose the statement pattern for each way of asking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.questions.asking import Ask
from qa_rte.questions.choices import either, whether
from qa_rte.questions.counting import how_many
from qa_rte.questions.frames import Frame, equation, with_clause_last, without_meaning_words
from qa_rte.questions.grammar import (
    copula_for,
    has_main_verb,
    is_a_claim,
    may_be_verb,
    opens_predicate,
    points_back,
    split_pronoun,
)
from qa_rte.questions.heads import DEFINITION, Head, Heads, singular
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import Token, added, folded_words, give, read, trimmed, written

Request = Ask | list[Token]  # a question, or keywords

_NEEDS_NO_READING = ("where", "when", "why", "whether")


class Framer:
    def __init__(self, analyzer: Analyzer, heads: Heads) -> None:
        self._analyzer = analyzer
        self._heads = heads

    def frames(self, requests: Sequence[Request]) -> Iterator[Frame]:
        """The frame of each request. The analyser reads them all in one call."""
        requests = [self._with_topic_last(each) if isinstance(each, Ask) else each for each in requests]
        unread = list(map(_to_read, requests))
        readings = self._analyzer.describe_many([[token.word for token in tokens] for tokens in unread])
        for request, tokens, words in zip(requests, unread, readings, strict=True):
            give(tokens, words)  # not earlier, since joined questions share tokens
            yield self._question(request) if isinstance(request, Ask) else self._keywords(request)

    def _question(self, ask: Ask) -> Frame:
        frame = with_clause_last(self._frame(ask))
        return replace(frame, before=ask.before + frame.before) if ask.before else frame

    def _keywords(self, tokens: list[Token]) -> Frame:
        """A request with no interrogative: a claim to be settled, or a noun phrase to be completed."""
        first = tokens[0]
        if first.has(Trait.UNKNOWN) and first.word.startswith("أ") and len(first.word) > 3:  # أفاز الفريق؟
            claim = [written(first.word[1:]), *map(replace, tokens[1:])]
            read(claim, self._analyzer)
            if claim[0].is_verb:
                return whether(claim)
        if is_a_claim(tokens) or rules().phrases["claim_tags"].ending(folded_words(tokens)):
            return whether(tokens)
        return equation(self._heads.of_what(tokens), tokens)

    def _with_topic_last(self, ask: Ask) -> Ask:
        """عاصمة مصر ايه and يعني ايه كذا, in the standard order."""
        if not ask.before or ask.preposition or ask.kind not in ("what", "who", "how_many"):
            return ask
        if ask.before[-1].among("meaning_verbs"):
            return replace(ask, before=ask.before[:-1], rest=trimmed(ask.before[-1:]) + ask.rest)
        if all(token.among("pronouns") for token in ask.rest):
            return replace(ask, before=[], rest=ask.rest + trimmed(ask.before))
        return ask

    def _frame(self, ask: Ask) -> Frame:
        match ask.kind:
            case "where" | "when" | "why" | "how":
                return _adverbial(ask)
            case "whether":
                return whether(ask.rest)
            case "either":
                return either(ask.rest)
            case "which":
                return self._which(ask)
            case "how_many":
                return how_many(ask)
            case "what" | "who":
                return self._what_or_who(ask)
        return self._command(ask)

    def _what_or_who(self, ask: Ask) -> Frame:
        is_who = ask.kind == "who"
        plain = Head(AnswerType.PERSON if is_who else AnswerType.ENTITY)
        pronoun, rest = split_pronoun(ask.rest)
        if not rest:
            return Frame(plain, preposition=ask.preposition)
        first = rest[0]
        is_clause = opens_predicate(first, is_bold=is_who or ask.word.folded != "ما")
        if ask.preposition:
            is_partitive = (
                ask.word.among("partitive") and ask.preposition[-1].among("partitive") and not is_clause
            )
            return (
                Frame(plain, after=ask.preposition + rest)
                if is_partitive
                else Frame(plain, rest, ask.preposition)
            )
        if first.among("relatives"):
            return equation(plain, [first.unmatched(), *rest[1:]], pronoun)
        if first.among("copulas") and len(rest) > 1 and not has_main_verb(rest[1:]):
            return Frame(self._head(ask, rest[1:], None), rest)
        if first.among("meaning_verbs") and not is_who:
            return Frame(DEFINITION, without_meaning_words(rest))
        if pronoun or not is_clause:
            head = self._head(ask, rest, pronoun)
            if is_who and pronoun and head is DEFINITION:  # a name does not show its gender
                return Frame(head, [*rest, written(pronoun.folded, is_term=False)])
            return equation(head, rest, pronoun)
        if is_who:
            return Frame(plain, after=rest)
        if ask.word.folded == "ما" and first.has(Trait.PAST):  # ما زار الرئيس مصر؟
            return whether([ask.word, *rest])
        return Frame(plain, rest)

    def _head(self, ask: Ask, phrase: list[Token], pronoun: Token | None) -> Head:
        if ask.kind == "what":
            return self._heads.of_what(phrase)
        head, first = self._heads.of_who(phrase), phrase[0]
        # Without هو, من is rarely followed by a name.
        is_name = first.reading.pos == Pos.NAME or first.among("name_parts")
        has_owner = first.has(Trait.PRONOUN_SUFFIX) or (len(phrase) > 1 and not pronoun)
        return Head(AnswerType.PERSON, first) if head is DEFINITION and has_owner and not is_name else head

    def _which(self, ask: Ask) -> Frame:
        if not ask.rest:
            return Frame(Head(AnswerType.ENTITY), preposition=ask.preposition)
        end = _which_phrase_end(ask)
        phrase, rest = ask.rest[:end], trimmed(ask.rest[end:])
        partitive = len(phrase) > 1 and phrase[0].among("prepositions")  # أي من الدول
        head = singular(self._heads.of_noun(phrase[1:] if partitive else phrase))
        is_simple = len(phrase) == 1 and not phrase[0].is_definite
        if ask.preposition or not rest or (may_be_verb(rest[0]) and not points_back(rest)):
            if is_simple:
                return Frame(head, rest, ask.preposition, noun=phrase)
            if partitive or phrase[0].is_definite:
                return Frame(head, rest, ask.preposition, after=_among(phrase))
            return Frame(head, rest, ask.preposition, noun=[*phrase, copula_for(phrase)])
        if partitive or phrase[0].is_definite:
            return Frame(head, after=_among(phrase) + rest)
        if is_simple and rest[0].among("pronouns"):
            return Frame(head, noun=phrase, after=rest)
        return Frame(head, after=phrase + rest)

    def _command(self, ask: Ask) -> Frame:
        rest = ask.rest[1:] if ask.rest and ask.rest[0].among("to_me") else ask.rest
        if not rest:
            return equation(DEFINITION, [ask.word])
        match ask.kind:
            case "define":
                return equation(DEFINITION, rest)
            case "justify" if rest[0].is_verb or has_main_verb(rest):
                return Frame(Head(AnswerType.REASON), rest, [added("because")])
            case "justify":
                cause = [] if rules().attributes.get(rest[0].bare) == AnswerType.REASON else [added("cause")]
                return equation(Head(AnswerType.REASON), cause + rest)
            case "enumerate" if not ask.word.is_doubled:  # the noun عدد
                return next(self.frames([[ask.word, *rest]]))
            case "enumerate":
                return equation(Head(AnswerType.LIST, rest[0]), rest)
        head = self._heads.of_what(rest)
        if ask.kind == "name" and head is DEFINITION and rest[0].bare not in rules().words["meaning"]:
            is_several = rest[0].has(Trait.PLURAL | Trait.DUAL) or rest[0].reading.pos == Pos.NUMBER
            head = Head(AnswerType.LIST) if is_several else self._heads.of_noun(rest)
        return equation(head, rest)


def _to_read(request: Request) -> list[Token]:
    if isinstance(request, Ask):
        return [] if request.kind in _NEEDS_NO_READING else request.rest
    return request


def _adverbial(ask: Ask) -> Frame:
    _, rest = split_pronoun(ask.rest)
    preposition = ask.preposition
    if ask.kind == "why":
        return Frame(Head(AnswerType.REASON), rest, [added("because")])
    if ask.kind == "how":
        # كيف الطقس asks for a state, which takes no preposition.
        words = [token for token in rest if not token.among("copulas")]
        is_state = bool(words) and not (
            opens_predicate(words[0], is_bold=words[0] is rest[0]) or has_main_verb(words)
        )
        return Frame(Head(AnswerType.MANNER), rest, [] if is_state else [added("by_means")])
    if not preposition:
        verb = rest[0] if rest and ask.kind == "where" else ask.word
        preposition = [added("to" if verb.among("going") else "source" if verb.among("springing") else "at")]
    return Frame(Head(AnswerType.PLACE if ask.kind == "where" else AnswerType.TIME), rest, preposition)


def _which_phrase_end(ask: Ask) -> int:
    """Where the noun phrase after أي ends."""
    rest = ask.rest
    is_date = rest[0].among("calendar")
    verb = next(
        (i for i, token in enumerate(rest) if i and opens_predicate(token, is_bold=i == 1 or is_date)), 0
    )
    if verb and not is_date and (not ask.preposition or not rest[1].is_definite):
        return verb
    end = 2 if rest[0].among("prepositions") else 1
    while end < len(rest) and end != verb:
        if rest[end].among("partitive") and end + 1 < len(rest):
            end += 2
        elif rest[end].reading.pos == Pos.ADJ and rest[end].is_definite == rest[end - 1].is_definite:
            end += 1
        else:
            break
    return end


def _among(phrase: list[Token]) -> list[Token]:
    return phrase if phrase[0].among("prepositions") else [added("source"), *phrase]
