"""What the text only supposes, and what the hypothesis adds in certainty or in quantity."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table, named
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait

_HEDGES = {"doubt": Cue.DOUBT, "condition": Cue.CONDITION, "intent": Cue.INTENT}
_HEDGE_BITS = np.array(list(_HEDGES.values()))[:, None]
_ANY_HEDGE = Cue.DOUBT | Cue.CONDITION | Cue.INTENT
_ADDED = {"all": Cue.ALL, "only": Cue.ONLY, "superlative": Cue.SUPERLATIVE, "reason": Cue.REASON}
_ADDED_BITS = np.array(list(_ADDED.values()))[:, None]


def hedge_features(aligned: Aligned) -> Table:
    scopes, sentences, links = aligned.scopes, aligned.sentences, aligned.links
    h, t = aligned.link_h, aligned.link_t
    hedges_h = aligned.grid.over_rows(np.bitwise_or, scopes.hedges[aligned.grid.row_word])
    hedged_h = (hedges_h | aligned.hypothesis_cues) & _ANY_HEDGE != 0
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    under = (scopes.hedges[t] & _HEDGE_BITS != 0) & aligned.link_found & ~hedged_h[links.matrix]
    past_h, past_t = (sentences.traits[words] & Trait.PAST.value != 0 for words in (h, t))
    return named("verb_under_{}", _HEDGES, np.array([aligned.any_link(row & verb) for row in under])) | {
        "hedged_share": links.total(under.any(axis=0) * sentences.weight[h]) / aligned.total_weight,
        "hypothesis_hedged": hedged_h,
        "past_for_future": aligned.any_link(past_h & (scopes.hedges[t] & Cue.FUTURE != 0)),
        "future_for_past": aligned.any_link(past_t & (scopes.hedges[h] & Cue.FUTURE != 0)),
    }


def quantifier_features(aligned: Aligned) -> Table:
    cues_h, cues_t = aligned.hypothesis_cues, aligned.text_cues
    level_h, level_t = _quantifier_level(cues_h), _quantifier_level(cues_t)
    return named("adds_{}", _ADDED, cues_h & ~cues_t & _ADDED_BITS != 0) | {
        "quantifier_stronger": (level_h > level_t) & (level_t > 0),
        "quantifier_weaker": (level_h < level_t) & (level_h > 0),
        "drops_partial": (level_h == 0) & (level_t == 1),
        "drops_choice": cues_t & ~cues_h & Cue.CHOICE != 0,
        # Under كل or a superlative, a dropped modifier widens the claim.
        "drops_restriction": (cues_h & (Cue.ALL | Cue.SUPERLATIVE) != 0) & _skips_a_modifier(aligned),
    }


def _skips_a_modifier(aligned: Aligned) -> Array:
    """Whether an unlinked text word directly follows a linked noun."""
    sentences, grid = aligned.sentences, aligned.grid
    words, linked = grid.column_word, aligned.column_linked
    token, nominal = sentences.token_of[words], sentences.pos[words] != Pos.VERB.value
    skipped = np.zeros(len(words), bool)
    skipped[1:] = linked[:-1] & nominal[:-1] & ~linked[1:] & nominal[1:] & (token[1:] == token[:-1] + 1)
    return grid.over_columns(np.maximum, skipped & (grid.column_place > 0))


def _quantifier_level(cues: Array) -> Array:
    """3 for all, 2 for most, 1 for some, 0 for none; the weakest one in the sentence counts."""
    return np.select([cues & Cue.SOME != 0, cues & Cue.MOST != 0, cues & Cue.ALL != 0], [1, 2, 3])
