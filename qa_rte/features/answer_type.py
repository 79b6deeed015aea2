"""Whether the part of the text that the question does not hold has something of the asked type."""

from functools import cache

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array, distances_to
from qa_rte.features.aligned import FOUND, Aligned, Table, named
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions.rewrite import AnswerType
from qa_rte.text.quantities import trigger_words

_TYPES = [answer_type.value for answer_type in AnswerType]
_TYPE_NUMBER = {answer_type: number for number, answer_type in enumerate(AnswerType)}
# For each answer type: the kind of word that clearly gives it, and the kind that may.
_EXPECTED = {
    AnswerType.PERSON: ("person", "name"),
    AnswerType.PLACE: ("place", "location"),
    AnswerType.TIME: ("date", "time"),
    AnswerType.NUMBER: ("amount", "number"),
    AnswerType.ENTITY: ("name", "any"),
    AnswerType.DEFINITION: ("defining", "any"),
    AnswerType.REASON: ("reason", "any"),
    AnswerType.MANNER: ("manner", "any"),
    AnswerType.LIST: ("item", "any"),
    AnswerType.YES_NO: ("any", "any"),
}
_EMPTY = Cue.ASKING | Cue.VAGUE
_LOOSELY_FOUND = 0.35


def answer_type_features(aligned: Aligned) -> Table:
    grid = aligned.grid
    types = np.array([_TYPE_NUMBER.get(rewrite.answer_type, -1) for rewrite in aligned.rewrites])  # type: ignore[arg-type]
    table = named("asks_{}", _TYPES, types == np.arange(len(_TYPES))[:, None])

    new = (aligned.column_support < FOUND) & (aligned.sentences.cues[grid.column_word] & _EMPTY == 0)
    kinds = _kinds(aligned)
    present = np.array(list(kinds.values()))[:, grid.column_word] & new
    nearness, follows = _nearness(aligned, aligned.column_linked)
    # The verb or head noun is what is asked about; the other words only name the topic.
    asked = aligned.row_is_focus | (aligned.sentences.pos[grid.row_word] == Pos.VERB.value)
    predicate = grid.column_max(aligned.matrices.support * grid.across(asked))
    follows_predicate = _nearness(aligned, predicate >= _LOOSELY_FOUND)[1]
    near = grid.over_columns(np.maximum, present * nearness)
    table |= named("near_{}", kinds, near)

    order = list(kinds)
    expected = np.array(
        [[order.index(kind) for kind in _EXPECTED[answer_type]] for answer_type in AnswerType]
    )
    columns = np.arange(len(new))
    clear, possible = present[expected[types].T[:, grid.column_matrix], columns]
    marks = {
        "type_clear": clear,
        "type_possible": clear | possible,
        "type_clear_near": clear * nearness,
        "type_possible_near": (clear | possible) * nearness,
        "type_follows_match": (clear | possible) * follows,
        "type_follows_predicate": (clear | possible) * follows_predicate,
    }
    table |= named("{}", marks, grid.over_columns(np.maximum, np.array(list(marks.values()), np.float32)))
    table["type_count"] = np.log1p(np.minimum(grid.over_columns(np.add, clear.astype(np.int64)), 8))
    table["type_rarest_new"] = grid.over_columns(np.maximum, aligned.sentences.weight[grid.column_word] * new)
    table["type_unit"] = _has_asked_unit(aligned)
    table["text_asks"] = _text_asks(aligned)
    nothing_new = (table["near_any"] == 0) & (table["asks_yes_no"] == 0)
    table["echo"] = nothing_new | table["text_asks"]
    return table | _focus(aligned, new)


