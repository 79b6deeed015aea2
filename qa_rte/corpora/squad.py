"""SQuAD's paragraphs and answer spans as question/sentence pairs."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from qa_rte.errors import InputError
from qa_rte.store.tables import Record, Table
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.sentences import sentence_spans


def as_sentence_table(table: Table) -> Table:
    """A table in SQuAD's layout, nested or one question a row, as sentences; any other as it is."""
    if "paragraphs" in table.columns or (
        {"context", "question", "answers"} <= set(table.columns) and _has_spans(table)
    ):
        return Table(table.name, ["id", "question", "candidate", "label"], partial(_sentences, table))
    return table


def _has_spans(table: Table) -> bool:
    answers = next((record["answers"] for _, record in table.records() if record.get("answers")), None)
    return isinstance(answers[0] if isinstance(answers, list) else answers, dict)


def _sentences(table: Table) -> Iterator[tuple[int, Record]]:
    """Each sentence of a question's paragraph, labelled 1 if an answer starts in it or covers half of it."""
    for number, record in table.records():
        try:
            for paragraph in record.get("paragraphs", [{**record, "qas": [record]}]):
                context = paragraph["context"]
                offsets = OffsetMap(context)
                sentences = [offsets.span(*span) for span in sentence_spans(clean(context))]
                for asked in paragraph["qas"]:
                    answers = [_locate(context, text, start) for text, start in _answers(asked)]
                    cells = {"id": asked.get("id"), "question": asked["question"]}
                    for start, end in sentences:
                        holds = any(
                            start <= first < end or 2 * (min(end, last) - max(start, first)) >= end - start
                            for first, last in answers
                        )
                        yield number, {**cells, "candidate": context[start:end], "label": int(holds)}
        except InputError as error:
            raise InputError(f"{table.name}, entry {number}: {error}") from error
        except KeyError as error:
            raise InputError(f"{table.name}, entry {number}: there is no {error}") from error
        except (TypeError, AttributeError, ValueError) as error:
            raise InputError(
                f"{table.name}, entry {number}: contexts and answers must be text, and answer_start a number"
            ) from error


def _answers(asked: dict[str, Any]) -> list[tuple[str, int]]:
    answers = asked["answers"]
    if isinstance(answers, dict):
        return list(zip(answers["text"], map(int, answers["answer_start"]), strict=True))
    return [(answer["text"], int(answer["answer_start"])) for answer in answers]


def _locate(context: str, answer: str, start: int) -> tuple[int, int]:
    """The occurrence nearest to `start`. Offsets and spacing often drift when a set is edited."""
    found = re.finditer(r"\s+".join(map(re.escape, answer.split())), context) if answer.strip() else ()
    span = min((match.span() for match in found), key=lambda span: abs(span[0] - start), default=None)
    if span is None:
        raise InputError(f"the answer {answer[:40]!r} is not in its paragraph")
    return span
