"""Check each number, measure and date of a hypothesis against the text's for the same thing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table, named
from qa_rte.features.figures import OUTCOMES, Placed, Surroundings, check
from qa_rte.lexicon.pos import Pos
from qa_rte.text.quantities import Kind


class Clash(NamedTuple):
    """Two quantities that cannot both be right, as ranges of the batch's tokens."""

    matrix: int
    kind: str
    claimed: range
    stated: range


class Quantities(NamedTuple):
    table: Table
    clashes: list[Clash]
    entailed_rows: Array
    clashing_rows: Array


def quantity_features(aligned: Aligned) -> Quantities:
    sentences, grid = aligned.sentences, aligned.grid
    offsets = sentences.token_offsets.tolist()

    @cache
    def placed(sentence: int) -> list[Placed]:
        start, found = offsets[sentence], sentences.quantities(sentence)
        return [Placed(quantity, range(start + quantity.first, start + quantity.last)) for quantity in found]

    counts = np.zeros((len(OUTCOMES), len(grid)), np.float32)
    entailed_rows, clashing_rows = np.zeros((2, len(grid.row_word)), bool)
    clashes = []
    row_token = sentences.token_of[grid.row_word]
    is_figure = (sentences.pos[grid.row_word] == Pos.NUMBER.value) | (
        sentences.cues[grid.row_word] & Cue.UNIT != 0
    )
    is_verb = sentences.pos[aligned.link_h] == Pos.VERB.value
    link_tokens = np.stack(
        [sentences.token_of[aligned.link_h], sentences.token_of[aligned.link_t], is_verb], axis=1
    )
    link_tokens = link_tokens[aligned.link_found]
    link_offsets = np.searchsorted(aligned.links.matrix[aligned.link_found], np.arange(len(grid) + 1))
    for matrix in np.flatnonzero(sentences.may_have_quantity[grid.hypotheses]).tolist():
        claims = placed(grid.hypotheses[matrix])
        if not claims:
            continue
        stated = [
            found for sentence in range(grid.first[matrix], grid.last[matrix]) for found in placed(sentence)
        ]
        links = link_tokens[link_offsets[matrix] : link_offsets[matrix + 1]].tolist()
        rows = slice(grid.row_offsets[matrix], grid.row_offsets[matrix + 1])
        around = Surroundings(sentences, links, bool(aligned.row_linked[rows].all(where=~is_figure[rows])))
        checked = [check(claim, stated, around) for claim in claims]
        # A stated quantity that bears one claim out says nothing against another.
        used = [rival for outcome, rival in checked if outcome == "entailed"]
        for claim, (outcome, rival) in zip(claims, checked, strict=True):
            if outcome in ("clash", "differs") and rival in used:
                outcome, rival = check(claim, [other for other in stated if other not in used], around)
            counts[OUTCOMES.index(outcome), matrix] = 1
            if rival:
                marks = entailed_rows if outcome == "entailed" else clashing_rows
                marks[rows] |= (row_token[rows] >= claim.tokens.start) & (row_token[rows] < claim.tokens.stop)
                if outcome in ("clash", "misplaced"):
                    clashes.append(Clash(matrix, _clash_kind(claim, rival), claim.tokens, rival.tokens))
    return Quantities(named("quantity_{}", OUTCOMES, counts), clashes, entailed_rows, clashing_rows)


def _clash_kind(claim: Placed, rival: Placed) -> str:
    if Kind.DATE in (claim.quantity.kind, rival.quantity.kind):
        return "date"
    return "number" if claim.quantity.unit == rival.quantity.unit else "unit"
