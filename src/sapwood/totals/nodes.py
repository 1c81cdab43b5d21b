"""The totals of each node of some hierarchies."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Context, Decimal
from pathlib import Path
from typing import Any

from sqlglot import exp

from sapwood import sql
from sapwood.errors import InputError
from sapwood.hierarchy import storage
from sapwood.hierarchy.browsing import key_of
from sapwood.hierarchy.snapshot import Snapshot
from sapwood.plan import Step, in_target, read_steps, with_prefix
from sapwood.results import Hierarchy
from sapwood.settings import MAX_LEVELS
from sapwood.totals.amounts import exact_sum
from sapwood.totals.facts import Facts

SQL = Path(__file__).with_name("sql")
WIDE = Context(prec=60)
IS_DEBIT = """
    case when pooled.balance_group is null then :amount
        else sum(cast(:amount as decimal(38, 18)))
            over (partition by summed.tree_no, summed.by_no, pooled.balance_group) end >= 0"""
IS_PLACED = "case when :is_debit then pairs.takes_debit else pairs.takes_credit end"
DOUBTFUL = """
    select fact_key, leaf_id, other_leaf_id from :matched as matched
    where other_leaf_id is not null order by fact_key limit 1"""
STRAYS = (
    "select fact_key from :matched as matched where leaf_id is null order by fact_key limit :most"
)
Row = dict[str, Any]


class Totals:
    """Facts rolled up. In its rows, `tree_no` is the hierarchy's place in `hierarchies`."""

    def __init__(
        self,
        snapshot: Snapshot,
        facts: Facts,
        hierarchies: Sequence[Hierarchy],
        depth: int | None = None,
    ) -> None:
        self._snapshot, self._facts, self._prefix = snapshot, facts, facts.step + "_"
        numbered = [(number, *key_of(each)) for number, each in enumerate(hierarchies)]
        chosen = Step(
            "chosen", sql.rows({"tree_no": "int", **storage.KEY}, numbered), kind="inline"
        )
        steps = [
            replace(s, query=snapshot.resolved(s.query))
            for s in read_steps(SQL, self._values(depth))
        ]
        for step in steps:
            if step.name == "fact_groups" and not facts.by_count:
                step.query.set("group", None)
        snapshot.runner.define(
            with_prefix([chosen, *steps], self._prefix), keep=[self._prefix + "matched"]
        )

    def rows(self) -> list[Row]:
        """Each line of each statement, with its amounts in `amounts`."""
        for row in self._matched(DOUBTFUL):
            raise InputError(
                f"The key '{row['fact_key']}' fits both '{row['leaf_id']}' and "
                f"'{row['other_leaf_id']}'. Give the facts' keys their leading zeros."
            )
        statement = exp.select("*").from_(self._prefix + "statement")
        rows = self._snapshot.query(statement.order_by("tree_no", "by_no", "sort_order nulls last"))
        columns = [
            _with_decimals([row.pop(f"amount_{number}") for row in rows], least)
            for number, least in enumerate(self._facts.decimals)
        ]
        return [row | {"amounts": amounts} for row, *amounts in zip(rows, *columns, strict=True)]

    def stray_keys(self, most: int) -> list[str]:
        """The first keys that are no leaf."""
        return [row["fact_key"] for row in self._matched(STRAYS, most=most)]

    def _matched(self, template: str, **values: Any) -> list[Row]:
        matched = exp.table_(self._prefix + "matched")
        return self._snapshot.query(sql.parse(template, matched=matched, **values))

    def _values(self, depth: int | None) -> dict[str, Any]:
        names = [f"amount_{number}" for number in range(len(self._facts.decimals))]
        sides = {name: name.replace("amount", "is_debit") for name in names}
        is_placed = {name: sql.parse(IS_PLACED, is_debit=exp.column(sides[name])) for name in names}
        at_node = {name: _or_zero(exp.column(name, "node_totals")) for name in names}
        pooled, snapshot = storage.BALANCE_GROUP, self._snapshot
        has_pooled = pooled.name in {**snapshot.existing, **snapshot.stand_ins}
        return {
            "facts": exp.table_(self._facts.step),
            "depth": depth or MAX_LEVELS + 1,
            "balance_groups": in_target(pooled.name) if has_pooled else sql.empty(pooled.columns),
            "by_columns": [exp.column(f"by_{number}") for number in range(self._facts.by_count)],
            "amounts": list(map(exp.column, names)),
            "sums": [_or_zero(exact_sum(exp.column(name))).as_(name) for name in names],
            "sides": [
                sql.parse(IS_DEBIT, amount=exp.column(name)).as_(sides[name]) for name in names
            ],
            "is_placed": exp.or_(*is_placed.values()),
            "placed": [
                exact_sum(exp.case().when(is_placed[n], exp.column(n))).as_(n) for n in names
            ],
            # As text, since not every driver hands over 38 digits whole.
            "node_amounts": [sql.typed(at_node[name], "text").as_(name) for name in names],
            "other_amounts": [
                sql.typed(exp.column(n, "fact_groups") - at_node[n], "text") for n in names
            ],
        }


def _or_zero(value: exp.Expr) -> exp.Expr:
    return exp.Coalesce(this=value, expressions=[sql.literal(0)])


def _with_decimals(amounts: list[str], least: int) -> list[Decimal]:
    """A column with as many decimals as its input had, and more only if a total needs them."""
    exact = [Decimal(amount).normalize(WIDE) for amount in amounts]
    places = max([least, *(-int(amount.as_tuple().exponent) for amount in exact)])
    unit = Decimal(1).scaleb(-places)
    return [WIDE.plus(WIDE.quantize(amount, unit)) for amount in exact]  # With no minus on zero.
