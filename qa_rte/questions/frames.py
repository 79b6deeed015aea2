"""One statement pattern for each way of asking."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.questions.asking import Ask
from qa_rte.questions.heads import DEFINITION, Head, Heads, is_measure, is_plural, measure, singular
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import PAUSES, Token, added, folded_words, read, trimmed, written
from qa_rte.text.quantities import find_quantities

_NEEDS_NO_READING = ("where", "when", "why", "whether")


@dataclass(frozen=True)
class Frame:
    """A statement's tokens around its slot, named as in `Slot`."""

    head: Head
    before: list[Token] = field(default_factory=list)
    preposition: list[Token] = field(default_factory=list)
    noun: list[Token] = field(default_factory=list)
    unit: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    options: list[Token] = field(default_factory=list)  # to be matched, though the slot replaces them


class Framer:
    def __init__(self, analyzer: Analyzer, heads: Heads) -> None:
        self._analyzer = analyzer
        self._heads = heads

    def question(self, ask: Ask) -> Frame:
        ask = self._with_topic_last(ask)
        if ask.kind not in _NEEDS_NO_READING:
            read(ask.rest, self._analyzer)
        frame = _with_clause_last(self._frame(ask))
        return replace(frame, before=ask.before + frame.before) if ask.before else frame

    def keywords(self, tokens: list[Token]) -> Frame:
        """A request with no interrogative: a claim to be settled, or a noun phrase to be completed."""
        read(tokens, self._analyzer)
        if _is_a_claim(tokens) or rules().phrases["claim_tags"].ending(folded_words(tokens)):
            return _whether(tokens)
        return _equation(self._heads.of_what(tokens), tokens)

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
                return _whether(ask.rest)
            case "either":
                return _either(ask.rest)
            case "which":
                return self._which(ask)
            case "how_many":
                return _how_many(ask)
            case "what" | "who":
                return self._what_or_who(ask)
        return self._command(ask)

    def _what_or_who(self, ask: Ask) -> Frame:
        is_who = ask.kind == "who"
        plain = Head(AnswerType.PERSON if is_who else AnswerType.ENTITY)
        pronoun, rest = _split_pronoun(ask.rest)
        if not rest:
            return Frame(plain, preposition=ask.preposition)
        first = rest[0]
        is_clause = _opens_predicate(first, is_bold=is_who or ask.word.folded != "ما")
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
            return _equation(plain, [first.unmatched(), *rest[1:]], pronoun)
        if first.among("copulas") and len(rest) > 1 and not _has_main_verb(rest[1:]):
            return Frame(self._head(ask, rest[1:], None), rest)
        if first.among("meaning_verbs") and not is_who:
            return Frame(DEFINITION, _without_meaning_words(rest))
        if pronoun or not is_clause:
            head = self._head(ask, rest, pronoun)
            if is_who and pronoun and head is DEFINITION:  # a name does not show its gender
                return Frame(head, [*rest, written(pronoun.folded, is_term=False)])
            return _equation(head, rest, pronoun)
        if is_who:
            return Frame(plain, after=rest)
        if ask.word.folded == "ما" and first.has(Trait.PAST):  # ما زار الرئيس مصر؟
            return _whether([ask.word, *rest])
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
        if ask.preposition or not rest or (_may_be_verb(rest[0]) and not _points_back(rest)):
            if is_simple:
                return Frame(head, rest, ask.preposition, noun=phrase)
            if partitive or phrase[0].is_definite:
                return Frame(head, rest, ask.preposition, after=_among(phrase))
            return Frame(head, rest, ask.preposition, noun=[*phrase, _copula(phrase)])
        if partitive or phrase[0].is_definite:
            return Frame(head, after=_among(phrase) + rest)
        if is_simple and rest[0].among("pronouns"):
            return Frame(head, noun=phrase, after=rest)
        return Frame(head, after=phrase + rest)

    def _command(self, ask: Ask) -> Frame:
        rest = ask.rest[1:] if ask.rest and ask.rest[0].among("to_me") else ask.rest
        if not rest:
            return _equation(DEFINITION, [ask.word])
        match ask.kind:
            case "define":
                return _equation(DEFINITION, rest)
            case "justify" if rest[0].is_verb or _has_main_verb(rest):
                return Frame(Head(AnswerType.REASON), rest, [added("because")])
            case "justify":
                cause = [] if rules().attributes.get(rest[0].bare) == AnswerType.REASON else [added("cause")]
                return _equation(Head(AnswerType.REASON), cause + rest)
            case "enumerate" if not ask.word.is_doubled:  # the noun عدد
                return self.keywords([ask.word, *rest])
            case "enumerate":
                return _equation(Head(AnswerType.LIST, rest[0]), rest)
        head = self._heads.of_what(rest)
        if ask.kind == "name" and head is DEFINITION and rest[0].bare not in rules().words["meaning"]:
            is_several = rest[0].has(Trait.PLURAL | Trait.DUAL) or rest[0].reading.pos == Pos.NUMBER
            head = Head(AnswerType.LIST) if is_several else self._heads.of_noun(rest)
        return _equation(head, rest)


