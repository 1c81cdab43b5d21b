"""What a target publishes, now or as of a time, in a form that compares."""

import json
from collections import Counter, defaultdict
from datetime import datetime

from sqlglot import exp

from sapwood.api.reading import published
from sapwood.plan import in_target
from sapwood.settings import load_settings
from support.warehouse import Warehouse

VIEWS = ("stg_hier", "hier_flat", "hier_parent_child", "hier_bridge", "hier_directory")
VERSIONED = (
    *("sapwood_hub_hierarchy", "sapwood_hub_node", "sapwood_link_parent"),
    *("sapwood_link_parent_effectivity", "sapwood_sat_hierarchy", "sapwood_sat_node"),
    "sapwood_sat_order",
)


def day(number: int) -> datetime:
    return datetime(2026, 1, number)


def location(warehouse: Warehouse) -> dict:
    return {"target": warehouse.target, "schema": warehouse.schema}


def state(warehouse: Warehouse, as_of: datetime | None = None, views=VIEWS) -> dict[str, Counter]:
    """The rows of each view, with their rank in place of `sort_order`."""
    with published(load_settings(location(warehouse)), as_of) as snapshot:
        return {v: _comparable(snapshot.query(exp.select("*").from_(in_target(v)))) for v in views}


def _comparable(rows: list[dict]) -> Counter:
    # History knows neither of rejections nor of builds that changed nothing.
    rows = [row for row in rows if row.pop("status", "") != "rejected"]
    trees = defaultdict(list)
    for row in rows:
        row.pop("built_at", None)
        trees[tuple(row.values())[:7]].append(row)
    for tree in trees.values():
        ranks = {n: i for i, n in enumerate(sorted({row.get("sort_order") for row in tree}))}
        for row in tree:
            row["sort_order"] = ranks[row.get("sort_order")]
    return Counter(json.dumps(row, sort_keys=True) for row in rows)


def versions(warehouse: Warehouse) -> dict[str, list[dict]]:
    """All that the vault holds."""
    return {name: warehouse.query(f"select * from {name} order by all") for name in VERSIONED}
