"""Split a sentence into clauses that each make a claim, and find whom a clause is about."""

from functools import cache
from itertools import chain, dropwhile, islice, product, repeat, takewhile
from typing import NamedTuple

from qa_rte.alignment.sentences import Language
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

_COMMAS = ("،", ",")
_DEPTH = {"(": 1, "«": 1, "“": 1, ")": -1, "»": -1, "”": -1}
_GOVERNED = Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA
_NAMED = WordClass.PERSON_NAME | WordClass.PLACE_NAME
# Nouns that may stand for a name given earlier: المدينة, الكاتب, الشركة.
_STAND_INS = WordClass.PERSON | WordClass.PLACE | WordClass.ORGANIZATION
_SHORTEST_CLAUSE = 2
_SHORTEST_VERBLESS_CLAUSE = 3
_CLAUSE_REACH = 12
_SUBJECT_REACH = 5
_LONGEST_NAME = 5


class Word(NamedTuple):
    text: str
    lemma: int
    root: int
    pos: int
    traits: int
    classes: int
    is_content: bool
    is_name: bool
    lists: frozenset[str]

    def is_among(self, name: str) -> bool:
        """Whether the word, with or without و or ف, is in one of the lists of `responses.toml`."""
        return name in self.lists


class Subject(NamedTuple):
    """The name that a clause is about. Without one, `refers_back` tells whether an earlier name is meant."""

    name: tuple[Word, ...]
    refers_back: bool


def read_words(language: Language, sentences: list[list[str]]) -> list[list[Word]]:
    if not sentences:
        return []
    readings = language.analyzer.read(sentences)
    classes = language.lexicon.classes[language.lexicon.entries(readings["lemma"], readings["pos"])]
    traits = readings["traits"]
    is_content = traits & Trait.STOP.value == 0
    is_name = is_content & ((readings["pos"] == Pos.NAME.value) | (traits & Trait.LATIN.value != 0))
    tokens = list(chain.from_iterable(sentences))
    columns = (readings["lemma"], readings["root"], readings["pos"], traits, classes, is_content, is_name)
    lists = map(_lists().get, fold(" ".join(tokens)).split(" "), repeat(frozenset()))
    words = map(Word, tokens, *(column.tolist() for column in columns), lists)
    return [list(islice(words, len(sentence))) for sentence in sentences]


def clause_starts(words: list[Word]) -> list[int]:
    """Where each clause begins. Nothing is split inside brackets, reported speech or a condition."""
    starts = [0]
    depth = content = 0
    is_quoted = is_governed = is_relative = False
    for at, word in enumerate(words):
        may_open = word.lists or word.text[0] == "و" or not words[at - 1].is_content
        if may_open and content >= _SHORTEST_CLAUSE and depth <= 0 and not is_quoted:
            is_firm = word.is_among("contrasts") or words[at - 1].text in "؛;"
            is_free = is_firm or not (is_governed or is_relative)
            if is_free and _opens_clause(words, at, is_firm=is_firm):
                starts.append(at)
                content, is_governed, is_relative = 0, False, False
        depth += _DEPTH.get(word.text, 0)
        is_quoted ^= word.text == '"'
        # كما أن only links.
        is_governed |= word.is_among("governors") and not (at and words[at - 1].is_among("links"))
        is_relative = word.is_among("relatives") or (is_relative and word.text not in _COMMAS)
        content += word.is_content
    return starts


def name_count(words: list[Word]) -> int:
    return sum(word.is_name and not (at and words[at - 1].is_name) for at, word in enumerate(words))


def has_verb(words: list[Word]) -> bool:
    return any(word.pos == Pos.VERB or word.is_among("openers") for word in words)


