"""A hub: each business key once, with its first and last sighting."""

from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Update, Write
from sapwood.vault.hashing import native_key
from sapwood.vault.loaders.base import (
    Load,
    Planner,
    Turn,
    columns_of,
    first_of,
    load_time,
    rows_for,
    source_system,
)
from sapwood.vault.loaders.keys import Hub, next_id
from sapwood.vault.models.config import HubConfig, TimedConfig
from sapwood.vault.models.selecting import Selection
from sapwood.vault.text_forms import Value

TOO_LONG = """
    case when length(:text) > :longest then 'The key ''' || :text || :advice end"""
EARLIER = """
    select stored_key, first_ts as load_ts, first_system as source_system
    from compared where is_earlier"""
LATER = """
    select stored_key, last_ts as last_seen_ts from compared where is_later"""
# Apart from the time, since a whole extract moves every key's time and hardly any key's system.
ELSEWHERE = """
    select stored_key, last_system as last_seen_system
    from compared where is_later and is_elsewhere"""
SEEN_AS = {
    "load_ts": "first_ts",
    "source_system": "first_system",
    "last_seen_ts": "last_ts",
    "last_seen_system": "last_system",
}


@dataclass(frozen=True)
class HubLoader:
    """One of the models that feed a hub."""

    hub: Hub
    config: HubConfig
    selection: Selection

    @property
    def table(self) -> Table:
        return self.hub.table

    @property
    def identity(self) -> dict[str, Any]:
        return self.hub.identity

    def plan(self, turn: Turn) -> Load:
        hub, table = self.hub, self.table
        parts = hub.parts(self.selection, self.config.business_key, "business_key")
        stored_as = self._key_values(parts)
        carried = [f"part_{number}" for number in range(len(stored_as))]
        steps = Planner(turn, self.selection, carried=columns_of(carried, "seen"))
        match_key = hub.match_key(parts)
        time, fault = load_time(self.selection, self.config.load_field_name, turn, match_key)
        steps.given(
            {
                "match_key": match_key,
                "load_ts": time,
                "source_system": source_system(self.selection, self.config),
                "fault": first_of(fault, *self._too_long(parts)),
                **dict(zip(carried, stored_as, strict=True)),
            }
        )
        lowest = [exp.Min(this=exp.column(name)).as_(name) for name in carried]
        read_sightings(steps, self.config, lowest, [])
        # A short key is quicker to find than a digest.
        found_by = "id" if stored_as or not hub.is_hashed else next(iter(hub.key_columns))
        steps.read(
            "hub/compared",
            kind=turn.kind_for(table),
            stored=turn.stored(table),
            stored_key=sql.column(found_by, "hub"),
            is_its_row=hub.is_row_of("hub", exp.column("match_key", "seen")),
        )
        digest = hub.hashing.digest(exp.column("match_key"))
        new_id = digest if hub.is_hashed else next_id(turn, table, ["match_key"])
        names: dict[str, str | exp.Expr] = {
            "id": new_id,
            **dict(zip(hub.key_columns, carried or ["match_key"], strict=True)),
        }
        added = rows_for(table, "compared", {**SEEN_AS, **names}).where("stored_key is null")
        steps.add("added", added, "inline" if hub.is_hashed else "table")
        steps.read("hub/summary")
        changes = (EARLIER, LATER, ELSEWHERE)
        updates = [Update(sql.parse(query), {found_by: "stored_key"}) for query in changes]
        is_new = table.name not in turn.existing
        return steps.load(
            Write(table, rows_for(table, "added"), updates=() if is_new else (*updates,))
        )

    def _key_values(self, parts: list[Value]) -> list[exp.Expr]:
        """What fills the key columns, unless that is the text by which keys are matched."""
        types = list(self.hub.key_columns.values())
        if types == ["date"]:
            return [parts[0].node]
        if len(types) > 1:
            return [sql.typed(part.text, "text") for part in parts]
        return [sql.typed(native_key(parts), "text")] if self.hub.is_found_by_id else []

    def _too_long(self, parts: list[Value]) -> list[exp.Expr]:
        return [
            sql.parse(
                TOO_LONG,
                text=part.text,
                longest=most,
                advice=f"' has over {most} characters, ODE's limit.",
            )
            for part, most in zip(parts, self.hub.longest, strict=False)
        ]


def read_sightings(
    steps: Planner,
    config: TimedConfig,
    summed: list[exp.Expr],
    grouped: list[exp.Expr],
    rows: str = "given",
) -> None:
    """Add the steps from `rows` to `sightings`, and spare those that constants make needless."""
    has_system = config.source_system_field_name is not None
    system = exp.column("source_system")
    steps.read(
        "seen",
        rows=exp.table_(rows),
        lowest_system=exp.Min(this=system) if has_system else system,
        summed=[*summed, *grouped],
        grouped=grouped if has_system else [*grouped, system],
    )
    can_differ = has_system and config.load_field_name is not None
    steps.read("spread", rows=exp.table_(rows), can_differ=can_differ)
    steps.read("sightings")
    steps.read("totals", rows=exp.table_("given"))
