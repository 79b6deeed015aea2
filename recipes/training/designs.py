"""What the heads of `fast` are made of, and how much each source of examples counts."""

from collections.abc import Sequence

from recipes.training.fitting import Design

# The share of the total weight that each source's (right, wrong) pairs get.
QUESTION_SHARES = {
    "tydi": (0.5, 1.5),
    "arcd": (1.0, 3.0),
    "xquad": (0.8, 2.4),
    "mlqa": (0.3, 0.9),
    "paragraphs": (0.4, 1.0),
    "written": (0.25, 0.5),
    "short": (0.15, 0.3),
    "spoiled": (0, 0.15),
    "yes_no": (0.1, 0.15),
}
STATEMENT_SHARES = {
    "arentail": (1.0, 1.0),
    "ans": (0.7, 1.0),
    "general": (0.5, 0.7),
    "news": (0.6, 0.6),
    "logic": (0.7, 0.7),
    "edited": (0.3, 0.4),
    "filled": (0.25, 0.25),
}
# Scores are calibrated on these sources' hard pairs, each source counting as given.
QUESTION_CALIBRATION = {"tydi": 1.0, "arcd": 1.0, "xquad": 0.5, "mlqa": 0.5}
STATEMENT_CALIBRATION = {"arentail": 1.0, "ans": 1.0, "general": 1.0, "news": 1.0, "logic": 1.0}
VETOES = ("clear_clash", "echo")

# Features by the start of their names: more of these can only raise the odds in a tree, or only lower them.
_RISING = "cover_ found_ type_ topic_ wu_palmer_ quantity_entailed passage_ match_density leaning_ broader_"
_FALLING = "missing_ echo text_asks text_about_asking clear_clash verb_under_ hedged_share"
_FALLING_FOR_STATEMENTS = (
    "rival_ narrower_ adds_ drops_ quantifier_stronger quantity_clash quantity_differs quantity_misplaced "
    "quantity_missing quantity_open negation_clash negation_differs denial_clash opposite_aligned "
    "opposite_anywhere agent_as_patient past_for_future roles_swapped roles_half_swapped peers_swapped "
    "direction_reversed order_reversed converse_straight gap_replaced_name"
)


def _starting(names: Sequence[str], prefixes: str) -> list[str]:
    return [name for name in names if name.startswith(tuple(prefixes.split()))]


def question_design(names: Sequence[str]) -> Design:
    rising, falling = _starting(names, _RISING), _starting(names, _FALLING)
    return Design(names, trees=160, networks=3, rising=rising, falling=falling, penalty=1.0)


def statement_design(names: Sequence[str]) -> Design:
    # Training has no statement against a paragraph, so the features of the rest of a passage stay out.
    names = [name for name in names if not name.startswith("passage_")]
    rising, falling = _starting(names, _RISING), _starting(names, f"{_FALLING} {_FALLING_FOR_STATEMENTS}")
    return Design(names, trees=200, networks=3, rising=rising, falling=falling, penalty=0.7, epochs=16)


def question_contradiction_design(names: Sequence[str]) -> Design:
    return Design(["clear_clash", "quantity_differs", "denial_clash", "opposite_aligned", "cover_support"])


def statement_contradiction_design(names: Sequence[str]) -> Design:
    return Design(statement_design(names).features, networks=1, penalty=0.7, epochs=16)
