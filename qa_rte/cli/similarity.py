"""`qa-rte similarity`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, setup_options
from qa_rte.cli.output import print_json, print_line, print_table
from qa_rte.corpora.columns import PAIRS, ReadOptions

if TYPE_CHECKING:
    from qa_rte.engine import Engine
    from qa_rte.measures.registry import Level


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--measure", metavar="NAME", help="One of those that --list shows.  [default: blend]")
@click.option("--all", "every", is_flag=True, help="Every measure that applies.")
@click.option("--explain", is_flag=True, help="Show the working: senses, path and matches.")
@click.option("--list", "listing", is_flag=True, help="List the measures.")
@click.option(
    "--level",
    type=click.Choice(["word", "sentence"]),
    help="Treat the texts as words or as sentences.  [default: words if each is one word or a listed phrase]",
)
@setup_options
@file_layout_options("text", "hypothesis")
def similarity(
    a: str | None,
    b: str | None,
    measure: str | None,
    every: bool,
    explain: bool,
    listing: bool,
    level: "Level | None",
    setup: Setup,
    reading: ReadOptions,
) -> None:
    """Score how alike two words or sentences are, from 0 to 1.

    Without arguments, rows of pairs come from --file or standard input.
    """
    if listing:
        _print_catalogue(setup.as_json)
        return
    if every and (measure is not None or explain):
        raise click.UsageError("--all goes with neither --measure nor --explain")
    measure = "blend" if measure is None else measure
    file = input_file(setup.file, setup.out, (a, b), "A and B")
    if file is not None:
        if explain:
            raise click.UsageError("--explain goes with A and B, not with a file")
        _score_file(file, None if every else measure, level, setup, reading)
        return

    measures, a, b = setup.engine().measures, text_argument(a), text_argument(b)
    if every:
        scores = measures.similarities(a, b, level)
        print_json(scores) if setup.as_json else print_table(scores.items())
        return
    working = measures.working(a, b, measure, level)
    if setup.as_json:
        print_json(working if explain else {name: working[name] for name in ("measure", "level", "score")})
    elif explain:
        _print_working(working)
    else:
        print_line(working["score"])
        if working.get("unknown"):
            print_line(f"{measure} does not know {', '.join(working['unknown'])}", err=True)


def _score_file(
    file: str, measure: str | None, level: "Level | None", setup: Setup, reading: ReadOptions
) -> None:
    from qa_rte.corpora.reader import Corpus
    from qa_rte.errors import InputError
    from qa_rte.measures.facade import available, find_measure, level_of_measure

    corpus = Corpus(file, [PAIRS], reading)
    if measure is None:
        measures, levels = setup.engine().measures, set()
        for row in corpus:
            try:
                levels.add(level or measures.level(*row.values))
            except InputError as error:
                raise corpus.fault(row.number, error) from error
        names = list(dict.fromkeys(name for one in sorted(levels, reverse=True) for name in available(one)))
    else:
        level = level or level_of_measure(measure)
        find_measure(measure, level or "word")
        names = [measure]
    emit(corpus, names, worked_rows(setup, corpus, partial(_score, names, level)), setup.out, setup.as_json)


def _score(
    names: list[str], level: "Level | None", engine: "Engine", rows: list[Any]
) -> list[list[float | None]]:
    """A cell for each measure, empty where the measure is for the other level."""
    from qa_rte.measures.facade import available

    levels = [level or engine.measures.level(*row) for row in rows]
    cells: list[list[float | None]] = [[None] * len(names) for _ in rows]
    for one in set(levels):
        numbers = [number for number, found in enumerate(levels) if found == one]
        applying = [name for name in names if name in available(one)]
        for name, scores in engine.measures.table(
            [rows[number] for number in numbers], one, applying
        ).items():
            for number, score in zip(numbers, scores, strict=True):
                cells[number][names.index(name)] = score
    return cells


def _print_catalogue(as_json: bool) -> None:
    from qa_rte.measures.facade import catalogue

    if as_json:
        print_json(catalogue())
        return
    rows = ((row["name"], row["level"], row["available"], row["description"]) for row in catalogue())
    print_table(rows, ("measure", "level", "ready", "description"))


def _print_working(working: dict[str, Any]) -> None:
    rows: list[tuple[str, Any]] = [(working["measure"], working["score"])]
    for name, value in working.items():
        if name == "parts":
            rows += value.items()
        elif name in ("senses", "ancestor"):
            for sense in value if name == "senses" else [value]:
                rows.append(
                    (
                        name.removesuffix("s"),
                        f"{sense['name']}: {sense['gloss']}  {'، '.join(sense['arabic'][:3])}",
                    )
                )
        elif name == "path":
            rows.append((name, " - ".join(step["name"] for step in value)))
        elif name not in ("measure", "level", "score", "matches") and value != []:
            rows.append((name, ", ".join(map(str, value)) if isinstance(value, list) else value))
    print_table(rows)
    if matches := working.get("matches"):
        print_line()
        columns = ["score", *(name for name in matches[0] if name != "score")]
        print_table(([match[name] for name in columns] for match in matches), columns)
