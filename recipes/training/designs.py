"""What the heads of `fast` and `paper` are made of, and how much each source of examples counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from recipes.training.fitting import Design

# The share of the total weight that each source's (right, wrong) pairs get.
QUESTION_SHARES = {
    "tydi": (0.5, 1.5),
    "arcd": (1.0, 3.0),
    "xquad": (0.8, 2.4),
    "mlqa": (0.3, 0.9),
    "passages": (0.6, 1.4),
    "restated": (0.06, 0.01),
    "paragraphs": (0.4, 1.0),
    "written": (0.45, 0.75),
    "unrelated": (0, 0.15),
    "short": (0.3, 0.3),
    "spoiled": (0, 0.18),
    "yes_no": (0.09, 0.12),
}
STATEMENT_SHARES = {
    "arentail": (1.0, 1.0),
    "ans": (0.7, 1.0),
    "general": (0.9, 1.3),
    "news": (1.0, 1.0),
    "sources": (0.4, 0.5),
    "logic": (0.8, 0.8),
    "unrelated": (0, 0.1),
    "edited": (0.3, 0.4),
    "filled": (0.25, 0.25),
    "copied": (0.1, 0),
}
# Scores are calibrated on these sources' hard pairs, each source counting as given.
QUESTION_CALIBRATION = {"tydi": 1.0, "arcd": 1.0, "xquad": 0.5, "mlqa": 0.5}
STATEMENT_CALIBRATION = {
    "arentail": 1.0,
    "ans": 1.0,
    "general": 1.0,
    "news": 1.0,
    "sources": 0.5,
    "logic": 1.0,
}
QUESTION_VETOES = ("clear_clash", "only_supposed", "echo", "other_place")
STATEMENT_VETOES = ("clear_clash", "only_supposed")

# Features by the start of their names: more of these can only raise the odds in a tree, or only lower them.
_RISING = (
    "cover_ found_ type_ topic_ wu_palmer_ quantity_entailed passage_ match_density leaning_ broader_ "
    "proved is_copy slot_has_ slot_filled_"
)
_FALLING = (
    "missing_ echo text_asks text_about_ clear_clash "
    "verb_under_ hedged_share gap_replaced_name gap_replaced_place other_place only_supposed slot_lacks_"
)
_FALLING_FOR_STATEMENTS = (
    "rival_ narrower_ adds_ drops_ quantifier_stronger quantity_clash quantity_differs quantity_misplaced "
    "quantity_missing quantity_open negation_clash negation_differs denial_clash opposite_aligned "
    "opposite_anywhere agent_as_patient past_for_future roles_swapped roles_half_swapped peers_swapped "
    "direction_reversed order_reversed converse_straight roles_exchanged unproved_ obstacles retied outside_"
)


def _starting(names: Sequence[str], prefixes: str) -> list[str]:
    return [name for name in names if name.startswith(tuple(prefixes.split()))]


def question_design(names: Sequence[str]) -> Design:
    rising, falling = _starting(names, _RISING), _starting(names, _FALLING)
    return Design(names, trees=160, networks=4, rising=rising, falling=falling, penalty=1.5)


def statement_design(names: Sequence[str]) -> Design:
    # Training has no statement against a paragraph, so the features of the rest of a passage stay out.
    names = [name for name in names if not name.startswith("passage_")]
    rising, falling = _starting(names, _RISING), _starting(names, f"{_FALLING} {_FALLING_FOR_STATEMENTS}")
    return Design(names, trees=200, networks=3, rising=rising, falling=falling, penalty=0.7, epochs=16)


def question_contradiction_design(names: Sequence[str]) -> Design:
    return Design(["clear_clash", "quantity_differs", "denial_clash", "opposite_aligned", "cover_support"])


def statement_contradiction_design(names: Sequence[str]) -> Design:
    return Design(statement_design(names).features, networks=1, penalty=0.7, epochs=16)


class Plan(NamedTuple):
    """How to fit the head for one kind of pair."""

    kind: str
    shares: dict[str, tuple[float, float]]
    calibration: dict[str, float]
    entails: Callable[[Sequence[str]], Design]
    contradicts: Callable[[Sequence[str]], Design]
    vetoes: tuple[str, ...] = ()


def _paper_plan(kind: str, counts: dict[str, float]) -> Plan:
    return Plan(kind, {source: (count, count) for source, count in counts.items()}, counts, Design, Design)


FAST = (
    Plan(
        "question",
        QUESTION_SHARES,
        QUESTION_CALIBRATION,
        question_design,
        question_contradiction_design,
        QUESTION_VETOES,
    ),
    Plan(
        "statement",
        STATEMENT_SHARES,
        STATEMENT_CALIBRATION,
        statement_design,
        statement_contradiction_design,
        STATEMENT_VETOES,
    ),
)
# The paper's score falls as the answer grows, so its threshold is learned on as many direct answers,
# like those of the paper's own data, as encyclopaedia sentences.
PAPER = (
    _paper_plan(
        "question", {"tydi": 1, "arcd": 1, "xquad": 1, "mlqa": 1, "written": 2, "short": 2, "spoiled": 0.1}
    ),
    _paper_plan("statement", {"arentail": 1, "ans": 1}),
)
