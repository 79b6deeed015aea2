"""Negation, opposites, hedges and quantifiers on the aligned words."""

from typing import NamedTuple

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.features.aligned import FOUND, Aligned, Table, named
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.morphology.reading import Trait

_HEDGES = {"doubt": Cue.DOUBT, "condition": Cue.CONDITION, "intent": Cue.INTENT, "future": Cue.FUTURE}
_HEDGE_BITS = np.array(list(_HEDGES.values()))[:, None]
_ADDED = {"all": Cue.ALL, "only": Cue.ONLY, "superlative": Cue.SUPERLATIVE, "reason": Cue.REASON}
_ADDED_BITS = np.array(list(_ADDED.values()))[:, None]
_SAME_MEANING = 0.74
_ANY_HEDGE = Cue.DOUBT | Cue.CONDITION | Cue.INTENT


class Polarity(NamedTuple):
    table: Table
    clashing_links: Array  # links that one side negates and the other affirms
    settled_rows: Array  # hypothesis words that the text says by negating their opposite, or the reverse


def polarity_features(aligned: Aligned) -> Polarity:
    scopes, grid, links, sentences = aligned.scopes, aligned.grid, aligned.links, aligned.sentences
    h, t = aligned.link_h, aligned.link_t
    negated_h, negated_t = scopes.negated[h], scopes.negated[t]
    differs = negated_h != negated_t
    negating = scopes.is_negator | scopes.is_denial
    relations = aligned.matrices.relations[links.cells]
    antonym = relations & Relation.ANTONYM.value != 0
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    is_head = np.where(negated_h, scopes.is_head[h], scopes.is_head[t])
    flipped = antonym & differs
    agreed = aligned.any_link(
        negated_h & negated_t & aligned.link_found & (scopes.is_head[h] | scopes.is_head[t])
    )
    agreed |= aligned.any_link(flipped)
    doubtful = (
        differs & (is_head | verb) & aligned.link_found & ~negating[h] & ~negating[t] & ~agreed[links.matrix]
    )
    denied = scopes.denied[h] | scopes.denied[t]

    # A negated hypothesis may be about a word that the text lacks, and the text may say the word twice.
    unsaid = scopes.negated[grid.row_word] & ~aligned.row_linked & ~negating[grid.row_word]
    said_once = (
        np.add.reduceat(aligned.matrices.same_word, grid.row_cells[:-1], dtype=np.int64)[links.rows] <= 1
    )
    clashing = doubtful & is_head & ~denied & (aligned.link_support >= _SAME_MEANING)
    clashing &= ~grid.over_rows(np.maximum, unsaid)[links.matrix]
    if aligned.is_question:
        clashing &= verb & said_once

    count_h = grid.over_rows(np.add, negating[grid.row_word].astype(np.int64))
    count_t = grid.over_columns(np.add, negating[grid.column_word].astype(np.int64))
    unused = aligned.column_support[grid.cell_column] < FOUND
    opposite = grid.row_max((aligned.matrices.relations & Relation.ANTONYM.value != 0) & unused)
    table = {
        "negation_clash": aligned.any_link(clashing),
        "negation_differs": aligned.any_link(doubtful & ~denied),
        "denial_clash": aligned.any_link(doubtful & denied),
        "negation_agrees": agreed,
        "negated_share": links.total(differs * sentences.weight[h]) / aligned.total_weight,
        "hypothesis_negates_alone": (count_h > 0) & (count_t == 0),
        "text_negates_alone": (count_t > 0) & (count_h == 0),
        "opposite_aligned": aligned.any_link(antonym & ~differs),
        "opposite_negated": aligned.any_link(flipped),
        "opposite_anywhere": grid.over_rows(np.maximum, opposite) & ~aligned.any_link(flipped),
    }
    settled = negating[grid.row_word] & agreed[grid.row_matrix]
    settled[links.rows[flipped]] = True
    return Polarity(table, clashing, settled)


def modality_features(aligned: Aligned) -> Table:
    """What the text only supposes, and what the hypothesis adds in certainty or in quantity."""
    scopes, sentences, links = aligned.scopes, aligned.sentences, aligned.links
    h, t = aligned.link_h, aligned.link_t
    cues_h, cues_t = aligned.hypothesis_cues, aligned.text_cues
    hedges_h = aligned.grid.over_rows(np.bitwise_or, scopes.hedges[aligned.grid.row_word])
    hedged_h = (hedges_h | cues_h) & _ANY_HEDGE != 0
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    under = scopes.hedges[t] & ~hedges_h[links.matrix] & _HEDGE_BITS != 0
    under &= aligned.link_found & ~hedged_h[links.matrix]
    table = named("verb_under_{}", _HEDGES, np.array([aligned.any_link(row & verb) for row in under]))
    weight = sentences.weight[h]
    table["hedged_share"] = links.total(under[:3].any(axis=0) * weight) / aligned.total_weight
    table["hypothesis_hedged"] = hedged_h
    past_h, past_t = (sentences.traits[words] & Trait.PAST.value != 0 for words in (h, t))
    table["past_for_future"] = aligned.any_link(past_h & (scopes.hedges[t] & Cue.FUTURE != 0))
    table["future_for_past"] = aligned.any_link(past_t & (scopes.hedges[h] & Cue.FUTURE != 0))
    table |= named("adds_{}", _ADDED, cues_h & ~cues_t & _ADDED_BITS != 0)
    level_h, level_t = _quantifier_level(cues_h), _quantifier_level(cues_t)
    table["quantifier_stronger"] = (level_h > level_t) & (level_t > 0)
    table["quantifier_weaker"] = (level_h < level_t) & (level_h > 0)
    table["drops_partial"] = (level_h == 0) & (level_t == 1)
    table["drops_choice"] = cues_t & ~cues_h & Cue.CHOICE != 0
    return table


def _quantifier_level(cues: Array) -> Array:
    """3 for all, 2 for most, 1 for some, 0 for none; the weakest one in the sentence counts."""
    return np.select([cues & Cue.SOME != 0, cues & Cue.MOST != 0, cues & Cue.ALL != 0], [1, 2, 3])
