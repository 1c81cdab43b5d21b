"""The columns of a fact table, read as a rollup reads them."""

from dataclasses import dataclass

from sqlglot import exp

from sapwood import sql
from sapwood.errors import InputError
from sapwood.sources.plain import PlainTable
from sapwood.totals.amounts import Amount
from sapwood.vault.models.types import stored_form
from sapwood.vault.text_forms import DECIMAL

DEFAULT_DECIMALS = 2


@dataclass(frozen=True)
class FactColumn:
    """`name` is as the user gave it, and `type` in DuckDB's spelling."""

    name: str
    node: exp.Expr
    type: str

    @property
    def decimals(self) -> int:
        """How many to show of an amount."""
        scale = DECIMAL.fullmatch(self.type)
        return int(scale[2]) if scale else 0 if self.type == "bigint" else DEFAULT_DECIMALS


def plain_column(table: PlainTable, name: str) -> FactColumn:
    """A column of keys, or one to group by."""
    node, type_name = table.column(name)
    form = stored_form(node, type_name, table.dialect)
    if form is None:
        raise InputError(f"{table.origin}: the column {name} is a {type_name}, which MDX lacks.")
    return FactColumn(name, *form)


def amount_column(table: PlainTable, name: str) -> FactColumn:
    """A column to sum. Floats become decimals, so that a balance of zero is exactly that."""
    node, type_name = table.column(name)
    kind = plain_column(table, name).type
    if kind in ("double", "real"):
        [layer] = Amount(name, 0, node, kind, is_local=False).layers()
        [node] = layer.values()
    elif not table.is_number(name):
        raise InputError(
            f"{table.origin}: the column {name} is a {type_name}, and Mondrian sums only numbers. "
            "Name a view that casts it to a decimal."
        )
    return FactColumn(name, sql.literal(node), kind)
