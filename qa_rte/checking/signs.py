"""The signs that a mention is the answer to a question, and not some other thing that the passage names."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.answers.model import SpanModel
from qa_rte.arrays import Array
from qa_rte.checking.clauses import Word, read_words
from qa_rte.checking.mentions import Mention, find_mentions
from qa_rte.checking.phrase import Phrase, read_phrases
from qa_rte.checking.pointer import point
from qa_rte.checking.sources import Sentence, Sources
from qa_rte.checking.stretches import find_matches
from qa_rte.checking.ties import Tie, find_ties, weakest_ties
from qa_rte.features.aligned import Table
from qa_rte.lexicon.pos import Pos
from qa_rte.models.classifiers import Scorer, probability
from qa_rte.models.pipeline import Pipeline
from qa_rte.morphology.reading import Trait
from qa_rte.questions import AnswerType, Kind, Rewrite
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import split_tokens

# Odds are cut off here, so that a very sure model is read on the scale of the one that was fitted on.
_SUREST = 5.0
# An answer that repeats this much of the question is a sentence, and is its own statement.
_SENTENCE_ECHO = 0.6
_NAMES = (AnswerType.PERSON, AnswerType.PLACE)
_EXPLANATIONS = (AnswerType.REASON, AnswerType.MANNER)


class Trial(NamedTuple):
    """A mention of option number `option`, and the completed statement."""

    option: int
    mention: Mention
    statement: str
    is_unfit: bool  # it only repeats the question, or gives a date for a person or a place
    is_denied: bool
    # The statement completed in the passage's own words, against which other wording is checked.
    own_statement: str
    signs: dict[str, float]
    question: str
    text: str
    passage: str
    near: list[Sentence]


def find_trials(
    pipeline: Pipeline, spans: SpanModel, question: str, options: list[str], passage: Sources
) -> list[Trial]:
    """At least one trial for each option. The passage must hold a word."""
    language = pipeline.language
    question, rewrite = _asking(pipeline, question)
    terms = list(rewrite.terms) or split_tokens(clean(question))
    asked, *answers = read_phrases(language, [" ".join(terms), *options])
    has_polarity = not _negates(asked) and rewrite.answer_type not in _EXPLANATIONS
    found = find_mentions(language, passage, asked, answers)
    pointers = point(language, spans, rewrite, (mention.sentence for one in found for mention in one.found))
    trials = []
    for number, mentions in enumerate(found):
        option, answer = options[number], answers[number]
        is_sentence = mentions.echo >= _SENTENCE_ECHO and len(answer.words) > len(asked.words)
        statement = option if is_sentence else rewrite.fill(option)
        is_date = all(
            kind == "date" for kind, word in zip(answer.kinds, answer.words, strict=True) if word.is_content
        )
        is_unfit = not mentions.says_something or (
            is_date and bool(answer.quantities) and rewrite.answer_type in _NAMES
        )
        for mention in mentions.found:
            sentence, clause = mention.sentence, _clause_of(mention)
            pointer = pointers[sentence]
            trials.append(
                Trial(
                    number,
                    mention,
                    statement,
                    is_unfit,
                    has_polarity and mention.is_negated and not _negates(answer),
                    rewrite.fill(pointer.wording(mention.places)),
                    pointer.signs(mention.places)
                    | _type_signs(rewrite)
                    | _question_signs(mention, clause, asked.words, rewrite.focus),
                    question,
                    sentence.text_for(asked.lemmas),
                    passage.texts[0],
                    mentions.near,
                )
            )
    return trials


def sign_table(pipeline: Pipeline, ties: Scorer, trials: list[Trial]) -> Table:
    """A row a trial: where its mention stands, how its statement is tied together, and the model's odds."""
    asked = [(text, trial.question) for trial in trials for text in (trial.text, trial.passage)]
    here, anywhere = model_odds(pipeline, asked, "question")[0].reshape(-1, 2).T
    stated, contradicts = model_odds(
        pipeline, [(trial.text, trial.statement) for trial in trials], "statement"
    )
    table = {name: np.array([trial.signs[name] for trial in trials], np.float32) for name in trials[0].signs}
    return table | {
        "sentence_answers": here,
        "sentence_falls_short": np.minimum(here - anywhere, 0),
        "statement_holds": stated,
        "statement_contradicted": probability(contradicts),
        "statement_tied": weakest_ties(ties, _ties(pipeline.language, trials)),
    }


