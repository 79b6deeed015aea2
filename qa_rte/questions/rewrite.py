"""What a question becomes: a statement with a typed slot."""

from dataclasses import dataclass, field
from enum import StrEnum

from qa_rte.questions.slot import Slot


class AnswerType(StrEnum):
    PERSON = "person"
    PLACE = "place"
    TIME = "time"
    NUMBER = "number"
    ENTITY = "entity"
    DEFINITION = "definition"
    REASON = "reason"
    MANNER = "manner"
    LIST = "list"
    YES_NO = "yes_no"


@dataclass(frozen=True)
class Rewrite:
    """A question as a statement, or a statement as it was given.

    `terms` are the cleaned tokens that a candidate should match, and `focus` is the one among them that
    names what is asked for. `dimension` is what a number should measure; it is None for a plain count.
    A post that asks several questions has one of `parts` for each, and the type and slot of the first.
    """

    statement: str
    answer_type: AnswerType | None
    is_question: bool
    terms: tuple[str, ...]
    focus: str | None = None
    dimension: str | None = None
    parts: tuple["Rewrite", ...] = ()
    slot: Slot | None = field(default=None, repr=False)

    def fill(self, answer: str) -> str:
        """The statement with `answer` in its slot. A statement without a slot comes back as it is."""
        return self.slot.fill(answer) if self.slot else self.statement
