"""Where two nodes of an is-a graph meet, in constant time and for many pairs at once.

The graph is unfolded into a tree that has one copy of a node for each of its paths to a root. With the
copies in preorder, the common ancestor of two is the shallowest parent between them: a range minimum.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array, Ragged, offsets_of, owners, ranges
from qa_rte.errors import ResourceError

# A mark is a depth and a node in one number, which sorts by depth. Mark 0 is "above every root".
_NODE_BITS = 24
_NODE_MASK = (1 << _NODE_BITS) - 1
_MAX_DEPTH = 63
_MAX_COPIES = 1 << 22
_APART = 2 * _MAX_DEPTH + 1  # longer than any path


class Meeting(NamedTuple):
    """For each pair, the shortest path through a common ancestor; of equal paths, the deepest."""

    lcs: Array  # the lowest common subsumer, or -1
    depth: Array  # nodes on the longest path from it to a root, so a root has 1; 0 with no subsumer
    length: Array  # edges between the two nodes; -1 with no subsumer

    def wup(self) -> Array:
        """Wu-Palmer similarity: 1 for one node, 0 with no common ancestor."""
        return (2 * self.depth / (2 * self.depth + self.length)).astype(np.float32) + np.float32(0)


class Hierarchy:
    """An acyclic graph given as each node's parents. In pairs of nodes, -1 stands for none."""

    def __init__(self, parents: Ragged) -> None:
        self.parents = parents

    def __len__(self) -> int:
        return len(self.parents)

    def meet(self, a: Array, b: Array) -> Meeting:
        route = self._tree.best_routes(np.asarray(a), np.asarray(b))
        depth = _MAX_DEPTH - (route >> _NODE_BITS & _MAX_DEPTH)
        return Meeting((route & _NODE_MASK) - 1, depth, np.where(depth > 0, route >> _NODE_BITS + 6, -1))

    def wup(self, a: Array, b: Array) -> Array:
        return self.meet(a, b).wup()

    @cached_property
    def depths(self) -> Array:
        """Each node's depth: the nodes on its longest path to a root."""
        nodes = np.arange(len(self))
        return self.meet(nodes, nodes).depth

    @cached_property
    def children(self) -> Ragged:
        return _invert(self.parents.values, owners(np.diff(self.parents.offsets)), len(self))

    def ancestors(self, node: int) -> dict[int, int]:
        """The node and all above it, nearest first, each with its distance in edges."""
        distances = {node: 0}
        queue = [node]
        for current in queue:
            for parent in self.parents[current].tolist():
                if parent not in distances:
                    distances[parent] = distances[current] + 1
                    queue.append(parent)
        return distances

    def below(self, *ancestors: int) -> Array:
        """For each node, whether it is one of `ancestors` or lies under one."""
        inside = np.zeros(len(self), bool)
        level = np.array(ancestors, np.int64)
        while len(level):
            inside[level] = True
            level = np.unique(self.children.take(level)[0])
        return inside

    def is_a(self, node: int, ancestor: int) -> bool:
        return node >= 0 and ancestor in self.ancestors(node)

    def path(self, a: int, b: int) -> list[int]:
        """The nodes from `a` up to where it meets `b` and down to `b`; empty if they do not meet."""
        lcs = int(self.meet(np.array([a]), np.array([b])).lcs[0])
        return [] if lcs < 0 else [*self._climb(a, lcs), lcs, *reversed(self._climb(b, lcs))]

    def _climb(self, node: int, top: int) -> list[int]:
        steps = []
        while node != top:
            steps.append(node)
            node = min(self.parents[node].tolist(), key=lambda up: self.ancestors(up).get(top, _APART))
        return steps

    @cached_property
    def _tree(self) -> "_Tree":
        return _Tree(np.flatnonzero(np.diff(self.parents.offsets) == 0), self.children)


