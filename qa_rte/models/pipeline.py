"""Run a model on pairs of strings: prepare, align, choose the evidence, and decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from qa_rte.alignment.language import load_language
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.errors import ResourceError
from qa_rte.features.aligned import Table
from qa_rte.features.extractor import AlignmentExtractor, Extractor, feature_names, whole_table
from qa_rte.features.hypotheses import Prepared, prepare
from qa_rte.features.paper import PaperExtractor
from qa_rte.models.cascade import check_encoders, encoder_features
from qa_rte.models.classifiers import feature_matrix
from qa_rte.models.model import Model, Odds
from qa_rte.questions import Kind, Rewriter
from qa_rte.questions.rewrite import Rewrite
from qa_rte.results import Evidence
from qa_rte.text.normalize import OffsetMap

_EXTRACTORS: dict[str, Callable[[Language], Extractor]] = {
    "alignment": AlignmentExtractor,
    "paper": PaperExtractor,
}
# The log-odds of a text without words: its score rounds to zero.
BLANK_ODDS = -30.0


@dataclass
class Reading:
    """One row for each pair: the features of its evidence, and the model's odds.

    `parts[i]` is the question or sentence of the hypothesis that decided pair `i`, and `options[i]` is
    which of the stretches tried for it is the evidence. A text without words has the span (0, 0).
    """

    pairs: list[Prepared]
    parts: list[Rewrite]
    options: Array
    spans: Array
    table: Table
    odds: Odds

    def take(self, rows: Array) -> "Reading":
        return Reading(
            [self.pairs[row] for row in rows.tolist()],
            [self.parts[row] for row in rows.tolist()],
            self.options[rows],
            self.spans[rows],
            {name: column[rows] for name, column in self.table.items()},
            Odds(self.odds.entails[rows], self.odds.contradicts[rows]),
        )

    def features_for_training(self) -> Table:
        """The columns that a model built on top of this one reads."""
        return self.table | self.odds.as_base()

    def evidence(self, index: int) -> Evidence | None:
        text, pieces, *_ = self.pairs[index]
        if not pieces:
            return None
        if len(pieces) == 1:
            start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        else:
            start, end = OffsetMap(text).span(*self.spans[index].tolist())
        return Evidence(text[start:end], start, end)


class Pipeline:
    def __init__(self, model: Model, analyzer: str | None = None, senses: str | None = None) -> None:
        self.model = model
        self._root, *self._refiners = model.chain
        if self._root.card.feature_set not in _EXTRACTORS:
            raise ResourceError(f"unknown feature set {self._root.card.feature_set!r}; upgrade qa-rte")
        card = model.card
        self.language = load_language(
            analyzer or card.analyzer, senses or card.senses, tuple(card.resources.items())
        )
        self.rewriter = Rewriter(self.language.analyzer, self.language.lexicon)
        self.extractor = _EXTRACTORS[self._root.card.feature_set](self.language)
        self.feature_names = [*feature_names(self.extractor), "is_question"]
        for link in model.chain:
            if link.card.encoders:
                check_encoders(link)
        if not any(link.card.encoders for link in model.chain):
            # A feature that this version lacks is reported now, not at the first pair of its kind.
            model.judge(dict.fromkeys(self.feature_names, np.arange(2)))

    def read(self, pairs: Sequence[tuple[str, str]], kinds: Sequence[Kind | None]) -> Reading:
        """Score (text, hypothesis) pairs. Each kind is `"question"`, `"statement"`, or None to guess."""
        return self.read_prepared(prepare(self.rewriter, pairs, kinds))

    def read_prepared(self, pairs: list[Prepared]) -> Reading:
        """Each part of a hypothesis goes through the whole chain before the deciding one is chosen."""
        split = [(index, part) for index, item in enumerate(pairs) for part in item.parts or [item.rewrite]]
        reading = self._read_with_root([pairs[index] for index, _ in split], [part for _, part in split])
        for model in self._refiners:
            if model.card.encoders:
                reading.table |= encoder_features(model, reading)
            reading.odds = model.refine(reading.table, reading.odds)
            reading.odds.entails[reading.spans[:, 1] == 0] = BLANK_ODDS
        if len(split) == len(pairs):
            return reading
        # Any one of a post's questions may be answered, but every sentence of a statement must hold.
        merit = np.where(reading.table["is_question"] > 0, 1, -1) * reading.odds.entails
        return reading.take(_first_best(np.array([index for index, _ in split]), merit))

    def _read_with_root(self, pairs: list[Prepared], parts: list[Rewrite]) -> Reading:
        """A row for each of `parts`, against the text of its pair."""
        worded = [index for index, item in enumerate(pairs) if item.pieces and item.parts]
        owner = np.array(worded, np.int64)
        is_question = np.array([item.rewrite.is_question for item in pairs], bool)
        options, spans = np.zeros(len(pairs), np.int64), np.zeros((len(pairs), 2), np.int64)
        odds = Odds(np.full(len(pairs), BLANK_ODDS), np.full(len(pairs), BLANK_ODDS))
        values = np.zeros((len(self.feature_names), len(pairs)), np.float32)
        values[-1] = is_question

        for rows in self.extractor.extract([(pairs[index].pieces, parts[index]) for index in worded]):
            row_owner = owner[rows.pairs]
            table = whole_table(rows, self.feature_names) | {"is_question": is_question[row_owner]}
            found = self._root.judge(table)
            kept, option = _best_options(rows.pairs, found.entails, table["is_question"])
            pair = row_owner[kept]
            options[pair], spans[pair] = option, rows.spans[kept]
            odds.entails[pair], odds.contradicts[pair] = found.entails[kept], found.contradicts[kept]
            values[:, pair] = feature_matrix(table, self.feature_names)[kept].T
        return Reading(pairs, parts, options, spans, dict(zip(self.feature_names, values, strict=True)), odds)


def _best_options(parts: Array, entails: Array, is_question: Array) -> tuple[Array, Array]:
    """For each part, the row of its evidence and which of its options that is.

    Where nothing entails a statement, the closest sentence is kept: it is the one that may contradict it.
    """
    kept = _first_best(parts, np.where(is_question, entails, np.maximum(entails, 0)))
    return kept, kept - np.searchsorted(parts, parts[kept])


def _first_best(groups: Array, merit: Array) -> Array:
    """The index of the first largest merit in each run of equal `groups`."""
    order = np.lexsort((-merit.round(9), groups))
    return order[np.flatnonzero(np.diff(groups, prepend=-1))]
