"""Load orders with datavault4sqlglot's SQL: python vault_baseline.py ORDERS.parquet TARGET.duckdb

The package keeps its defaults, MD5 among them. Its stage is a temporary table, so that each row
is hashed once and never written to the file, and all inserts share one transaction.
"""

import sys

import duckdb
from datavault4sqlglot.config import config
from datavault4sqlglot.generators.hub import HubGenerator
from datavault4sqlglot.generators.link import LinkGenerator
from datavault4sqlglot.generators.satellite import SatelliteGenerator
from datavault4sqlglot.generators.stage import StageGenerator
from datavault4sqlglot.metadata import SourceBinding, SourceModel, StageModel

PAYLOAD = ["status", "amount", "ordered_on", "note"]
HASHED = {
    "hk_order": ["order_no"],
    "hk_customer": ["customer_no"],
    "hk_link": ["order_no", "customer_no"],
    "hashdiff": {"is_hashdiff": True, "columns": PAYLOAD},
}
COLUMNS = {
    "hub_order": ["hk_order", "order_no"],
    "hub_customer": ["hk_customer", "customer_no"],
    "link_order_customer": ["hk_link", "hk_order", "hk_customer"],
    "sat_order": ["hk_order", "hashdiff", *PAYLOAD],
}


def load(source: str, target: str) -> None:
    config.dialect = "duckdb"
    stage = StageGenerator(StageModel(table_name="orders", hashed_columns=HASHED))
    staged = SourceModel(table_name="stage")
    bound = [SourceBinding(staged)]
    with duckdb.connect(target) as db:
        db.execute("set enable_progress_bar = false; set preserve_insertion_order = false")
        mode = {"is_incremental": bool(db.sql("show tables").fetchall())}
        loaders = [
            HubGenerator("hub_order", bound, "hk_order", ["order_no"], **mode),
            HubGenerator("hub_customer", bound, "hk_customer", ["customer_no"], **mode),
            LinkGenerator(
                "link_order_customer", bound, "hk_link", ["hk_order", "hk_customer"], **mode
            ),
            SatelliteGenerator(
                "sat_order", staged, "hk_order", "hashdiff", payload=PAYLOAD, **mode
            ),
        ]
        db.from_parquet(source).to_view("orders")
        db.execute(f"create temp table stage as {stage.to_sql()}")
        db.begin()
        for loader in loaders:
            table = loader.target_table
            columns = ", ".join([*COLUMNS[table], "ldts", "rsrc"])
            db.execute(f"create table if not exists {table} as select {columns} from stage limit 0")
            db.execute(f"insert into {table} ({columns}) select {columns} from ({loader.to_sql()})")
        db.commit()


if __name__ == "__main__":
    load(*sys.argv[1:])
