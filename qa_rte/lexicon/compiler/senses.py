"""Estimate how an entry's uses divide among WordNet's synsets."""

from collections import defaultdict

from qa_rte.lexicon.compiler.entries import Entry
from qa_rte.lexicon.compiler.glosses import English

MOST_SENSES = 8
_LEAST_SHARE = 0.04  # of the first sense's
_ATTESTED = 6.0  # the factor for each wordnet that lists the Arabic lemma in the synset
_ATTESTED_ONLY = 0.08  # the weight that the wordnets' senses share without any gloss


def rank_senses(entry: Entry, english: English) -> None:
    scores: dict[int, float] = defaultdict(float)
    voters: dict[int, set[int]] = defaultdict(set)
    exact = set(entry.attested)
    total = sum(entry.glosses.values())
    for gloss, weight in entry.glosses.items():
        if match := english.match(gloss, entry.pos):
            # Glosses with the same senses, such as a word and its plural, are one voter.
            voter = hash(tuple(match.shares))
            for synset, share in match.shares.items():
                scores[synset] += weight / total * match.trust * share
                voters[synset].add(voter)
            if match.exact:
                exact.update(match.shares)
    # Glosses that agree on a synset disambiguate one another.
    for synset in scores:
        scores[synset] *= len(voters[synset])

    counts = {synset: (english.taxonomy.tagged_counts.item(synset) + 1) ** 0.3 for synset in entry.attested}
    for synset, sources in entry.attested.items():
        floor = _ATTESTED_ONLY * min(sources, 1) * counts[synset] / sum(counts.values())
        scores[synset] = (scores[synset] + floor) * _ATTESTED**sources
    if entry.place:
        inside = english.places[entry.place.kind]
        scores = {synset: score for synset, score in scores.items() if inside[synset]}

    ranked = sorted(scores, key=lambda synset: (-scores[synset], synset))[:MOST_SENSES]
    kept = [synset for synset in ranked if scores[synset] >= _LEAST_SHARE * scores[ranked[0]]]
    kept_total = sum(scores[synset] for synset in kept)
    entry.senses = {synset: scores[synset] / kept_total for synset in kept}
    entry.loose = entry.senses.keys() - exact
