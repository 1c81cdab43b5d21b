"""A model may grow. A change that would lose data or alter keys is refused."""

import pytest

from sapwood import InputError
from support.vault import Vault, day
from support.warehouse import Warehouse

FROM = " from {{ source('people') }}"
ON_BOTH = pytest.mark.parametrize("vault", ["duckdb", "postgres"], indirect=True)
COLUMNS = "k, city, cast(size as integer) as size"


def hub(vault, **settings: object) -> None:
    vault.model("person", "hub", "people", **{"business_key": "k"} | settings)


def satellite(vault, columns: str = COLUMNS, **settings: object) -> None:
    parent = {"parent_table": "person", "business_key": "k"}
    vault.model("home", "satellite", f"select {columns}{FROM}", **parent | settings)


def begin(vault) -> None:
    vault.source("people", "k city size phone", [(1, "Oslo", 3, None), (2, "Rome", 4, "555")])
    hub(vault)
    satellite(vault)


REFUSED = {
    "dropped attribute": ("home", lambda v: satellite(v, "k, city")),
    "renamed attribute": ("home", lambda v: satellite(v, COLUMNS.replace("city", "city as town"))),
    "type": ("home", lambda v: satellite(v, "k, city, cast(size as double) / 8 > 0 as size")),
    "secondary key": (
        "home",
        lambda v: satellite(v, COLUMNS + ", phone", secondary_keys=["phone"]),
    ),
    "history": ("home", lambda v: satellite(v, is_historical=False)),
    "key type": ("person", lambda v: hub(v, surrogate_key_type="hash")),
    "kind": ("home", lambda v: v.model("home", "hub", "people", business_key="city")),
    "key length": (
        "person",
        lambda v: [hub(v, business_key=["k", "city"]), (v.folder / "home.sql").unlink()],
    ),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory) -> Vault:
    """One vault for all the refusals, since none may change it."""
    vault = Vault(Warehouse("duckdb", tmp_path_factory.mktemp("changes")))
    begin(vault)
    vault.load(1)
    return vault


@pytest.mark.parametrize("change", REFUSED)
def test_a_refused_change(loaded, change):
    before = loaded.everything()
    model, apply = REFUSED[change]
    begin(loaded)
    apply(loaded)
    with pytest.raises(InputError, match=rf"{model}\.sql"):
        loaded.attempt(2)
    assert loaded.everything() == before


def test_another_hashing_profile_is_refused(vault):
    begin(vault)
    hub(vault, surrogate_key_type="hash")
    vault.load(1)
    with pytest.raises(InputError, match="hashing"):
        vault.attempt(2, hashing="automate_dv")


@ON_BOTH
def test_a_new_attribute_adds_a_column_and_no_false_version(vault):
    begin(vault)
    vault.load(1)
    satellite(vault, "phone, " + COLUMNS)
    for number in (2, 3):
        vault.load(number)
        assert vault.history("home", "person", "city phone") == [
            ("1", day(1), None, "Oslo", None),
            ("2", day(1), day(2), "Rome", None),
            ("2", day(2), None, "Rome", "555"),
        ]


@pytest.mark.parametrize("tracks", [True, False])
def test_a_replay_with_a_new_attribute_completes_its_version(vault, tracks):
    rows = [("1", day(1), "Oslo", "1"), ("1", day(2), "Rome", "2"), ("2", day(1), "Rome", None)]
    vault.source("people", "k load_ts city phone", rows)
    hub(vault)
    satellite(vault, "k, load_ts, city", track_sightings=tracks)
    vault.load()
    satellite(vault, "k, load_ts, city, phone", track_sightings=tracks)
    for inserted in (2, 0):
        assert vault.load()["home"].inserted == inserted
        assert vault.history("home", "person", "city phone") == [
            ("1", day(1), day(2), "Oslo", "1"),
            ("1", day(2), None, "Rome", "2"),
            ("2", day(1), None, "Rome", None),
        ]
    vault.source("people", "k load_ts city phone", [("1", day(1), "Oslo", "9")])
    assert "Two different rows" in vault.attempt().models[-1].error


@pytest.mark.parametrize(
    "columns",
    [
        "cast(size as integer) as SIZE, City, k",
        "k, city, cast(size as smallint) as size",
    ],
    ids=["order and case", "a type that fits"],
)
def test_a_change_that_changes_nothing(vault, columns):
    begin(vault)
    vault.load(1)
    before = vault.rows("home")
    satellite(vault, columns)
    assert vault.load(2)["home"].inserted == 0
    assert sorted(vault.rows("home"), key=repr) == sorted(before, key=repr)


def test_a_retired_model_keeps_its_data_and_a_removed_one_too(vault):
    begin(vault)
    vault.load(1)
    before = vault.history("home", "person", "city")
    vault.source("people", "k city size", [(1, "Bern", 3)])
    satellite(vault, retired=True)
    assert vault.load(2)["home"].state == "retired"
    (vault.folder / "home.sql").unlink()
    vault.load(3)
    assert vault.history("home", "person", "city") == before
