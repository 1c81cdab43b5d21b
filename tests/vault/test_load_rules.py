"""Counts, bad data and erasure, by example."""

import pytest

from support.vault import day, link_fields

FROM = " from {{ source('facts') }}"
V0 = "select k, cast(seen as timestamp) as ldts, 'S' as rsrc, {{ hash_diff(['city']) }} as hd"
ON_BOTH = pytest.mark.parametrize("vault", ["duckdb", "postgres"], indirect=True)


def models(vault, select: str = "facts", **settings: object) -> None:
    vault.source("people", "k", [["ann"], ["bob"]])
    vault.model("person", "hub", "people", business_key="k")
    common = {"parent_table": "person", "business_key": "k", "load_field_name": "seen"}
    vault.model("home", "satellite", select, tombstone_field_name="gone", **common | settings)


def feed(vault, *rows: tuple) -> None:
    """Rows of key, day, city and perhaps a tombstone."""
    rows = [(k, day(n) if isinstance(n, int) else n, *[*rest, None][:2]) for k, n, *rest in rows]
    vault.source("facts", "k seen city gone", rows)


def counts(load) -> dict[str, int]:
    names = ["read", "inserted", "unchanged", "late", "skipped", "erased", "passed_over"]
    return {name: getattr(load, name) for name in names if getattr(load, name)}


def failure(vault, model: str) -> str:
    result = vault.attempt()
    assert not result.ok
    [failed] = [load for load in result.models if load.state == "failed"]
    assert failed.model == model
    return failed.error


def test_a_satellites_counts(vault):
    models(vault)
    feed(vault, ("ann", 1, "A"), ("ann", 2, "A"), ("ann", 4, "B"), ("ann", 5, "A"), ("", 1, "A"))
    assert counts(vault.load()["home"]) == {"read": 5, "inserted": 3, "unchanged": 1, "skipped": 1}
    assert counts(vault.load()["home"]) == {"read": 5, "unchanged": 4, "skipped": 1}
    feed(vault, ("ann", 3, "C"))
    assert counts(vault.load()["home"]) == {"read": 1, "inserted": 1, "late": 1}
    feed(vault, ("ann", 6, None, "X"))
    assert vault.load()["home"].erased == 4
    assert vault.load()["home"].erased == 0
    feed(vault)
    assert counts(vault.load()["home"]) == {}


def test_the_counts_of_hubs_links_and_the_mark(vault):
    vault.model("person", "hub", "facts", business_key="k")
    vault.model("place", "hub", "facts", business_key="city")
    vault.model("visits", "link", "facts", link_fields=link_fields(k="person", city="place"))
    vault.model("log", "satellite_v0", V0 + FROM, hashkey_column="k", hashdiff_column="hd")
    feed(vault, ("ann", 2, "A"))
    vault.load()
    feed(vault, ("ann", 3, "A"), ("bob", 2, "A"), ("cy", 1, "B"), ("di", 3, None))
    assert {name: counts(load) for name, load in vault.load().items()} == {
        "person": {"read": 4, "inserted": 3, "unchanged": 1},
        "place": {"read": 4, "inserted": 1, "unchanged": 2, "skipped": 1},
        "visits": {"read": 4, "inserted": 2, "unchanged": 1, "skipped": 1},
        "log": {
            "read": 4,
            "inserted": 1,
            "unchanged": 1,
            "late": 1,
            "skipped": 2,
            "passed_over": 2,
        },
    }
    assert set(vault.rows("log")[0]) == {"k", "ldts", "rsrc", "hd"}


BAD_ROWS = {
    "missing parent": ([("zoe", 2, "A")], "zoe"),
    "two rows at one time": ([("bob", 2, "A"), ("bob", 2, "B")], "bob"),
    "a stored row contradicted": ([("bob", 1, "B")], "bob"),
    "a stored sighting contradicted": ([("bob", 3, "B")], "bob"),
    "unreadable time": ([("bob", "soon", "A")], "bob"),
    "impossible time": ([("bob", "2026-02-30", "A")], "bob"),
    "impossible hour": ([("bob", "20260228250000", "A")], "bob"),
    "no time": ([("bob", None, "A")], "bob"),
    "ambiguous tombstone": ([("bob", 4, "A", "0")], "bob"),
}