def _with_clause_last(frame: Frame) -> Frame:
    """Put the slot before a closing clause: كان عمره <عدد> حين قتل."""
    before = frame.before
    start = next((i for i in range(2, len(before)) if before[i].among("clause_openers")), 0)
    if (
        not start
        or frame.after
        or before[-1].among("pronouns")
        or frame.head.answer_type is AnswerType.YES_NO
    ):
        return frame
    return replace(frame, before=trimmed(before[:start]), after=before[start:])


def _equation(head: Head, phrase: list[Token], pronoun: Token | None = None) -> Frame:
    """X هو <slot>."""
    copula = _copula(phrase, pronoun)
    if head.answer_type is AnswerType.DEFINITION:
        phrase = _without_meaning_words(phrase)
    elif head.focus is not None and head.focus is not phrase[0] and phrase[0].among("transparent"):
        phrase = [phrase[0].unmatched(), *phrase[1:]]
    return Frame(head, [*phrase, copula])


def _copula(phrase: Sequence[Token], pronoun: Token | None = None) -> Token:
    """The pronoun that agrees with the phrase. The asker's own is trusted where the noun does not tell."""
    words = [token for token in phrase if token.word.isalpha()] or list(phrase)
    noun = words[0]
    if noun.among("selectors") and len(words) > 1 and (pronoun is None or not words[1].is_definite):
        noun = words[1]
    is_common = noun.reading.pos != Pos.NAME and not noun.has(Trait.UNKNOWN)
    if pronoun is not None and pronoun.folded != added("masculine").folded:
        is_misused = is_common and noun.bare in rules().words["masculine"]
        return added("masculine") if is_misused else written(pronoun.folded, is_term=False)
    if noun.among("masculine_in_form"):
        return added("masculine")
    is_feminine = noun.bare in rules().words["feminine"] or (
        is_common and (noun.has(Trait.FEMININE) or noun.word.endswith("ة"))
    )
    if pronoun is None and not is_feminine and is_plural(noun):
        return added(
            "plural" if noun.folded.endswith(("ون", "ين")) and noun.has(Trait.DEFINITE) else "feminine"
        )
    return added("feminine" if is_feminine else "masculine")


def _without_meaning_words(phrase: Sequence[Token]) -> list[Token]:
    """In معنى كلمة X, a candidate need only match X."""
    about = rules().words["meaning"] | rules().words["mention"] | rules().words["meaning_verbs"]
    count = 0
    while count + 1 < len(phrase) and phrase[count].bare in about:
        count += 1
    return [*(token.unmatched() for token in phrase[:count]), *phrase[count:]]


