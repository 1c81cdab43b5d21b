"""What a schema is made for: a hierarchy, and the columns of a fact table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

from sqlglot import exp

from sapwood.engines.ddl import Ddl
from sapwood.errors import InputError
from sapwood.exports.flavours import Flavour, find_flavour
from sapwood.exports.mondrian.columns import FactColumn, amount_column, plain_column
from sapwood.exports.shapes import Shape, shapes_of, slug, tag
from sapwood.hierarchy import storage
from sapwood.hierarchy.snapshot import Snapshot
from sapwood.results import Hierarchy
from sapwood.settings.base import is_file_name
from sapwood.sources.plain import warehouse_table

SQL = Path(__file__).with_name("sql")
TREE, LEVELS = "Tree", "Levels"
UNMATCHED_NO = 2**31 - 1
# Each further column doubles the ways in which a query can group the balances.
MOST_BY_WITH_SIDES = 4
Grouping = tuple[int, ...]


@dataclass(frozen=True)
class Model:
    """`shape` has the hierarchy, and `facts` the table whose columns follow."""

    shape: Shape
    facts: exp.Expr
    key: FactColumn
    sums: list[FactColumn]
    by: list[FactColumn]
    flavour: Flavour
    schema: str
    has_balance_groups: bool

    @cached_property
    def ddl(self) -> Ddl:
        """Spells SQL in which a step is one of this hierarchy's tables."""
        hierarchy = self.shape.hierarchy
        prefix = "_".join(["mondrian", slug(hierarchy.hier_id)[:24], tag(hierarchy), ""])
        return self.flavour.ddl_class(self.schema, prefix, pretty=True)

    @property
    def levels(self) -> int:
        """The depth of the level hierarchy. With a leaf in two places there can be none."""
        return 0 if self.shape.has_shared_leaves else self.shape.hierarchy.depth or 1

    @property
    def groupings(self) -> list[Grouping]:
        """Each choice of the `by` columns within which a balance may have to be taken."""
        numbers = range(len(self.by) if self.shape.has_sides else 0)
        return [each for size in range(len(numbers) + 1) for each in combinations(numbers, size)]


def plan_model(
    snapshot: Snapshot,
    hierarchy: Hierarchy,
    facts: str,
    on: str,
    sums: Sequence[str],
    by: Sequence[str],
) -> Model:
    """Look at the hierarchy and the facts, and refuse what a schema could not total."""
    if is_file_name(facts):
        raise InputError(f"Mondrian cannot read the file {facts}. Load it, and name the table.")
    _refuse_bad_names(sums, by)
    [shape] = shapes_of(snapshot, [hierarchy])
    if shape.has_sides and len(by) > MOST_BY_WITH_SIDES:
        raise InputError(
            f"'{hierarchy.hier_id}' places accounts by their balance, "
            f"so it takes at most {MOST_BY_WITH_SIDES} columns with --by."
        )
    table, ddl = warehouse_table(snapshot.engine, facts), snapshot.engine.ddl
    return Model(
        shape,
        table.relation,
        plain_column(table, on),
        [amount_column(table, name) for name in sums],
        [plain_column(table, name) for name in by],
        find_flavour(ddl.dialect.name),
        ddl.schema,
        storage.BALANCE_GROUP.name in snapshot.existing,
    )


def _refuse_bad_names(sums: Sequence[str], by: Sequence[str]) -> None:
    if not sums:
        raise InputError("Name a column of amounts with --sum.")
    for kind, names in (("measures", sums), ("dimensions", ["Measures", TREE, LEVELS, *by])):
        folded = [name.lower() for name in names]
        for name in (name for name in reversed(names) if folded.count(name.lower()) > 1):
            raise InputError(
                f"The cube would have two {kind} called '{name}'. Use it once, or rename it."
            )
