"""Any file or warehouse table as it is, with no knowledge of SAP's layouts."""

from dataclasses import dataclass

from sqlglot import exp

from sapwood.engines import Engine
from sapwood.engines.local import local_columns
from sapwood.errors import EngineError, InputError, suggestion
from sapwood.sources.columns import source_column
from sapwood.sources.layout import SourceTable
from sapwood.sources.warehouse import in_schema, user_name


@dataclass(frozen=True)
class PlainTable:
    """`columns` has each header's column in `relation`, and its type as `dialect` spells it."""

    origin: str
    relation: exp.Expr
    columns: dict[str, tuple[exp.Expr, str]]
    is_local: bool
    dialect: str = "duckdb"
    margin: exp.Expr | None = None
    """A first column without a header, in which SAP's lists mark their total lines."""

    def column(self, name: str) -> tuple[exp.Expr, str]:
        """The column that a user names, in any letter case, and its type."""
        for header, column in self.columns.items():
            if header.lower() == name.lower():
                return column
        hint = suggestion(name, self.columns) or f" It has {', '.join(self.columns)}."
        raise InputError(f"{self.origin} has no column '{name}'.{hint}")

    def is_number(self, name: str) -> bool:
        """Whether a column's type is a number's."""
        kind = exp.DataType.build(self.column(name)[1].strip('"'), dialect=self.dialect, udt=True)
        return kind.is_type(*exp.DataType.NUMERIC_TYPES)


def file_table(table: SourceTable) -> PlainTable:
    """A file that a reader has opened. Columns without a header are left out."""
    types = local_columns(table.relation, table.origin)
    labelled = [(header.strip(), name) for header, name in table.labelled if header.strip()]
    _refuse_twins([header for header, _ in labelled], table.origin)
    columns: dict[str, tuple[exp.Expr, str]] = {
        header: (source_column(name), types[name]) for header, name in labelled
    }
    [(first_header, first), *_] = table.labelled
    margin = None if first_header.strip() else source_column(first)
    return PlainTable(table.origin, table.relation, columns, is_local=True, margin=margin)


def warehouse_table(engine: Engine, dotted: str) -> PlainTable:
    """A table of the target's engine. One without a schema is in the target's."""
    dialect = engine.ddl.dialect.name
    table = user_name(dotted, dialect)
    if not table.db:
        table = in_schema(exp.Table(this=engine.ddl.schema_name), table.this)
    try:
        types = engine.column_types(table)
    except EngineError as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"Cannot read the table {dotted}. {reason}") from None
    _refuse_twins(list(types), dotted)
    columns: dict[str, tuple[exp.Expr, str]] = {
        name: (source_column(name), type_name) for name, type_name in types.items()
    }
    return PlainTable(dotted, table, columns, is_local=False, dialect=dialect)


def _refuse_twins(headers: list[str], origin: str) -> None:
    folded = [header.lower() for header in headers]
    for header in headers:
        if folded.count(header.lower()) > 1:
            raise InputError(f"{origin} has two columns called {header}. Rename one.")