def _adverbial(ask: Ask) -> Frame:
    _, rest = _split_pronoun(ask.rest)
    preposition = ask.preposition
    if ask.kind == "why":
        return Frame(Head(AnswerType.REASON), rest, [added("because")])
    if ask.kind == "how":
        # كيف الطقس asks for a state, which takes no preposition.
        words = [token for token in rest if not token.among("copulas")]
        is_state = bool(words) and not (
            _opens_predicate(words[0], is_bold=words[0] is rest[0]) or _has_main_verb(words)
        )
        return Frame(Head(AnswerType.MANNER), rest, [] if is_state else [added("by_means")])
    if not preposition:
        verb = rest[0] if rest and ask.kind == "where" else ask.word
        preposition = [added("to" if verb.among("going") else "source" if verb.among("springing") else "at")]
    return Frame(Head(AnswerType.PLACE if ask.kind == "where" else AnswerType.TIME), rest, preposition)


def _whether(claim: list[Token]) -> Frame:
    phrases = rules().phrases
    claim = trimmed(claim[phrases["claim_openers"].opening(folded_words(claim)) :]) or claim
    claim = trimmed(claim[: len(claim) - phrases["claim_tags"].ending(folded_words(claim))]) or claim
    start = _options_start(claim)
    if start:
        return Frame(Head(AnswerType.ENTITY), trimmed(claim[:start]), options=_options(claim[start:]))
    return Frame(Head(AnswerType.YES_NO), claim)


def _either(rest: list[Token]) -> Frame:
    start = _options_start(rest) or len(rest)
    return Frame(Head(AnswerType.ENTITY), after=trimmed(rest[:start]), options=_options(rest[start:]))


def _options_start(tokens: Sequence[Token]) -> int:
    """Where "A أم B" starts, or 0. Without a pause, A is taken to be as long as B."""
    for position in range(len(tokens) - 2, 1, -1):
        # أم is also "mother": أم كلثوم follows a verb or a preposition, and an option follows its like.
        left, right = tokens[position - 1], tokens[position + 1]
        if (
            tokens[position].among("alternative")
            and not right.among("after_umm")
            and not left.among("pronouns")
        ):
            pause = next((i + 1 for i in range(position - 2, 0, -1) if tokens[i].word in PAUSES), 0)
            return pause or max(1, 2 * position + 1 - len(tokens))
    return 0


def _options(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if not token.among("alternative")]


def _how_many(ask: Ask) -> Frame:
    pronoun, rest = _split_pronoun(ask.rest)
    price = Head(AnswerType.NUMBER, None, "money" if folded_words(ask.preposition) == ["ب"] else None)
    if not rest:
        return Frame(price, preposition=ask.preposition)
    first = rest[0]
    if first.among("partitive") and len(rest) > 1:
        return _counted(ask, rest[1], trimmed(rest[2:]), partitive=first)
    if (is_measure(first) and first.folded not in rules().measure_verbs) or first.is_definite or pronoun:
        if ask.preposition:
            return Frame(measure(rest) if is_measure(first) else price, rest, ask.preposition)
        return _equation(measure(rest), rest, pronoun)
    if (
        first.is_verb
        or first.folded in rules().measure_verbs
        or first.among("copulas")
        or first.among("preverbs")
    ):
        measured = next((i for i, token in enumerate(rest[:4]) if i and is_measure(token)), 0)
        head = measure(rest[measured:]) if measured else price
        if not measured and first.folded in rules().measure_verbs:
            head = Head(AnswerType.NUMBER, None, rules().measure_verbs[first.folded])
        return Frame(head, rest, ask.preposition)
    if price.dimension and not _unit_dimension(first) and len(rest) < 3:  # بكام تذكرة القطار
        return Frame(price, rest, ask.preposition)
    return _counted(ask, first, trimmed(rest[1:]))


