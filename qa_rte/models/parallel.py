"""Spread a stream of work over joblib's workers, on this machine or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from itertools import islice
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from qa_rte.errors import InputError, ResourceError

Item = TypeVar("Item")
Task = TypeVar("Task", bound=tuple[object, ...])
Result = TypeVar("Result")

_BATCH_CHARS = 500_000
_BATCHES_A_WORKER = 8
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class PerWorker(Generic[Result]):
    """Something that each process makes once, however many tasks carry it there."""

    make: Callable[[], Result] = field(compare=False)
    identity: UUID = field(default_factory=uuid4)

    def get(self) -> Result:
        return _made(self)


def map_batches(
    work: Callable[[list[Task]], Result], items: Iterable[Item], task: Callable[[Item], Task], size: int
) -> Iterator[tuple[list[Item], Result]]:
    """Each batch of at most `size` `items`, in order, with what `work` makes of its tasks.

    Only the tasks travel to the workers, and only a few batches are held at once.
    The workers are those of the surrounding `workers` block or joblib `parallel_config`.
    """
    from joblib import Parallel, delayed, effective_n_jobs

    batches = _batches(items, task, size)
    jobs = effective_n_jobs(None)
    with Parallel(batch_size=1) as parallel:
        while window := list(islice(batches, 1 if jobs == 1 else jobs * _BATCHES_A_WORKER)):
            results = parallel(delayed(work)(tasks) for _, tasks in window)
            yield from zip((batch for batch, _ in window), results, strict=True)


@contextmanager
def workers(jobs: int, scheduler: str | None = None) -> Iterator[None]:
    """Within this block joblib uses `jobs` processes, or every worker of the Dask `scheduler`."""
    from joblib import parallel_config

    if jobs == 0:
        raise InputError("jobs must be 1 or more, or -1 for one a core", "jobs")
    if scheduler is None:
        with parallel_config(n_jobs=jobs):
            yield
        return
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ResourceError('a scheduler needs Dask: run pip install ".[dask]"') from error
    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise ResourceError(f"cannot use the Dask scheduler at {scheduler}: {error}") from error
    with client, parallel_config(backend="dask", n_jobs=-1):
        yield


@lru_cache(maxsize=4)
def _made(wanted: PerWorker[Any]) -> Any:
    return wanted.make()


def _batches(
    items: Iterable[Item], task: Callable[[Item], Task], size: int
) -> Iterator[tuple[list[Item], list[Task]]]:
    batch: list[Item] = []
    tasks: list[Task] = []
    chars = 0
    for item in items:
        batch.append(item)
        tasks.append(task(item))
        chars += sum(len(part) for part in tasks[-1] if isinstance(part, str))
        if len(batch) >= size or chars >= _BATCH_CHARS:
            yield batch, tasks
            batch, tasks, chars = [], [], 0
    if batch:
        yield batch, tasks
