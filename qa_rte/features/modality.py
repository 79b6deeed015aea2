"""What the text only supposes, and what the hypothesis adds in certainty or in quantity."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table, named
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait

_HEDGES = {"doubt": Cue.DOUBT, "condition": Cue.CONDITION, "intent": Cue.INTENT}
_HEDGE_BITS = np.array(list(_HEDGES.values()))[:, None]
_TENSED = Trait.PAST.value | Trait.FUTURE.value
_ADDED = {"all": Cue.ALL, "only": Cue.ONLY, "superlative": Cue.SUPERLATIVE, "reason": Cue.REASON}
_ADDED_BITS = np.array(list(_ADDED.values()))[:, None]


def hedge_features(aligned: Aligned) -> Table:
    scopes, sentences, links = aligned.scopes, aligned.sentences, aligned.links
    h, t, is_hedged = aligned.link_h, aligned.link_t, aligned.hypothesis_is_hedged
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    under = (scopes.hedges[t] & _HEDGE_BITS != 0) & aligned.link_found & ~is_hedged[links.matrix]
    past_h = sentences.traits[h] & Trait.PAST.value != 0
    return named("verb_under_{}", _HEDGES, np.array([aligned.any_link(row & verb) for row in under])) | {
        "hedged_share": links.total(under.any(axis=0) * sentences.weight[h]) / aligned.total_weight,
        "hypothesis_hedged": is_hedged,
        "past_for_future": aligned.any_link(past_h & (scopes.hedges[t] & Cue.FUTURE != 0)),
    }


def supposed_links(aligned: Aligned) -> Array:
    """What a hypothesis says was or will be done, where the text only hopes, fears or fails to do it."""
    scopes, h = aligned.scopes, aligned.link_h
    is_plain = ~aligned.hypothesis_is_hedged & (aligned.hypothesis_cues & Cue.DENIAL == 0)
    is_plain &= aligned.text_cues & (Cue.CONTRAST | Cue.BUT_FOR) == 0
    said_done = (aligned.sentences.traits[h] & _TENSED != 0) & ~scopes.negated[h]
    return (
        scopes.is_supposed[aligned.link_t] & aligned.link_found & is_plain[aligned.links.matrix] & said_done
    )


def quantifier_features(aligned: Aligned) -> Table:
    cues_h, cues_t = aligned.hypothesis_cues, aligned.text_cues
    level_h, level_t = _quantifier_level(cues_h), _quantifier_level(cues_t)
    grid, sentences, skipped = aligned.grid, aligned.sentences, _skipped_modifiers(aligned)
    after_all = sentences.previous(sentences.previous(sentences.token_cues)) & Cue.ALL != 0
    after_all = after_all[sentences.token_of[grid.column_word]]
    return named("adds_{}", _ADDED, cues_h & ~cues_t & _ADDED_BITS != 0) | {
        "quantifier_stronger": (level_h > level_t) & (level_t > 0),
        "quantifier_weaker": (level_h < level_t) & (level_h > 0),
        "drops_partial": (level_h == 0) & (level_t == 1),
        "drops_choice": cues_t & ~cues_h & Cue.CHOICE != 0,
        # Under كل, a superlative or a negation, a dropped modifier widens the claim.
        "drops_restriction": (cues_h & (Cue.ALL | Cue.SUPERLATIVE) != 0)
        & grid.over_columns(np.maximum, skipped),
        "drops_under_all": grid.over_columns(np.maximum, skipped & after_all) & (cues_h & Cue.ALL != 0),
        "drops_under_negation": grid.over_columns(
            np.maximum, skipped & aligned.scopes.negated[grid.column_word]
        ),
    }


def _skipped_modifiers(aligned: Aligned) -> Array:
    """The unlinked text words that directly follow a linked noun."""
    sentences, grid = aligned.sentences, aligned.grid
    words, linked = grid.column_word, aligned.column_linked
    token, nominal = sentences.token_of[words], sentences.pos[words] != Pos.VERB.value
    skipped = np.zeros(len(words), bool)
    skipped[1:] = linked[:-1] & nominal[:-1] & ~linked[1:] & nominal[1:] & (token[1:] == token[:-1] + 1)
    return skipped & (grid.column_place > 0) & (sentences.traits[words] & Trait.CONJUNCTION.value == 0)


def _quantifier_level(cues: Array) -> Array:
    """3 for all, 2 for most, 1 for some, 0 for none; the weakest one in the sentence counts."""
    return np.select([cues & Cue.SOME != 0, cues & Cue.MOST != 0, cues & Cue.ALL != 0], [1, 2, 3])
