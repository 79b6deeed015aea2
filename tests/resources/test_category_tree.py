import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from qa_rte.arrays import Ragged
from qa_rte.resources.wikipedia.categories import EXACT_DESCENDANTS, category_tree, common_ancestors


def test_second_parents_stay_and_back_edges_go():
    # 3 is under both 0 and 2, and closes a cycle through 1. 4 is filed under itself.
    tree = category_tree(Ragged.of([[1, 3], [2], [3], [1, 4], [4]]), [])
    assert tree["depth"][:5].tolist() == [1, 2, 3, 4, 5]
    assert tree["descendants"][1:5].tolist() == [3, 2, 1, 0]


def test_small_tops_meet_at_an_unnamed_root():
    tree = category_tree(Ragged.of([[1], [], [3], [], [5], [4]]), [])
    assert tree["depth"].tolist() == [2, 3, 2, 3, 2, 3, 1]
    assert common_ancestors(tree, np.array([1, 1]), np.array([3, 0])).tolist() == [6, 0]


@pytest.fixture(scope="module")
def graph():
    random = np.random.default_rng(0)
    children = np.repeat(np.arange(1, 6000), 2)
    parents = (children * random.random(len(children))).astype(int)
    edges = sparse.csr_array((np.ones(len(children)), (parents, children)), (6000, 6000))
    return edges, category_tree(Ragged(edges.indices, edges.indptr), [])


def test_descendants_are_exact_for_most_and_close_for_the_largest(graph):
    edges, tree = graph
    true = np.array(
        [len(breadth_first_order(edges, node, return_predecessors=False)) - 1 for node in range(300)]
    )
    counted, small = tree["descendants"][:300], true <= EXACT_DESCENDANTS
    assert 0 < small.sum() < 290
    np.testing.assert_array_equal(counted[small], true[small])
    np.testing.assert_allclose(counted, true, rtol=0.1)


def test_common_ancestors_agree_with_walking_up(graph):
    _, tree = graph

    def above(node):
        return [node] if tree["depth"][node] == 1 else [node, *above(tree["parent"][node])]

    first, second = np.random.default_rng(1).integers(6000, size=(2, 300))
    walked = [next(node for node in above(a) if node in above(b)) for a, b in zip(first, second, strict=True)]
    assert common_ancestors(tree, first, second).tolist() == walked
