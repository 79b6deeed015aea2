"""Show the working behind a decision."""

import numpy as np

from qa_rte.alignment.matrices import STRENGTH, Matrices
from qa_rte.analysis import describe
from qa_rte.decisions import Decider
from qa_rte.features.aligned import Aligned, Table
from qa_rte.features.modality import supposed_links
from qa_rte.features.polarity import polarity_features
from qa_rte.features.quantities import quantity_features
from qa_rte.lexicon.relations import Relation
from qa_rte.models.model import Model
from qa_rte.questions import AnswerType, Kind
from qa_rte.results import Contribution, Explanation, Link, Token
from qa_rte.text.normalize import clean

_DECIMALS = 4


def explain(decider: Decider, text: str, hypothesis: str, kind: Kind | None) -> Explanation:
    pipeline = decider.pipeline
    reading = pipeline.read([(text, hypothesis)], [kind])
    (decision,), (pair,), (part,) = decider.decisions(reading), reading.pairs, reading.parts
    rewrite = part if part.is_question else pair.rewrite
    has_slot = decision.answer and part.answer_type is not AnswerType.YES_NO
    heading = (
        decision,
        rewrite.statement,
        rewrite.answer_type and rewrite.answer_type.value,
        part.fill(decision.answer or "") if has_slot else None,
    )
    if decision.evidence is None:
        return Explanation(*heading, [], [], [], [], 0.0, [], [], [])

    batch, options = pipeline.extractor.align((pair.pieces, part))
    chosen = reading.options[:1]
    grid = batch.grid(np.arange(1), options.grid.first[chosen], options.grid.last[chosen])
    sentences, matrices = batch.sentences, type(options)(batch.sentences, grid)
    first, last, own = int(grid.first[0]), int(grid.last[0]), int(grid.hypotheses[0])
    tokens = describe(sentences, range(first, last), text, batch.pieces[first].start)
    tokens |= describe(
        sentences, range(own, own + 1), hypothesis, max(clean(hypothesis).find(part.statement), 0)
    )
    by_wu_palmer = matrices.wu_palmer_links
    is_copy = "is_copy" in reading.table and reading.table["is_copy"][0]
    return Explanation(
        *heading,
        hypothesis_words=[tokens[index] for index in sentences.token_of[grid.row_word].tolist()],
        text_words=[tokens[index] for index in sentences.token_of[grid.column_word].tolist()],
        matrix=next(grid.matrices(matrices.wu_palmer)).astype(float).round(_DECIMALS).tolist(),
        matching=list(zip(by_wu_palmer.rows.tolist(), by_wu_palmer.columns.tolist(), strict=True)),
        similarity=round(float(by_wu_palmer.similarity(matrices.wu_palmer)[0]), _DECIMALS),
        aligned=_links(matrices),
        clashes=[] if is_copy else _clashes(Aligned(matrices, [part]), tokens, text, hypothesis),
        features=_contributions(
            pipeline.model, reading.table, "question" if part.is_question else "statement"
        ),
    )


def _links(matrices: Matrices) -> list[Link]:
    levels = matrices.lexical_levels | matrices.semantic_levels
    links = []
    for row, column, cell in zip(
        matrices.links.rows, matrices.links.columns, matrices.links.cells, strict=True
    ):
        if matrices.opposed[cell]:
            relation = "converse" if matrices.relations[cell] & Relation.CONVERSE else "antonym"
        elif matrices.rival[cell]:
            relation = "rival"
        else:
            relation = max((levels[name][cell] * STRENGTH[name], name) for name in levels)[1]
        links.append(Link(int(row), int(column), round(float(matrices.support[cell]), _DECIMALS), relation))
    return links


def _clashes(aligned: Aligned, tokens: dict[int, Token], text: str, hypothesis: str) -> list[str]:
    def quote(source: str, indexes: range) -> str:
        return f"«{source[tokens[indexes[0]].start : tokens[indexes[-1]].end]}»"

    clashes = [
        f"{clash.kind}: the text has {quote(text, clash.stated)}, not {quote(hypothesis, clash.claimed)}"
        for clash in quantity_features(aligned).clashes
    ]
    token_of, negated = aligned.sentences.token_of, aligned.scopes.negated
    antonym = aligned.matrices.relations[aligned.links.cells] & Relation.ANTONYM.value != 0
    clashing = polarity_features(aligned).clashing_links
    supposed = supposed_links(aligned) & (aligned.rewrites[0].answer_type is not AnswerType.YES_NO)
    for link, (h, t) in enumerate(zip(aligned.link_h, aligned.link_t, strict=True)):
        claimed, stated = (f"«{tokens[token_of[word]].text}»" for word in (h, t))
        if clashing[link]:
            side, word = ("text", stated) if negated[t] else ("hypothesis", claimed)
            clashes.append(f"polarity: only the {side} negates {word}")
        elif supposed[link]:
            clashes.append(f"modality: the text does not assert {stated}")
        elif antonym[link] and negated[h] == negated[t]:
            clashes.append(f"polarity: the text has {stated}, the opposite of {claimed}")
    return clashes


def _contributions(model: Model, table: Table, kind: str) -> list[Contribution]:
    """Set each feature in turn to its typical value, and see how far the log-odds move."""
    typical: dict[str, float] = {}
    for link in model.chain:
        if head := link.heads.get(kind):
            typical |= dict.fromkeys(head.vetoes, 0.0)
            typical |= zip(head.entails.features, head.entails.typical.tolist(), strict=True)
    names = [name for name in typical if name in table]
    trials = {name: np.repeat(column.astype(np.float32), len(names) + 1) for name, column in table.items()}
    vetoes = {name for link in model.chain for head in link.heads.values() for name in head.vetoes}
    for trial, name in enumerate(names, 1):
        trials[name][trial] = 0 if name in vetoes else typical[name]
    actual, *without = model.judge(trials).entails.tolist()
    contributions = [
        Contribution(name, round(float(table[name][0]), _DECIMALS), round(actual - odds, _DECIMALS))
        for name, odds in zip(names, without, strict=True)
    ]
    return sorted(contributions, key=lambda contribution: -abs(contribution.effect))