def _ties(language: Language, trials: list[Trial]) -> list[list[Tie]]:
    """Those of each completed statement, in its mention's sentence."""
    statements = read_phrases(language, (trial.statement for trial in trials))
    matches = find_matches(
        language, [(one, trial.near) for one, trial in zip(statements, trials, strict=True)]
    )
    return [
        find_ties(statement, (near[trial.near.index(trial.mention.sentence)],), near)
        for statement, trial, near in zip(statements, trials, matches, strict=True)
    ]


def model_odds(pipeline: Pipeline, pairs: list[tuple[str, str]], kind: Kind) -> Array:
    """Two rows: the log-odds of entailment and of contradiction. Each distinct pair is read once."""
    places = {pair: place for place, pair in enumerate(dict.fromkeys(pairs))}
    odds = np.array(pipeline.read(list(places), [kind] * len(places)).odds)
    return np.clip(odds[:, [places[pair] for pair in pairs]], -_SUREST, _SUREST)


def _asking(pipeline: Pipeline, question: str) -> tuple[str, Rewrite]:
    """The question that has the slot. The answers that it offers to choose from are not part of it."""
    rewrite = pipeline.rewriter.rewrite(question, "question")
    rewrite = rewrite.parts[0] if rewrite.parts else rewrite
    (words,) = read_words(pipeline.language, [split_tokens(clean(question))])
    if any(word.is_among("choices") for word in words):
        kept = set(split_tokens(clean(rewrite.statement)))
        terms = tuple(term for term in rewrite.terms if term in kept)
        if terms and terms != rewrite.terms:
            return " ".join(terms), replace(rewrite, terms=terms)
    return question, rewrite


def _clause_of(mention: Mention) -> range:
    """The tokens of the clauses that hold the mention."""
    words, places = mention.sentence.words, mention.places
    if not places:
        return range(len(words))
    clauses = [one for one in mention.sentence.clauses if one.start <= places[-1] and places[0] < one.stop]
    return range(clauses[0].start, clauses[-1].stop)


def _question_signs(
    mention: Mention, clause: range, asked: list[Word], focus: str | None
) -> dict[str, float]:
    """What of the question stands in another sentence or clause, and not with the mention."""
    overlap = mention.asked
    is_inside = (overlap.columns >= clause.start) & (overlap.columns < clause.stop)
    held = overlap.known.max(axis=1)
    outside = held - (overlap.known * is_inside).max(axis=1)
    words = [asked[row] for row in overlap.rows]
    is_head = np.array([word.pos == Pos.VERB or word.text == focus for word in words])
    is_head[0] |= not is_head.any()
    return {
        "best_cover": mention.best_cover,
        "cover_short": mention.cover - mention.best_cover,
        "sentence_length": np.log(len(mention.sentence.words)),
        "outside_clause": (outside * ~overlap.is_name) @ overlap.weights / overlap.weights.sum(),
        "head_outside_clause": (outside * is_head).max(),
        "head_in_clause": ((held - outside) * is_head).max(),
    }


def _type_signs(rewrite: Rewrite) -> dict[str, float]:
    return {
        "asks_quantity": rewrite.answer_type in (AnswerType.TIME, AnswerType.NUMBER),
        "asks_name": rewrite.answer_type in _NAMES,
        "asks_explanation": rewrite.answer_type in _EXPLANATIONS,
    }


def _negates(phrase: Phrase) -> bool:
    return any(word.traits & Trait.NEGATOR for word in phrase.words)
