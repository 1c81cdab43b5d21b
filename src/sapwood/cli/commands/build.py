"""`build` and `check`."""

import time
from dataclasses import asdict
from typing import Annotated

import typer

import sapwood
from sapwood.cli import flags, progress, summary
from sapwood.cli.as_json import print_json
from sapwood.cli.invocation import Invocation, command
from sapwood.results import BuildResult

FAILED_A_CHECK = 1

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="SOURCE",
        help="Folder, zip file or workbook of SAP's tables. Default: the setting 'source'.",
    ),
]


@command(flags.BUILD, flags.HISTORY)
def build(run: Invocation, source: Source = None, load_ts: flags.LoadTime = None) -> int:
    """Check the hierarchies in SOURCE and publish them.

    A hierarchy with an error keeps its last good rows, and the exit code is 1.
    """
    started = time.monotonic()
    with progress.shown() as report:
        result = sapwood.build(source, progress=report, load_ts=load_ts, **run.options)
    if run.json:
        print_json(build_report(result))
    else:
        summary.print_build(result, time.monotonic() - started)
    return 0 if result.ok else FAILED_A_CHECK


@command(flags.BUILD)
def check(run: Invocation, source: Source = None) -> int:
    """Run the checks of a build and publish nothing.

    The exit code is 1 if there is an error; warnings alone give 0.
    """
    with progress.shown() as report:
        result = sapwood.check(source, progress=report, **run.options)
    if run.json:
        print_json(result.findings)
    else:
        summary.print_check(result)
    return 0 if result.ok else FAILED_A_CHECK


def build_report(result: BuildResult) -> dict[str, object]:
    return {"ok": result.ok, **asdict(result)}
