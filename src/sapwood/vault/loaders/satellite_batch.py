"""A satellite's rows in its steps' terms, each with its parent's id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlglot import exp

from sapwood import sql
from sapwood.vault.hashing import attribute_digest, encoded
from sapwood.vault.loaders import tombstones
from sapwood.vault.loaders.base import Planner, Turn, columns_of, first_of, load_time
from sapwood.vault.loaders.keys import Hub, Link, missing_parent, unless_empty
from sapwood.vault.loaders.link import hub_keys, missing_hubs
from sapwood.vault.models.config import SatelliteConfig
from sapwood.vault.models.selecting import Selection

# By column of the table: its name in the steps, and its type.
Slots = Mapping[str, tuple[str, str]]


@dataclass(frozen=True)
class Rows:
    """The selected rows, and what their columns are for."""

    selection: Selection
    config: SatelliteConfig
    attributes: Sequence[str]
    time_column: str | None

    def columns(self, key: exp.Expr, slots: Slots, turn: Turn) -> dict[str, exp.Expr]:
        """A row as a sighting, with its values and its fault. A tombstone has no attributes."""
        config, selection = self.config, self.selection
        if config.source_system_field_name:
            selection.value(config.source_system_field_name, "source_system_field_name")
        secondary = [selection.value(name, "secondary_keys") for name in config.secondary_keys]
        time, fault = load_time(selection, self.time_column, turn, key)
        is_tombstone, doubt = tombstones.is_set(selection, config.tombstone_field_name, key)
        digest = attribute_digest({name: selection.value(name) for name in self.attributes})
        order = selection.value(config.order_by, "order_by").in_order if config.order_by else ""
        columns = {
            "match_key": unless_empty(secondary, key) if secondary else sql.typed(key, "text"),
            "sub_key": sql.typed(encoded(secondary) if secondary else "", "text"),
            "load_ts": time,
            "order_key": sql.typed(order, "text"),
            "digest": sql.typed(
                exp.case().when(is_tombstone, sql.literal("")).else_(digest), "text"
            ),
        }
        for name, (slot, kind) in slots.items():
            is_key = name in config.secondary_keys
            value = sql.typed(
                selection.value(name).node if is_key or name in self.attributes else None, kind
            )
            columns[slot] = value if is_key else exp.case().when(is_tombstone.not_(), value)
        return columns | {"fault": first_of(fault, doubt)}


def plan_batch(
    steps: Planner,
    turn: Turn,
    rows: Rows,
    parent: Hub | Link,
    fields: Mapping[str, Sequence[str]],
    slots: Slots,
) -> None:
    """Add the steps `given`, `batch` and `totals`."""
    if isinstance(parent, Link):
        keys, faults = hub_keys(parent, fields, rows.selection), missing_hubs(parent, "given")
        match_key = parent.match_key(list(keys.values()))
    else:
        keys, faults = {}, []
        match_key = parent.match_key(parent.parts(rows.selection, fields[""], "business_key"))
    columns = rows.columns(match_key, slots, turn)
    steps.given(columns | keys, "inline")
    key = exp.column("match_key", "given")
    fault = first_of(
        exp.column("fault", "given"), *faults, missing_parent(parent.name, "parent", key)
    )
    passed = columns_of((name for name in columns if name != "fault"), "given")
    parent_id = sql.column("id", "parent").as_("parent_id")
    batch = exp.select(*passed, fault.as_("fault"), parent_id).from_("given")
    if isinstance(parent, Link):
        batch = parent.with_link(parent.with_hubs(batch, "given", turn), "parent", turn)
    else:
        stored = turn.stored(parent.table).subquery("parent")
        batch = batch.join(stored, on=parent.is_row_of("parent", key), join_type="left")
    steps.add("batch", batch)
    steps.read("totals", rows=exp.table_("batch"))
