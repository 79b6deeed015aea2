"""A decision in the terminal, and as added columns of a file."""

from typing import TYPE_CHECKING, Any

from qa_rte.cli.output import print_json, print_table

if TYPE_CHECKING:
    from qa_rte.results import Decision

COLUMNS = ("score", "entails", "predicted_label", "evidence", "answer")


def decision_cells(decision: "Decision") -> tuple[Any, ...]:
    evidence = decision.evidence and decision.evidence.text
    return decision.score, decision.entails, decision.label, evidence, decision.answer


def decision_lines(decision: "Decision") -> list[tuple[str, Any]]:
    odds = ", ".join(f"{label} {share:.3f}" for label, share in decision.probabilities.items())
    lines = [
        ("label", decision.label),
        ("score", decision.score),
        ("probabilities", odds),
        ("answer", decision.answer),
        ("evidence", decision.evidence and decision.evidence.text),
    ]
    return [line for line in lines if line[1] is not None]


def print_decision(decision: "Decision", as_json: bool) -> None:
    if as_json:
        print_json(decision.to_dict())
    else:
        print_table(decision_lines(decision))
