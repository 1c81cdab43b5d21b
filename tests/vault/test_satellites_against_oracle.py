"""Satellites equal the oracle's after every batch, however the rows are split and shuffled.

Keys are independent of each other, so each seed tries as many histories as it has keys.
"""

import random
from collections import Counter

from support import vault_oracle as oracle
from support.vault import day, link_fields, scattered, seeds
from support.vault_oracle import Row, Version

# Few, so that values come back; and alike to a careless hash.
VALUES = [("x", "y"), ("x", "Y"), ("x", None), ("x", ""), (None, "x"), (None, None)]
VALUES += [("x|", "y"), ("x", "|y")]
COLUMNS = "k kind seen position gone p q"
FROM = " from {{ source('facts') }}"
V0 = "select k, cast(seen as timestamp) as ldts, 'ERP' as rsrc, p, q, {{ hash_diff(['p', 'q']) }}"
V0 += " as hd"


def histories(chance, *, kinds=(), orders=(0,), tombstones=0.0) -> list[Row]:
    """Rows that never contradict each other: one at most for a key, a time and an order."""
    rows = []
    for name in [*(f"K{number}" for number in range(80)), "", None]:
        values = chance.sample(VALUES, chance.randint(1, 3))
        for key in [(name, kind) for kind in kinds] or [(name,)]:
            for number in chance.sample(range(1, 13), chance.randint(1, 7)):
                for order in chance.sample(orders, chance.randint(1, len(orders))):
                    row = Row(key, day(number), chance.choice(values), order=order)
                    rows.append(row._replace(is_tombstone=chance.random() < tombstones))
    return rows


def feed(vault, rows: list[Row]) -> None:
    def record(row: Row) -> tuple:
        gone = "X" if row.is_tombstone else [None, "", " ", "00000000"][row.time.day % 4]
        return *(*row.key, None)[:2], row.time, row.order, gone, *row.values

    vault.source("facts", COLUMNS, map(record, rows))


def add_hub(vault, seed: int, rows: list[Row]) -> dict:
    """Load every key that will come; return the keys by id."""
    vault.source("things", "k", [[part] for row in rows for part in row.key])
    key_type = ["sequence", "hash"][seed % 2]
    vault.model("thing", "hub", "things", business_key="k", surrogate_key_type=key_type)
    vault.load(1)
    return {id: (key,) for id, key in vault.keys("thing").items()}


def add_satellite(vault, name: str, extra: str = "", **settings: object) -> None:
    parent = {"parent_table": "thing", "business_key": "k"}
    select = f"select k, seen, p, q{extra}{FROM}"
    vault.model(name, "satellite", select, load_field_name="seen", **parent | settings)


def stored(vault, name: str, parents: dict, parent: str = "thing") -> Counter:
    rows = vault.rows(name)
    assert len({row["id"] for row in rows}) == len(rows)
    found = Counter()
    for row in rows:
        key = parents[row[f"{parent}_id"]] + ((row["kind"],) if "kind" in row else ())
        values = row["p"], row["q"]
        if row["md5_hash"] is None:
            assert values == (None, None)
            values = None
        found[Version(key, row["load_ts"], row.get("unload_ts"), values)] += 1
    return found


def assert_same(found: Counter, versions: list[Version]) -> None:
    """Fail with one key's history, which is short enough to read."""
    expected = Counter(versions)
    for key, *_ in [*(found - expected), *(expected - found)]:
        assert {v: n for v, n in found.items() if v.key == key} == {
            v: n for v, n in expected.items() if v.key == key
        }


def check_with_and_without_history(vault, seed, rows, extra="", **settings) -> None:
    parents = add_hub(vault, seed, rows)
    add_satellite(vault, "history", extra, **settings)
    add_satellite(vault, "latest", extra, is_historical=False, **settings)
    loaded = []
    for batch in scattered(rows, random.Random(seed)):
        feed(vault, batch)
        vault.load(select=["history", "latest"])
        loaded += batch
        expected = oracle.satellite(loaded)
        assert_same(stored(vault, "history", parents), expected)
        assert_same(stored(vault, "latest", parents), oracle.newest(expected))


