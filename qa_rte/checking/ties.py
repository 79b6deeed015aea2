"""Tell a claim that the source makes from one that is only pieced together from its words.

From ولد في القاهرة وتوفي في الجيزة, every word of ولد في الجيزة is found. A claim is therefore cut into
parts that each stand unbroken in the source, and each part gets signs of how it is tied to the others there.
"""

from bisect import bisect_right
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array, owners
from qa_rte.checking.clauses import Word
from qa_rte.checking.phrase import Phrase
from qa_rte.checking.stretches import Match
from qa_rte.checking.tracing import Trace, has_copula
from qa_rte.features.aligned import FOUND, Table
from qa_rte.lexicon.pos import Pos
from qa_rte.models.classifiers import Scorer
from qa_rte.morphology.reading import Trait

_PAUSES = frozenset("،,؛;.")
_BRACKETS = {"(": 1, ")": -1}
_PREPOSED = Trait.WITH_BI.value | Trait.WITH_LI.value | Trait.WITH_KA.value
_FAR = 30
# The log-odds for a claim that stands unbroken in its source.
_WHOLE = 10.0
_DISPLACED = -1.5
# A rival's clause must hold this much of the rest of the claim, and this much more than any that agrees.
_LEAST_COVER = 0.5
_CLEARLY_MORE = 0.15
# Another sentence can outdo the claim's own only if it holds this much of the claim.
_LEAST_SHARE = 0.3

Signs = dict[str, float]


class Tie(NamedTuple):
    """The claim's tokens `first` to `last`, inclusive."""

    first: int
    last: int
    signs: Signs


class _Units(NamedTuple):
    """Clauses or sentences: how well each holds each row, and the kinds of rival in it.

    The stretch's own come first, and begin at `starts`.
    """

    starts: list[int]
    held: Array
    held_or_given: Array
    rivals: list[set[str]]


def find_ties(claim: Phrase, stretch: tuple[Match, ...], near: list[Match]) -> list[Tie]:
    """`near` are all the sentences that may bear on the claim. One that is copied whole has no ties."""
    trace = Trace(claim, stretch)
    parts = list(trace.parts())
    if not parts or len(parts[0]) == len(trace.rows):
        return []
    own = {match.sentence for match in stretch}
    others = [one for one in near if one.sentence not in own and one.overlap.shares.sum() >= _LEAST_SHARE]
    traces = [trace, *(Trace(claim, (match,)) for match in others)]
    units = {
        "clause": _units(traces, [one.clause_starts for one in traces]),
        "sentence": _units(traces, [one.starts for one in traces]),
    }
    counts = _counts(trace)
    return [
        Tie(
            trace.rows[part[0]],
            trace.rows[part[-1]],
            _claim_signs(trace, part)
            | _source_signs(trace, part, counts)
            | _distance_signs(trace, part, counts)
            | _rival_signs(trace, part, units),
        )
        for part in parts
    ]


def tie_odds(scorer: Scorer, table: Table) -> Array:
    """For each part, the log-odds that it is tied to the rest."""
    odds = scorer.log_odds(table)
    return np.where(_is_displaced(table), np.minimum(odds, _DISPLACED), odds)


def weakest_ties(scorer: Scorer, ties: list[list[Tie]]) -> Array:
    """For each claim, the log-odds that its least likely part is tied to the rest."""
    odds = np.full(len(ties), _WHOLE)
    if signs := [tie.signs for found in ties for tie in found]:
        fitted = tie_odds(scorer, sign_columns(signs))
        np.minimum.at(odds, owners(np.array([len(found) for found in ties])), fitted)
    return odds


