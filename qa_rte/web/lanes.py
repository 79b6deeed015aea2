"""Share one process among requests whose costs differ a millionfold.

A request takes a place in the first lane that fits its size and estimated cost, or is refused if that lane
is full. Each lane has one thread, which works through its requests' slices in turn. So a cheap request never
queues behind a costly one, costly ones take turns, and the memory in use is that of one slice a lane.
"""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Self, TypeVar

from qa_rte.web.bodies import MAX_BODY_BYTES
from qa_rte.web.failures import Failure

Item = TypeVar("Item")
Result = TypeVar("Result")


class Capacity(NamedTuple):
    name: str
    seconds: float  # the largest estimated cost of one request
    size: int  # its largest body, in bytes
    places: int  # requests running or waiting


CAPACITIES = (
    Capacity("quick", 0.1, 256 * 1024, 64),
    Capacity("medium", 3.0, 2 * 1024 * 1024, 32),
    Capacity("heavy", math.inf, MAX_BODY_BYTES, 4),
)
_SLICE_SECONDS = 0.25
# Work that cannot be sliced holds its lane and its memory to the end.
LONGEST_STEP_SECONDS = 60


class Lane:
    def __init__(self, capacity: Capacity) -> None:
        self.capacity = capacity
        self.places = threading.Semaphore(capacity.places)
        # Its thread starts with the first request, so an application that is forked before then is whole.
        self.runner = ThreadPoolExecutor(1, f"qa-rte-{capacity.name}")


class Ticket:
    """One request's place in the lanes, held until the `with` block ends."""

    def __init__(self, lanes: Sequence[Lane], size: int, is_abandoned: Callable[[], bool]) -> None:
        self._lanes, self._is_abandoned = lanes, is_abandoned
        fitting = [lane for lane in lanes if size <= lane.capacity.size]
        if not fitting:
            raise Failure(413, f"the body is larger than the limit of {MAX_BODY_BYTES // 2**20} MB")
        self._lane = _admit(fitting[0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lane.places.release()

    def run(self, cost: float, work: Callable[[], Result]) -> Result:
        """Do work that cannot be divided. `cost` is its estimated seconds."""
        self._move_for([cost])
        return self._in_turn(work)

    def run_sliced(
        self, costs: Sequence[float], items: Sequence[Item], work: Callable[[Sequence[Item]], list[Result]]
    ) -> list[Result]:
        """The results of `work` on consecutive slices of `items`, joined."""
        self._move_for(costs)
        results: list[Result] = []
        for part in _slices(costs):
            results += self._in_turn(work, items[part])
        return results

    def _move_for(self, costs: Sequence[float]) -> None:
        if max(costs, default=0) > LONGEST_STEP_SECONDS:
            limit = f"the limit is about {LONGEST_STEP_SECONDS} s for work that cannot be divided"
            raise Failure(
                413, f"the request would take too long: {limit}; send shorter texts or fewer options"
            )
        cost = sum(costs)
        if cost > self._lane.capacity.seconds:
            slower = _admit(next(lane for lane in self._lanes if cost <= lane.capacity.seconds))
            self._lane.places.release()
            self._lane = slower

    def _in_turn(self, work: Callable[..., Result], *arguments: object) -> Result:
        def unless_abandoned() -> Result:
            if self._is_abandoned():
                raise Failure(499, "the client closed the connection")
            return work(*arguments)

        return self._lane.runner.submit(unless_abandoned).result()


def _admit(lane: Lane) -> Lane:
    if not lane.places.acquire(blocking=False):
        message = "the server is busy with requests of this size; try again shortly"
        raise Failure(429, message, headers={"Retry-After": "1"})
    return lane


def _slices(costs: Sequence[float]) -> Iterator[slice]:
    start, total = 0, 0.0
    for index, cost in enumerate(costs):
        if index > start and total + cost > _SLICE_SECONDS:
            yield slice(start, index)
            start, total = index, 0.0
        total += cost
    if costs:
        yield slice(start, len(costs))
