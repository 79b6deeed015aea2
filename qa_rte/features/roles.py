"""Who does what to whom: swapped participants, reversed directions and converse verbs."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array, ranges
from qa_rte.features.aligned import Aligned, Table
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.morphology.reading import Trait

_ORDER = Cue.BEFORE | Cue.AFTER
_CLAUSE_START, _UNLINKED = -1, -2
_AGENTS = WordClass.PERSON.value | WordClass.ANIMAL.value | WordClass.ORGANIZATION.value


def role_features(aligned: Aligned) -> tuple[Table, Array]:
    """The features, and the hypothesis words that the text says by their converse."""
    sentences, links = aligned.sentences, aligned.links
    h, t = aligned.link_h, aligned.link_t
    role_h, role_t = aligned.scopes.roles[h], aligned.scopes.roles[t]
    changed = aligned.link_found & (role_h != role_t)
    converse = aligned.any_link(aligned.matrices.relations[links.cells] & Relation.CONVERSE.value != 0)
    swaps = _swaps(aligned)
    order_h, order_t = aligned.hypothesis_cues & _ORDER, aligned.text_cues & _ORDER
    order_differs = (order_h ^ order_t) == _ORDER
    # A beats B says what B loses to A says, and A before B what B after A does.
    turned = aligned.any_link(aligned.matrices.opposed[links.cells]) | order_differs
    voice = aligned.any_link((sentences.traits[h] ^ sentences.traits[t]) & Trait.PASSIVE.value != 0)
    matters = ~turned & (aligned.hypothesis_cues & Cue.MUTUAL == 0)
    restated = swaps["participants_crossed"] & converse | swaps["mirrored"]
    settled = links.by_row(aligned.matrices.opposed) & restated[aligned.grid.row_matrix]
    table = {
        "agent_as_patient": swaps["agent_as_patient"],
        "roles_swapped": swaps["mirrored"] & matters,
        "roles_half_swapped": swaps["around_verb"] & matters,
        "roles_exchanged": swaps["prepositions"] & matters,
        "peers_swapped": swaps["peers"] & matters,
        "direction_reversed": aligned.any_link(changed & (role_h | role_t == Cue.SOURCE | Cue.GOAL))
        & ~turned,
        "order_reversed": order_differs & ~swaps["crossed"],
        "converse_crossed": turned & swaps["participants_crossed"],
        "converse_straight": converse & ~swaps["participants_crossed"],
        "voice_changed": voice,
    }
    return table, settled


def _swaps(aligned: Aligned) -> Table:
    """Look for two phrases of which each stands in the hypothesis where the other stands in the text."""
    sentences, scopes, count = aligned.sentences, aligned.scopes, len(aligned.grid)
    h, t, links = aligned.link_h, aligned.link_t, aligned.links
    role_h, role_t = scopes.roles[h], scopes.roles[t]
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    lead_h = _link_before(links.rows, aligned.grid.row_place, scopes.clause[aligned.grid.row_word])
    lead_t = _link_before(links.columns, aligned.grid.column_place, scopes.clause[aligned.grid.column_word])
    # A phrase is a run of links that are neighbours on both sides; its first link stands for it.
    continues = (lead_h == lead_t) & (lead_h >= 0) & ~verb & ~verb[np.maximum(lead_h, 0)] & (role_h == role_t)
    continues &= role_h == role_h[np.maximum(lead_h, 0)]
    head = np.maximum.accumulate(np.where(continues, 0, np.arange(len(h))))
    lead_h, lead_t = (np.where(lead >= 0, head[np.maximum(lead, 0)], lead) for lead in (lead_h, lead_t))

    is_time = (sentences.classes[h] & WordClass.TIME.value != 0) | (sentences.pos[h] == Pos.ADV.value)
    chosen = np.flatnonzero(aligned.link_found & ~continues & ~verb & ~is_time)
    matrix = links.matrix[chosen]
    later = np.searchsorted(matrix, matrix, side="right") - np.arange(len(chosen)) - 1
    a, b = np.repeat(chosen, later), chosen[ranges(np.arange(len(chosen)) + 1, later)]

    listed = (sentences.traits[h[b]] & sentences.traits[t[a]]) & Trait.CONJUNCTION.value != 0
    crossed = (t[a] > t[b]) & ~listed
    same_roles = crossed & (role_h[a] == role_t[b]) & (role_h[b] == role_t[a])
    first_place = (lead_h[a] == lead_t[b]) & (lead_h[a] >= _CLAUSE_START)
    second_place = (lead_h[b] == lead_t[a]) & (lead_h[b] >= 0)
    after_verb = (lead_h[a] >= 0) & verb[lead_h[a]]
    side_by_side = (lead_h[b] == a) & (lead_t[a] == b) & (after_verb | (role_h[a] != role_h[b]))
    mirrored = same_roles & first_place & (second_place | side_by_side)
    name = sentences.is_name[h]
    agent = name | (sentences.classes[h] & _AGENTS != 0)
    by_phrase = role_h[b] ^ role_t[b] == Cue.AGENT
    marks = {
        "crossed": crossed,
        "participants_crossed": crossed & (agent[a] | agent[b]) | same_roles,
        "agent_as_patient": by_phrase & ~crossed & (role_h[a] | role_t[a] == 0) & (agent[a] | agent[b]),
        "mirrored": mirrored,
        "prepositions": same_roles & (role_h[a] != role_h[b]),
        "around_verb": crossed & (role_h[b] == role_t[a]) & second_place & verb[lead_h[b]],
        "peers": same_roles & name[a] & name[b] | mirrored & agent[a] & agent[b],
    }
    return {key: np.bincount(links.matrix[a], mark, count) > 0 for key, mark in marks.items()}


def _link_before(places: Array, place_in_matrix: Array, clause: Array) -> Array:
    """For each link, the link of the word before it on one side; else `_CLAUSE_START` or `_UNLINKED`."""
    link_at = np.full(len(clause), _UNLINKED)
    link_at[places] = np.arange(len(places))
    opens = (place_in_matrix[places] == 0) | (clause[places] != clause[places - 1])
    return np.where(opens, _CLAUSE_START, link_at[places - 1])