def _is_displaced(table: Table) -> Array:
    """The plain cases, which no fit may pass: the rest of the claim is said with another name or figure, or
    another figure and a pause stand between the figure and all the rest. What follows و may be one of a list.
    """
    lead = table["clause_outdone_by_rival"]
    is_outdone = (
        (lead >= _CLEARLY_MORE) & (table["clause_cover"] + lead >= _LEAST_COVER) & (table["is_subject"] == 0)
    )
    is_cut_off = (
        (table["rivals_to_nearest"] > 0) & (table["pauses_to_nearest"] > 0) & (table["precedes_nearest"] == 0)
    )
    is_figure = table["is_date"] + table["is_amount"] > 0
    return (is_outdone | is_cut_off & is_figure) & (table["stated_after_and"] == 0)


def sign_columns(signs: list[Signs]) -> Table:
    values = np.array([list(row.values()) for row in signs], np.float32)
    return dict(zip(signs[0], values.T, strict=True))


def _units(traces: list[Trace], starts: list[list[int]]) -> _Units:
    pairs = list(zip(traces, starts, strict=True))
    held = [np.maximum.reduceat(trace.held, own, axis=1) for trace, own in pairs]
    given = [np.maximum(found, trace.given[:, None]) for found, trace in zip(held, traces, strict=True)]
    rivals = [set(trace.rivals[a:b]) - {""} for trace, own in pairs for a, b in pairwise([*own, None])]
    return _Units(starts[0], np.hstack(held), np.hstack(given), rivals)


def _counts(trace: Trace) -> dict[str, list[int]]:
    """How many things of each kind come before each token."""
    words = trace.words
    marks = {
        "words": (word.is_content for word in words),
        "pauses": (word.text in _PAUSES for word in words),
        "verbs": (
            is_spare and word.pos == Pos.VERB for word, is_spare in zip(words, trace.is_spare, strict=True)
        ),
        "copulas": (word.is_among("copulas") for word in words),
        "brackets": (_BRACKETS.get(word.text, 0) for word in words),
    }
    return {name: list(accumulate(found, initial=0)) for name, found in marks.items()}


def _kind(trace: Trace, part: list[int]) -> str:
    """That of its first word, or of the name after a noun such as مدينة."""
    return next(filter(None, (trace.claim.kinds[trace.rows[row]] for row in part[:2])), "")


def _lead(words: list[Word], at: int, side: str) -> Signs:
    """What leads up to a word."""
    word, before = words[at], words[at - 1] if at else None
    return {
        f"{side}_first": not before or before.text == ".",
        f"{side}_after_pause": bool(before and before.pos == Pos.PUNCT),
        f"{side}_after_copula": bool(before and (before.is_among("copulas") or before.text == ":")),
        f"{side}_after_preposition": bool(
            word.traits & _PREPOSED or (before and before.is_among("prepositions"))
        ),
        f"{side}_after_and": bool(word.traits & Trait.CONJUNCTION.value or (before and before.text == "و")),
        f"{side}_after_noun": bool(before and before.is_content and before.pos != Pos.VERB),
        f"{side}_after_verb": bool(before and before.is_content and before.pos == Pos.VERB),
    }


def _claim_signs(trace: Trace, part: list[int]) -> Signs:
    """What the part is, and how the claim uses it."""
    words, first, kind = trace.claim.words, trace.rows[part[0]], _kind(trace, part)
    return _lead(words, first, "claimed") | {
        "is_date": kind == "date",
        "is_amount": kind not in ("", "date", "name", "place"),
        "is_name": kind == "name",
        "is_place": kind == "place",
        "is_verb": words[first].pos == Pos.VERB or words[first].traits & Trait.NEGATOR.value != 0,
        "is_adjective": words[first].pos == Pos.ADJ,
        "is_definite": words[first].traits & Trait.DEFINITE.value != 0,
        "length": len(part),
        "is_last": part[-1] == len(trace.rows) - 1,
        "is_subject": max(trace.given[row] for row in part),
        "is_copied": min(trace.held[row, trace.places[row]] for row in part),
        "follows_copula": has_copula(words[:first]),
    }


