"""`rollup` and `explore`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sapwood
from sapwood.cli import flags, statements, terminal
from sapwood.cli.as_json import print_json
from sapwood.cli.invocation import Invocation, command
from sapwood.errors import InputError
from sapwood.exports.replacing import replacing
from sapwood.exports.spreadsheet_csv import csv_text
from sapwood.results import RollupResult

READING = {"encoding": flags.SOURCE["encoding"]} | flags.TARGET | flags.RESOURCES
Notation = Annotated[
    str | None,
    typer.Option(
        metavar="MARK", help="point or comma, for amounts such as 1.234 that do not tell."
    ),
]


@command(READING, flags.SCOPE)
def rollup(
    run: Invocation,
    facts: Annotated[
        str, typer.Argument(metavar="FACTS", help="A file, or a table of the target's engine.")
    ],
    hierarchy: flags.Totalled,
    on: flags.On,
    sums: flags.Sums,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Total apart by this, a period say. Repeats."),
    ] = None,
    depth: flags.Depth = None,
    decimal: Notation = None,
    as_of: flags.AsOf = None,
    as_csv: flags.AsCsv = False,
    output: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a .csv or .xlsx file.")
    ] = None,
) -> None:
    """Total facts up a hierarchy.

    The root and the last row, UNMATCHED, always add up to the input.
    """
    path = _output(output, facts) if output else None
    given: dict[str, Any] = {
        "on": on,
        "sum": sums,
        "by": by or (),
        "decimal": decimal,
        "depth": depth,
    }
    result = sapwood.rollup(facts, hierarchy=hierarchy, as_of=as_of, **given, **run.options)
    columns = statements.columns_of(result)
    if path:
        _save(result, columns, path)
    if run.json:
        print_json([{name: row[name] for name in columns} for row in result.rows])
    elif as_csv:
        terminal.write_verbatim(csv_text(columns, result.rows))
    elif path:
        terminal.say(("Wrote ", "good"), f"{terminal.counted(len(result.rows), 'line')} to {path}.")
    else:
        statements.print_statement(result)
    statements.note_unmatched(result)


@command(READING, flags.SELECTION)
def explore(
    run: Invocation,
    output: Annotated[
        str, typer.Option(metavar="FILE", help="The page to write.")
    ] = "sapwood.html",
    facts: Annotated[
        str | None,
        typer.Option("--facts", metavar="FACTS", help="A file or table with amounts to show."),
    ] = None,
    on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN", help="Its column of keys, or TYPE=COLUMN for one type. Repeats."
        ),
    ] = None,
    sums: Annotated[
        list[str] | None,
        typer.Option("--sum", metavar="COLUMN", help="A column of amounts. Repeats."),
    ] = None,
    decimal: Notation = None,
    as_of: flags.AsOf = None,
    date: Annotated[
        list[str] | None,
        typer.Option(metavar="TS", help="A time to compare. Repeats. Default: the latest builds."),
    ] = None,
) -> None:
    """Write one HTML page to browse the hierarchies in. It works offline."""
    given: dict[str, Any] = {"facts": facts, "on": on or (), "sum": sums or (), "decimal": decimal}
    path = sapwood.explore(output, as_of=as_of, date=date or (), **given, **run.options)
    if run.json:
        print_json({"path": path})
    else:
        terminal.say(("Wrote ", "good"), f"{path}. Open it in a browser, or mail it.")


def _output(given: str, facts: str) -> Path:
    path = Path(given).expanduser()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"--output must end in .csv or .xlsx, and is {path}.")
    if path.resolve() == Path(facts).expanduser().resolve():
        raise InputError(f"--output would replace the facts in {path}. Name another file.")
    return path


def _save(result: RollupResult, columns: list[str], path: Path) -> None:
    if path.suffix.lower() == ".csv":
        with replacing(path) as unfinished:  # The byte-order mark tells Excel that it is UTF-8.
            unfinished.write_text(csv_text(columns, result.rows), encoding="utf-8-sig")
        return
    from sapwood.exports.workbook import workbook_at

    with workbook_at(path) as book:
        book.add("Statement", columns, result.rows, indented=("node_id", "node_text"))
