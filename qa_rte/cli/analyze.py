"""`qa-rte analyze`."""

from typing import TYPE_CHECKING

import click

from qa_rte.cli.files import input_file, text_argument
from qa_rte.cli.options import analyzer_option, encoding_option, json_option, open_model, resources_option
from qa_rte.cli.output import print_json, print_line, print_table
from qa_rte.errors import InputError
from qa_rte.store.sources import Source

if TYPE_CHECKING:
    from qa_rte.results import Token


@click.command()
@click.argument("text", required=False)
@click.option("--file", metavar="PATH", help="Analyse a text file line by line; - is standard input.")
@encoding_option
@click.option(
    "--senses",
    type=click.Choice(["simplified", "original", "awsad"]),
    help="How senses are chosen: either of Lesk's methods, or AWSAD.  [default: simplified]",
)
@analyzer_option
@resources_option
@json_option
def analyze(
    text: str | None,
    file: str | None,
    encoding: str | None,
    senses: str | None,
    analyzer: str | None,
    resources: bool,
    as_json: bool,
) -> None:
    """Show each word's lemma, part of speech, root and sense.

    Without TEXT, lines come from --file or standard input, and offsets point into each line.
    """
    from qa_rte.engine import Engine

    file = input_file(file, None, (text,), "TEXT")
    engine = Engine(open_model("fast", resources), analyzer=analyzer, senses=senses)
    if file is None:
        _print_tokens(engine.analyze(text_argument(text)), as_json)
        return
    source = Source(file, encoding)
    with source.text() as lines:
        for number, line in enumerate(lines, 1):
            try:
                tokens = engine.analyze(line.rstrip("\r\n"))
            except InputError as error:
                raise InputError(f"{source.name}, line {number}: {error}") from error
            if not as_json:
                print_line(f"== line {number}")
            _print_tokens(tokens, as_json)


def _print_tokens(tokens: list["Token"], as_json: bool) -> None:
    if as_json:
        print_json([token.to_dict() for token in tokens])
        return
    rows = (
        (
            f"{token.start}-{token.end}",
            token.pos,
            token.stop,
            token.sense,
            token.text,
            token.lemma,
            token.root,
        )
        for token in tokens
    )
    print_table(rows, ("span", "pos", "stop", "sense", "word", "lemma", "root"))