def _source_signs(trace: Trace, part: list[int], counts: dict[str, list[int]]) -> Signs:
    """Where the part stands in its own sentence, and whether the verb over it is the claim's."""
    words, own = trace.words, trace.rows[part[0]]
    first, last = trace.places[part[0]], max(trace.places[row] for row in part)
    number = bisect_right(trace.starts, first) - 1
    start, subject = trace.starts[number], trace.sentences[number].subject
    clause = trace.clause_starts[bisect_right(trace.clause_starts, first) - 1]
    verb = next((at for at in range(first - 1, start - 1, -1) if words[at].pos == Pos.VERB), None)
    return (
        _lead(words, first, "stated")
        | {f"{name}_before": found[first] - found[start] for name, found in counts.items()}
        | {
            "words_into_clause": counts["words"][first] - counts["words"][clause],
            "same_lead": bool(own and first) and trace.claim.words[own - 1].lemma == words[first - 1].lemma,
            "lead_is_spare": bool(first) and trace.is_spare[first - 1],
            "is_cut": last + 1 < len(words) and words[last + 1].is_content,
            "verb_claimed": -1 if verb is None else trace.meant[:, verb].max(),
            "verb_distance": _FAR if verb is None else first - verb,
            "subject_unclaimed": not subject.refers_back
            and bool(subject.name)
            and not any(word.lemma in trace.claim.lemmas for word in subject.name),
        }
    )


def _distance_signs(trace: Trace, part: list[int], counts: dict[str, list[int]]) -> Signs:
    """What lies between the part and each of these: the claim's word before it, the one after, and the one
    nearest in the source. Where there is none, the start of the stretch stands in.
    """
    places, kind = trace.places, _kind(trace, part)
    first, last = places[part[0]], places[part[-1]]
    earlier = [column for row, column in places.items() if row < part[0]]
    later = [column for row, column in places.items() if row > part[-1]]
    anchors = {
        "previous": earlier[-1] if earlier else -1,
        "next": later[0] if later else -1,
        "nearest": min(earlier + later, key=lambda at: min(abs(first - at), abs(at - last)), default=-1),
    }
    rivals = [at for at, other in enumerate(trace.rivals) if other == kind] if kind else []
    signs: Signs = {}
    for anchor, column in anchors.items():
        left, right = (column + 1, first) if column < first else (min(last + 1, column), column)
        for name in ("words", "pauses", "verbs"):
            signs[f"{name}_to_{anchor}"] = counts[name][right] - counts[name][left]
        signs[f"sentences_to_{anchor}"] = bisect_right(trace.starts, first) != bisect_right(
            trace.starts, max(column, 0)
        )
        signs[f"rivals_to_{anchor}"] = sum(left <= at < right for at in rivals)
        signs[f"precedes_{anchor}"] = column > first
        signs[f"rival_nearer_{anchor}"] = (
            right - left - min((abs(at - column) for at in rivals), default=_FAR)
        )
    return signs


def _rival_signs(trace: Trace, part: list[int], units: dict[str, _Units]) -> Signs:
    """How much of the rest of the claim is said with the part, elsewhere, and with another of its kind."""
    rest = trace.weights.copy()
    rest[part] = 0
    rest /= rest.sum()
    kind = _kind(trace, part)
    signs: Signs = {}
    for name, (starts, held, held_or_given, rivals) in units.items():
        covers = (rest @ held_or_given).round(4).tolist()
        agrees = held[part].max(axis=0) >= FOUND
        apart = np.flatnonzero(~agrees).tolist()
        own = covers[bisect_right(starts, trace.places[part[0]]) - 1]
        signs[f"{name}_cover"] = own
        own = max(own, *compress(covers, (held[part].min(axis=0) >= FOUND).tolist()), 0)
        signs[f"{name}_outdone"] = max((covers[at] - own for at in apart), default=-own)
        signs[f"{name}_outdone_by_rival"] = max(
            (covers[at] - own for at in apart if kind in rivals[at]), default=-1
        )
    return signs
