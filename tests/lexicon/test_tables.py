import numpy as np
import pytest

from qa_rte.lexicon.tables import KeyIndex


@pytest.mark.parametrize("size", [1, 2, 5000])
def test_every_key_is_found_at_its_place_and_no_other_is(size):
    listed = np.sort(np.random.default_rng(size).integers(2, 2**64 - 2, size, np.uint64))
    index = KeyIndex(listed)
    assert index.find(listed[::-1]).tolist() == list(range(size, 0, -1))
    absent = np.concatenate([listed - 1, listed + 1, np.array([0, 2**64 - 1], np.uint64)])
    assert not index.find(absent).any()
    assert index.find(listed[:0]).tolist() == []
