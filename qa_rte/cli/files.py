"""Commands on files: choosing the input, working through its rows, and where the results go."""

import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.options import Setup
from qa_rte.cli.output import print_json, print_line, progress
from qa_rte.errors import InputError

if TYPE_CHECKING:
    from qa_rte.corpora.reader import Corpus, Row
    from qa_rte.engine import Engine
    from qa_rte.models.parallel import PerWorker

# Turns the values of a batch of rows into a result for each.
Work = Callable[["Engine", list[Any]], Sequence[Any]]
_TOO_LONG_TO_PRINT = ("evidence", "claims")


def input_file(file: str | None, out: Path | None, arguments: Sequence[object], usage: str) -> str | None:
    """The file to read, or None when the input is in the `arguments`."""
    given = [argument is not None for argument in arguments]
    if file is not None and any(given):
        raise click.UsageError(f"give {usage}, or --file, but not both")
    if all(given):
        if out is not None:
            raise click.UsageError("--out goes with --file")
        return None
    if any(given) or (file is None and sys.stdin.isatty()):
        raise click.UsageError(f"give {usage}, or --file")
    check_outputs([out], [file] if file else [])
    return "-" if file is None else file


def check_outputs(outputs: Iterable[Path | None], inputs: Sequence[str]) -> None:
    """Refuse, before any long work, a path that cannot be written or that would replace an input."""
    for out in filter(None, outputs):
        if out.exists() and not out.is_file():
            raise InputError(f"cannot write {out}: it is not an ordinary file")
        if out.exists() and any(Path(path).exists() and out.samefile(path) for path in inputs):
            raise InputError(f"{out} is also an input, and would be overwritten")
        try:
            tempfile.TemporaryFile(dir=out.parent).close()
        except OSError as error:
            raise InputError(f"cannot write {out}: {error.strerror}") from error


def text_argument(argument: str | None) -> str:
    """An argument's text, which is that of standard input for `-`."""
    from qa_rte.store.sources import STANDARD_INPUT, Source

    return Source(argument).read().rstrip("\r\n") if argument == STANDARD_INPUT else argument or ""


def worked_rows(setup: Setup, corpus: "Corpus", work: Work) -> Iterator[tuple["Row", Any]]:
    """Each row with its result, in the file's order, from as many workers as `setup` asks for."""
    from qa_rte.engine import Engine
    from qa_rte.models.file import load_model
    from qa_rte.models.parallel import PerWorker, map_batches, workers
    from qa_rte.models.scoring import batch_size

    total = corpus.count()
    # The model itself goes to the workers, which need not share this machine's disk.
    model = load_model(setup.model)
    engine = PerWorker(partial(Engine, model, threshold=setup.threshold, analyzer=setup.analyzer))
    with workers(setup.jobs, setup.scheduler), progress(None, total, "rows") as bar:
        batches = map_batches(partial(_run, work, engine), corpus, lambda row: row.values, batch_size(model))
        for rows, results in batches:
            bar.clear()
            yield from zip(rows, results, strict=True)
            bar.update(len(rows))


def emit(
    corpus: "Corpus",
    names: Sequence[str],
    results: Iterable[tuple["Row", Sequence[Any]]],
    out: Path | None,
    as_json: bool,
) -> None:
    """Write or print each row with its results, which go in added columns called `names`.

    The readable form leaves out the evidence, since it prints the whole text.
    """
    from qa_rte.corpora.writer import free_names, write_records

    added = free_names(names, corpus.columns)
    records = ({**row.cells, **dict(zip(added, values, strict=True))} for row, values in results)
    if out:
        write_records(out, [*corpus.columns, *added], records)
        print_line(f"Wrote {out}", err=True)
    elif as_json:
        for record in records:
            print_json(record)
    else:
        shown = [name not in _TOO_LONG_TO_PRINT for name in names]
        for place, (row, values) in enumerate(results):
            if not place:
                print_line("row", *compress(names, shown), *corpus.layout, between="\t")
            print_line(row.number, *compress(values, shown), *row.values, between="\t")


def _run(work: Work, engine: "PerWorker[Engine]", values: list[Any]) -> Sequence[Any]:
    return work(engine.get(), values)
