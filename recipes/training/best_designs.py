"""What the heads of `best` are made of, which examples the encoders read, and how much each source counts."""

from typing import Any, NamedTuple

from recipes.training.fitting import Design

# Encoding is slow, so only this share of each source's groups is read ...
PERCENT_READ = {
    **dict.fromkeys(("tydi", "arcd", "xquad", "mlqa", "written", "passages"), 100),
    **{"paragraphs": 8, "short": 12, "spoiled": 50, "yes_no": 12, "restated": 4},
    **dict.fromkeys(("general", "news", "sources", "logic"), 100),
    **{"arentail": 50, "ans": 50, "filled": 15, "edited": 6, "copied": 10},
}
# ... and of these sources' wrong candidates, the hard negative and this many that `fast` likes best.
WRONG_CANDIDATES = {"arcd": 3, "xquad": 3, "mlqa": 3, "passages": 3}

# The share of the training candidates' text that the floor lets through to the reranker.
SHARE_READ = 0.5
QUESTION_GATE: dict[str, Any] = {"likeness": 0.45, "overlap": 0.3, "short": 110}
STATEMENT_FLOOR = -3.5
# This source calls a headline entailed that only tells the same story. A probe of its own learns that,
# so that the leniency does not spread to other pairs.
STORIES = "arentail"
QUESTION_CALIBRATION = {"tydi": 1.5, "arcd": 1.0, "xquad": 0.5, "mlqa": 0.5}


class Plan(NamedTuple):
    shares: dict[str, tuple[float, float]]  # of the total weight, for each source's (right, wrong) pairs
    calibration: dict[str, float]
    probe_strength: float
    # In calibration, the share of questions whose wrong candidate is the one that scores highest.
    strongest_rival: float
    entails: Design
    contradicts: Design | None


_SCORES = ["base_entails", "encoder_margin"]
_ABOUT_THE_QUESTION = (
    "encoder_probe encoder_context_gain encoder_settles asks_yes_no denial_clash hedged_share"
)
# What the encoder is known to overlook, for a statement and against it.
_FOR = "encoder_same_story proved is_copy broader_word quantity_entailed converse_crossed"
_AGAINST = (
    "denial_clash hedged_share verb_under_intent past_for_future negation_differs opposite_aligned "
    "narrower_word quantifier_stronger drops_under_all drops_under_negation drops_partial adds_all adds_only "
    "roles_swapped roles_exchanged peers_swapped direction_reversed order_reversed agent_as_patient "
    "converse_straight rival_word rival_name rival_cousin missing_name gap_replaced_name retied obstacles "
    "quantity_misplaced quantity_differs quantity_missing quantity_open"
)

PLANS = {
    "question": Plan(
        shares={
            "tydi": (0.6, 1.2),
            "arcd": (1.0, 2.0),
            "xquad": (0.8, 1.6),
            "mlqa": (0.3, 0.6),
            "passages": (0.1, 0.2),
            "paragraphs": (0.15, 0.3),
            "written": (0.2, 0.3),
            "short": (0.1, 0.2),
            "spoiled": (0, 0.05),
            "yes_no": (0.15, 0.2),
            "restated": (0.02, 0.005),
        },
        calibration=QUESTION_CALIBRATION,
        probe_strength=0.002,
        strongest_rival=0.2,
        entails=Design([*_SCORES, *_ABOUT_THE_QUESTION.split()]),
        contradicts=None,
    ),
    "statement": Plan(
        shares={
            "arentail": (0.5, 0.6),
            "ans": (0.5, 0.7),
            "general": (0.7, 1.0),
            "news": (0.8, 0.9),
            "sources": (0.5, 0.6),
            "logic": (0.7, 0.7),
            "edited": (0.2, 0.4),
            "filled": (0.2, 0.2),
            "copied": (0.05, 0),
        },
        calibration={"arentail": 0.5, "ans": 1.0, "general": 1.0, "news": 1.0, "sources": 0.5, "logic": 1.0},
        probe_strength=0.002,
        strongest_rival=0.0,
        # A probe for entailment itself helps on the sources that it learns from, and harms on others.
        entails=Design(
            [*_SCORES, "encoder_contradiction", *_FOR.split(), *_AGAINST.split()],
            trees=80,
            networks=2,
            rising=[*_SCORES, *_FOR.split()],
            falling=_AGAINST.split(),
            penalty=0.5,
            epochs=40,
        ),
        contradicts=Design(["base_contradicts", "encoder_contradiction"]),
    ),
}