def _kinds(aligned: Aligned) -> Table:
    """For every word of the batch, the kinds of answer that it could be part of."""
    sentences = aligned.sentences
    cues, classes, pos, traits = sentences.cues, sentences.classes, sentences.pos, sentences.traits
    before = sentences.previous(sentences.token_cues)
    led_by = before[sentences.token_of]
    # A cue such as لأن is itself a stop word, so the word after it stands for it.
    led_by_or_is = led_by | sentences.previous(before)[sentences.token_of] | cues
    name = (pos == Pos.NAME.value) | (traits & Trait.LATIN.value != 0)
    place = classes & WordClass.PLACE_NAME.value != 0
    number = pos == Pos.NUMBER.value
    date = (cues & (Cue.YEAR | Cue.CALENDAR) != 0) & (pos != Pos.VERB.value)
    dual_unit = (cues & Cue.UNIT != 0) & (traits & Trait.DUAL.value != 0)
    # النيل may be the river or "attaining", and the analyser has to pick one.
    maybe_name = (name | (traits & Trait.MAYBE_NAME.value != 0) & (pos == Pos.NOUN.value)) & ~date
    return {
        "any": np.ones(len(pos), bool),
        "name": maybe_name,
        "person": name & ~place & ~date & (classes & WordClass.ORGANIZATION.value == 0),
        # A common noun answers "where" when it stands after في and names a kind of place.
        "place": place | (classes & WordClass.PLACE.value != 0) & (aligned.scopes.roles == Cue.LOCATION),
        "location": maybe_name
        | (classes & WordClass.PLACE.value != 0)
        | (led_by & Cue.LOCATION != 0) & ~date & ~number,
        "date": date | (number | (cues & Cue.NUMERAL != 0)) & (led_by & Cue.UNIT != 0),
        "time": (classes & WordClass.TIME.value != 0)
        | number
        | (led_by_or_is & (Cue.BEFORE | Cue.AFTER) != 0),
        "amount": number & ~date & (led_by & Cue.CALENDAR == 0) | dual_unit,
        "number": number | (traits & Trait.DUAL.value != 0) | (classes & WordClass.QUANTITY.value != 0),
        "defining": led_by_or_is & (Cue.COPULA | Cue.COLON) != 0,
        "reason": (led_by_or_is & Cue.REASON != 0)
        | (traits & Trait.WITH_LI.value != 0) & (pos == Pos.VERB.value),
        "purpose": traits & Trait.WITH_LI.value != 0,
        "manner": led_by_or_is & Cue.MANNER != 0,
        "item": (traits & Trait.CONJUNCTION.value != 0) & (pos != Pos.VERB.value)
        | (led_by & Cue.LISTING != 0),
    }


def _nearness(aligned: Aligned, matched: Array) -> tuple[Array, Array]:
    """For each text word, from 1 down: how close the nearest match is, and the nearest one before it."""
    behind, ahead = distances_to(matched, aligned.grid.column_matrix)
    distances = np.minimum([np.minimum(behind, ahead), behind], 20)
    nearness, follows = (3 / (2 + np.maximum(distances, 1))).astype(np.float32)
    return nearness, follows


def _focus(aligned: Aligned, new: Array) -> Table:
    """How like the question's head noun the new words are: عاصمة asks for a kind of city."""
    grid, matrices = aligned.grid, aligned.matrices
    cells = np.array([matrices.vector, matrices.wu_palmer, matrices.broader]) * new[grid.cell_column]
    best = grid.over_rows(np.maximum, grid.row_max(cells) * aligned.row_is_focus)
    return named("focus_{}", ["vector", "wu_palmer", "instance"], best)


def _has_asked_unit(aligned: Aligned) -> Array:
    """1 where the text has a unit of the dimension asked for, -1 where it has none, 0 if none is asked."""
    sentences, grid = aligned.sentences, aligned.grid
    found = np.zeros(len(grid), np.float32)
    for index, rewrite in enumerate(aligned.rewrites):
        if rewrite.dimension:
            start, end = sentences.token_offsets[grid.first[index]], sentences.token_offsets[grid.last[index]]
            found[index] = -1 if _units(rewrite.dimension).isdisjoint(sentences.folded[start:end]) else 1
    return found


@cache
def _units(dimension: str) -> frozenset[str]:
    family = "currency" if dimension == "money" else dimension
    units = (unit for name, words in trigger_words().items() if name.startswith(family) for unit in words)
    return frozenset(prefix + unit for unit in units for prefix in ("", "ال"))


def _text_asks(aligned: Aligned) -> Array:
    last_token = aligned.sentences.token_offsets[aligned.grid.last] - 1
    first_token = aligned.sentences.token_offsets[aligned.grid.first]
    cues = aligned.sentences.token_cues
    opens_asking = (cues[first_token] & Cue.ASKING != 0) & ~aligned.sentences.is_content[first_token]
    return (cues[last_token] & Cue.QUESTION_MARK != 0) | opens_asking
