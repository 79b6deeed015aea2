"""The published word measures: the best score over two words' senses, with the route that gave it."""

from collections.abc import Callable

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon.closest import best_pairs, select
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.measures.formulas import Synsets
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.senses.kalta import VERBS, VERBS_WITHOUT_ROOTS, Decay, Kalta, Route, shortest_route

Formula = Callable[[Synsets], Array]


def best_senses(formula: Formula, words: WordPairs) -> Scored:
    best = best_pairs(*words.sides(words.senses), lambda a, b: formula(Synsets(words.taxonomy, a, b)))

    def working(pair: int) -> Working:
        if best.a[pair] < 0:
            return words.unknown(words.senses, pair)
        return show_synsets(words.taxonomy, best.a[pair], best.b[pair])

    return Scored(best.score, working)


def awss(words: WordPairs) -> Scored:
    return _nouns(words, Kalta(words.lexicon))


def kalta_a(words: WordPairs) -> Scored:
    return _nouns(words, words.knowledge.kalta())


def kalta_f(words: WordPairs) -> Scored:
    kalta = Kalta(words.lexicon)
    route = kalta.nouns(*words.sides(kalta.as_nouns(words.verbs_by_root)))
    return _by_route(words, kalta, route, VERBS, words.verbs, words.verbs)


def kalta_f_no_roots(words: WordPairs) -> Scored:
    route = shortest_route(words.taxonomy, *words.sides(words.verbs))
    return _by_route(words, Kalta(words.lexicon), route, VERBS_WITHOUT_ROOTS, words.verbs, words.verbs)


def kalta_f_fallback(words: WordPairs) -> Scored:
    """KalTa-F, but in the verb taxonomy where a verb leads to no noun."""
    nouns = Kalta(words.lexicon).as_nouns(words.verbs_by_root)
    return _either(words.known(nouns, nouns), kalta_f(words), kalta_f_no_roots(words))


def kalta_af(words: WordPairs) -> Scored:
    """Either word may be the verb."""
    kalta = words.knowledge.kalta()
    derived, nouns, verbs = kalta.as_nouns(words.verbs), words.nouns, words.verbs
    forward = kalta.nouns(select(derived, words.a), select(nouns, words.b))
    backward = kalta.nouns(select(nouns, words.a), select(derived, words.b))
    verb_first = _by_route(words, kalta, forward, kalta.noun_decay, verbs, nouns)
    noun_first = _by_route(words, kalta, backward, kalta.noun_decay, nouns, verbs)
    return _either(
        np.isnan(noun_first.scores) | (verb_first.scores >= noun_first.scores), verb_first, noun_first
    )


def show_synset(taxonomy: Taxonomy, synset: int) -> Working:
    return {"name": taxonomy.name(synset), "arabic": taxonomy.arabic(synset), "gloss": taxonomy.gloss(synset)}


def show_synsets(taxonomy: Taxonomy, a: int, b: int) -> Working:
    """Two senses and, if they meet, the path between them."""
    shown: Working = {"senses": [show_synset(taxonomy, a), show_synset(taxonomy, b)]}
    (lcs,), (depth,), (length,) = (field.tolist() for field in taxonomy.meet(np.array([a]), np.array([b])))
    if depth:
        steps = [show_synset(taxonomy, step) for step in taxonomy.path(int(a), int(b))]
        shown |= {"ancestor": show_synset(taxonomy, lcs), "depth": depth, "length": length, "path": steps}
    return shown


def _nouns(words: WordPairs, kalta: Kalta) -> Scored:
    route = kalta.nouns(*words.sides(words.nouns))
    return _by_route(words, kalta, route, kalta.noun_decay, words.nouns, words.nouns)


def _by_route(
    words: WordPairs, kalta: Kalta, route: Route, decay: Decay, first: Ragged, second: Ragged
) -> Scored:
    """`first` and `second` are the senses that the two words need for the measure to know them."""
    known = words.known(first, second)

    def working(pair: int) -> Working:
        if kalta.sumo and route.in_sumo[pair]:
            hierarchy, names = kalta.sumo.hierarchy, kalta.sumo.names
            ends = route.a[pair : pair + 1], route.b[pair : pair + 1]
            concepts = [*hierarchy.meet(*ends).lcs, *hierarchy.path(*(end.item() for end in ends))]
            ancestor, *steps = (
                {"name": names[c], "arabic": [], "gloss": "a concept of SUMO"} for c in concepts
            )
            counts = {"depth": route.depth.item(pair), "length": route.length.item(pair)}
            return {"senses": [steps[0], steps[-1]], "ancestor": ancestor, **counts, "path": steps}
        if min(route.a[pair], route.b[pair]) >= 0:
            return show_synsets(words.taxonomy, route.a[pair], route.b[pair])
        sides = zip(words.pairs[pair], (first[words.a[pair]], second[words.b[pair]]), strict=True)
        return {"unknown": [text for text, senses in sides if not len(senses)]}

    return Scored(np.where(known, decay(route.length, route.depth), np.nan), working)


def _either(use_first: Array, first: Scored, second: Scored) -> Scored:
    scores = np.where(use_first, first.scores, second.scores)
    return Scored(scores, lambda pair: (first if use_first[pair] else second).working(pair))
