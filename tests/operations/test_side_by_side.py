"""Stages overlap, and neither they nor whole runs get in each other's way."""

import pytest

from support.operations import Site, ref, states

# Each caller takes its own lock, and returns only once it has seen the other's.
MEET = """
create function {schema}.meet(mine int, theirs int) returns text language plpgsql as $$
begin
    perform pg_advisory_lock(77, mine);
    for attempt in 1..1000 loop
        if exists (
            select 1 from pg_locks where locktype = 'advisory' and classid = 77 and objid = theirs
        ) then
            return 'met';
        end if;
        perform pg_sleep(0.01);
    end loop;
    raise exception 'the other stage never came';
end $$"""


@pytest.fixture(params=["duckdb", "postgres"])
def site(request) -> Site:
    return Site(request.getfixturevalue(f"{request.param}_warehouse"))


def overlapping(site: Site, names: str) -> list[str]:
    """Stages that each give one hub 200 keys, half of them another's too. Returns all the keys."""
    for number, name in enumerate(names):
        site.branch(name, hub="party")
        site.feed(name, *(f"{key},{number}" for key in range(100 * number, 100 * number + 200)))
    site.settings["schedules"] = {name: [f"stg_{name}"] for name in names}
    return sorted(map(str, range(100 * len(names) + 100)))


def assert_whole(site: Site, names: str, keys: list[str]) -> None:
    hub = site.rows("party")
    assert sorted(row["key"] for row in hub) == keys
    assert sorted(row["id"] for row in hub) == list(range(1, len(keys) + 1))
    for number, name in enumerate(names):
        held = sorted(int(key) for key, *_ in site.history(f"sat_{name}", "party", "amount"))
        assert held == list(range(100 * number, 100 * number + 200))


def test_stages_that_feed_one_hub_never_race(site):
    keys = overlapping(site, "abc")
    assert site.run(*"abc", jobs=8).ok
    assert_whole(site, "abc", keys)


def test_two_runs_at_once_take_turns(site):
    keys = overlapping(site, "ab")
    assert site.options
    runs = [site.command("run", name) for name in "ab"]
    printed = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], printed
    assert_whole(site, "ab", keys)
    assert [(run.run_id, run.ok) for run in site.status(5)] == [(2, True), (1, True)]


def test_independent_stages_overlap_on_postgres(postgres_warehouse):
    site, view = (
        Site(postgres_warehouse),
        "create view {schema}.%s as select {schema}.meet(%s) as no",
    )
    postgres_warehouse.execute(MEET, view % ("east", "1, 2"), view % ("west", "2, 1"))
    for name in ("east", "west"):
        site.model(f"stg_{name}", "stage", name)
        site.model(f"hub_{name}", "hub", ref(f"stg_{name}"), business_key="no")
    site.settings["sources"] = {name: f"{site.schema}.{name}" for name in ("east", "west")}
    site.settings["schedules"] = {"both": ["stg_east", "stg_west"]}
    result = site.run("both")
    assert set(states(result).values()) == {"loaded"}, [task.error for task in result.models]
    assert site.keys("hub_east") == site.keys("hub_west") == {1: "met"}