class _Tree:
    def __init__(self, roots: Array, children: Ragged) -> None:
        self.marks, parent_marks = _unfold(roots, children)
        self.copies = _invert((self.marks & _NODE_MASK) - 1, np.arange(len(self.marks)), len(children))
        counts = np.diff(self.copies.offsets)
        if not counts.all():
            raise ResourceError("the hierarchy has a cycle")
        # Node -1 reads the last item: an extra copy that meets nothing.
        self.counts = np.append(counts, 1).astype(np.int32)
        self.first = np.append(self.copies.values[self.copies.offsets[:-1]], len(self.marks)).astype(np.int32)
        self.marks = np.append(self.marks, np.int32(0))
        self.starts = np.append(self.copies.offsets[:-1], len(self.copies.values))
        self.positions = np.append(self.copies.values, self.first[-1:])

        size = len(self.marks) + 1
        self.minima = np.zeros((size.bit_length(), size), np.int32)  # row k: over 2**k copies from here
        self.minima[0, :-2] = parent_marks
        for k in range(1, len(self.minima)):
            half = 1 << k - 1
            np.minimum(self.minima[k - 1, :-half], self.minima[k - 1, half:], out=self.minima[k, :-half])
        level = np.frexp(np.maximum(np.arange(size), 1))[1] - 1
        self.from_low = (level * size + 1).astype(np.int32)
        self.from_high = (level * size + 1 - (1 << level)).astype(np.int32)

    def best_routes(self, a: Array, b: Array) -> Array:
        routes = self._routes(self.first.take(a), self.first.take(b))
        choices = self.counts.take(a) * self.counts.take(b)
        several = np.flatnonzero(choices > 1)
        if len(several):
            a, b, choices = a[several], b[several], choices[several]
            pair = owners(choices)
            i, j = np.divmod(ranges(np.zeros_like(choices), choices), self.counts[b][pair])
            every = self._routes(
                self.positions[self.starts[a][pair] + i], self.positions[self.starts[b][pair] + j]
            )
            routes[several] = np.minimum.reduceat(every, offsets_of(choices)[:-1])
        return routes

    def _routes(self, u: Array, v: Array) -> Array:
        """Path length, shallowness and subsumer in one number, so that the least is the best route."""
        low, high = np.minimum(u, v), np.maximum(u, v)
        span = high - low
        mark_u, mark_v = self.marks.take(u), self.marks.take(v)
        between = np.minimum(
            self.minima.take(self.from_low.take(span) + low),
            self.minima.take(self.from_high.take(span) + high),
        )
        mark = np.where(span == 0, mark_u, between)
        depth = mark >> _NODE_BITS
        length = np.where(depth > 0, (mark_u >> _NODE_BITS) + (mark_v >> _NODE_BITS) - 2 * depth, _APART)
        return length.astype(np.int64) << _NODE_BITS + 6 | mark ^ _MAX_DEPTH << _NODE_BITS


def _unfold(roots: Array, children: Ragged) -> tuple[Array, Array]:
    """The mark of each copy and of its parent, in preorder."""
    levels = [(roots, np.zeros(len(roots), np.int64))]  # the nodes, and each one's parent in the level above
    while len(levels[-1][0]):
        if len(levels) > _MAX_DEPTH or children.lengths(levels[-1][0]).sum() > _MAX_COPIES:
            raise ResourceError("the hierarchy has a cycle or too many paths")
        nodes, counts = children.take(levels[-1][0])
        levels.append((nodes, owners(counts)))

    sizes = [np.zeros(0, np.int64)]
    for (nodes, _), (_, up) in zip(levels[-2::-1], levels[:0:-1], strict=True):
        sizes.insert(0, 1 + np.bincount(up, sizes[0], len(nodes)).astype(np.int64))

    marks, parent_marks = np.zeros((2, sizes[0].sum()), np.int32)
    above, above_marks = np.array([-1]), np.zeros(1, np.int64)
    for depth, ((nodes, up), size) in enumerate(zip(levels, sizes, strict=True), 1):
        before = offsets_of(size)[:-1]
        above = above[up] + 1 + before - before[np.searchsorted(up, up)]
        parent_marks[above] = above_marks[up]
        marks[above] = above_marks = depth << _NODE_BITS | nodes + 1
    return marks, parent_marks


def _invert(rows: Array, values: Array, size: int) -> Ragged:
    order = np.argsort(rows, kind="stable")
    return Ragged(values[order].astype(np.int32), offsets_of(np.bincount(rows, minlength=size)))
