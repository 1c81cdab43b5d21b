"""Turn settings and a source into the steps of a build."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlglot import exp

from sapwood import families, sql
from sapwood.families.catalog import Catalog
from sapwood.hierarchy.selection import Row, selection_steps
from sapwood.plan import Step, read_step, read_steps
from sapwood.settings import MAX_LEVELS, Settings
from sapwood.sources.layout import Layout, Source
from sapwood.sources.loading import table_steps

SQL = Path(__file__).with_name("sql")
FLAGS = (
    "valid_only",
    "multi_parent",
    "unassigned",
    "max_repeats",
    "ragged",
    "prune",
    "allow_empty",
    "texts",
)
LONGEST_REACH = 128
MATCH = dict.fromkeys(("group_no", "member_no", "seqnr", "line_id"), "bigint")
# Only trees have REST rules and balances, and sets need not pay for the search.
FOR_TREES = {
    "rest_matches": MATCH | {"balance_sign": "smallint"},
    "balance_groups": {"hier_no": "bigint", "member_no": "bigint", "balance_group": "text"},
}


@dataclass(frozen=True)
class Inputs:
    """All that decides the plan of a build."""

    settings: Settings
    catalog: Catalog
    layouts: Mapping[str, Layout]
    source: Source
    requests: list[Row]


def source_steps(inputs: Inputs) -> list[Step]:
    """The steps that clean the source's tables, and look for values that cannot be read."""
    return table_steps(inputs.layouts, inputs.source.tables)


def build_steps(inputs: Inputs, **overrides: Any) -> list[Step]:
    """The steps from clean tables to stored rows. `overrides` rebinds placeholders."""
    settings, source = inputs.settings, inputs.source
    values = {
        **{flag: getattr(settings, flag) for flag in FLAGS},
        "key_date": settings.sap_key_date,
        "last_character": "\U0010ffff",
        "key_length": _key_length(inputs.catalog),
        "max_levels": MAX_LEVELS,
        "too_deep_advice": "Make it shallower, or build a part of it with --hierarchy.",
        **overrides,
    }
    steps = [
        *selection_steps(inputs.requests, settings, inputs.catalog),
        *families.family_steps(inputs.catalog, source, settings, values),
        *_reach_steps(),
    ]
    for folder in ("graph", "leaves", "walk", "checks", "reconcile", "store"):
        steps += read_steps(SQL / folder, values)
    if all(step.name != "tree_rules" for step in steps):
        steps = [step for step in steps if step.name not in FOR_TREES]
        steps += [Step(name, sql.empty(types), kind="inline") for name, types in FOR_TREES.items()]
    return steps


def _key_length(catalog: Catalog) -> exp.Expr:
    """The length of a set's keys. On millions of lines, a CASE is far quicker than a join."""
    length = exp.case(exp.column("setclass")).else_("0")
    for type_id, entry in catalog.items():
        if entry.master and entry.master.length:
            length = length.when(sql.literal(type_id), sql.literal(entry.master.length), copy=False)
    return length


def _reach_steps() -> Iterator[Step]:
    hops = 2
    while hops <= LONGEST_REACH:
        shorter = exp.table_(f"reach_{hops // 2}")
        yield read_step(SQL / "reach_doubled.sql", {"shorter": shorter}, f"reach_{hops}")
        hops *= 2
