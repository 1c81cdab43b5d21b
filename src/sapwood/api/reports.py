"""`rollup` and `explore`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Unpack

from sapwood.api.reading import published
from sapwood.errors import InputError
from sapwood.exports.replacing import output_path, replacing
from sapwood.hierarchy import browsing
from sapwood.results import RollupResult
from sapwood.settings import Options, Settings, StrPath, load_settings
from sapwood.settings.base import listed
from sapwood.settings.options import OneOrMore
from sapwood.settings.vault import Moment, utc, utc_now
from sapwood.sources.columns import folded
from sapwood.sources.files import Hints
from sapwood.totals.facts import open_facts, sum_facts
from sapwood.totals.nodes import Totals

Notation = Literal["point", "comma"]
LINE = ("node_id", "node_text", "level", "node_type", "node_key", "balance_side", "sort_order")
MOST_STRAYS = 20


def rollup(
    facts: StrPath,
    *,
    on: str,
    sum: OneOrMore,
    by: OneOrMore = (),
    depth: int | None = None,
    decimal: Notation | None = None,
    as_of: Moment | None = None,
    **options: Unpack[Options],
) -> RollupResult:
    """Total a file or a table up the one hierarchy that the option `hierarchy` names."""
    settings, sums, groups = load_settings(options), listed(sum), listed(by)
    name = browsing.sole_name(settings)
    _refuse_unusable(sums, groups, decimal)
    browsing.refuse_bad_depth(depth)
    hints = _hints(settings, [on, *sums, *groups])
    with published(settings, as_of) as snapshot:
        hierarchy = browsing.find(snapshot, settings, name)
        table = open_facts(str(facts), snapshot.engine, hints)
        summed = sum_facts(snapshot.runner, table, "facts", on, sums, groups, decimal)
        totals = Totals(snapshot, summed, [hierarchy], depth)
        rows = [
            {column: row[column] for column in LINE}
            | {column: row[f"by_{number}"] for number, column in enumerate(groups)}
            | dict(zip(sums, row["amounts"], strict=True))
            for row in totals.rows()
        ]
        return RollupResult(hierarchy, sums, groups, rows, totals.stray_keys(MOST_STRAYS))


def explore(
    path: StrPath = "sapwood.html",
    *,
    facts: StrPath | None = None,
    on: OneOrMore = (),
    sum: OneOrMore = (),
    decimal: Notation | None = None,
    as_of: Moment | None = None,
    date: Sequence[Moment] = (),
    **options: Unpack[Options],
) -> Path:
    """Write a page to browse the selected hierarchies in, with the totals of `facts` if given.

    `on` is a column, or `TYPE=COLUMN` for each type. `date` has the times to compare.
    """
    from sapwood.exports.explorer import amounts, content, page  # A rollup need not wait for these.

    settings, file, keys, sums = (
        load_settings(options),
        output_path(path, ".html"),
        listed(on),
        listed(sum),
    )
    if len({bool(facts), bool(keys), bool(sums)}) > 1:
        raise InputError("For amounts, give all of --facts, --on and --sum.")
    if facts:
        _refuse_unusable(sums, [], decimal)
    until, dates = utc(as_of, "--as-of") if as_of else None, [utc(each, "--date") for each in date]
    hints = _hints(settings, [*amounts.key_columns(keys).values(), *sums])
    with published(settings, as_of) as snapshot:
        shown = content.read_content(snapshot, settings)
        if facts:
            table = open_facts(str(facts), snapshot.engine, hints)
            shown.totals, shown.sums = (
                amounts.totals_of(shown, snapshot, table, keys, sums, decimal),
                sums,
            )
        shown = content.with_changes(shown, snapshot, settings, dates, until)
    caption = (
        f"Hierarchies{snapshot.when} UTC" if until else f"Written {utc_now():%Y-%m-%d %H:%M} UTC"
    )
    with replacing(file) as unfinished:
        unfinished.write_bytes(page.page(shown, caption, Path(facts or "").name).encode())
    return file


def _hints(settings: Settings, columns: list[str]) -> Hints:
    """The named columns tell a file's header from its titles."""
    return Hints(
        encoding=settings.encoding, known=frozenset(map(folded, columns)), has_amounts=True
    )


def _refuse_unusable(sums: list[str], groups: list[str], decimal: str | None) -> None:
    if not sums:
        raise InputError("Name a column of amounts with --sum.")
    if decimal not in (None, "point", "comma"):
        raise InputError(f"--decimal is point or comma, not '{decimal}'.")
    names = [name.lower() for name in (*LINE, *groups, *sums)]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(
            f"The result would have two columns called '{name}'. Use it once, or rename it."
        )
