"""A satellite: the versions of a key's attributes, as all its sightings so far imply them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Update, Write
from sapwood.vault.hashing import encoded
from sapwood.vault.layers import plain
from sapwood.vault.loaders.base import (
    AUDIT_COLUMN,
    Load,
    Planner,
    Turn,
    columns_of,
    first_of,
    rows_for,
)
from sapwood.vault.loaders.keys import Hub, Link, id_type, next_id
from sapwood.vault.loaders.origin import origin_write
from sapwood.vault.loaders.satellite_batch import Rows, plan_batch
from sapwood.vault.loaders.sightings import Changed, plan_sightings
from sapwood.vault.models.config import SatelliteConfig
from sapwood.vault.models.selecting import Selection
from sapwood.vault.text_forms import Value

STANDARD = ("id", "md5_hash", "load_ts", "unload_ts")
VERSION_ORDER = ("parent_id", "sub_key", "load_ts", "occurrence", "digest")
ENDS = """
    select stored_id, unload_ts from revisions
    where stored_id is not null and unload_ts is distinct from stored_unload_ts"""


@dataclass(frozen=True)
class SatelliteLoader:
    """`fields` has the selected columns for each hub of the parent, and `kept` the stored types."""

    name: str
    parent: Hub | Link
    fields: Mapping[str, Sequence[str]]
    config: SatelliteConfig
    selection: Selection
    kept: Mapping[str, str]

    @property
    def parent_id(self) -> str:
        """The column that points at the parent."""
        return plain(self.parent.name) + "_id"

    @property
    def time_column(self) -> str | None:
        """The selected column with a row's time."""
        return self.config.load_field_name or (
            "load_ts" if "load_ts" in self.selection.columns else None
        )

    @cached_property
    def attributes(self) -> list[str]:
        """The selected columns that no setting names."""
        config = self.config
        named = {self.time_column, config.source_system_field_name, config.tombstone_field_name}
        named |= {config.order_by, AUDIT_COLUMN, *config.secondary_keys}
        named |= {column for columns in self.fields.values() for column in columns}
        attributes = [name for name in self.selection.columns if name not in named]
        for name in {*attributes, *config.secondary_keys} & {*STANDARD, self.parent_id}:
            raise self.selection.model.mistake(
                f"'{name}' is reserved for a standard column of the satellite. Select it under "
                "another name."
            )
        return attributes

    @property
    def table(self) -> Table:
        ids = id_type(self.parent.is_hashed)
        columns = {"id": ids, "md5_hash": "text", "load_ts": "timestamp"}
        columns |= {"unload_ts": "timestamp"} if self.config.is_historical else {}
        columns |= {self.parent_id: ids}
        for name in (*self.config.secondary_keys, *self.attributes):
            columns[name] = self.selection.value(name, "secondary_keys").type
        comment = "A satellite. One row per version of a key's attributes."
        return Table(self.name, columns | dict(self.kept), comment, index=(self.parent_id,))

    @property
    def identity(self) -> dict[str, Any]:
        return {
            "parent_table": self.parent.name,
            "secondary_keys": self.config.secondary_keys,
            "is_historical": self.config.is_historical,
        }

    def plan(self, turn: Turn) -> Load:
        config, table = self.config, self.table
        held = [name for name in table.columns if name not in (*STANDARD, self.parent_id)]
        slots = {name: f"value_{number}" for number, name in enumerate(held)}
        steps = Planner(
            turn,
            self.selection,
            held=columns_of(slots.values()),
            is_historical=config.is_historical,
            tracks=config.track_sightings,
        )
        rows = Rows(self.selection, config, self.attributes, self.time_column)
        plan_batch(
            steps,
            turn,
            rows,
            self.parent,
            self.fields,
            {n: (s, table.columns[n]) for n, s in slots.items()},
        )
        steps.add("stored", self._stored(turn, slots), "inline")
        selected = (*config.secondary_keys, *self.attributes)
        first = turn.memory.get("first_columns", table.columns)
        changed = Changed(
            added=[slot for name, slot in slots.items() if name in selected and name not in first],
            unselected=[slot for name, slot in slots.items() if name not in selected],
            slots=list(slots.values()),
        )
        sightings = plan_sightings(steps, turn, table, config, changed)
        names = "fresh unsettled timeline erasures versions former revisions contents dropped"
        steps.read(*(f"satellite/{name}" for name in names.split()))
        version = encoded([Value(exp.column(n), t) for n, t in self._version_key.items()])
        is_hashed = self.parent.is_hashed
        new_id = (
            self.parent.hashing.digest(version)
            if is_hashed
            else next_id(turn, table, VERSION_ORDER)
        )
        steps.read("satellite/added", "satellite/summary", new_id=new_id)
        digest = exp.Nullif(this=exp.column("digest"), expression=sql.literal(""))
        added = rows_for(table, "added", {"md5_hash": digest, self.parent_id: "parent_id", **slots})
        ends = (Update(sql.parse(ENDS), {"id": "stored_id"}),) * config.is_historical
        dropped = exp.select("id").from_("dropped")
        write = (
            Write(table, added, dropped, updates=ends)
            if table.name in turn.existing
            else Write(table, added)
        )
        return steps.load(write, *sightings, *origin_write(turn, table, {"id": "id"}, dropped))

    @property
    def _version_key(self) -> dict[str, str]:
        types = (id_type(self.parent.is_hashed), "text", "timestamp", "bigint", "text")
        return dict(zip(VERSION_ORDER, types, strict=True))

    def _stored(self, turn: Turn, slots: Mapping[str, str]) -> exp.Query:
        """The table's rows in the steps' terms. What an erasure left has the digest ''."""
        table = self.table
        secondary = [Value(sql.column(n), table.columns[n]) for n in self.config.secondary_keys]
        columns = {
            "id": sql.column("id"),
            "parent_id": sql.column(self.parent_id),
            "sub_key": sql.typed(encoded(secondary) if secondary else "", "text"),
            "load_ts": sql.column("load_ts"),
            "unload_ts": sql.typed(
                sql.column("unload_ts") if self.config.is_historical else None, "timestamp"
            ),
            "digest": first_of(sql.column("md5_hash"), sql.literal("")),
            **{slot: sql.column(name) for name, slot in slots.items()},
        }
        return sql.select(columns).from_(turn.stored(table).subquery("satellite"), copy=False)