@ON_BOTH
def test_bad_data_fails_its_model_wholly_and_names_the_key(vault):
    models(vault)
    feed(vault, ("bob", 1, "A"), ("bob", 3, "A"))
    vault.load()
    before = vault.history("home", "person", "city")
    for fault, (rows, key) in BAD_ROWS.items():
        feed(vault, ("ann", 2, "Sound"), *rows)
        assert key in failure(vault, "home"), fault
    assert vault.history("home", "person", "city") == before


@pytest.mark.parametrize("key_type", ["sequence", "hash"])
def test_a_failure_blocks_what_needs_it_and_nothing_else(vault, key_type):
    models(vault)
    vault.model("person", "hub", "people", business_key="k", surrogate_key_type=key_type)
    fields = link_fields(k="person", city="person")
    vault.model("knows", "link", "facts", link_fields=fields, surrogate_key_type=key_type)
    vault.model("since", "satellite", "facts", parent_table="knows", link_fields=fields)
    feed(vault, ("ann", 1, "bob"), ("bob", 1, "zoe"))
    loads = {load.model: load for load in vault.attempt().models}
    states = {"person": "loaded", "home": "loaded", "knows": "failed", "since": "blocked"}
    assert {name: load.state for name, load in loads.items()} == states
    assert "zoe" in loads["knows"].error


def test_rows_that_their_order_does_not_tell_apart_are_refused(vault):
    models(vault, "select *, 1 as position" + FROM, order_by="position")
    feed(vault, ("bob", 2, "A"), ("bob", 2, "B"))
    assert "bob" in failure(vault, "home")


def test_an_insert_only_satellite_refuses_two_rows_at_one_time(vault):
    vault.model("log", "satellite_v0", V0 + FROM, hashkey_column="k", hashdiff_column="hd")
    feed(vault, ("bob", 2, "A"), ("bob", 2, "B"))
    assert "bob" in failure(vault, "log")


@pytest.mark.parametrize(
    ("column", "unset", "is_set"),
    [
        ("gone", [None, "", "  ", "00000000", "false"], "20260109"),
        ("cast(gone as boolean)", [None, "false"], "true"),
        ("cast(gone as date)", [None], "2026-01-09"),
    ],
)
def test_what_sets_a_tombstone(vault, column, unset, is_set):
    models(vault, f"select k, seen, city, {column} as gone{FROM}")
    kept = [("ann", number, "A", value) for number, value in enumerate(unset, 1)]
    feed(vault, *kept, ("bob", 1, "B"), ("bob", 2, "B", is_set))
    vault.load()
    expected = [("ann", day(1), None, "A"), ("bob", day(1), day(2), None)]
    assert vault.history("home", "person", "city") == expected


@pytest.mark.parametrize("track_sightings", [True, False])
def test_erased_values_stay_erased_and_a_newer_row_starts_again(vault, track_sightings):
    vault.model("stg_facts", "stage", "facts")
    vault.model("stg_copy", "stage", "select city" + FROM)
    models(vault, "select * from {{ ref('stg_facts') }}", track_sightings=track_sightings)
    old = [("bob", 1, "Forgotten"), ("bob", 2, "Forgotten too"), ("ann", 1, "Kept")]
    for rows in (old, [("bob", 3, "Forgotten too", "X")], old):
        feed(vault, *rows)
        vault.load()
        assert (vault.holding("Forgotten") == []) == (len(vault.rows("home")) == 2)
    feed(vault, ("bob", 4, "New"))
    vault.load()
    assert vault.history("home", "person", "city") == [
        ("ann", day(1), None, "Kept"),
        ("bob", day(1), day(3), None),
        ("bob", day(4), None, "New"),
    ]
