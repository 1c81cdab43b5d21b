"""A link: each relationship once, and the periods in which it held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Update, Write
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
from sapwood.vault.loaders.effectivity import needs_every_row, plan_effectivity
from sapwood.vault.loaders.hub import read_sightings
from sapwood.vault.loaders.keys import Link, missing_parent, next_id
from sapwood.vault.models.config import LinkConfig
from sapwood.vault.models.selecting import Selection

COMPARED = """
    select seen.match_key, seen.first_ts, seen.first_system, seen.last_ts,
        link.id as stored_id, link.load_ts as stored_ts,
        (seen.first_ts < link.load_ts
            or (seen.first_ts = link.load_ts and seen.first_system < link.source_system))
            as is_earlier,
        :fault as fault, :hub_ids
    from sightings as seen"""
EARLIER = """
    select stored_id, first_ts as load_ts, first_system as source_system
    from compared where is_earlier"""


@dataclass(frozen=True)
class LinkLoader:
    """One of the models that feed a link. `fields` has the selected columns for each hub."""

    link: Link
    fields: Mapping[str, Sequence[str]]
    config: LinkConfig
    selection: Selection

    @property
    def table(self) -> Table:
        return self.link.table

    @property
    def identity(self) -> dict[str, Any]:
        return self.link.identity

    def plan(self, turn: Turn) -> Load:
        link, table = self.link, self.table
        steps = Planner(turn, self.selection, carried=columns_of(link.key_names, "seen"))
        keys = hub_keys(link, self.fields, self.selection)
        match_key = sql.typed(link.match_key(list(keys.values())), "text")
        time, fault = load_time(self.selection, self.config.load_field_name, turn, match_key)
        steps.given(
            {
                "match_key": match_key,
                "load_ts": time,
                "source_system": source_system(self.selection, self.config),
                "fault": fault,
                **keys,
            }
        )
        read_sightings(steps, self.config, [], columns_of(keys), self._plan_rows(steps, turn))
        ids = [sql.column("id", name).as_(name) for name in link.id_names]
        compared = sql.parse(COMPARED, fault=first_of(*missing_hubs(link, "seen")), hub_ids=ids)
        steps.add("compared", link.with_link(link.with_hubs(compared, "seen", turn), "link", turn))
        digest = link.hashing.digest(exp.column("match_key"))
        names: dict[str, str | exp.Expr] = {
            "id": digest if link.is_hashed else next_id(turn, table, ["match_key"]),
            "load_ts": "first_ts",
            "source_system": "first_system",
            **dict(zip(link.hubs, link.id_names, strict=True)),
        }
        steps.add("added", rows_for(table, "compared", names).where("stored_id is null"))
        periods = plan_effectivity(
            steps, link, self.selection.model.name.lower(), self.config, turn
        )
        steps.read("link/summary")
        updates = (Update(sql.parse(EARLIER), {"id": "stored_id"}),) * (table.name in turn.existing)
        return steps.load(Write(table, rows_for(table, "added"), updates=updates), *periods)

    def _plan_rows(self, steps: Planner, turn: Turn) -> str:
        """The step with the rows to compare. A hash key can pass over repeats without the hubs."""
        link = self.link
        if not (
            link.is_hashed and link.hashing.is_native and link.name in turn.existing
        ) or needs_every_row(link, self.selection.model.name.lower(), turn):
            return "given"
        steps.read(
            "link/unsettled",
            stored=turn.stored(self.table),
            keys=columns_of(link.key_names, "given"),
            link_id=link.hashing.digest(exp.column("match_key", "given")),
        )
        return "unsettled"


def hub_keys(
    link: Link, fields: Mapping[str, Sequence[str]], selection: Selection
) -> dict[str, exp.Expr]:
    """A selected row's key for each hub."""
    return {
        key: hub.match_key(hub.parts(selection, fields[name], "source_field_name"))
        for key, (name, hub) in zip(link.key_names, link.hubs.items(), strict=True)
    }


def missing_hubs(link: Link, alias: str) -> list[exp.Expr]:
    """For each hub, the fault of a row `alias` whose key it lacks."""
    return [
        missing_parent(hub.name, name, exp.column(key, alias))
        for key, name, hub in zip(link.key_names, link.id_names, link.hubs.values(), strict=True)
    ]
