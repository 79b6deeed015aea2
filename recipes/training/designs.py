"""What the heads of `fast` are made of, and how much each source of examples counts."""

from collections.abc import Sequence

from recipes.training.fitting import Design

# The share of the total weight that each source's (right, wrong) pairs get.
QUESTION_SHARES = {
    "tydi": (0.5, 1.5),
    "arcd": (1.0, 3.0),
    "xquad": (0.8, 2.4),
    "mlqa": (0.35, 1.0),
    "paragraphs": (0.4, 1.0),
    "written": (0.15, 0.3),
    "spoiled": (0, 0.15),
    "yes_no": (0.1, 0.12),
}
STATEMENT_SHARES = {
    "arentail": (1.0, 1.0),
    "ans": (0.7, 0.9),
    "general": (0.5, 0.7),
    "news": (0.6, 0.6),
    "logic": (0.7, 0.7),
    "edited": (0.4, 0.5),
    "filled": (0.25, 0.25),
}
# Scores are calibrated on these sources' hard pairs, each source counting as given.
QUESTION_CALIBRATION = {"tydi": 1.0, "arcd": 1.0, "xquad": 0.5, "mlqa": 0.5}
STATEMENT_CALIBRATION = {"arentail": 1.0, "ans": 1.0, "general": 1.0, "news": 1.0, "logic": 1.0}
VETOES = ("clear_clash", "echo")

_QUESTION_ONLY = (
    "asks_",
    "type_",
    "near_",
    "focus_",
    "passage_",
    "found_focus",
    "missing_focus",
    "echo",
    "opens_",
)
_LAYOUT = (
    "text_colon",
    "text_bracket",
    "text_quote",
    "text_copula",
    "text_naming",
    "text_reason",
    "text_manner",
)
_STATEMENT_ONLY = (
    "verb_under_",
    "adds_",
    "drops_",
    "quantifier_",
    "converse_",
    "joins_",
    "past_",
    "future_",
    "voice_",
)
_RISING = (
    "cover_",
    "found_",
    "type_",
    "topic_",
    "wu_palmer_",
    "quantity_entailed",
    "passage_",
    "match_density",
)
_FALLING = (
    *("missing_", "rival_", "narrower_", "clear_clash", "echo", "text_asks", "adds_", "quantifier_stronger"),
    *("quantity_clash", "quantity_differs", "quantity_misplaced", "quantity_missing", "quantity_open"),
    *(
        "negation_clash",
        "denial_clash",
        "opposite_aligned",
        "opposite_anywhere",
        "verb_under_",
        "hedged_share",
    ),
    *("roles_swapped", "peers_swapped", "direction_reversed", "converse_straight", "drops_"),
)


def _starting(names: Sequence[str], prefixes: Sequence[str], *, wanted: bool = True) -> list[str]:
    return [name for name in names if name.startswith(tuple(prefixes)) == wanted]


def question_design(names: Sequence[str]) -> Design:
    features = _starting(names, _STATEMENT_ONLY, wanted=False)
    falling = _starting(names, ("missing_", "echo", "text_asks", "clear_clash"))
    return Design(features, trees=160, networks=2, rising=_starting(names, _RISING), falling=falling)


def statement_design(names: Sequence[str]) -> Design:
    features = _starting(names, (*_QUESTION_ONLY, *_LAYOUT, "text_listing", "text_life"), wanted=False)
    rising, falling = _starting(names, _RISING), _starting(names, _FALLING)
    return Design(features, trees=200, networks=2, rising=rising, falling=falling, epochs=25)


def question_contradiction_design(names: Sequence[str]) -> Design:
    return Design(["clear_clash", "quantity_differs", "denial_clash", "opposite_aligned", "cover_support"])


def statement_contradiction_design(names: Sequence[str]) -> Design:
    return Design(statement_design(names).features, networks=1, epochs=25)
