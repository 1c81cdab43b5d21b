"""The `tap-sapwood` command. Errors go to stderr as one message, as in `sapwood` itself."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from sapwood.cli import failures
from sapwood.errors import InputError


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the tap and exit."""
    try:
        with failures.reported(debug=os.environ.get("TAP_SAPWOOD_LOGLEVEL", "").upper() == "DEBUG"):
            _run(args)
    except typer.Exit as failure:
        sys.exit(failure.exit_code)
    sys.exit(0)


def _run(args: Sequence[str] | None) -> None:
    try:
        from sapwood.tap.tap import TapSapwood
    except ModuleNotFoundError as error:
        raise InputError(
            f"The tap needs the package {error.name}. Install Sapwood with its extra [tap]."
        ) from None
    try:
        TapSapwood.cli.main(args, prog_name=TapSapwood.name)
    except ValueError as error:
        if type(error).__name__ != "JSONDecodeError":  # The SDK has two parsers, each with its own.
            raise
        raise InputError(f"The config, catalog or state is not valid JSON: {error}.") from None
    except FileNotFoundError as error:
        raise InputError(str(error)) from None