def find_subject(words: list[Word]) -> Subject:
    """The first name of the clause's opening phrase: محفوظ in ولد الكاتب محفوظ في القاهرة."""
    verb: Word | None = None
    noun: Word | None = None
    if words[0].is_among("prepositions"):
        # The subject comes after an opening phrase such as في عام 1990, so only the verb can show it.
        verb_at = next((at for at, word in enumerate(words[:_CLAUSE_REACH]) if word.pos == Pos.VERB), None)
        return find_subject(words[verb_at:]) if verb_at else Subject((), refers_back=False)
    for at, word in enumerate(words[:_SUBJECT_REACH]):
        if word.is_among("pronouns"):
            return Subject((), refers_back=noun is None)
        if word.is_content and word.traits & Trait.PRONOUN_SUFFIX and not word.is_name:
            return Subject((), refers_back=True)
        if word.is_among("prepositions") or word.traits & _GOVERNED or word.pos == Pos.NUMBER:
            break
        if word.text == ":":
            break
        if verb and not noun and word.is_content and _is_object(word, verb):
            break
        if word.is_name:
            return Subject(_name_at(words, at), refers_back=False)
        if word.pos == Pos.VERB:
            if noun:
                break
            verb = word
        elif word.is_content and (not verb or word.traits & Trait.DEFINITE):
            noun = noun or word
    return Subject((), noun is None or bool(noun.classes & _STAND_INS and noun.traits & Trait.DEFINITE))


def opening_phrase(words: list[Word]) -> tuple[Word, ...]:
    """What a text that opens with these words is about, be it a name or not: السد العالي."""
    rest = dropwhile(lambda word: word.pos == Pos.VERB, words[:_LONGEST_NAME])
    phrase: list[Word] = []
    for word in takewhile(lambda word: word.is_content and word.pos != Pos.VERB, rest):
        # In ابن خلدون مؤرخ, the indefinite word after a definite one is what is said of it.
        if phrase and _is_definite(phrase[-1]) and not _is_definite(word):
            break
        phrase.append(word)
    return tuple(phrase)


def _is_definite(word: Word) -> bool:
    return word.is_name or bool(word.traits & Trait.DEFINITE)


def _name_at(words: list[Word], at: int) -> tuple[Word, ...]:
    name = [words[at]]
    for word in words[at + 1 : at + _LONGEST_NAME]:
        if not word.is_name or word.traits & _GOVERNED or word.classes & _NAMED == WordClass.PLACE_NAME:
            break
        name.append(word)
    return tuple(name)


def _is_object(word: Word, verb: Word) -> bool:
    """A feminine word, as any place without the article is, cannot do a masculine verb: زار باريس."""
    is_place = word.is_name and word.classes & _NAMED == WordClass.PLACE_NAME
    is_feminine = not word.text.startswith("ال") if is_place else not word.is_name and word.text[-1] == "ة"
    return is_feminine and not verb.traits & Trait.FEMININE


def _opens_clause(words: list[Word], at: int, *, is_firm: bool) -> bool:
    word, follows_comma = words[at], words[at - 1].text in _COMMAS
    is_joined = word.text == "و" or (word.text[0] == "و" and bool(word.traits & Trait.CONJUNCTION))
    goes_on = follows_comma and word.pos == Pos.VERB and has_verb(words[max(at - _CLAUSE_REACH, 0) : at])
    if not (is_firm or is_joined or goes_on or word.is_among("links")):
        return False
    ahead = words[at : at + _CLAUSE_REACH]
    phrase = ahead[: next((n for n, other in enumerate(ahead) if other.text in _COMMAS), None)]
    if sum(other.is_content for other in ahead) < _SHORTEST_CLAUSE:
        return False
    if is_firm:
        return True
    if word.is_among("links"):
        return has_verb(phrase[1:3]) or (follows_comma and has_verb(phrase))
    if has_verb(phrase[: 2 if word.text == "و" or word.traits & Trait.NEGATOR else 1]):
        return True
    return follows_comma and sum(other.is_content for other in phrase) >= _SHORTEST_VERBLESS_CLAUSE


@cache
def _lists() -> dict[str, frozenset[str]]:
    """The names of the lists that hold each folded word."""
    names: dict[str, frozenset[str]] = {}
    for name, words in word_lists("responses")["clauses"].items():
        for prefix, word in product(("", "و", "ف"), fold(words).split()):
            names[prefix + word] = names.get(prefix + word, frozenset()) | {name}
    return names
