"""`qa-rte verify`."""

from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, setup_options
from qa_rte.cli.output import print_json, print_line, print_table
from qa_rte.corpora.columns import RESPONSES, ReadOptions
from qa_rte.store.sources import Source

if TYPE_CHECKING:
    from qa_rte.engine import Engine
    from qa_rte.results import Verification

_COLUMNS = ("supported", "unsupported", "claims")


@click.command()
@click.argument("response", required=False)
@click.argument("sources", nargs=-1)
@click.option(
    "--source-file", "paths", multiple=True, metavar="PATH", help="A text file as a further source."
)
@setup_options
@file_layout_options(*RESPONSES)
def verify(
    response: str | None, sources: tuple[str, ...], paths: tuple[str, ...], setup: Setup, reading: ReadOptions
) -> None:
    """Check each claim of a response against its sources.

    One argument may be - for standard input. Without arguments, rows of responses and sources come from
    --file or standard input.
    """
    file = input_file(setup.file, setup.out, (response, sources or paths or None), "RESPONSE and SOURCES")
    if file is None:
        texts = [*map(text_argument, sources), *(Source(path, reading.encoding).read() for path in paths)]
        _print_verification(setup.engine().verify(text_argument(response), texts), setup.as_json)
        return

    from qa_rte.corpora.reader import Corpus

    corpus = Corpus(file, [RESPONSES], reading)
    emit(corpus, _COLUMNS, worked_rows(setup, corpus, _verify), setup.out, setup.as_json)


def _print_verification(result: "Verification", as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    verdict = "Supported" if result.supported else "Not supported"
    passed = sum(claim.decision.entails for claim in result.claims)
    print_line(f"{verdict}: {passed} of {len(result.claims)} claims hold")
    rows: list[tuple[object, ...]] = []
    for claim in result.claims:
        rows.append((claim.decision.label, claim.decision.score, claim.text))
        if claim.decision.evidence:
            rows.append(("", f"source {claim.source}", claim.decision.evidence.text))
    print_table(rows)


def _verify(engine: "Engine", rows: list[Any]) -> list[tuple[Any, ...]]:
    cells = []
    for response, sources in rows:
        result = engine.verify(response, [sources] if isinstance(sources, str) else sources)
        unsupported = "\n".join(claim.text for claim in result.claims if not claim.decision.entails)
        cells.append((result.supported, unsupported, [claim.to_dict() for claim in result.claims]))
    return cells
