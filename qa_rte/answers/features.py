"""What each token of a sentence shows about being the answer to a question."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.answers.tokens import Tokens
from qa_rte.arrays import Array, distances_to
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import AnswerType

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
_TYPES = np.arange(len(AnswerType))[:, None]
_WITHIN = np.array([1, 2, 4, 8])[:, None]


def token_features(tokens: Tokens) -> Array:
    """A row a token."""
    stated, matches, fits, running = tokens.stated, tokens.matches, tokens.fits, tokens.sentences.running
    pos, traits, place = tokens.pos, tokens.traits, tokens.place
    opened, closed, quotes = running(np.array([stated["opening"], stated["closing"], stated["quote"]]))
    in_brackets = opened > closed
    is_break = (tokens.cues & Cue.BOUNDARY != 0) | tokens.is_footnote
    is_copula = stated["pronoun"] | stated["copula"]
    is_bare_noun = (pos == Pos.NOUN.value) & (traits & Trait.DEFINITE.value == 0)
    is_predicate = is_bare_noun & ~matches.matched & ~in_brackets
    left = np.diff(tokens.offsets)[tokens.sentence] - place

    grammar = pos == _POS, traits & _TRAITS != 0, tokens.classes & _CLASSES != 0, tokens.cues & _CUES != 0
    flags = [fits, tokens.is_footnote, in_brackets, quotes % 2, tokens.zipf / 70]
    runs = [fits, is_copula, is_break & ~in_brackets, is_predicate, pos == Pos.VERB.value]
    return _with_neighbours(
        tokens,
        np.concatenate(
            [*grammar, list(stated.values()), tokens.amounts, matches.marks, flags], dtype=np.float32
        ),
        _distances(tokens, np.array([matches.matched, matches.focus, matches.verb, is_break, is_copula])),
        _order(tokens, np.array([*runs, tokens.in_date & in_brackets])),
        matches.context(is_break, fits),
        np.array([1 / (1 + place), 1 / left, np.minimum(place, 40) / 40, tokens.anywhere(fits)]),
        tokens.types == _TYPES,
        tokens.asked,
        tokens.by_sentence([(bool(rewrite.focus), bool(rewrite.dimension)) for rewrite in tokens.rewrites]),
    )


def _with_neighbours(tokens: Tokens, shared: Array, *own: Array) -> Array:
    """A row a token: its `shared` features, those of the tokens on either side, and the `own` ones."""
    width, count = shared.shape
    features = np.empty((3 * width + sum(map(len, own)), count), np.float32)
    before, after = features[width : 2 * width], features[2 * width : 3 * width]
    features[:width], before[:, 1:], after[:, :-1] = shared, shared[:, :-1], shared[:, 1:]
    before[:, tokens.offsets[:-1]] = after[:, tokens.offsets[1:] - 1] = 0
    np.concatenate(own, out=features[3 * width :])
    return features.T


def _distances(tokens: Tokens, marks: Array) -> Array:
    """For each row of marks, whether one lies within a few tokens behind, and within a few ahead."""
    distances = np.concatenate(distances_to(marks, tokens.sentence))
    return (distances[:, None, :] <= _WITHIN).reshape(-1, marks.shape[1])


def _order(tokens: Tokens, marks: Array) -> Array:
    """For each row of marks, whether none, one or two runs of them have begun, and whether all have."""
    starts = marks.copy()
    starts[:, 1:] &= ~marks[:, :-1] | (tokens.place[1:] == 0)
    begun = tokens.sentences.running(starts)
    in_all = begun[:, tokens.offsets[1:] - 1][:, tokens.sentence]
    return np.concatenate([begun == 0, begun == 1, begun == 2, begun == in_all, starts & (begun == 1)])
