"""The query for the cube's facts. It matches keys and picks sides as a rollup does."""

from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.exports.mondrian.model import SQL, UNMATCHED_NO, Grouping, Model
from sapwood.plan import by_name, inlined, read_steps
from sapwood.totals.facts import BY_ORDER, KEY

KEY_TEXT = "coalesce(trimmed(binary_text(given_key)), '')"
IS_DEBIT = "coalesce(sum(:amount) over (partition by balance_key, :columns), 0) >= 0"


def amount_name(number: int, grouping: Grouping) -> str:
    """The column with a sum, placed by its balance within each group of these `by` columns."""
    return "_".join(["placed", str(number), *(f"by{each}" for each in grouping)])


def facts_sql(model: Model) -> str:
    """The query, in the engine's SQL. Its columns are node_no, the amounts and the `by` columns."""
    steps = by_name(read_steps(SQL / "facts", _summing(model) | _placing(model)))
    return model.ddl.render(inlined(steps["placed"].query, steps))


def _summing(model: Model) -> dict[str, Any]:
    amounts = {f"amount_{number}": each.node for number, each in enumerate(model.sums)}
    groups = {f"by_{number}": each.node for number, each in enumerate(model.by)}
    return {
        "facts": model.facts,
        "key_column": model.key.node,
        "given_columns": [node.as_(name) for name, node in (groups | amounts).items()],
        "fact_key": sql.parse(KEY, text=sql.parse(KEY_TEXT), is_number=model.key.type != "text"),
        "by_columns": list(map(exp.column, groups)),
        "amounts": list(map(exp.column, amounts)),
        "sums": [exp.Sum(this=exp.column(name)).as_(name) for name in amounts],
        "unmatched_no": UNMATCHED_NO,
    }


def _placing(model: Model) -> dict[str, Any]:
    sides, placed, is_placed = [], [], []
    for number in range(len(model.sums)):
        for grouping in model.groupings:
            name, amount = amount_name(number, grouping), exp.column(f"amount_{number}")
            columns = [exp.column(f"by_{each}") for each in grouping]
            is_debit = sql.parse(IS_DEBIT, amount=amount, columns=columns)
            sides.append(
                (is_debit if model.shape.has_sides else exp.true()).as_(name + "_is_debit")
            )
            is_placed.append(exp.column(name + "_is_debit").eq(exp.column("is_debit", "sides")))
            placed.append(exp.case().when(is_placed[-1], amount).as_(name))
    members = []
    for number, each in enumerate(model.by):
        value = exp.column(f"by_{number}")
        order = sql.parse(BY_ORDER, value=value) if each.type == "text" else value
        members += [sql.typed(value, "text").as_(f"member_{number}"), order.as_(f"order_{number}")]
    return {
        "sides": sides,
        "placed": placed,
        "is_placed": exp.or_(*is_placed),
        "by_members": members,
    }
