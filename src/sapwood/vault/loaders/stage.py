"""A stage: the selected rows, in a table that is filled anew."""

from dataclasses import dataclass
from typing import Any

from sapwood import sql
from sapwood.plan import Table, Write
from sapwood.vault.loaders.base import AUDIT_COLUMN, Load, Planner, Turn, rows_for
from sapwood.vault.models.selecting import Selection


@dataclass(frozen=True)
class StageLoader:
    """A stage that reads another gets an audit time of its own."""

    name: str
    selection: Selection

    @property
    def table(self) -> Table:
        columns = {n: kind for n, kind in self.selection.columns.items() if n != AUDIT_COLUMN}
        comment = "A stage. Each run fills it anew."
        return Table(self.name, columns | {AUDIT_COLUMN: "timestamp"}, comment)

    @property
    def identity(self) -> dict[str, Any]:
        return {}

    def plan(self, turn: Turn) -> Load:
        steps, table = Planner(turn, self.selection), self.table
        steps.given({name: sql.column(name) for name in self.selection.columns})
        steps.read("stage/summary")
        is_changed = list(turn.memory.get("columns", {}).items()) != list(table.columns.items())
        rows = rows_for(table, "given", {AUDIT_COLUMN: turn.now})
        return steps.load(Write(table, rows, clear=True, reshape=is_changed))
