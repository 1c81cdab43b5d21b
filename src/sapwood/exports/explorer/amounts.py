"""The totals of some facts for each hierarchy that they can be rolled up."""

from collections.abc import Sequence
from dataclasses import fields

from sapwood.errors import InputError
from sapwood.exports.explorer.content import Content, Key, Row
from sapwood.hierarchy.selection import type_id
from sapwood.hierarchy.snapshot import Snapshot
from sapwood.hierarchy.storage import key_of
from sapwood.results import Hierarchy
from sapwood.sources.plain import PlainTable
from sapwood.totals.facts import sum_facts
from sapwood.totals.nodes import Totals


def key_columns(on: Sequence[str]) -> dict[str | None, str]:
    """The column of keys for each type, from COLUMN or TYPE=COLUMN. None stands for any other."""
    pairs = [each.partition("=")[::2] if "=" in each else ("", each) for each in on]
    columns = {type_id(kind): column for kind, column in pairs}
    if len(columns) < len(pairs):
        raise InputError("--on names two columns for one type. Give each as TYPE=COLUMN.")
    return columns


def totals_of(
    content: Content,
    snapshot: Snapshot,
    table: PlainTable,
    on: Sequence[str],
    sums: Sequence[str],
    decimal: str | None,
) -> dict[Key, list[Row]]:
    """A hierarchy in which no fact finds a leaf gets no amounts."""
    columns = key_columns(on)
    types = sorted({row["hier_type_id"] for row in content.directory})
    for kind in columns.keys() - {None, *types}:
        raise InputError(f"--on names the type {kind}, and the page has {', '.join(types)}.")
    totals: dict[Key, list[Row]] = {}
    for number, column in enumerate(dict.fromkeys(columns.values())):
        rows = [
            row
            for row in content.directory
            if row["status"] != "rejected"
            and columns.get(row["hier_type_id"], columns.get(None)) == column
        ]
        hierarchies = [
            Hierarchy(**{f.name: row[f.name] for f in fields(Hierarchy)}) for row in rows
        ]
        facts = sum_facts(snapshot.runner, table, f"facts_{number}", column, sums, (), decimal)
        lines: list[list[Row]] = [[] for _ in rows]
        for line in Totals(snapshot, facts, hierarchies).rows():
            lines[line["tree_no"]].append(line)
        totals |= {
            key_of(row): own for row, own in zip(rows, lines, strict=True) if _has_facts(own)
        }
    if not totals:
        raise InputError(f"No key of {table.origin} is a leaf of these hierarchies. Check --on.")
    return totals


def _has_facts(lines: list[Row]) -> bool:
    return any(
        line["node_type"] == "LEAF" or (line["node_key"] and any(line["amounts"])) for line in lines
    )
