"""The category graph: cycles broken, then each category's longest path to the root and its descendants."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.store.bundle import Bundle

# Descendants are counted exactly up to this number. Exact counts beyond it take quadratic time, so
# they are estimated from this many, with a standard error of 3%.
EXACT_DESCENDANTS = 1024


def category_tree(children: Ragged, named_roots: Sequence[int]) -> Bundle:
    """`parent`, `depth`, `descendants` and `head` of each category, and of one unnamed last category.

    `parent` follows the longest path. The root has depth 1 and is its own parent. It is the top
    category above most of the others, or the unnamed one where no top is.
    """
    count = len(children)
    filed = np.bincount(children.values, minlength=count) > 0
    starts = chain(named_roots, np.flatnonzero(~filed).tolist(), range(count))
    upward, below = _break_cycles(children, starts)
    descendants = np.append(_count_descendants(upward, below), count)
    widest = int(descendants[:count].argmax()) if count else count
    root = widest if 2 * descendants[widest] >= count else count
    descendants[root] = count

    parent, depth = [root] * (count + 1), [2] * (count + 1)
    depth[root] = 1
    for category in reversed(upward):
        for child in below[category]:
            if depth[category] >= depth[child]:
                parent[child], depth[child] = category, depth[category] + 1
    tree = {"parent": parent, "depth": depth, "descendants": descendants, "head": _heads(parent, upward)}
    return {name: np.array(values, np.int32) for name, values in tree.items()}


def common_ancestors(tree: Bundle, first: Array, second: Array) -> Array:
    """Where the stored paths of each pair of categories meet, in a logarithmic number of steps."""
    parent, depth, head = tree["parent"], tree["depth"], tree["head"]
    met = np.empty(len(first), np.int32)
    waiting = np.arange(len(first))
    while len(waiting):
        first_head, second_head = head[first], head[second]
        done = first_head == second_head
        met[waiting[done]] = np.where(depth[first] < depth[second], first, second)[done]
        climbs = depth[first_head] > depth[second_head]
        first = np.where(climbs, parent[first_head], first)[~done]
        second = np.where(climbs, second, parent[second_head])[~done]
        waiting = waiting[~done]
    return met


def _break_cycles(children: Ragged, starts: Iterator[int]) -> tuple[list[int], list[list[int]]]:
    """Walk depth first, dropping back edges. Gives an order with children first, and the edges kept."""
    values, offsets = children.values.tolist(), children.offsets.tolist()
    new, on_path, finished = range(3)
    state = bytearray(len(children))
    upward: list[int] = []
    below: list[list[int]] = [[] for _ in state]
    for start in starts:
        path = [(start, iter(values[offsets[start] : offsets[start + 1]]))] if state[start] == new else []
        while path:
            category, unvisited = path[-1]
            state[category] = on_path
            for child in unvisited:
                if state[child] != on_path:
                    below[category].append(child)
                if state[child] == new:
                    path.append((child, iter(values[offsets[child] : offsets[child + 1]])))
                    break
            else:
                state[category] = finished
                upward.append(category)
                path.pop()
    return upward, below


def _count_descendants(upward: list[int], below: list[list[int]]) -> Array:
    """Distinct descendants. Each category hands up the lowest few of its descendants' shuffled numbers."""
    count = len(below)
    # The legacy generator's stream is frozen, so a dump gives the same index under every NumPy.
    shuffled = np.random.RandomState(0).permutation(count).astype(np.int32)
    parents_left = np.bincount(np.fromiter(chain.from_iterable(below), np.int64), minlength=count).tolist()
    lowest: dict[int, Array] = {}
    counts = np.zeros(count, np.int64)
    for category in upward:
        children = below[category]
        if not children:
            continue
        numbers = np.sort(np.concatenate([shuffled[children], *(lowest[c] for c in children if c in lowest)]))
        numbers = numbers[np.append(True, numbers[1:] != numbers[:-1])][: EXACT_DESCENDANTS + 1].copy()
        if len(numbers) <= EXACT_DESCENDANTS:
            counts[category] = len(numbers)
        else:
            counts[category] = min(EXACT_DESCENDANTS * count // int(numbers[-1]), count - 1)
        lowest[category] = numbers
        for child in children:
            # An estimate must not put a category below its own child.
            counts[category] = max(counts[category], counts[child] + 1)
            parents_left[child] -= 1
            if not parents_left[child]:
                lowest.pop(child, None)
    return counts


def _heads(parent: list[int], upward: list[int]) -> list[int]:
    """The top of each category's chain, where a chain always goes on to the child with most below it."""
    size = [1] * len(parent)
    heaviest = [-1] * len(parent)
    for category in upward:
        above = parent[category]
        if above != category:
            size[above] += size[category]
            if heaviest[above] < 0 or size[category] > size[heaviest[above]]:
                heaviest[above] = category
    head = list(range(len(parent)))
    for category in reversed(upward):
        if heaviest[parent[category]] == category:
            head[category] = head[parent[category]]
    return head
