"""What the engine returns. Offsets count code points in the text as the user gave it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Result:
    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, ready for JSON."""
        return {name: _plain(getattr(self, name)) for name in self.__dataclass_fields__}


def _plain(value: Any) -> Any:
    """What `dataclasses.asdict` does, less its slow deep copy of every string and number."""
    if not isinstance(value, (Result, dict, list, tuple)):
        return value
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return type(value)(map(_plain, value))


@dataclass(frozen=True, slots=True)
class Evidence(Result):
    """A stretch of the user's text: `text[start:end]`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Decision(Result):
    """Whether a text entails a hypothesis, or answers a question."""

    score: float
    entails: bool
    label: str
    probabilities: dict[str, float]
    evidence: Evidence | None  # None when the text has no words
    answer: str | None  # for a question that the text answers


@dataclass(frozen=True, slots=True)
class Answer(Result):
    """One ranked candidate. `index` is its place in the list that was given."""

    index: int
    text: str
    score: float
    entails: bool
    evidence: Evidence | None
    answer: str | None


@dataclass(frozen=True, slots=True)
class Token(Result):
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    root: str | None
    clitics: tuple[str, str]  # what is attached before and after the stem
    stop: bool
    sense: str | None  # a WordNet 3.0 synset, such as `city.n.01`
    gloss: str | None  # that synset's English definition


@dataclass(frozen=True, slots=True)
class Link(Result):
    """Two aligned words, by their places in an explanation's word lists."""

    hypothesis: int
    text: int
    strength: float
    relation: str  # why they match: form, lemma, synonym, antonym, wu_palmer ...


@dataclass(frozen=True, slots=True)
class Contribution(Result):
    """A feature's value, and how far it moved the log-odds of entailment from those of a typical pair."""

    name: str
    value: float
    effect: float


@dataclass(frozen=True, slots=True)
class Explanation(Result):
    """The working behind a decision. Matrices have a row for each hypothesis word."""

    decision: Decision
    statement: str
    answer_type: str | None
    completed: str | None  # the statement with the answer in its slot
    hypothesis_words: list[Token]  # content words; offsets point into the hypothesis
    text_words: list[Token]  # content words of the evidence; offsets point into the text
    matrix: list[list[float]]  # Wu-Palmer between the chosen senses
    matching: list[tuple[int, int]]  # the Hungarian matching of `matrix`
    similarity: float  # 2 * that matching's weight / the number of words
    aligned: list[Link]  # the Hungarian matching over every kind of match
    clashes: list[str]  # each names a clash of number, unit, date, polarity or modality
    features: list[Contribution]  # largest effect first


@dataclass(frozen=True, slots=True)
class Claim(Result):
    """One claim of a response. `source` is the index of the source that bears on it most."""

    text: str
    start: int
    end: int
    decision: Decision
    source: int | None


@dataclass(frozen=True, slots=True)
class Verification(Result):
    supported: bool
    claims: list[Claim]
