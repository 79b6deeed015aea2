"""Who does what to whom: swapped participants, reversed directions and converse verbs."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.alignment.scopes import ROLE_BI
from qa_rte.arrays import Array, ranges
from qa_rte.features.aligned import Aligned, Table
from qa_rte.features.coverage import is_name
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.morphology.reading import Trait

_REVERSED = (Cue.SOURCE | Cue.GOAL, Cue.BEFORE | Cue.AFTER, Cue.GOAL | Cue.UPON)
_NOT_PARTICIPANT = (Pos.VERB.value, Pos.ADV.value, Pos.PARTICLE.value, Pos.NUMBER.value)


def role_features(aligned: Aligned) -> Table:
    sentences, links = aligned.sentences, aligned.links
    h, t = aligned.link_h, aligned.link_t
    role_h, role_t = aligned.scopes.roles[h], aligned.scopes.roles[t]
    changed = aligned.link_found & (role_h != role_t)
    converse = aligned.any_link(aligned.matrices.relations[links.cells] & Relation.CONVERSE.value != 0)
    crossed, swapped, alike = _crossings(aligned, role_h, role_t)
    mutual = aligned.hypothesis_cues & Cue.MUTUAL != 0
    turned = converse | aligned.any_link(aligned.matrices.opposed[links.cells])
    voice = (sentences.traits[h] ^ sentences.traits[t]) & Trait.PASSIVE.value != 0
    return {
        "roles_swapped": swapped & ~mutual & ~turned,
        "peers_swapped": alike & ~mutual & ~turned,
        "direction_reversed": aligned.any_link(changed & np.isin(role_h | role_t, _REVERSED)) & ~turned,
        "roles_changed": links.total(changed & (role_h | role_t != ROLE_BI)) / aligned.grid.heights,
        "converse_crossed": turned & crossed,
        "converse_straight": converse & ~crossed,
        "voice_changed": aligned.any_link(voice & aligned.link_found),
    }


def _crossings(aligned: Aligned, role_h: Array, role_t: Array) -> tuple[Array, Array, Array]:
    """Whether two participants change order; also take each other's roles; and are of one kind too."""
    sentences, count = aligned.sentences, len(aligned.grid)
    h, t, matrix = aligned.link_h, aligned.link_t, aligned.links.matrix
    timeless = (sentences.classes[h] & WordClass.TIME.value == 0) & (sentences.cues[h] & Cue.CALENDAR == 0)
    chosen = np.flatnonzero(aligned.link_found & ~np.isin(sentences.pos[h], _NOT_PARTICIPANT) & timeless)
    later = np.searchsorted(matrix[chosen], matrix[chosen], side="right") - np.arange(len(chosen)) - 1
    a, b = np.repeat(chosen, later), chosen[ranges(np.arange(len(chosen)) + 1, later)]

    listed = (sentences.traits[h[b]] | sentences.traits[t[a]]) & Trait.CONJUNCTION.value != 0
    crossed = (t[a] > t[b]) & ~listed
    one_clause = aligned.scopes.clause[t[a]] == aligned.scopes.clause[t[b]]
    swapped = crossed & one_clause & (role_h[a] == role_t[b]) & (role_h[b] == role_t[a])
    name = is_name(aligned, h)
    person = sentences.classes[h] & WordClass.PERSON.value != 0
    topic = sentences.language.lexicon.topics[sentences.entries[h]]
    is_noun = sentences.pos[h] != Pos.ADJ.value
    alike = (name[a] & name[b]) | (person[a] & person[b]) | (topic[a] == topic[b]) & ~name[a] & ~name[b]
    alike &= swapped & is_noun[a] & is_noun[b]
    first, second, third = (np.bincount(matrix[a], mark, count) > 0 for mark in (crossed, swapped, alike))
    return first, second, third
