"""A satellite: the versions of a key's attributes, as all its sightings so far imply them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Update, Write
from sapwood.vault.hashing import attribute_digest, encoded
from sapwood.vault.layers import beside, plain
from sapwood.vault.loaders import tombstones
from sapwood.vault.loaders.base import (
    AUDIT_COLUMN,
    Load,
    Planner,
    Turn,
    columns_of,
    first_of,
    load_time,
    rows_for,
)
from sapwood.vault.loaders.keys import Hub, Link, id_type, missing_parent, next_id, unless_empty
from sapwood.vault.loaders.link import hub_keys, missing_hubs
from sapwood.vault.loaders.origin import origin_write
from sapwood.vault.models.config import SatelliteConfig
from sapwood.vault.models.selecting import Selection
from sapwood.vault.text_forms import Value

STANDARD = ("id", "md5_hash", "load_ts", "unload_ts")
POINT = {"sub_key": "text", "load_ts": "timestamp", "order_key": "text", "digest": "text"}
VERSION_ORDER = ("parent_id", "sub_key", "load_ts", "occurrence", "digest")
VERSIONS_AS_POINTS = """
    select parent_id, sub_key, load_ts, binary_text('') as order_key, digest from stored"""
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
        self._plan_batch(steps, turn, slots)
        steps.add("stored", self._stored(turn, slots), "inline")
        sightings = self._plan_sightings(steps, turn)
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

    def _plan_batch(self, steps: Planner, turn: Turn, slots: Mapping[str, str]) -> None:
        """The steps `given` and `batch`: the rows, and the same with their parent's id."""
        config, selection, parent = self.config, self.selection, self.parent
        if config.source_system_field_name:
            selection.value(config.source_system_field_name, "source_system_field_name")
        if isinstance(parent, Link):
            keys = hub_keys(parent, self.fields, selection)
            match_key = parent.match_key(list(keys.values()))
        else:
            keys, match_key = (
                {},
                parent.match_key(parent.parts(selection, self.fields[""], "business_key")),
            )
        secondary = [selection.value(name, "secondary_keys") for name in config.secondary_keys]
        time, fault = load_time(selection, self.time_column, turn, match_key)
        is_tombstone, doubt = tombstones.is_set(selection, config.tombstone_field_name, match_key)
        digest = attribute_digest({name: selection.value(name) for name in self.attributes})
        order = selection.value(config.order_by, "order_by").in_order if config.order_by else ""
        columns = {
            "match_key": unless_empty(secondary, match_key)
            if secondary
            else sql.typed(match_key, "text"),
            "sub_key": sql.typed(encoded(secondary) if secondary else "", "text"),
            "load_ts": time,
            "order_key": sql.typed(order, "text"),
            "digest": sql.typed(
                exp.case().when(is_tombstone, sql.literal("")).else_(digest), "text"
            ),
        }
        for name, slot in slots.items():
            is_selected = name in (*config.secondary_keys, *self.attributes)
            value = sql.typed(
                selection.value(name).node if is_selected else None, self.table.columns[name]
            )
            is_key = name in config.secondary_keys
            columns[slot] = value if is_key else exp.case().when(is_tombstone.not_(), value)
        steps.given({**columns, **keys, "fault": first_of(fault, doubt)}, "inline")
        key = exp.column("match_key", "given")
        faults = missing_hubs(parent, "given") if isinstance(parent, Link) else []
        fault = first_of(
            exp.column("fault", "given"), *faults, missing_parent(parent.name, "parent", key)
        )
        batch = exp.select(
            *columns_of(columns, "given"),
            fault.as_("fault"),
            sql.column("id", "parent").as_("parent_id"),
        ).from_("given")
        if isinstance(parent, Link):
            batch = parent.with_link(parent.with_hubs(batch, "given", turn), "parent", turn)
        else:
            stored = turn.stored(parent.table).subquery("parent")
            batch = batch.join(stored, on=parent.is_row_of("parent", key), join_type="left")
        steps.add("batch", batch)
        steps.read("totals", rows=exp.table_("batch"))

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

    def _plan_sightings(self, steps: Planner, turn: Turn) -> list[Write]:
        """The step `known`. Orders and erasures need the table too, if only for the versions."""
        config = self.config
        columns = {"parent_id": id_type(self.parent.is_hashed), **POINT}
        comment = "When each key was seen with which digest. Private."
        table = Table(beside(self.name, "sapwood_{}_seen"), columns, comment)
        is_kept = table.name in turn.existing
        steps.add(
            "known", turn.stored(table) if is_kept else sql.parse(VERSIONS_AS_POINTS), "inline"
        )
        if not (
            is_kept or config.track_sightings or config.order_by or config.tombstone_field_name
        ):
            return []
        steps.read("satellite/new_sightings", is_first=not is_kept)
        erased = exp.select("parent_id", "sub_key").from_("erasures")
        return [Write(table, rows_for(table, "new_sightings"), erased if is_kept else None)]
