"""Check each number, measure and date of a hypothesis against the text's for the same thing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table, named
from qa_rte.lexicon.pos import Pos
from qa_rte.text.quantities import Agreement, Kind, Quantity, compare

_OUTCOMES = ("entailed", "missing", "open", "differs", "misplaced", "clash")
# A quantity that agrees is accepted unless a clashing one is this much closer to the same words.
_CLEARLY_CLOSER = 1.25
# At least this affinity means that the two numbers count the same noun.
_SAME_NOUN = 1.0
_VERB_PULL = 0.9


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


class _Placed(NamedTuple):
    quantity: Quantity
    tokens: range


def quantity_features(aligned: Aligned) -> Quantities:
    sentences, grid = aligned.sentences, aligned.grid
    offsets = sentences.token_offsets.tolist()

    @cache
    def placed(sentence: int) -> list[_Placed]:
        start, found = offsets[sentence], sentences.quantities(sentence)
        return [_Placed(quantity, range(start + quantity.first, start + quantity.last)) for quantity in found]

    counts = np.zeros((len(_OUTCOMES), len(grid)), np.float32)
    entailed_rows, clashing_rows = np.zeros((2, len(grid.row_word)), bool)
    clashes = []
    row_token = sentences.token_of[grid.row_word]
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
        checked = [_check(claim, stated, links) for claim in claims]
        # A stated quantity that bears one claim out says nothing against another.
        used = [rival for outcome, rival in checked if outcome == "entailed"]
        for claim, (outcome, rival) in zip(claims, checked, strict=True):
            if outcome in ("clash", "differs") and rival in used:
                outcome, rival = _check(claim, [other for other in stated if other not in used], links)
            counts[_OUTCOMES.index(outcome), matrix] = 1
            if rival:
                marks = entailed_rows if outcome == "entailed" else clashing_rows
                marks[rows] |= (row_token[rows] >= claim.tokens.start) & (row_token[rows] < claim.tokens.stop)
                if outcome in ("clash", "misplaced"):
                    clashes.append(Clash(matrix, _clash_kind(claim, rival), claim.tokens, rival.tokens))
    return Quantities(named("quantity_{}", _OUTCOMES, counts), clashes, entailed_rows, clashing_rows)


def _check(claim: _Placed, stated: list[_Placed], links: list[list[int]]) -> tuple[str, _Placed | None]:
    """One of `_OUTCOMES`, and the stated quantity that decided it."""
    closest: dict[Agreement, tuple[float, _Placed]] = {}
    for other in stated:
        agreement = compare(other.quantity, claim.quantity)
        if agreement is not Agreement.UNRELATED:
            affinity = _affinity(claim.tokens, other.tokens, links)
            if agreement not in closest or affinity > closest[agreement][0]:
                closest[agreement] = affinity, other
    agrees, clashes = closest.get(Agreement.ENTAILS), closest.get(Agreement.CLASHES)
    if agrees:
        if clashes and clashes[0] > _CLEARLY_CLOSER * agrees[0] + 0.05:
            return "misplaced", clashes[1]
        return "entailed", agrees[1]
    if Agreement.OPEN in closest and not (clashes and clashes[0] > closest[Agreement.OPEN][0]):
        return "open", None
    if not clashes:
        return "missing", None
    needs_noun = (
        Kind.COUNT in (claim.quantity.kind, clashes[1].quantity.kind) or claim.quantity.kind is Kind.ORDINAL
    )
    years = _is_year(claim.quantity) and _is_year(clashes[1].quantity)
    is_clear = clashes[0] >= _SAME_NOUN if needs_noun and not years else clashes[0] > 0
    return "clash" if is_clear else "differs", clashes[1]


def _affinity(claimed: range, stated: range, links: list[list[int]]) -> float:
    """How closely the words around the claimed quantity also stand around the stated one."""
    affinity = 0.0
    for h, t, is_verb in links:
        if h not in claimed and t not in stated:
            from_claim = h - claimed.stop + 1 if h >= claimed.stop else h - claimed.start
            from_stated = t - stated.stop + 1 if t >= stated.stop else t - stated.start
            same_side = from_claim * from_stated > 0
            affinity += (1.0 if same_side else 0.4) / (abs(from_claim) * abs(from_stated)) ** 0.75
            # A quantity belongs to the verb before it, however far the hypothesis puts the two apart.
            affinity += is_verb * (from_stated < 0) * _VERB_PULL / abs(from_stated)
    return affinity


def _is_year(quantity: Quantity) -> bool:
    return quantity.kind is Kind.DATE or quantity.is_ambiguous


def _clash_kind(claim: _Placed, rival: _Placed) -> str:
    if Kind.DATE in (claim.quantity.kind, rival.quantity.kind):
        return "date"
    return "number" if claim.quantity.unit == rival.quantity.unit else "unit"
