"""Decide whether a passage supports a short answer."""

import numpy as np

from qa_rte.answers.model import shipped_span_model
from qa_rte.arrays import Array
from qa_rte.checking.fitted import scorer
from qa_rte.checking.signs import Trial, find_trials, model_odds, sign_table
from qa_rte.checking.sources import Sources
from qa_rte.decisions import DECIMALS, Decider
from qa_rte.models.classifiers import probability
from qa_rte.models.pipeline import Pipeline
from qa_rte.questions import AnswerType
from qa_rte.results import Decision, Evidence
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens, token_spans

# What is left of the score of an answer that the passage lacks or denies, or that cannot fill the slot.
_RULED_OUT = 0.05
# In log-odds: a mention that fits the slot is itself some sign that its sentence answers.
_LEEWAY = 1.0


def validate(decider: Decider, question: str, options: list[str], passage: str) -> Decision:
    """The decision for the best supported option; the first of equals."""
    pipeline = decider.pipeline
    sources = Sources(pipeline.language, [passage])
    if not sources.sentences:
        return decider.decision(0.0, 0.0, None, None)
    rewrite = pipeline.rewriter.rewrite(question, "question")
    if rewrite.answer_type is AnswerType.YES_NO:
        (settled,) = decider.decide([(passage, question)], "question")
        (affirmed,) = decider.decide([(passage, rewrite.statement)], "statement")
        replies = [_reply(decider, passage, settled, affirmed, option) for option in options]
        return max(replies, key=lambda decision: decision.score)
    trials = find_trials(pipeline, shipped_span_model(), question, options, sources)
    table = sign_table(pipeline, scorer("statement"), trials)
    # However well placed a mention is, it is no answer unless its sentence answers the question.
    odds = np.minimum(scorer("question").log_odds(table), table["sentence_answers"] + _LEEWAY)
    scores = (probability(odds) * _presence(pipeline, trials, table["statement_holds"])).round(DECIMALS)
    best = int(scores.argmax())
    trial = trials[best]
    against = 1.0 if trial.is_denied else float(table["statement_contradicted"][best])
    return _decision(
        decider, float(scores[best]), against, trial.mention.sentence.evidence, options[trial.option]
    )


def _presence(pipeline: Pipeline, trials: list[Trial], stated: Array) -> Array:
    """The chance that each mention says what its option says. Only other wording needs the model."""
    is_out = np.array(
        [trial.is_unfit or trial.is_denied or trial.mention.lacks_particular for trial in trials]
    )
    presence = np.where(is_out, _RULED_OUT, 1.0)
    reworded = [at for at, trial in enumerate(trials) if not is_out[at] and not trial.mention.is_literal]
    if reworded:
        pairs = [(trials[at].own_statement, trials[at].statement) for at in reworded]
        presence[reworded] = probability(
            np.maximum(stated[reworded], model_odds(pipeline, pairs, "statement")[0])
        )
    return presence


def _reply(decider: Decider, passage: str, settled: Decision, affirmed: Decision, option: str) -> Decision:
    """A reply to a yes/no question: its yes or no must be the passage's, and the rest must hold.

    `settled` is the decision for the question, and `affirmed` that for its statement.
    """
    replies = word_lists("replies")
    first, second, *_ = (*split_tokens(fold(clean(option))), ".")
    is_yes = (replies["openers"] | word_lists("responses")["verdicts"]).get(first)
    says_no = settled.answer == replies["no"]
    basis = settled if says_no else max(settled, affirmed, key=lambda decision: decision.score)
    score, rest = basis.score, option
    # لا before a word negates that word, and is no reply of its own.
    if is_yes is not None and (is_yes or not is_word(second)):
        rest = option[token_spans(option)[0][1] :]
        if is_yes == says_no:
            return _decision(decider, round(score * _RULED_OUT, DECIMALS), score, basis.evidence, option)
    if any(map(is_word, split_tokens(clean(rest)))):
        score = min(score, decider.decide([(passage, rest)], "statement")[0].score)
    return _decision(decider, score, 0.0, basis.evidence, option)


def _decision(
    decider: Decider, score: float, against: float, evidence: Evidence | None, option: str
) -> Decision:
    """`against` is the chance that the passage contradicts the option, if it does not support it."""
    answer = option if score >= decider.threshold else None
    return decider.decision(score, round((1 - score) * against, DECIMALS), evidence, answer)
