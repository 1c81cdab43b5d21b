"""A link's effectivity satellite: the periods in which some model supplied each relationship."""

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Update, Write
from sapwood.vault.layers import beside, plain
from sapwood.vault.loaders.base import Planner, Turn, rows_for
from sapwood.vault.loaders.keys import Link, id_type
from sapwood.vault.models.config import LinkConfig
from sapwood.vault.models.project import EFFECTIVITY

SUPPLY = "sapwood_{}_supply"
PERIODS = "select stored.load_ts, stored.unload_ts, :link_id as link_id from :stored as stored"
ENDS = """
    select link_id, load_ts as began, closing_ts as unload_ts from gone
    union all
    select link_id, began, null from returned where load_ts = closed_ts"""
BEGINNINGS = """
    select stored_id, stored_ts, first_ts as load_ts from compared where first_ts < stored_ts"""
NEW_PERIODS = """
    select id as link_id, load_ts from added
    union all
    select link_id, load_ts from returned where load_ts > closed_ts"""
# Until a link has a second model, what is open is what its one model supplies.
SOLE_SUPPLY = """
    select link_id, binary_text(:model) as model from periods where unload_ts is null"""


def effectivity_of(link: Link) -> Table:
    """The satellite that is made for a link."""
    link_id = plain(link.name) + "_id"
    columns = {link_id: id_type(link.is_hashed), "load_ts": "timestamp", "unload_ts": "timestamp"}
    comment = "When a relationship held. One row per period; unload_ts is NULL while it lasts."
    return Table(beside(link.name, EFFECTIVITY), columns, comment, index=(link_id,))


def needs_every_row(link: Link, model: str, turn: Turn) -> bool:
    """Whether a mere repeat counts: it stays open in a full load, or notes who supplies it."""
    is_shared = any(name != model for name in turn.suppliers)
    return turn.is_full or is_shared or beside(link.name, SUPPLY) in turn.existing


def plan_effectivity(
    steps: Planner, link: Link, model: str, config: LinkConfig, turn: Turn
) -> list[Write]:
    """Add the steps that open and close periods, and return their writes."""
    table = effectivity_of(link)
    link_id = next(iter(table.columns))
    periods = sql.parse(PERIODS, link_id=sql.column(link_id, "stored"), stored=turn.stored(table))
    steps.add("periods", periods, "inline")
    steps.add("closable", turn.closable or exp.select("link_id").from_("periods"), "inline")
    others = [name for name in turn.suppliers if name != model]
    steps.add("other_models", sql.rows({"model": "text"}, [(name,) for name in others]), "inline")
    steps.read(
        *("link/clock", "link/returned", "link/gone"),
        is_full=turn.is_full,
        is_limited=turn.closable is not None,
        is_shared=bool(others),
        is_time_given=turn.is_time_given or config.load_field_name is None,
        latest=sql.typed(turn.memory.get("latest", {}).get(model), "timestamp"),
    )
    steps.add("new_periods", sql.parse(NEW_PERIODS), "inline")
    added = rows_for(
        table, "new_periods", {link_id: "link_id", "unload_ts": sql.typed(None, "timestamp")}
    )
    updates = (
        Update(sql.parse(ENDS), {link_id: "link_id", "load_ts": "began"}),
        Update(sql.parse(BEGINNINGS), {link_id: "stored_id", "load_ts": "stored_ts"}),
    )
    write = Write(table, added, updates=updates if table.name in turn.existing else ())
    return [write, *_plan_supply(steps, link, model, turn, is_shared=bool(others))]


def _plan_supply(
    steps: Planner, link: Link, model: str, turn: Turn, *, is_shared: bool
) -> list[Write]:
    """Which model supplies what, so that one model's full load closes nothing of another's."""
    columns = {"link_id": id_type(link.is_hashed), "model": "text"}
    comment = "The models that supply each relationship of a link. Private."
    table = Table(beside(link.name, SUPPLY), columns, comment)
    is_kept = table.name in turn.existing
    sole = sql.parse(SOLE_SUPPLY, model=turn.memory.get("model", model))
    steps.add("supply", turn.stored(table) if is_kept else sole, "inline")
    if not (is_kept or is_shared):
        return []
    steps.read(
        *("link/supply_lost", "link/supply_gained"),
        model=model,
        is_first=not is_kept,
        latest_full=sql.typed(turn.memory.get("latest_full", {}).get(model), "timestamp"),
    )
    return [Write(table, rows_for(table, "supply_gained"), rows_for(table, "supply_lost"))]
