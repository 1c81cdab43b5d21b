"""A build's result as a snapshot, with nothing written to the target."""

from collections.abc import Callable

from sapwood import sql
from sapwood.engines import Engine
from sapwood.errors import DataError
from sapwood.hierarchy import storage
from sapwood.hierarchy.computing import compute
from sapwood.hierarchy.snapshot import Snapshot
from sapwood.settings import Settings

FIRST_ERROR = """
    select hier_id, message from findings
    where severity = 'error' and (:strict or code = 'missing_root')
    order by hier_id, message limit 1"""


def unpublished(engine: Engine, settings: Settings, notify: Callable[[str], None]) -> Snapshot:
    """What a first build into an empty target would publish. `notify` gets its notices."""
    computed = compute(engine, settings)
    for notice in sorted(computed.notices):
        notify(notice)
    computed.runner.define(storage.published_steps({}))
    computed.set_levels(0)
    for error in computed.runner.fetch(sql.parse(FIRST_ERROR, strict=settings.strict)):
        raise DataError(f"{error['hier_id']}: {error['message']}")
    rows = {write.table.name: write.add for write in storage.writes(0) if write.add}
    return Snapshot(computed.runner, {}, rows)
