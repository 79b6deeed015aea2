"""Check one claimed quantity against those that a text states, each for its own thing."""

import math
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from qa_rte.alignment.sentences import Sentences
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.text.quantities import Agreement, Kind, Quantity, compare

OUTCOMES = ("entailed", "missing", "open", "differs", "derived", "misplaced", "clash")
# A quantity that agrees is accepted unless a clashing one is this much closer to the same words.
_CLEARLY_CLOSER = 1.25
# At least this affinity means that the two numbers count the same noun.
_SAME_NOUN = 1.0
_VERB_PULL = 0.9
_MOST_COMBINED = 8
_PREPOSITION = Trait.WITH_BI.value | Trait.WITH_LI.value


class Placed(NamedTuple):
    quantity: Quantity
    tokens: range


class Surroundings(NamedTuple):
    """Each link is a hypothesis token, a text token, and whether it is a verb."""

    sentences: Sentences
    links: list[list[int]]
    is_all_found: bool  # every word of the hypothesis but its figures


def check(claim: Placed, stated: list[Placed], around: Surroundings) -> tuple[str, Placed | None]:
    """One of `OUTCOMES`, and the stated quantity that decided it."""
    closest: dict[Agreement, tuple[float, Placed]] = {}
    rivals = []
    for place, other in enumerate(stated):
        agreement = compare(_unit_restored(other, stated[:place], claim, around.sentences), claim.quantity)
        if agreement is not Agreement.UNRELATED:
            affinity = _affinity(claim.tokens, other.tokens, around.links)
            if agreement not in closest or affinity > closest[agreement][0]:
                closest[agreement] = affinity, other
        if agreement is Agreement.CLASHES:
            rivals.append(other)
    agrees, clashes = closest.get(Agreement.ENTAILS), closest.get(Agreement.CLASHES)
    if agrees:
        if _is_owned(agrees[1], around):
            return "entailed", agrees[1]
        if owner := next((rival for rival in rivals if _takes_over(rival, agrees[1], around)), None):
            return "clash" if around.is_all_found else "misplaced", owner
        if clashes and clashes[0] > _CLEARLY_CLOSER * agrees[0] + 0.05:
            return "misplaced", clashes[1]
        return "entailed", agrees[1]
    if Agreement.OPEN in closest and not (clashes and clashes[0] > closest[Agreement.OPEN][0]):
        return "open", None
    if not around.is_all_found and _is_sum_or_difference(claim.quantity, stated):
        return "derived", None
    if not clashes:
        return "missing", None
    # The same figure may have left its unit to an earlier one: خسرت 60 مليون دينار ثم ربحت 8 ملايين.
    if any(
        one.quantity.kind is Kind.COUNT and one.quantity.figure == claim.quantity.figure for one in stated
    ):
        return "differs", clashes[1]
    needs_noun = (
        Kind.COUNT in (claim.quantity.kind, clashes[1].quantity.kind) or claim.quantity.kind is Kind.ORDINAL
    )
    years = _is_year(claim.quantity) and _is_year(clashes[1].quantity)
    is_clear = clashes[0] >= _SAME_NOUN if needs_noun and not years else clashes[0] > 0
    return "clash" if is_clear else "differs", clashes[1]


def _unit_restored(stated: Placed, earlier: list[Placed], claim: Placed, sentences: Sentences) -> Quantity:
    """A list gives its unit in full only once: 343 مترا في الثانية، وفي الماء 1480 مترا."""
    quantity, end = stated.quantity, stated.tokens.stop
    model = next((one for one in earlier[::-1] if one.quantity.dimension == claim.quantity.dimension), None)
    if not (model and (unit := model.quantity.unit)) or quantity.dimension == claim.quantity.dimension:
        return quantity
    if quantity.unit:
        is_short = sentences.readings["lemma"][end - 1] in sentences.readings["lemma"][model.tokens[:-1]]
    else:
        counts_next = end < len(sentences.tokens) and sentences.is_content[end]
        is_short = quantity.kind is Kind.COUNT and (
            not counts_next or sentences.token_traits[end] & _PREPOSITION
        )
    if not is_short:
        return quantity
    figures = (quantity.value, quantity.low, quantity.high)
    value, low, high = (unit.to_base(quantity.unit.from_base(x) if quantity.unit else x) for x in figures)
    like = model.quantity
    return replace(
        quantity, kind=like.kind, dimension=like.dimension, unit=unit, value=value, low=low, high=high
    )


def _is_owned(stated: Placed, around: Surroundings) -> bool:
    """Whether لـ gives the figure to a name of the claim: 5400 صوت مقابل 4100 لجلال."""
    sentences, after = around.sentences, _sides(stated, around.sentences)[1][:2]
    is_given = bool(after) and sentences.token_traits[after[0]] & Trait.WITH_LI
    return bool(is_given) and any(
        t in after and sentences.token_pos[t] == Pos.NAME for _, t, _ in around.links
    )


def _takes_over(rival: Placed, agreeing: Placed, around: Surroundings) -> bool:
    """Whether the claim's words stand with the rival, where the agreeing quantity has words of its own.

    From 80 صندوقا من البرتقال و25 صندوقا من الليمون, the lemons are not 80.
    """
    if _is_beside(rival, agreeing, around):
        return False
    linked, lemma = {t for _, t, _ in around.links}, around.sentences.readings["lemma"]
    claimed, is_verb = {lemma[t] for t in linked}, around.sentences.token_is_verb
    for sides in zip(_sides(agreeing, around.sentences), _sides(rival, around.sentences), strict=True):
        shared = set(lemma[sides[0]]) & set(lemma[sides[1]])
        own, other = ([t for t in side if lemma[t] not in shared] for side in sides)
        # The two items are built alike: a verb answers to a verb.
        if (
            own
            and claimed.isdisjoint(lemma[own])
            and any(t in linked and is_verb[t] == is_verb[own[0]] for t in other[:2])
        ):
            return True
    return False


def _is_beside(one: Placed, other: Placed, around: Surroundings) -> bool:
    item = around.sentences.scopes.token_item
    return bool(item[one.tokens.start] == item[other.tokens.start])


def _sides(placed: Placed, sentences: Sentences) -> tuple[list[int], list[int]]:
    """The content words before and after a quantity in its clause or list item, nearest first."""
    item, (start, end) = sentences.scopes.token_item, (placed.tokens.start, placed.tokens.stop)
    before = range(start - 1, item.searchsorted(item[start]) - 1, -1)
    after = range(end, item.searchsorted(item[end - 1], "right"))
    return [t for t in before if sentences.is_content[t]], [t for t in after if sentences.is_content[t]]


def _is_sum_or_difference(claimed: Quantity, stated: list[Placed]) -> bool:
    """From 62 to 64 is a rise of 2, and from 2020 to 2022 two years."""
    figures = [one.quantity for one in stated[:_MOST_COMBINED] if one.quantity.kind is not Kind.ORDINAL]
    return claimed.kind not in (Kind.DATE, Kind.ORDINAL) and any(
        math.isclose(claimed.figure, result)
        for a, b in combinations(figures, 2)
        if a.dimension == b.dimension or Kind.COUNT in (a.kind, b.kind)
        for result in (a.figure + b.figure, abs(a.figure - b.figure))
    )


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
