"""How much of the hypothesis the text covers, weighted by rarity, and what is missing."""

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import FOUND, Aligned, Table, named
from qa_rte.lexicon.pos import Pos


def coverage_features(aligned: Aligned, settled: Array) -> Table:
    """`settled` marks hypothesis words that logic has shown to hold, such as a converted quantity."""
    matrices, grid, weight = aligned.matrices, aligned.grid, aligned.row_weight
    cells = {
        "form": matrices.lexical_levels["form"],
        "lemma": matrices.same_word,
        "spelling": matrices.spelling,
        "lexical": matrices.lexical,
        "support": matrices.support,
        "vector": matrices.vector,
        "wu_palmer": matrices.wu_palmer,
        "phrase": matrices.continues,
    }
    levels = dict(zip(cells, grid.row_max(np.array(list(cells.values()), np.float32)), strict=True))
    levels["aligned"] = aligned.links.by_row(matrices.support)
    levels["wu_palmer_aligned"] = matrices.wu_palmer_links.by_row(matrices.wu_palmer)
    best = np.maximum(np.array(list(levels.values())), settled)
    levels = dict(zip(levels, best, strict=True))
    support = levels["support"]
    found = support >= FOUND
    missing = weight * (1 - support)

    sums = {
        "found_weight": weight * support,
        "missing_weight": missing,
        "missing_words": ~found,
        "missing_lexical_weight": weight * (1 - levels["lexical"]),
        "missing_far_weight": weight * (1 - np.maximum(support, levels["vector"])) ** 2,
        "missing_aligned_weight": weight * (1 - levels["aligned"]),
        "rare_squares": weight**2,
        "found_squares": weight**2 * support,
    }
    table = named("{}", sums, grid.over_rows(np.add, np.array(list(sums.values()), np.float32)))
    table["cover_rare"] = table.pop("found_squares") / table.pop("rare_squares")
    table |= named("cover_{}", levels, grid.over_rows(np.add, best * weight) / aligned.total_weight)
    largest = {
        "missing_rarest": missing,
        "found_rarest": weight * support,
        "missing_farthest": (1 - np.maximum(support, levels["vector"])) * np.minimum(weight / 2, 1),
    }
    table |= named("{}", largest, grid.over_rows(np.maximum, np.array(list(largest.values()))))
    table |= _by_group(aligned, support)
    table |= _text_side(aligned)
    table |= _relations(aligned)
    table["cover_both_ways"] = np.sqrt(table["cover_support"] * table["text_covered"])
    table["cover_words"] = 1 - table["missing_words"] / grid.heights
    table["hypothesis_weight"] = np.log1p(aligned.total_weight)
    table["wu_palmer_similarity"] = matrices.wu_palmer_links.similarity(matrices.wu_palmer)
    return table


def _by_group(aligned: Aligned, support: Array) -> Table:
    """For each kind of hypothesis word, the weight found and the weight missing."""
    grid = aligned.grid
    pos = aligned.sentences.pos[grid.row_word]
    name = aligned.sentences.is_name[grid.row_word]
    groups = {
        "name": name,
        "verb": pos == Pos.VERB.value,
        "noun": (pos == Pos.NOUN.value) & ~name & ~aligned.row_is_focus,
        "modifier": ((pos == Pos.ADJ.value) | (pos == Pos.ADV.value)) & ~name,
        "number": pos == Pos.NUMBER.value,
        "focus": aligned.row_is_focus,
        "first": grid.row_place == 0,
        "last": grid.row_place == grid.heights[grid.row_matrix] - 1,
    }
    weights = np.array(list(groups.values())) * aligned.row_weight
    found = grid.over_rows(np.add, weights * support)
    missing = grid.over_rows(np.add, weights) - found
    return named("found_{}", groups, found) | named("missing_{}", groups, missing)


def _text_side(aligned: Aligned) -> Table:
    """What the text has beyond the hypothesis, and how alike the two are as wholes."""
    grid, sentences = aligned.grid, aligned.sentences
    weight = sentences.weight[grid.column_word]
    new = aligned.column_support < FOUND
    sums = [weight, weight * aligned.column_support, new, new & sentences.is_name[grid.column_word]]
    total, shared, new_words, new_names = grid.over_columns(np.add, np.array(sums))
    topics = sentences.topics
    hypothesis, text = topics[grid.hypotheses], topics[grid.first] + topics[grid.last - 1]
    norms = np.sqrt((hypothesis * hypothesis).sum(axis=1) * (text * text).sum(axis=1))
    return {
        "text_covered": shared / total,
        "text_repeats": np.minimum(shared / aligned.total_weight, 3),
        "text_words": np.log(np.minimum(grid.widths, 60)),
        "new_words": np.log1p(np.minimum(new_words, 12)),
        "new_names": np.log1p(np.minimum(new_names, 6)),
        "topic_cosine": (hypothesis * text).sum(axis=1) / np.maximum(norms, 1),
    }


def _relations(aligned: Aligned) -> Table:
    """Hypothesis words for which the text has only a rival, a broader word or a narrower one."""
    matrices, grid = aligned.matrices, aligned.grid
    unused = aligned.column_support[grid.cell_column] < FOUND
    rival, narrower, broader = grid.row_max(
        np.array([matrices.rival, matrices.narrower, matrices.broader]) & unused
    )
    rows = {"rival_word": rival, "narrower_word": narrower, "broader_word": broader}
    lacking = grid.row_max(matrices.lexical) < FOUND
    return named("{}", rows, grid.over_rows(np.maximum, np.array(list(rows.values())) & lacking))
