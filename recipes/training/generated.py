"""Pairs made by rule from the training files, for behaviour that those files hardly show."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.common import bench_rows
from qa_rte.alignment.sentences import Language
from qa_rte.lexicon.pos import Pos
from qa_rte.questions import Rewriter
from qa_rte.questions.rewrite import AnswerType
from recipes.training.edits import Editable
from recipes.training.examples import RANK_SETS, Example

_SHORT_TYPES = (AnswerType.PERSON, AnswerType.PLACE, AnswerType.TIME, AnswerType.NUMBER, AnswerType.ENTITY)


def rank_rows(data: Path) -> list[dict[str, Any]]:
    rows = [row | {"set": name} for name in RANK_SETS for row in bench_rows(data, f"rank-train-{name}")]
    return [row | {"right": row["candidates"][row["labels"].index(1)]} for row in rows]


def edited_statements(language: Language, statements: Sequence[Example]) -> Iterator[Example]:
    """Each sentence against itself, itself less a modifier, and itself with one fact changed."""
    chance = random.Random(0)
    texts = {example.text: example.group for example in statements if example.source != "arentail"}
    texts |= {
        e.hypothesis: e.group
        for e in statements
        if e.source in ("general", "logic") and len(e.hypothesis) < 40
    }
    sentences = [(Editable(language, text, chance), text, group) for text, group in texts.items()]
    names = sorted({sentence.tokens[i] for sentence, _, _ in sentences for i in sentence.bare_names()})
    for sentence, text, group in sentences:
        pairs = [(text, text, "entailment")] if chance.random() < 0.3 else []
        if sentence.is_plain:
            for shorter in (sentence.without_adjective(), sentence.without_tail()):
                pairs += [(text, shorter, "entailment"), (shorter, text, "neutral")]
            negated = sentence.negated()
            pairs += [
                (text, sentence.with_other_number(), "contradiction"),
                (text, sentence.with_other_name(names), "not_entailment"),
                chance.choice([(text, negated, "contradiction"), (negated, text, "contradiction")]),
                (text, sentence.with_names_swapped(), "not_entailment"),
            ]
            if chance.random() < 0.3:
                pairs.append(
                    (sentence.hedged(), chance.choice([text, sentence.without_tail() or text]), "neutral")
                )
                some, most, every = map(sentence.quantified, ("بعض", "معظم", chance.choice(["كل", "جميع"])))
                stronger, weaker = chance.choice([(every, some), (every, most), (most, some)])
                pairs += [(stronger, weaker, "entailment"), (weaker, stronger, "neutral")]
            if restricted := sentence.restricted():
                pairs.append((*restricted, "neutral"))
        yield from (Example(t, h, label, "edited", group) for t, h, label in pairs if t and h)


def copied_statements(rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """Long and tangled sentences against themselves. No other hypothesis is as long."""
    for sentence in list(dict.fromkeys(row["right"] for row in rows))[::2]:
        yield Example(sentence, sentence, "entailment", "copied", sentence)


def filled_statements(language: Language, rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """A question's statement with its answer, or another question's, in the slot."""
    chance, rewriter = random.Random(0), Rewriter(language.analyzer, language.lexicon)
    earlier: defaultdict[AnswerType, list[str]] = defaultdict(list)
    for row in rows:
        rewrite, answer, right = (
            rewriter.rewrite(row["question"], "question"),
            row["answers"][0],
            row["right"],
        )
        if rewrite.answer_type not in _SHORT_TYPES or len(answer.split()) > 5 or answer not in right:
            continue
        question, sentence = Editable(language, row["question"], chance), Editable(language, right, chance)
        # A sentence that leaves its subject to an earlier one does not entail the statement alone.
        if any(question.lemmas[i] not in sentence.lemmas for i in question.places(Pos.NAME)):
            continue
        yield Example(right, rewrite.fill(answer), "entailment", "filled", right)
        rivals = [
            other
            for other in earlier[rewrite.answer_type][-6:]
            if not set(other.split()) & set(right.split())
        ]
        if rivals:
            yield Example(right, rewrite.fill(chance.choice(rivals)), "not_entailment", "filled", right)
        if answer not in (wrong := row["candidates"][row["hard_negative"]]) and chance.random() < 0.5:
            yield Example(wrong, rewrite.fill(answer), "neutral", "filled", right)
        earlier[rewrite.answer_type].append(answer)


def spoiled_answers(language: Language, rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """Right answers with the question's year or name changed, its verb negated, or the answer taken out."""
    chance, rewriter = random.Random(0), Rewriter(language.analyzer, language.lexicon)
    questions = [Editable(language, row["question"], chance) for row in rows]
    places, people = ([name for q in questions for name in q.names(of_places=kind)] for kind in (True, False))
    for row, asked in zip(rows, questions, strict=True):
        question, right, answer = row["question"], row["right"], row["answers"][0]
        sentence = Editable(language, right, chance)
        answer_type = rewriter.rewrite(question, "question").answer_type
        spoiled = [(sentence.with_other_number(asked.tokens), "contradiction")]
        others = [
            name for name in (places if asked.names(of_places=True) else people) if name not in asked.tokens
        ]
        spoiled.append((sentence.about_another(asked.lemmas, others), "neutral"))
        if asked.is_plain and sentence.is_plain and answer_type is not AnswerType.YES_NO:
            spoiled.append((sentence.negated(asked.lemmas), "contradiction"))
            if chance.random() < 0.15:
                spoiled.append((sentence.hedged(), "neutral"))
        if answer_type in (AnswerType.TIME, AnswerType.NUMBER) and answer in right:
            rest = right.replace(answer, " ")
            if len(rest.split()) > 3 and not Editable(language, rest + " و", chance).places(Pos.NUMBER):
                spoiled.append((rest, "neutral"))
        yield from (Example(text, question, label, "spoiled", right) for text, label in spoiled if text)


