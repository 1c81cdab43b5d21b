"""Layers, stage versions, retiring and modes."""

import pytest

from support.operations import STAGED, ref, states
from support.vault import day, link_fields

DOUBLED = "select no, 2 * cast(amount as int) as amount from {{ source('crm') }}"


@pytest.mark.parametrize(
    ("layers", "schemas"),
    [
        (None, ("reporting_config", "reporting_stage", "reporting")),
        ({"config": "Ops", "stage": "Landing", "vault": "Core"}, ("ops", "landing", "core")),
    ],
)
def test_each_layer_has_a_schema(site, layers, schemas):
    site.branch("crm")
    site.load(1, layers=layers)
    assert [site.tables(schema) for schema in schemas] == [
        {"vault_run", "vault_task", "vault_table"},
        {"stg_crm"},
        {"hub_crm", "sat_crm", "sat_crm_origin"},
    ]


def test_a_stage_is_rebuilt_and_its_audit_time_is_no_attribute(site):
    site.branch("crm")
    site.load(1)
    site.feed("crm", "crm1,1")
    assert site.load(2)["sat_crm"].inserted == 0
    assert site.rows("reporting_stage.stg_crm") == [
        {"no": "crm1", "amount": 1, "dv_stage_datetime": day(2)}
    ]
    assert "dv_stage_datetime" not in site.rows("sat_crm")[0]


def test_dependants_switch_to_the_newest_version_and_each_row_names_its_own(site):
    site.branch("crm")
    site.feed("crm", "a,0", "b,1")
    site.load(1)
    site.model("stg_crm_v001", "stage", DOUBLED)
    assert site.load(2)["sat_crm"].stage_versions == "stg_crm_v001"
    assert site.columns(
        "sat_crm join sat_crm_origin using (id)", "amount dv_run_id dv_stage_versions"
    ) == [
        (0, 1, "stg_crm_v000"),
        (1, 1, "stg_crm_v000"),
        (2, 2, "stg_crm_v001"),
    ]


def test_a_schedule_refills_a_stage_outside_it_only_if_that_has_a_new_version(shop):
    both = "select w.no, c.amount from {{ ref('stg_web') }} w, {{ ref('stg_crm') }} c"
    shop.satellite("web", both + " where c.no = 'crm1'")
    shop.settings["schedules"] = {"web": ["stg_web"]}
    assert "stg_crm" in states(shop.run("web", on=1))
    assert "stg_crm" not in states(shop.run("web", on=2))
    shop.model("stg_crm_v001", "stage", DOUBLED)
    assert shop.run("web", on=3).ok
    assert set(shop.columns("sat_web", "load_ts amount")) == {(day(1), 1), (day(3), 2)}


def test_a_retired_model_keeps_its_data_and_a_retired_stage_stops_its_readers(shop):
    shop.run("nightly", on=1)
    before = {table: shop.rows(table) for table in ("hub_crm", "sat_crm", "sat_web")}
    shop.model("stg_crm", "stage", STAGED.format("crm"), retired=True)
    (shop.folder / "crm.csv").unlink()
    shop.satellite("web", ref("stg_web"), retired=True)
    shop.feed("web", "web3,3")
    result = shop.run("nightly", on=2)
    assert result.ok
    assert {n for n, state in states(result).items() if state == "loaded"} == {"stg_web", "hub_web"}
    assert set(states(result).values()) == {"loaded", "retired"}
    assert {table: shop.rows(table) for table in before} == before


def test_each_stage_has_its_own_mode_which_decides_what_a_link_closes(site):
    site.write("pairs.csv", "a,b\n1,2\n2,1\n")
    site.model("node", "hub", "select * from {{ ref('whole') }}", business_key="a")
    for name in ("whole", "part"):
        site.model(name, "stage", "select *, '{{ load_mode }}' as seen from {{ source('pairs') }}")
        site.model(f"{name}_link", "link", ref(name), link_fields=link_fields(a="node", b="node"))
    site.settings["schedules"] = {"all": [{"whole": "full"}, "part"]}
    site.run("all", on=1)
    site.write("pairs.csv", "a,b\n1,2\n")
    tasks = {task.model: (task.mode, task.closed) for task in site.run("all", on=2).models}
    assert (tasks["whole_link"], tasks["part_link"]) == (("full", 1), ("delta", 0))
    assert site.columns("reporting_stage.whole", "seen") == [("full",)]
    assert site.columns("reporting_stage.part", "seen") == [("delta",)]
