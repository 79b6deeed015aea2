"""The `qa-rte` command. Each subcommand is the function of its own name in the module of that name."""

import io
import logging
import sys
from importlib import import_module
from typing import Any

import click

from qa_rte.cli.output import print_line
from qa_rte.errors import InputError, QaRteError

_COMMANDS = (
    *("rank", "entail", "explain", "validate", "verify", "similarity", "analyze"),
    *("train", "evaluate", "serve", "resources"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            path = (error.ctx or ctx).command_path
            raise _Failure(f"{error.format_message().rstrip('.')}; see `{path} --help`", 2) from error
        except QaRteError as error:
            raise _Failure(str(error), 2 if isinstance(error, InputError) else 1) from error
        except BrokenPipeError:
            raise  # click ends quietly when the reader of the output has left
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise _Failure(f"{where}{error.strerror or error}", 1) from error
        except MemoryError as error:
            raise _Failure("out of memory", 1) from error


class _Failure(click.ClickException):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.exit_code = status  # type: ignore[misc]

    def show(self, file: object = None) -> None:
        print_line(f"Error: {self.message}", err=True)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_line(record.getMessage(), err=True)


_NOTICES = _Notices()


@click.group("qa-rte", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="qa-rte")
def main() -> None:
    """Rank Arabic answers, decide entailment, and show why."""
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise take a code page that has no Arabic.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("qa_rte")
    log.setLevel(logging.INFO)
    log.addHandler(_NOTICES)
