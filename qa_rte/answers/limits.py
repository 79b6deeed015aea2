"""What an answer of each type may and must hold, whatever the model thinks."""

from typing import NamedTuple

import numpy as np

from qa_rte.answers.tokens import Tokens
from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.text.normalize import fold


class Limits(NamedTuple):
    """A value for each token."""

    may_open: Array
    may_close: Array
    is_new: Array  # words that the question lacks, of which an answer needs one
    bulk: Array  # at most 1 over an answer: a number holds one quantity, and a name no date


def answer_limits(tokens: Tokens) -> Limits:
    stated, matched, asks, fits = tokens.stated, tokens.matches.matched, tokens.asks, tokens.fits
    before_focus = np.append((is_focus := tokens.matches.focus & matched)[1:] & (tokens.place[1:] > 0), False)
    is_new = tokens.is_word & ~tokens.matches.repeated & (tokens.traits & Trait.STOP.value == 0)
    is_quantity = asks(AnswerType.TIME, AnswerType.NUMBER) & tokens.anywhere(fits)
    counts_focus = fits & tokens.has_unit & before_focus
    is_new = np.where(is_quantity, np.where(tokens.anywhere(counts_focus), counts_focus, fits), is_new)

    is_verb = (tokens.pos == Pos.VERB.value) & (tokens.traits & Trait.MAYBE_NAME.value == 0)
    # A river is نهر النيل, but no capital is عاصمة ...
    asks_attribute = tokens.by_sentence([fold(r.focus or "") in rules().attributes for r in tokens.rewrites])
    may_open = tokens.is_word & ~(
        stated["in"]
        | asks(AnswerType.PERSON, AnswerType.PLACE, AnswerType.LIST) & is_verb
        | asks(AnswerType.LIST) & matched
        | asks(AnswerType.MANNER) & stated["means"]
        | asks_attribute & is_focus
    )
    # In X هي عاصمة ... the answer comes first.
    is_subject = tokens.sentences.running(asks_attribute & stated["pronoun"] & before_focus) == 0
    is_new &= may_open
    is_new &= is_subject | ~tokens.anywhere(is_new & is_subject)

    # A name may share words with the question, as a father's does with his son's.
    in_name = (matched & (tokens.pos != Pos.NAME.value)) + 2 * (tokens.in_date | stated["pronoun"])
    bulk = (
        is_quantity * tokens.opens_quantity
        + asks(AnswerType.PERSON, AnswerType.PLACE) * in_name
        + 2 * (asks(AnswerType.PERSON) & stated["in"])
        + asks(AnswerType.ENTITY) * (matched + 2 * stated["pronoun"])
    )
    return Limits(may_open, tokens.is_word | tokens.closes_quantity, is_new & (bulk < 2), bulk)
