"""The `tap-sapwood` command. Errors go to stderr as one message, as in `sapwood` itself."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from sapwood.cli import failures
from sapwood.errors import InputError


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the tap and exit."""
    given = list(sys.argv[1:] if args is None else args)
    try:
        with failures.reported(debug="--debug" in given):
            _run([each for each in given if each != "--debug"])
    except typer.Exit as failure:
        sys.exit(failure.exit_code)
    sys.exit(0)


def _run(args: Sequence[str]) -> None:
    try:
        from sapwood.tap.tap import TapSapwood
    except ModuleNotFoundError as error:
        raise InputError(
            f"The tap needs the package {error.name}. Install Sapwood with its extra [tap]."
        ) from None
    try:
        TapSapwood.cli.main(args, prog_name=TapSapwood.name)
    except UnicodeDecodeError:
        raise InputError("The catalog or state is not UTF-8 text.") from None
    except ValueError as error:
        if type(error).__name__ != "JSONDecodeError":  # The SDK has two parsers, each with its own.
            raise
        raise InputError(f"The catalog or state is not valid JSON: {error}.") from None
