"""Options that several commands share, and the engine that they describe."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from qa_rte.engine import Engine
    from qa_rte.models.model import Model

Command = Callable[..., None]

model_option = click.option(
    "--model",
    default="fast",
    show_default=True,
    metavar="NAME|PATH",
    help="fast, paper, best, or a file that `train` wrote.",
)
analyzer_option = click.option(
    "--analyzer", metavar="NAME", help="The morphology back end, such as camel.  [default: the model's own]"
)
threshold_option = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=0.5,
    show_default=True,
    help="The lowest score that counts as entailment.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON; for a file, one line a row.")
file_option = click.option(
    "--file",
    metavar="PATH",
    help="Rows in CSV, TSV, xlsx, JSON Lines or SQuAD JSON, compressed or not; - is standard input.",
)
out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the file's rows and their results to a .csv, .tsv, .xlsx or .jsonl file.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=-1),
    default=1,
    show_default=True,
    metavar="N",
    help="Worker processes for a file; -1 is one a core.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work through a file on this Dask cluster (the dask extra)."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="For text that is not UTF-8, UTF-16 or Windows-1256."
)
resources_option = click.option(
    "--resources", is_flag=True, help="Let Lesk read the wordnet and dictionary that you have added."
)
kind_option = click.option(
    "--kind",
    type=click.Choice(["question", "statement"]),
    help="What the hypothesis is.  [default: guessed]",
)
_ROLE_HELP = "The column of the {}, by name or number."


def file_layout_options(*roles: str) -> Callable[[Command], Command]:
    """Add `--ROLE-column` for each role, and the other options on how to read a file.

    The command receives them together as `reading`, a `ReadOptions`.
    """
    options = [
        *(click.option(f"--{role}-column", metavar="NAME", help=_ROLE_HELP.format(role)) for role in roles),
        click.option(
            "--no-header", is_flag=True, help="The first row is data; columns are in the usual order."
        ),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook that has several."),
        encoding_option,
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(*, no_header: bool, sheet: str | None, encoding: str | None, **values: Any) -> None:
            from qa_rte.corpora.columns import ReadOptions

            columns = {role: name for role in roles if (name := values.pop(f"{role}_column")) is not None}
            command(reading=ReadOptions(columns, not no_header, sheet, encoding), **values)

        return _with(gathered, *options)

    return decorate


@dataclass(frozen=True)
class Setup:
    """The options of a command that runs the engine on its arguments or on a file."""

    model: str
    analyzer: str | None
    threshold: float
    as_json: bool
    file: str | None
    out: Path | None
    jobs: int
    scheduler: str | None

    def engine(self) -> "Engine":
        return open_engine(self.model, self.analyzer, self.threshold)


def setup_options(command: Command) -> Command:
    """Add the options of a `Setup`, which the command receives as `setup`."""

    @wraps(command)
    def gathered(**values: Any) -> None:
        setup = Setup(**{field.name: values.pop(field.name) for field in fields(Setup)})
        command(setup=setup, **values)

    engine_options = (model_option, analyzer_option, threshold_option)
    return _with(
        gathered, *engine_options, json_option, file_option, out_option, jobs_option, scheduler_option
    )


def open_engine(model: str = "fast", analyzer: str | None = None, threshold: float = 0.5) -> "Engine":
    from qa_rte.engine import Engine

    return Engine(model, threshold=threshold, analyzer=analyzer)


def open_model(name: str, resources: bool) -> "Model":
    """The model `name`; with `resources`, one whose Lesk reads the definitions that the user has added."""
    from qa_rte.models.file import load_model
    from qa_rte.resources.definitions import added_definitions

    model = load_model(name)
    if not resources:
        return model
    if not (added := added_definitions()):
        raise click.UsageError("--resources needs a wordnet or a dictionary from `qa-rte resources add`")
    return replace(model, card=replace(model.card, resources=added))


def _with(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
