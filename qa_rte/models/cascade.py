"""The cascade: the base model settles the clear pairs, and a cross-encoder reads those left open.

A model's `card.encoders` holds the fields of a `Stage` for each kind of pair.
"""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders import CrossEncoder
from qa_rte.errors import ResourceError
from qa_rte.features.aligned import Table
from qa_rte.features.encoded import Encoded, Located, encode
from qa_rte.models.classifiers import Network, Scorer, feature_matrix, probability
from qa_rte.models.model import KINDS, Head, Model
from qa_rte.questions.rewrite import AnswerType

if TYPE_CHECKING:
    from qa_rte.models.pipeline import Reading

GATE = "encoded"
FEATURES = (
    "encoder_margin",
    "encoder_contradiction",
    "encoder_context_gain",
    "encoder_probe",
    "encoder_same_story",
    "encoder_settles",
)
# The log of how many times longer than a headline another headline may be.
_HEADLINE_RATIO = 0.5


@dataclass(frozen=True)
class Stage:
    """An encoder, the gate before it, and a linear `probe` of its hidden states.

    A pair is open if the base's log-odds are above `floor`. The base knows least about a paraphrase with
    no shared word, so a pair is open as well if its sides are at least `likeness` alike in topic while
    under `overlap` of the hypothesis is found word for word, or if it is shorter than `short` characters,
    which costs little. The defaults leave every pair open.
    """

    source: str
    floor: float = -1e9
    likeness: float = 1.0
    overlap: float = 0.0
    short: int = 0
    probe: list[float] = field(default_factory=list)
    # A second probe and its bias, for two headlines that report one story.
    story_probe: list[float] = field(default_factory=list)

    def is_open(self, reading: "Reading", vetoes: tuple[str, ...]) -> Array:
        """Decided from each pair alone. No encoder could save a vetoed pair, so it is not open."""
        table = reading.table
        lengths = np.array(
            [pair.pieces[-1].end + len(pair.hypothesis) if pair.pieces else 0 for pair in reading.pairs]
        )
        is_open = (reading.odds.entails > self.floor) | (lengths < self.short)
        if self.overlap:
            is_open |= (table["cover_lexical"] < self.overlap) & (table["topic_cosine"] >= self.likeness)
        if vetoes:
            is_open &= ~feature_matrix(table, vetoes).any(axis=1)
        return is_open & (reading.spans[:, 1] > 0)

    def read(self, reading: "Reading", rows: Array, analyzer: str, *, as_statement: bool) -> Encoded:
        located = []
        for row in rows.tolist():
            pair, part = reading.pairs[row], reading.parts[row]
            hypothesis = pair.hypothesis
            if as_statement:
                hypothesis = part.statement + "." if part.is_question else part.statement
            start, end = reading.spans[row].tolist()
            located.append(Located(pair.text, pair.pieces, start, end, hypothesis))
        return encode(CrossEncoder(self.source), analyzer, located)


def stages(model: Model) -> dict[str, Stage]:
    try:
        return {kind: Stage(**model.card.encoders[kind]) for kind in KINDS}
    except (KeyError, TypeError) as error:
        raise ResourceError(f"the model's encoders cannot be read ({error}); upgrade qa-rte") from error


def check_encoders(model: Model) -> None:
    """Report a missing extra or folder now. Nothing is loaded."""
    for stage in stages(model).values():
        CrossEncoder(stage.source)


def encoder_features(model: Model, reading: "Reading") -> Table:
    """The `FEATURES` of each pair, which are 0 where it is not open, and `GATE`, which says where it is.

    Where there is an inference model, it alone reads a yes/no question, as a statement: to a reranker,
    the plainest answer to one looks like an echo of it.
    """
    table = {name: np.zeros(len(reading.pairs), np.float32) for name in (GATE, *FEATURES)}
    by_kind, analyzer = stages(model), model.card.analyzer
    is_yes_no = np.array([part.answer_type is AnswerType.YES_NO for part in reading.parts], bool)
    for kind, stage in by_kind.items():
        of_kind = (reading.table["is_question"] > 0) == (kind == "question")
        is_open = of_kind & stage.is_open(reading, model.heads[kind].vetoes)
        table[GATE][is_open] = 1
        rows = np.flatnonzero(is_open & is_yes_no)
        if len(rows) and CrossEncoder(by_kind["statement"].source).is_inference_model:
            encoded = by_kind["statement"].read(reading, rows, analyzer, as_statement=True)
            table["encoder_settles"][rows] = _not_neutral(encoded)
            is_open[rows] = False
        rows = np.flatnonzero(is_open)
        if len(rows):
            encoded = stage.read(reading, rows, analyzer, as_statement=kind == "statement")
            table["encoder_margin"][rows] = encoded.margin
            table["encoder_contradiction"][rows] = encoded.contradiction
            table["encoder_context_gain"][rows] = encoded.context_gain
            if stage.probe:
                table["encoder_probe"][rows] = encoded.pooled @ np.array(stage.probe)
            if stage.story_probe:
                odds = encoded.pooled @ np.array(stage.story_probe[:-1]) + stage.story_probe[-1]
                table["encoder_same_story"][rows] = same_story(odds, reading.table["length_ratio"][rows])
    return table


def same_story(odds: Array, length_ratio: Array) -> Array:
    """A text much longer than its hypothesis is no second headline, whatever it sounds like."""
    return probability(odds) * (length_ratio < _HEADLINE_RATIO)


def _not_neutral(encoded: Encoded) -> Array:
    """The log-odds that the text entails or contradicts, either of which answers a yes/no question."""
    return np.logaddexp(encoded.margin + np.logaddexp(0, encoded.contradiction), encoded.contradiction)


def with_encoder(base: Model, source: str | Path) -> Model:
    """A model to train on top of: `base`, less any encoders of its own, and the cross-encoder `source`.

    Nothing is known yet of the encoder, so it reads every pair and counts as much as the base.
    """
    base = [link for link in base.chain if not any(below.card.encoders for below in link.chain)][-1]
    stage = asdict(Stage(str(CrossEncoder(source).source)))
    mean = Network((np.full((3, 1), 0.5),), (np.zeros(1),))
    scorer = Scorer(("base_entails", "encoder_margin", "encoder_settles"), (mean,), (1.0,), 0.0, np.zeros(3))
    heads: dict[str, Head] = {}
    for link in base.chain:
        heads |= {kind: Head(scorer, None, head.vetoes, GATE) for kind, head in link.heads.items()}
    return Model(replace(base.card, name="encoder", encoders=dict.fromkeys(KINDS, stage)), heads, base)