def yes_no_questions(statements: Sequence[Example]) -> Iterator[Example]:
    """A text settles هل + a statement if it entails or contradicts that statement."""
    for example in statements:
        if example.source in ("general", "news", "logic"):
            label = "neutral" if example.label == "neutral" else "entailment"
            yield example._replace(
                hypothesis=f"هل {example.hypothesis.rstrip('.')}؟", label=label, source="yes_no"
            )


def restated_questions(language: Language, statements: Sequence[Example]) -> Iterator[Example]:
    """Yes/no questions that a text settles in their own words, which for any other question is an echo."""
    chance = random.Random(0)
    for example in statements:
        sentence = Editable(language, example.hypothesis, chance)
        if example.label == "entailment" and sentence.is_plain:
            question = f"هل {example.hypothesis.rstrip('.')}؟"
            replies = [example.hypothesis, sentence.negated(), sentence.with_other_number()]
            pairs = [(text, "entailment") for text in replies if text] + [(question, "neutral")]
            yield from (Example(text, question, label, "restated", example.group) for text, label in pairs)


def unrelated(examples: Sequence[Example]) -> Iterator[Example]:
    """Hypotheses against other examples' texts.

    The written wrong pairs are all on topic: without these, nothing in common would look like a paraphrase.
    """
    chance = random.Random(0)
    written = [example for example in examples if example.source in ("general", "logic", "written", "yes_no")]
    for example in chance.sample(written, len(written) // 2):
        other = chance.choice(written)
        if other.group != example.group:
            yield example._replace(text=other.text, label="neutral", source="unrelated")


def paragraphs(rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """Whole passages, put together again from the sentences that neighbouring questions share."""
    passages = _passages(rows)
    passage_of = {sentence: passage for passage in passages for sentence in passage}
    for row in rows:
        own = passage_of.get(row["right"])
        if own is None:
            continue
        text = " ".join(own)
        yield Example(
            text, row["question"], "entailment", "paragraphs", row["right"], True, text.find(row["right"])
        )
        hard_first = [row["candidates"][row["hard_negative"]], *row["candidates"]]
        others = dict.fromkeys(passage_of[s] for s in hard_first if passage_of.get(s, own) != own)
        wrong = [" ".join(other) for other in others if row["right"] not in other]
        for index, passage in enumerate(wrong[:5]):
            yield Example(passage, row["question"], "neutral", "paragraphs", row["right"], index == 0)


def _passages(rows: Sequence[dict[str, Any]]) -> list[tuple[str, ...]]:
    runs: list[list[dict[str, Any]]] = []
    for row in rows:
        head = runs[-1][0] if runs else None
        if head and row["right"] in head["candidates"] and head["right"] in row["candidates"]:
            runs[-1].append(row)
        else:
            runs.append([row])
    shared = (
        tuple(s for s in run[0]["candidates"] if all(s in row["candidates"] for row in run))
        for run in runs
        if len(run) > 2
    )
    return [passage for passage in shared if 1 < len(passage) < 10]


def short_answers(language: Language, rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """The filled statement as a candidate, against the same frame with an answer of another type.

    Right sentences in the public sets are long, so without these a short direct answer looks wrong.
    """
    chance, rewriter = random.Random(0), Rewriter(language.analyzer, language.lexicon)
    short = [row for row in rows if len(row["answers"][0].split()) <= 8]
    rewrites = [rewriter.rewrite(row["question"], "question") for row in short]
    filled = [rewrite.fill(row["answers"][0]) for row, rewrite in zip(short, rewrites, strict=True)]
    for index, (row, rewrite) in enumerate(zip(short, rewrites, strict=True)):
        if rewrite.slot is None:
            continue
        yield Example(filled[index], row["question"], "entailment", "short", row["right"])
        if rewrite.answer_type in _SHORT_TYPES and len(row["answers"][0].split()) <= 3:
            answer_first = [row["answers"][0], *chance.choice([[], [], ["هو"], ["هي"]]), *rewrite.terms]
            yield Example(" ".join(answer_first), row["question"], "entailment", "short", row["right"])
        near = range(max(index - 3, 0), min(index + 4, len(short)))
        others = [
            i
            for i in near
            if rewrites[i].answer_type != rewrite.answer_type and short[i]["right"] != row["right"]
        ]
        for other in chance.sample(others, min(len(others), 2)):
            yield Example(filled[other], row["question"], "neutral", "short", row["right"])
        numeric = (AnswerType.TIME, AnswerType.NUMBER)
        opposite = [
            i for i in others if (rewrites[i].answer_type in numeric) != (rewrite.answer_type in numeric)
        ]
        if opposite and rewrite.answer_type in (*numeric, AnswerType.PERSON, AnswerType.PLACE):
            text = " ".join([*rewrite.terms, short[chance.choice(opposite)]["answers"][0]])
            yield Example(text, row["question"], "neutral", "short", row["right"])