@seeds(duckdb=2, postgres=0)
def test_late_rows_and_replays(vault, seed):
    check_with_and_without_history(vault, seed, histories(random.Random(seed)))


@seeds(duckdb=1, postgres=0)
def test_secondary_keys(vault, seed):
    rows = histories(random.Random(seed), kinds=["home", "work", "", None])
    check_with_and_without_history(vault, seed, rows, ", kind", secondary_keys=["kind"])


@seeds(duckdb=1, postgres=1)
def test_rows_of_one_time_in_a_given_order(vault, seed):
    rows = histories(random.Random(seed), orders=[2, 9, 10])
    check_with_and_without_history(vault, seed, rows, ", position", order_by="position")


@seeds(duckdb=2, postgres=1)
def test_tombstones(vault, seed):
    rows = histories(random.Random(seed), tombstones=0.15)
    check_with_and_without_history(vault, seed, rows, ", gone", tombstone_field_name="gone")


@seeds(duckdb=2, postgres=0)
def test_a_satellite_of_a_link(vault, seed):
    chance = random.Random(seed)
    rows = histories(chance, kinds=["K1", "K2"])
    things = add_hub(vault, seed, rows)
    fields, key_type = link_fields(k="thing", kind="thing"), ["hash", "sequence"][seed % 2]
    vault.model("pair", "link", "facts", link_fields=fields, surrogate_key_type=key_type)
    settings = {"parent_table": "pair", "link_fields": fields, "load_field_name": "seen"}
    vault.model("terms", "satellite", f"select k, kind, seen, p, q{FROM}", **settings)
    for batch in scattered(rows, chance, parts=2):
        feed(vault, batch)
        vault.load(select=["pair", "terms"])
    pairs = {id: things[a] + things[b] for id, a, b in vault.columns("pair", "id k_id kind_id")}
    assert_same(stored(vault, "terms", pairs, "pair"), oracle.satellite(rows))


@seeds(duckdb=1, postgres=0)
def test_without_sightings(vault, seed):
    chance = random.Random(seed)
    rows = histories(chance)
    parents = add_hub(vault, seed, rows)
    add_satellite(vault, "history", track_sightings=False)
    batches = scattered(rows, chance)
    for count, batch in enumerate(batches, 1):
        feed(vault, batch)
        vault.load(select=["history"])
        expected = oracle.insert_only(batches[:count], high_water_mark=False)
        assert_same(stored(vault, "history", parents), oracle.end_dated(expected))
    assert not [name for name in vault.everything() if name.endswith("_seen")]


@seeds(duckdb=2, postgres=1)
def test_insert_only_with_and_without_the_mark(vault, seed):
    chance = random.Random(seed)
    is_ordered = seed % 2
    rows = histories(chance, orders=[2, 9, 10] if is_ordered else [0])
    settings = {"hashkey_column": "k", "hashdiff_column": "hd"}
    settings |= {"order_by": "position"} if is_ordered else {}
    select = V0 + ", position" * is_ordered + FROM
    vault.model("marked", "satellite_v0", select, **settings)
    vault.model("unmarked", "satellite_v0", select, disable_hwm=True, **settings)
    # Days that overlap, so that the mark lets some rows of each batch through.
    batches = [[r for r in rows if r.time.day <= 3 * n and chance.random() < 0.6] for n in range(5)]
    batches.append(chance.choice(batches[1:]))

    for count, batch in enumerate(batches, 1):
        feed(vault, batch * 2)
        vault.load()
        for name in ("marked", "unmarked"):
            expected = oracle.insert_only(batches[:count], high_water_mark=name == "marked")
            view = vault.rows(name + "_v1")
            found = [Version((r["k"],), r["ldts"], r["ledts"], (r["p"], r["q"])) for r in view]
            assert_same(Counter(found), oracle.end_dated(expected))
            assert all(row["is_current"] == (row["ledts"] is None) for row in view)
