"""A mistake in a model is reported with its file, before anything is written."""

from pathlib import Path

import pytest

import sapwood
from sapwood import InputError
from support.vault import link_fields

FROM = " from {{ source('people') }}"
KEY = {"business_key": "k"}
CHILD = {"parent_table": "person", "business_key": "k"}
FIELDS = link_fields(k="person", boss="person")
V0 = {"hashkey_column": "k", "hashdiff_column": "city"}
# The model's kind, query and settings, and what the message must name.
MISTAKES = {
    "unknown kind": ("hubb", "people", KEY, "did you mean 'dv_hub'"),
    "unknown setting": ("hub", "people", KEY | {"load_feild_name": "k"}, "load_feild_name"),
    "another kind's setting": ("hub", "people", KEY | {"is_historical": True}, "is_historical"),
    "unknown key type": ("hub", "people", KEY | {"surrogate_key_type": "uuid"}, "surrogate_key"),
    "no key": ("hub", "people", {}, "business_key"),
    "empty key": ("hub", "people", {"business_key": []}, "business_key"),
    "missing key column": ("hub", "people", {"business_key": "number"}, "number"),
    "missing time column": ("hub", "people", KEY | {"load_field_name": "seen"}, "seen"),
    "missing selected column": ("stage", "select town" + FROM, {}, "town"),
    "missing hashed column": ("stage", "select {{ hash_key(['town']) }} as h" + FROM, {}, "town"),
    "missing tombstone": ("satellite", "people", CHILD | {"tombstone_field_name": "gone"}, "gone"),
    "missing order": ("satellite", "people", CHILD | {"order_by": "position"}, "position"),
    "missing ldts": ("satellite_v0", "select *, 'S' as rsrc" + FROM, V0, "ldts"),
    "column twice": ("satellite", "select k, city, boss as city" + FROM, CHILD, "city"),
    "reserved id": ("satellite", "select k, city as id" + FROM, CHILD, "id"),
    "reserved hash": ("satellite", "select k, city as MD5_Hash" + FROM, CHILD, "md5_hash"),
    "reserved end": ("satellite", "select k, city as unload_ts" + FROM, CHILD, "unload_ts"),
    "reserved parent": ("satellite", "select k, city as person_id" + FROM, CHILD, "person_id"),
    "private name": ("hub", "people", KEY | {"alias": "sapwood_relations"}, "sapwood_"),
    "unknown ref": ("stage", "select * from {{ ref('persn') }}", {}, "persn"),
    "unknown source": ("stage", "peeple", {}, "peeple"),
    "unknown parent": ("satellite", "people", CHILD | {"parent_table": "persn"}, "persn"),
    "unknown hub": ("link", "people", {"link_fields": link_fields(k="person", boss="hq")}, "hq"),
    "one name twice": ("link", "people", {"link_fields": FIELDS[:1] * 2}, "k_id"),
    "key and link fields": ("satellite", "people", CHILD | {"link_fields": FIELDS}, "link_fields"),
    "key too long": ("satellite", "people", CHILD | {"business_key": ["k", "boss"]}, "person"),
    "alias of another kind": ("link", "people", {"link_fields": FIELDS, "alias": "person"}, ""),
    "itself": ("stage", "select * from {{ ref('wrong') }}", {}, ""),
    "broken template": ("stage", "select {{ 1 + }}" + FROM, {}, ""),
    "unknown variable": ("stage", "select '{{ today }}' as d" + FROM, {}, "today"),
    "broken SQL": ("stage", "select (k" + FROM, {}, ""),
    "no query": ("stage", "drop table person", {}, ""),
    "two statements": ("stage", "select 1 as k; select 2 as k", {}, ""),
    "Python's insides": ("stage", "select '{{ ref.__globals__ }}' as k", {}, ""),
    "a class": ("stage", "select '{{ ''.__class__.__mro__ }}' as k", {}, ""),
    "another file": ("stage", "{% include 'person.sql' %}", {}, ""),
}


@pytest.fixture(autouse=True)
def sound_model(vault):
    vault.write("people.csv", "k,boss,city\n1,1,Oslo\n")
    vault.model("person", "hub", "people", **KEY)


def refusal(vault, **options: object) -> str:
    with pytest.raises(InputError) as caught:
        vault.attempt(**options)
    assert not Path(vault.warehouse.target).exists()
    return str(caught.value)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_a_model(vault, mistake):
    kind, select, settings, named = MISTAKES[mistake]
    vault.model("wrong", kind, select, **settings)
    message = refusal(vault)
    assert "wrong.sql" in message
    assert named in message.lower()


def test_a_model_without_config(vault):
    vault.write("wrong.sql", "select 1 as k")
    assert "wrong.sql" in refusal(vault)


def test_a_cycle_names_its_models(vault):
    vault.model("hen", "stage", "select * from {{ ref('egg') }}")
    vault.model("egg", "stage", "select * from {{ ref('hen') }}")
    message = refusal(vault)
    assert all(word in message for word in ("hen", "egg", ".sql"))


def test_models_of_one_hub_must_agree(vault):
    vault.model("more", "hub", "people", alias="person", surrogate_key_type="hash", **KEY)
    message = refusal(vault)
    assert "more.sql" in message and "person.sql" in message


@pytest.mark.parametrize(
    ("option", "value"),
    [("select", ["persn"]), ("mode", "ful"), ("load_ts", "yesterday"), ("hashing", "dbt")],
)
def test_a_mistake_in_an_option(vault, option, value):
    message = refusal(vault, **{option: value})
    assert option in message or "".join(value) in message


def test_a_folder_that_is_not_there(vault):
    vault.folder = vault.folder / "elsewhere"
    assert "elsewhere" in refusal(vault)


def test_printing_the_sql_reports_mistakes_too(vault):
    vault.model("wrong", "hub", "people", business_key="number")
    with pytest.raises(InputError, match=r"wrong\.sql"):
        sapwood.vault_sql(vault.folder, dialect="postgres")


def test_a_table_of_the_users_is_left_alone(vault):
    vault.warehouse.create_table("person", [{"mine": "yes"}])
    with pytest.raises(InputError, match="person"):
        vault.attempt()
    assert vault.rows("person") == [{"mine": "yes"}]
