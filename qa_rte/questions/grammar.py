"""Small tests on tokens that have been read: where a verb phrase starts, and which pronoun agrees."""

from collections.abc import Sequence

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions.heads import is_plural
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import Token, added, trimmed, written


def split_pronoun(tokens: list[Token]) -> tuple[Token | None, list[Token]]:
    return (tokens[0], trimmed(tokens[1:])) if tokens and tokens[0].among("pronouns") else (None, tokens)


def opens_predicate(token: Token, *, is_bold: bool) -> bool:
    """Whether a verb phrase starts here. `is_bold` takes any word that could be a verb for one."""
    if token.among("preverbs") or token.among("copulas") or token.among("pronouns"):
        return True
    if token.folded in rules().heads and not token.among("also_verbs"):
        return False
    return may_be_verb(token) if is_bold else token.is_verb and token.folded not in rules().heads


def may_be_verb(token: Token) -> bool:
    could_be = token.has(Trait.MAYBE_VERB) and not token.is_definite and token.reading.pos != Pos.PARTICLE
    return token.is_verb or could_be


def points_back(clause: Sequence[Token]) -> bool:
    """Whether a pronoun stands for the noun asked about, which must then come first: كتبها, حصل عليها."""
    verb = clause[0]
    has_object = verb.has(Trait.PRONOUN_SUFFIX) or verb.word.endswith("ها")
    return has_object or any(token.among("resumptives") for token in clause[1:4])


def has_main_verb(tokens: Sequence[Token]) -> bool:
    for position, token in enumerate(tokens):
        if token.among("relatives") or token.among("subordinators") or token.among("selectors"):
            return False
        if token.is_verb and (position or token.folded not in rules().heads):
            return True
    return False


def is_a_claim(tokens: Sequence[Token]) -> bool:
    """Whether words with no interrogative make a sentence rather than a noun phrase."""
    if len(tokens) > 1 and rules().interrogatives.get(tokens[0].folded):  # ما زال, من المتوقع
        return True
    if len(tokens) < 2 or (tokens[0].bare in rules().heads and not tokens[0].is_definite):
        return False
    if has_main_verb(tokens) or any(token.among("pronouns") or token.has(Trait.NEGATOR) for token in tokens):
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


def copula_for(phrase: Sequence[Token], pronoun: Token | None = None) -> Token:
    """The pronoun that agrees with the phrase. The asker's own is trusted where the noun does not tell."""
    words = [token for token in phrase if token.word.isalpha()] or list(phrase)
    noun = words[0]
    if noun.among("selectors") and len(words) > 1 and (pronoun is None or not words[1].is_definite):
        noun = words[1]
    is_common = noun.bare in rules().heads or (noun.reading.pos != Pos.NAME and not noun.has(Trait.UNKNOWN))
    if noun.among("masculine_in_form") or (is_common and noun.bare in rules().words["masculine"]):
        return added("masculine")
    if pronoun is not None and pronoun.folded != added("masculine").folded:
        return written(pronoun.folded, is_term=False)
    is_feminine = noun.bare in rules().words["feminine"] or (
        is_common and (noun.has(Trait.FEMININE) or noun.word.endswith("ة"))
    )
    if pronoun is None and not is_feminine and is_plural(noun):
        return added(
            "plural" if noun.folded.endswith(("ون", "ين")) and noun.has(Trait.DEFINITE) else "feminine"
        )
    return added("feminine" if is_feminine else "masculine")
