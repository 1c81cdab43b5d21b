"""Which run, and which versions of its stages, loaded each row of a satellite."""

from collections.abc import Mapping

from sqlglot import exp

from sapwood import sql
from sapwood.plan import Table, Write
from sapwood.vault.layers import beside
from sapwood.vault.loaders.base import Turn, rows_for
from sapwood.vault.models.project import ORIGIN


def origin_write(
    turn: Turn, satellite: Table, keys: Mapping[str, str], dropped: exp.Query | None = None
) -> list[Write]:
    """`keys` pairs the satellite's columns that tell its rows apart with those of `added`."""
    if turn.origin is None:
        return []
    run_id, versions = turn.origin
    columns = {name: satellite.columns[name] for name in keys}
    columns |= {"dv_run_id": "bigint", "dv_stage_versions": "text"}
    table = Table(
        beside(satellite.name, ORIGIN), columns, "The run and the stages that loaded each row."
    )
    values = {
        "dv_run_id": sql.typed(run_id, "bigint"),
        "dv_stage_versions": sql.typed(versions, "text"),
    }
    return [Write(table, rows_for(table, "added", {**keys, **values}), dropped)]
