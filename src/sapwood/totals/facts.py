"""Facts from a file or a table, summed by key. This is the one pass over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from sqlglot import exp

from sapwood import sql
from sapwood.engines import Engine
from sapwood.errors import InputError
from sapwood.plan import Step
from sapwood.runner import Runner
from sapwood.settings.base import is_file_name
from sapwood.sources.files import Hints, read_file
from sapwood.sources.plain import PlainTable, file_table, warehouse_table
from sapwood.sources.values import TRIMMED
from sapwood.totals.amounts import Amount
from sapwood.vault.models.types import stored_form
from sapwood.vault.text_forms import DECIMAL

NUMBERS = ("text", "bigint", "double", "real")
FORMS = """
    select min(:example) as example, sum(:cents) as cents, max(:decimals) as decimals, :form as form
    from :forms as forms group by :form"""
# A key that has been through a number comes as 1000.0.
KEY = """
    case when fits(:text, '[0-9]+[.]0+') and :is_number then split_part(:text, '.', 1)
        else :text end"""
# SAP's lists mark subtotals and totals with stars.
IS_FACT = "not (fits(:margin, '[*]+') or fits(:key, '[*]+( .*)?'))"
BY_NUMBER = "dense_rank() over (order by :keys)"
BY_ORDER = "zero_padded(:value, 30)"


@dataclass(frozen=True)
class Facts:
    """The step that has a row per key and group, and the decimals of each sum, where known."""

    step: str
    decimals: list[int]
    by_count: int


def open_facts(place: str, engine: Engine, hints: Hints) -> PlainTable:
    """A file, or else a table of the target's engine."""
    path = Path(place).expanduser()
    if is_file_name(place) or path.exists():
        return file_table(read_file(path, hints))
    return warehouse_table(engine, place)


def sum_facts(
    runner: Runner,
    table: PlainTable,
    step: str,
    on: str,
    sums: Sequence[str],
    by: Sequence[str],
    decimal: str | None,
) -> Facts:
    """Define `step`, with the columns fact_key, by_no, by_0... and amount_0..."""
    amounts = [_amount(table, name, number) for number, name in enumerate(sums)]
    groups = {f"by_{number}": _column(table, name) for number, name in enumerate(by)}
    key = _column(table, on)[0]
    keys = {"given_key": key, **{name: node for name, (node, _) in groups.items()}}
    keys["margin"] = sql.typed(table.margin, "text")
    rows = _by_form(table, keys, amounts)
    forms = Step(step + "_forms", rows, "", "local" if table.is_local else "table", table.origin)
    runner.define([forms], keep=[forms.name])
    settled = [_settled(runner, forms.name, amount, decimal, table.origin) for amount in amounts]
    text = sql.parse(TRIMMED, value=exp.column("given_key"))
    values = {name: _by_value(name, kind) for name, (_, kind) in groups.items()}
    order = [
        exp.Ordered(this=node.copy())
        for name, value in values.items()
        for node in [sql.parse(BY_ORDER, value=value)] * (groups[name][1] == "text") + [value]
    ]
    columns = {
        "fact_key": sql.parse(KEY, text=text, is_number=table.is_number(on)),
        "by_no": sql.parse(BY_NUMBER, keys=order) if order else sql.literal(1),
        **values,
        **{f"amount_{number}": total for number, (total, _) in enumerate(settled)},
    }
    is_fact = sql.parse(IS_FACT, key=text, margin=sql.parse(TRIMMED, value=exp.column("margin")))
    facts = sql.select(columns).from_(exp.table_(forms.name).as_("forms")).where(is_fact)
    runner.define([Step(step, facts)], keep=[step])
    return Facts(step, [decimals for _, decimals in settled], len(by))


def _by_value(name: str, kind: str) -> exp.Expr:
    """Blanks around a text make no other group, and an empty one is NULL."""
    value = exp.column(name, "forms")
    if kind != "text":
        return value
    return exp.Nullif(this=sql.parse(TRIMMED, value=value), expression=sql.literal(""))


def _by_form(table: PlainTable, keys: dict[str, exp.Expr], amounts: list[Amount]) -> exp.Query:
    rows: exp.Expr = table.relation.copy()
    carried = keys
    for layers in zip_longest(*(amount.layers() for amount in amounts), fillvalue={}):
        columns = carried | {name: value for layer in layers for name, value in layer.items()}
        rows = sql.select({n: v.copy() for n, v in columns.items()}).from_(rows).subquery("facts")
        carried = {name: exp.column(name) for name in columns}
    grouped = [*keys, *(a.column("form").name for a in amounts if a.type == "text")]
    sums = {name: value for amount in amounts for name, value in amount.sums().items()}
    return (
        sql.select({**{name: exp.column(name) for name in grouped}, **sums})
        .from_(rows)
        .group_by(*grouped)
    )


def _settled(
    runner: Runner, step: str, amount: Amount, decimal: str | None, origin: str
) -> tuple[exp.Expr, int]:
    """An amount's total once its notation is known, and the most decimals that it has."""
    if amount.type != "text":
        scale = DECIMAL.fullmatch(amount.type)
        return amount.resolved(""), int(scale[2]) if scale else 0 if amount.type == "bigint" else 2
    parts = {part: amount.column(part) for part in ("example", "cents", "decimals", "form")}
    forms = {
        row["form"]: row for row in runner.fetch(sql.parse(FORMS, forms=exp.table_(step), **parts))
    }
    notation = amount.notation(forms, decimal, origin)
    decimals = [max(2 * bool(row["cents"]), row["decimals"] or 0) for row in forms.values()]
    return amount.resolved(notation), max([0, *decimals, 3 * ("maybe " + notation in forms)])


def _amount(table: PlainTable, name: str, number: int) -> Amount:
    node, kind = _column(table, name)
    if kind not in NUMBERS and not DECIMAL.fullmatch(kind):
        raise InputError(f"{table.origin}: the column {name} is a {kind}, and cannot be summed.")
    if not table.is_number(name):
        return Amount(name, number, node, kind, table.is_local)
    # The column as it is: a cast to a wider type would slow the sum of millions.
    kind = "numeric" if kind == "text" else kind  # PostgreSQL's, with any number of decimals.
    return Amount(name, number, table.column(name)[0], kind, table.is_local)


def _column(table: PlainTable, name: str) -> tuple[exp.Expr, str]:
    node, type_name = table.column(name)
    form = stored_form(node, type_name, table.dialect)
    if form is None:
        raise InputError(
            f"{table.origin}: the column {name} is a {type_name}, which a rollup cannot use."
        )
    return form
