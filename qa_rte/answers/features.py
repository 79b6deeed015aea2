"""What each token of a sentence shows about being the answer to a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from qa_rte.alignment.cues import Cue, CueTable
from qa_rte.answers.matches import Matches
from qa_rte.arrays import Array
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.questions import AnswerType, Rewrite
from qa_rte.questions.rules import rules
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold
from qa_rte.text.quantities import Kind, Quantity, find_quantities

_TRAITS = np.array(
    [
        Trait.STOP, Trait.UNKNOWN, Trait.LATIN, Trait.DEFINITE, Trait.CONJUNCTION, Trait.WITH_BI,
        Trait.WITH_LI, Trait.PRONOUN_SUFFIX, Trait.PLURAL, Trait.PAST, Trait.MAYBE_NAME, Trait.MAYBE_VERB,
    ]
)[:, None]  # fmt: skip
_CLASSES = np.array(
    [
        WordClass.PERSON, WordClass.PERSON_NAME, WordClass.PLACE, WordClass.PLACE_NAME,
        WordClass.NATIONALITY, WordClass.ORGANIZATION, WordClass.TIME, WordClass.COUNTRY,
    ]
)[:, None]  # fmt: skip
_CUES = np.array([Cue.BOUNDARY, Cue.NAMING, Cue.REASON, Cue.MANNER, Cue.LISTING, Cue.YEAR, Cue.UNIT])[:, None]
_POS = np.arange(len(Pos))[:, None]
_TYPES = [answer_type for answer_type in AnswerType if answer_type is not AnswerType.YES_NO]
_WITHIN = np.array([1, 2, 4, 8])[:, None]
_FAR = 1000


@dataclass(frozen=True)
class Evidence:
    """A sentence read against a question. Each array has a row for each token."""

    tokens: list[str]
    features: Array
    is_word: Array
    may_open: Array
    is_new: Array  # words that the question lacks, of which an answer needs one
    bulk: Array  # at most 1 over an answer: a number holds one quantity, and a name no date
    quantities: list[Quantity]


class EvidenceReader:
    def __init__(self, analyzer: Analyzer, lexicon: Lexicon) -> None:
        self._analyzer = analyzer
        self._lexicon = lexicon
        self._cues = CueTable()
        lists = word_lists("answer_cues")
        self._asked = {name: frozenset(fold(words).split()) for name, words in lists["asked"].items()}
        self._stated_names = list(lists["stated"])
        self._stated = {
            conjunction + word: number
            for conjunction in ("و", "")
            for number, words in enumerate(lists["stated"].values())
            for word in fold(words).split()
        }

    def read(self, rewrite: Rewrite, tokens: list[str]) -> Evidence:
        count = len(tokens)
        readings = self._analyzer.read([tokens, rewrite.terms] if rewrite.terms else [tokens])
        entries = self._lexicon.entries(readings["lemma"], readings["pos"])
        text = readings[:count]
        matches = Matches(rewrite, text, readings[count:], self._lexicon.vectors[entries].astype(np.float32))
        terms = fold(" ".join(rewrite.terms)).split()
        asked = {name: not words.isdisjoint(terms) for name, words in self._asked.items()}

        folded = fold(" ".join(tokens)).split(" ")
        numbers = np.fromiter(map(self._stated.get, folded, repeat(-1)), np.int64, count)
        stated_rows = numbers == np.arange(len(self._stated_names))[:, None]
        stated = dict(zip(self._stated_names, stated_rows, strict=True))
        traits, pos = text["traits"].astype(np.int64), text["pos"]
        classes = self._lexicon.classes[entries[:count]].astype(np.int64)
        cues = self._cues.find(folded, text["lemma"])
        is_footnote = _footnotes(tokens)
        is_word = (pos != Pos.PUNCT.value) & ~is_footnote
        in_brackets = np.cumsum(stated["opening"]) > np.cumsum(stated["closing"])
        is_break = (cues & Cue.BOUNDARY != 0) | is_footnote
        is_copula = stated["pronoun"] | stated["copula"]
        quantities = [
            _asked_end(found, asked) for found in find_quantities(tokens) if not is_footnote[found.first]
        ]
        amounts = _quantity_marks(rewrite, quantities, count)
        is_free = is_word & ~matches.matched
        fits = _fits(rewrite.answer_type, pos, traits, classes, amounts) & is_free
        is_predicate = is_free & ~in_brackets & (pos == Pos.NOUN.value) & (traits & Trait.DEFINITE.value == 0)

        grammar = pos == _POS, traits & _TRAITS != 0, classes & _CLASSES != 0, cues & _CUES != 0
        flags = [fits, is_footnote, in_brackets, np.cumsum(stated["quote"]) % 2, text["zipf"] / 70]
        runs = [fits, is_copula, is_break & ~in_brackets, is_predicate, pos == Pos.VERB.value]
        place = np.arange(count)
        features = _with_neighbours(
            np.concatenate([*grammar, stated_rows, amounts, matches.marks, flags], dtype=np.float32),
            _distances(np.array([matches.matched, matches.focus, matches.verb, is_break, is_copula])),
            _order(np.array([*runs, amounts[0] & in_brackets])),
            matches.context(is_break, fits),
            np.array([1 / (1 + place), 1 / (count - place), np.minimum(place, 40) / 40]),
            np.array([rewrite.answer_type is answer_type for answer_type in _TYPES])[:, None],
            np.array([*asked.values(), bool(rewrite.focus), bool(rewrite.dimension), fits.any()])[:, None],
        )
        is_new = is_word & ~matches.repeated & (traits & Trait.STOP.value == 0)
        may_open = is_word & ~stated["in"]
        bulk = np.zeros(count, np.int64)
        is_focus = matches.focus & matches.matched
        is_verb = (pos == Pos.VERB.value) & (traits & Trait.MAYBE_NAME.value == 0)
        # A name may share words with the question, as a father's does with his son's.
        named = (matches.matched & (pos != Pos.NAME.value)) + 2 * (amounts[0] | stated["pronoun"])
        match rewrite.answer_type:
            case AnswerType.TIME | AnswerType.NUMBER if fits.any():
                counts_focus = fits & amounts[4] & np.append(is_focus[1:], False)
                is_new, bulk = counts_focus if counts_focus.any() else fits, bulk + amounts[2]
            case AnswerType.PERSON:
                may_open, bulk = may_open & ~is_verb, named + 2 * stated["in"]
            case AnswerType.PLACE:
                may_open, bulk = may_open & ~is_verb, named
            case AnswerType.ENTITY:
                bulk += matches.matched + 2 * stated["pronoun"]
            case AnswerType.LIST:
                may_open &= ~is_verb & ~matches.matched
            case AnswerType.MANNER:
                may_open &= ~stated["means"]
        if (
            fold(rewrite.focus or "") in rules().attributes
        ):  # a river is نهر النيل, but no capital is عاصمة ...
            may_open &= ~is_focus
            equated = np.flatnonzero(stated["pronoun"][:-1] & is_focus[1:])  # X هي عاصمة ...
            if len(equated) and (is_new & may_open)[: equated[0]].any():
                is_new = is_new & (place < equated[0])
        is_new = is_new & may_open & (bulk < 2)
        return Evidence(tokens, features, is_word | amounts[3], may_open, is_new, bulk, quantities)


def _with_neighbours(shared: Array, *own: Array) -> Array:
    """A row a token: its `shared` features, those of the tokens on either side, and the `own` ones."""
    width, count = shared.shape
    features = np.zeros((3 * width + sum(map(len, own)), count), np.float32)
    features[:width] = shared
    features[width : 2 * width, 1:] = shared[:, :-1]
    features[2 * width : 3 * width, :-1] = shared[:, 1:]
    start = 3 * width
    for block in own:
        features[start : start + len(block)] = block
        start += len(block)
    return features.T


def _asked_end(found: Quantity, asked: Mapping[str, bool]) -> Quantity:
    """Of a period such as a lifetime, the end that the question asks about."""
    if found.ends and found.kind is Kind.DATE and asked["beginning"] != asked["end"]:
        return found.ends[asked["end"]]
    return found


def _footnotes(tokens: Sequence[str]) -> Array:
    """The tokens of marks such as [7]."""
    marks = np.zeros(len(tokens), bool)
    for start, token in enumerate(tokens):
        if token == "[" and "]" in tokens[start : start + 5]:
            marks[start : tokens.index("]", start) + 1] = True
    return marks


def _quantity_marks(rewrite: Rewrite, quantities: Sequence[Quantity], count: int) -> Array:
    """Rows: in a date, in an amount, first of either, last of either, has the asked unit, in a range."""
    marks = np.zeros((6, count), bool)
    for found in quantities:
        span = slice(found.first, found.last)
        marks[0, span] = found.kind is Kind.DATE or found.is_ambiguous
        marks[1, span] = found.kind not in (Kind.DATE, Kind.ORDINAL)
        marks[2, found.first] = marks[3, found.last - 1] = True
        marks[4, span] = _has_asked_unit(rewrite, found)
        marks[5, span] = found.ends is not None
    return marks


def _has_asked_unit(rewrite: Rewrite, found: Quantity) -> bool:
    dimension = "money" if found.dimension.startswith("currency") else found.dimension
    return rewrite.answer_type is AnswerType.NUMBER and dimension == (rewrite.dimension or "count")


def _fits(answer_type: AnswerType | None, pos: Array, traits: Array, classes: Array, amounts: Array) -> Array:
    """The tokens that are of the asked type."""
    is_name = (pos == Pos.NAME.value) | (traits & Trait.UNKNOWN.value != 0) & (
        traits & Trait.LATIN.value == 0
    )
    is_place = classes & WordClass.PLACE_NAME.value != 0
    match answer_type:
        case AnswerType.TIME:
            return amounts[0]
        case AnswerType.NUMBER:
            return amounts[1]
        case AnswerType.PERSON:
            return (is_name | (classes & WordClass.PERSON_NAME.value != 0)) & ~is_place & ~amounts[0]
        case AnswerType.PLACE:
            return (is_name | is_place) & ~amounts[0]
        case AnswerType.ENTITY | AnswerType.LIST:
            return is_name & ~amounts[0]
    return np.zeros(len(pos), bool)


def _distances(marks: Array) -> Array:
    """For each row of marks, whether one lies within a few tokens behind, and within a few ahead."""
    place = np.arange(marks.shape[1])
    behind = place - np.maximum.accumulate(np.where(marks, place, -_FAR), axis=1)
    ahead = np.minimum.accumulate(np.where(marks, place, place[-1] + _FAR)[:, ::-1], axis=1)[:, ::-1] - place
    return (np.concatenate([behind, ahead])[:, None, :] <= _WITHIN).reshape(-1, len(place))


def _order(marks: Array) -> Array:
    """For each row of marks, whether none, one or two runs of them have begun, and whether all have."""
    starts = marks.copy()
    starts[:, 1:] &= ~marks[:, :-1]
    begun = np.cumsum(starts, axis=1)
    return np.concatenate([begun == 0, begun == 1, begun == 2, begun == begun[:, -1:], starts & (begun == 1)])
