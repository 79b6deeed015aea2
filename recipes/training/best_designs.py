"""What the heads of `best` are made of, which examples the encoders read, and how much each source counts."""

from typing import Any, NamedTuple

from recipes.training.fitting import Design

# Encoding is slow, so only this share of each source's groups is read ...
PERCENT_READ = {
    **dict.fromkeys(("tydi", "arcd", "xquad", "mlqa", "written", "passages"), 100),
    **{"paragraphs": 8, "short": 12, "spoiled": 50, "yes_no": 12, "restated": 4},
    **dict.fromkeys(("general", "news", "sources", "logic"), 100),
    **{"arentail": 50, "ans": 50, "filled": 15, "edited": 6},
}
# ... and of these sources' wrong candidates, the hard negative and this many that `fast` likes best.
WRONG_CANDIDATES = {"arcd": 3, "xquad": 3, "mlqa": 3, "passages": 3}

# The share of the training candidates' text that the floor lets through to the reranker.
SHARE_READ = 0.5
QUESTION_GATE: dict[str, Any] = {"likeness": 0.45, "overlap": 0.3, "short": 110}
STATEMENT_FLOOR = -3.5
QUESTION_CALIBRATION = {"tydi": 1.5, "arcd": 1.0, "xquad": 0.5, "mlqa": 0.5}


class Plan(NamedTuple):
    shares: dict[str, tuple[float, float]]  # of the total weight, for each source's (right, wrong) pairs
    calibration: dict[str, float]
    probe_strength: float
    entails: Design
    contradicts: Design | None


_SCORES = ["base_entails", "encoder_margin", "encoder_probe"]
# What the encoder is known to overlook.
_LOGIC = ["denial_clash", "hedged_share", "verb_under_intent", "narrower_word", "quantifier_stronger"]

PLANS = {
    "question": Plan(
        {
            "tydi": (0.6, 1.2),
            "arcd": (1.0, 2.0),
            "xquad": (0.8, 1.6),
            "mlqa": (0.3, 0.6),
            "paragraphs": (0.15, 0.3),
            "written": (0.3, 0.5),
            "short": (0.1, 0.2),
            "spoiled": (0, 0.05),
            "yes_no": (0.15, 0.2),
            "restated": (0.02, 0.005),
        },
        QUESTION_CALIBRATION,
        0.004,
        Design(
            [
                *_SCORES,
                "encoder_context_gain",
                "encoder_settles",
                "asks_yes_no",
                "denial_clash",
                "hedged_share",
            ]
        ),
        None,
    ),
    "statement": Plan(
        {
            # ArEntail often calls a headline entailed that adds facts, which the edited pairs teach against.
            "arentail": (0.5, 0.6),
            "ans": (0.5, 0.7),
            "general": (0.7, 1.0),
            "news": (0.5, 0.6),
            "logic": (0.7, 0.7),
            "edited": (0.3, 0.7),
            "filled": (0.2, 0.2),
        },
        {"arentail": 0.5, "ans": 1.0, "general": 1.0, "news": 1.0, "logic": 1.0},
        0.002,
        Design(
            [
                *_SCORES,
                "encoder_contradiction",
                "text_covered",
                "missing_weight",
                "missing_lexical_weight",
                *_LOGIC,
            ],
            trees=80,
            networks=1,
            rising=_SCORES,
            falling=_LOGIC,
            penalty=0.5,
            epochs=60,
        ),
        Design(["base_contradicts", "encoder_contradiction"]),
    ),
}
