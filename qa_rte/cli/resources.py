"""`qa-rte resources`: add, list and remove the user's resources."""

from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.options import json_option
from qa_rte.cli.output import print_json, print_line, print_table
from qa_rte.errors import ResourceError

if TYPE_CHECKING:
    from qa_rte.resources.store import Resource


@click.group()
def resources() -> None:
    """Add, list or remove Wikipedia, SUMO, a wordnet, a dictionary or synonyms."""


@resources.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@click.option("--encoding", metavar="NAME", help="For a word list that is not UTF-8, UTF-16 or Windows-1256.")
@json_option
def add(name: str, files: tuple[str, ...], encoding: str | None, as_json: bool) -> None:
    """Import FILES, compressed or not, as the resource NAME, in place of any earlier one.

    \b
    wikipedia   a pages-articles dump, or all its parts
    sumo        SUMO's .kif files and its WordNet 3.0 mappings
    wordnet     an Arabic wordnet in WN-LMF
    dictionary  a table of words and definitions, or ISO LMF
    synonyms    a group of synonyms on each row
    """
    from qa_rte.resources.importing import add_resource

    resource = add_resource(name, files, encoding)
    if as_json:
        print_json(_described(resource))
    else:
        print_line(f"Added {name} as {resource.path}")
        print_table((what, f"{count:,}") for what, count in resource.counts.items())


@resources.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show what has been added, and the command that adds each of the rest."""
    from qa_rte.resources.store import ARGUMENTS, add_command, is_added, open_resource

    rows: list[dict[str, Any]] = []
    for name in ARGUMENTS:
        try:
            absent = {"name": name, "status": "not added", "remedy": add_command(name)}
            rows.append(_described(open_resource(name)) if is_added(name) else absent)
        except ResourceError as error:
            rows.append({"name": name, "status": "unusable", "remedy": str(error)})
    if as_json:
        print_json(rows)
    else:
        print_table(
            ((row["name"], row["status"], row.get("fingerprint"), _summary(row)) for row in rows),
            ("resource", "status", "fingerprint", "details"),
        )


@resources.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete the imported copy of the resource NAME. The files it came from stay."""
    from qa_rte.resources.store import remove_resource

    remove_resource(name)
    print_line(f"Removed {name}")


def _described(resource: "Resource") -> dict[str, Any]:
    return {
        "name": resource.name,
        "status": "added",
        "fingerprint": resource.fingerprint,
        "path": str(resource.path),
        "sources": resource.sources,
        "counts": resource.counts,
    }


def _summary(row: dict[str, Any]) -> str:
    if "remedy" in row:
        return row["remedy"]
    what, count = next(iter(row["counts"].items()))
    return f"{count:,} {what} from {', '.join(row['sources'])}"
