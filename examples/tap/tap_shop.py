"""A tap with three levels: a shop's customers, their orders, and each order's lines.

The shop keeps one JSON document per customer, with the orders and lines inside it.

    python tap_shop.py --config config.json
"""

import json
from pathlib import Path

from singer_sdk import Tap
from singer_sdk import typing as th

from sapwood.tap import HierarchicalStream


class Lines(HierarchicalStream):
    name = "line"
    primary_keys = ("order_id", "position")
    schema = th.PropertiesList(
        th.Property("position", th.IntegerType, required=True),
        th.Property("product", th.StringType),
        th.Property("quantity", th.IntegerType),
    ).to_dict()

    def get_records(self, lines):
        for position, line in enumerate(lines, 1):
            yield {"position": position, **line}


class Orders(HierarchicalStream):
    name = "order"
    primary_keys = ("id",)
    children = (Lines,)
    schema = th.PropertiesList(
        th.Property("id", th.IntegerType, required=True),
        th.Property("placed_on", th.DateType),
    ).to_dict()

    def get_records(self, document):
        for order in document["orders"]:
            yield {"id": order["id"], "placed_on": order["placed_on"]}, order["lines"]


class Customers(HierarchicalStream):
    name = "customer"
    primary_keys = ("id",)
    replication_key = "revision"
    is_sorted = True  # So that a killed run can resume.
    children = (Orders,)
    schema = th.PropertiesList(
        th.Property("id", th.IntegerType, required=True),
        th.Property("name", th.StringType),
        th.Property("revision", th.IntegerType, required=True),
    ).to_dict()

    def get_records(self, context):
        since = self.get_starting_replication_key_value(context) or 0
        with Path(self.config["path"]).open(encoding="utf-8") as file:
            for document in map(json.loads, file):
                if document["revision"] > since:
                    yield {name: document[name] for name in ("id", "name", "revision")}, document


class TapShop(Tap):
    name = "tap-shop"
    config_jsonschema = th.PropertiesList(
        th.Property("path", th.StringType, required=True)
    ).to_dict()

    def discover_streams(self):
        return Customers.with_descendants(self)


if __name__ == "__main__":
    TapShop.cli()
