import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa_rte.arrays import Ragged
from qa_rte.errors import ResourceError
from qa_rte.lexicon.hierarchy import Hierarchy


@st.composite
def graphs(draw):
    """Each node's parents, drawn from the nodes before it."""
    size = draw(st.integers(1, 12))
    return [
        sorted(draw(st.sets(st.integers(0, node - 1), max_size=3))) if node else [] for node in range(size)
    ]


def distances(parents, node):
    found = {node: 0}
    for parent in parents[node]:
        for ancestor, steps in distances(parents, parent).items():
            found[ancestor] = min(found.get(ancestor, 99), steps + 1)
    return found


def depth(parents, node):
    return 1 + max((depth(parents, parent) for parent in parents[node]), default=0)


@given(graphs())
def test_meet_is_the_shortest_then_deepest_route_under_multiple_inheritance(parents):
    hierarchy = Hierarchy(Ragged.of(parents))
    a, b = np.indices((len(parents), len(parents))).reshape(2, -1)
    for first, second, lcs, lcs_depth, length in zip(a, b, *hierarchy.meet(a, b), strict=True):
        up, down = distances(parents, first), distances(parents, second)
        routes = [(up[node] + down[node], -depth(parents, node), node) for node in up.keys() & down.keys()]
        assert (length, -lcs_depth, lcs) == min(routes, default=(-1, 0, -1))
        assert len(hierarchy.path(int(first), int(second))) == length + 1
    assert hierarchy.depths.tolist() == [depth(parents, node) for node in range(len(parents))]


def test_wu_palmer_of_the_worked_example():
    # Aldiery's شيخ and ضريح: depths 5 and 6, meeting only at a root.
    hierarchy = Hierarchy(Ragged.of([[], [0], [1], [2], [3], [0], [5], [6], [7], [8]]))
    assert hierarchy.wup([4], [9])[0] == pytest.approx(2 * 1 / (5 + 6))


def test_no_node_and_separate_trees_score_zero_and_one_node_scores_one():
    hierarchy = Hierarchy(Ragged.of([[], [0], []]))
    scores = hierarchy.wup(np.array([-1, -1, 1, 1, 1, 2]), np.array([-1, 1, -1, 2, 1, 2]))
    assert scores.dtype == np.float32
    assert scores.tolist() == [0, 0, 0, 0, 1, 1]
    assert not np.signbit(scores).any()


def test_no_pairs():
    none = np.zeros(0, np.int32)
    assert Hierarchy(Ragged.of([[]])).wup(none, none).shape == (0,)


def test_ancestors_and_descendants():
    hierarchy = Hierarchy(Ragged.of([[], [0], [0], [1, 2], []]))
    assert hierarchy.ancestors(3) == {3: 0, 1: 1, 2: 1, 0: 2}
    assert hierarchy.below(2).tolist() == [False, False, True, True, False]
    assert [hierarchy.is_a(node, 2) for node in (3, 2, 1, -1)] == [True, True, False, False]


@pytest.mark.parametrize("parents", [[[1], [0]], [[], [0, 2], [1]], [[], [1]]])
def test_a_cycle_is_refused(parents):
    with pytest.raises(ResourceError, match="cycle"):
        Hierarchy(Ragged.of(parents)).meet([0], [1])