def _counted(ask: Ask, noun: Token, rest: list[Token], partitive: Token | None = None) -> Frame:
    """كم سورة في القرآن: the noun follows the slot, with its adjectives."""
    for word_list, dimension in (("time_itself", "duration"), ("money_itself", "money")):
        if noun.bare in rules().words[word_list]:
            return Frame(Head(AnswerType.NUMBER, None, dimension), rest, ask.preposition)
    head = Head(AnswerType.NUMBER, noun, _unit_dimension(noun))
    unit = [partitive.unmatched(), noun] if partitive and noun.is_definite else [noun]
    while (
        rest and rest[0].reading.pos == Pos.ADJ and rest[0].is_definite == noun.is_definite and len(rest) > 1
    ):
        unit, rest = [*unit, rest[0]], rest[1:]
    if len(rest) > 2 and rest[0].among("partitive") and rest[1].is_definite:  # كم نوعا من الطيور
        unit, rest = unit + rest[:2], rest[2:]
    if not ask.preposition and rest and _may_be_verb(rest[0]) and _points_back(rest):
        return Frame(head, unit=unit, after=rest)
    return Frame(head, rest, ask.preposition, unit=unit)


def _unit_dimension(noun: Token) -> str | None:
    found = find_quantities(["3", noun.word])
    if not found or found[0].unit is None:
        return None
    return "money" if found[0].dimension.startswith("currency") else found[0].dimension


def _which_phrase_end(ask: Ask) -> int:
    """Where the noun phrase after أي ends."""
    rest = ask.rest
    is_date = rest[0].among("calendar")
    verb = next(
        (i for i, token in enumerate(rest) if i and _opens_predicate(token, is_bold=i == 1 or is_date)), 0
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


def _split_pronoun(tokens: list[Token]) -> tuple[Token | None, list[Token]]:
    return (tokens[0], trimmed(tokens[1:])) if tokens and tokens[0].among("pronouns") else (None, tokens)


def _opens_predicate(token: Token, *, is_bold: bool) -> bool:
    """Whether a verb phrase starts here. `is_bold` takes any word that could be a verb for one."""
    if token.among("preverbs") or token.among("copulas") or token.among("pronouns"):
        return True
    if token.folded in rules().heads and not token.among("also_verbs"):
        return False
    return _may_be_verb(token) if is_bold else token.is_verb and token.folded not in rules().heads


def _may_be_verb(token: Token) -> bool:
    could_be = token.has(Trait.MAYBE_VERB) and not token.is_definite and token.reading.pos != Pos.PARTICLE
    return token.is_verb or could_be


def _points_back(clause: Sequence[Token]) -> bool:
    """Whether a pronoun stands for the noun asked about, which must then come first: كتبها, حصل عليها."""
    verb = clause[0]
    has_object = verb.has(Trait.PRONOUN_SUFFIX) or verb.word.endswith("ها")
    return has_object or any(token.among("resumptives") for token in clause[1:4])


def _has_main_verb(tokens: Sequence[Token]) -> bool:
    for position, token in enumerate(tokens):
        if token.among("relatives") or token.among("subordinators") or token.among("selectors"):
            return False
        if token.is_verb and (position or token.folded not in rules().heads):
            return True
    return False


def _is_a_claim(tokens: Sequence[Token]) -> bool:
    """Whether words with no interrogative make a sentence rather than a noun phrase."""
    if len(tokens) > 1 and rules().interrogatives.get(tokens[0].folded):  # ما زال, من المتوقع
        return True
    if len(tokens) < 2 or (tokens[0].bare in rules().heads and not tokens[0].is_definite):
        return False
    if _has_main_verb(tokens) or any(token.among("pronouns") or token.has(Trait.NEGATOR) for token in tokens):
        return True
    first, second = tokens[:2]
    is_subject = first.is_definite or first.reading.pos == Pos.NAME
    is_predicate = second.reading.pos in (Pos.NOUN, Pos.ADJ) and not second.is_definite
    return (
        is_subject
        and is_predicate
        and not second.has(Trait.MAYBE_NAME | Trait.UNKNOWN | Trait.WITH_LI | Trait.CONJUNCTION)
        and not second.among("name_parts")
    )
