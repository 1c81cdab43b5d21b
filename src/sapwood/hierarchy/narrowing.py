"""The published relations, narrowed to the hierarchies that the settings select."""

from collections.abc import Iterable

from sqlglot import exp

from sapwood import sql
from sapwood.errors import InputError
from sapwood.hierarchy import presenting, selection, storage
from sapwood.hierarchy.snapshot import Snapshot
from sapwood.plan import TARGET, in_target, substitute
from sapwood.settings import Settings

HISTORY_VIEW = "hier_history"
# Every other relation gets its hierarchy's key from one of these.
KEYED = (storage.HIERARCHY.name, storage.FINDING.name, HISTORY_VIEW)


def selected_views(snapshot: Snapshot, settings: Settings) -> dict[str, exp.Query]:
    """The query of each published relation, by its name."""
    is_selected = _condition(
        selection.requests(settings, selection.listed_requests(settings, snapshot.engine))
    )
    columns = ("hier_type_id", "level_view", "sub_key_name", "depth")
    listed = exp.select(*columns).distinct().from_(in_target(storage.HIERARCHY.name))
    types = snapshot.query(listed.where(is_selected))
    if not types:
        raise InputError(
            f"No hierarchy{snapshot.when} fits the selection. `sapwood list` shows them all."
        )
    level_views = presenting.level_views(types, snapshot.existing)
    views = {v.name: v.query.copy() for v in presenting.publication(settings, level_views, 0).views}
    if HISTORY_VIEW in snapshot.existing and not snapshot.when:
        history = snapshot.existing[HISTORY_VIEW].columns
        views[HISTORY_VIEW] = exp.select(*map(sql.column, history)).from_(in_target(HISTORY_VIEW))
    for query in views.values():
        for table in [t for t in query.find_all(exp.Table) if t.db == TARGET and t.name in KEYED]:
            substitute(table, exp.select("*").from_(in_target(table.name)).where(is_selected))
    return views


def _condition(requests: Iterable[selection.Row]) -> exp.Expr:
    """Whether a row is one that some request selects. A part that is None matches everything."""
    alternatives = []
    for _, *parts in requests:
        pairs = [
            (name, part) for name, part in zip(storage.KEY, parts, strict=True) if part is not None
        ]
        alternatives.append(
            exp.and_(exp.true(), *(exp.column(n).eq(sql.literal(p)) for n, p in pairs))
        )
    return exp.or_(exp.false(), *alternatives)
