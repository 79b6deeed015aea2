import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from qa_rte.arrays import Ragged
from qa_rte.lexicon.compiler.sparse import set_matrix, weight_matrix
from qa_rte.senses.overlap import Overlaps, compile_overlaps, first_best

WORDS, TERMS = 5, 8
terms = st.integers(0, TERMS - 1)
senses = st.lists(st.dictionaries(terms, st.integers(1, 9)), max_size=3)


@given(
    st.lists(senses, min_size=WORDS, max_size=WORDS),
    st.lists(st.sets(terms), min_size=WORDS, max_size=WORDS),
    st.lists(st.lists(st.integers(0, WORDS - 1), max_size=6), max_size=4),
    st.sampled_from([1, 8, 25]),
)
def test_a_sense_scores_the_terms_that_the_other_words_of_its_sentence_bring(signatures, bags, some, copies):
    sentences = some * copies
    tables = compile_overlaps(
        weight_matrix([sense for word in signatures for sense in word], TERMS),
        np.array([len(word) for word in signatures]),
        set_matrix(bags, TERMS),
    )
    batch = Ragged.of(sentences)
    _, scores, counts = Overlaps(tables).scores(batch.values, batch.offsets)

    expected = [
        sum(
            weight
            for term, weight in sense.items()
            if any(term in bags[other] for other in set(words) - {word})
        )
        for words in sentences
        for word in words
        for sense in signatures[word]
    ]
    assert scores.tolist() == expected
    assert counts.tolist() == [len(signatures[word]) for word in batch.values]


def test_a_tie_goes_to_the_first():
    assert first_best(np.array([0, 0, -3, 5, 5, -2, -1]), np.array([2, 3, 2])).tolist() == [0, 3, 6]


def test_a_term_that_hundreds_of_words_bring_still_counts():
    bags = set_matrix([set()] + [{0}] * 256, 1)
    tables = compile_overlaps(weight_matrix([{0: 7}], 1), np.bincount([0], minlength=257), bags)
    assert Overlaps(tables).scores(np.arange(257), np.array([0, 257]))[1].tolist() == [7]
