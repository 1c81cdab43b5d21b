"""Both taps into real Singer targets. Each has its own environment, as their pins conflict."""

import json
import secrets
import subprocess
import sys
from pathlib import Path

import duckdb
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from tap.running import (
    LEAVES_AFTER_CHANGE,
    SHOP,
    UPSERTED,
    Output,
    current_leaves,
    run,
    send,
    sync,
)

from examples.tap.tap_shop import TapShop

PINS = Path(__file__).with_name("targets")
INSTALL = ("install", "--quiet", "--no-compile", "--disable-pip-version-check", "--requirement")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Start every install at once, and wait for one when it is asked for."""
    folder, installs = tmp_path_factory.mktemp("targets"), {}
    for pins in PINS.iterdir():
        home = folder / pins.stem
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
        command = [sys.executable, "-m", "pip", "--python", home / "bin/python", *INSTALL, pins]
        with (home / "log").open("w") as log:
            installs[pins.stem] = subprocess.Popen(command, stdout=log, stderr=log)

    def program(name: str) -> Path:
        assert installs[name].wait() == 0, (folder / name / "log").read_text()
        return folder / name / "bin" / name

    yield program
    for install in installs.values():
        install.wait()


class Target:
    def __init__(self, program: Path, folder: Path, config: dict, connect=None) -> None:
        self.program, self.folder, self.connect = program, folder, connect
        self.schema = config.get("default_target_schema")
        (folder / "target.json").write_text(json.dumps(config))

    def load(self, output) -> None:
        done = run(self.program, "--config", "target.json", cwd=self.folder, input=output.text)
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout.splitlines()[-1]) == output.state

    def query(self, sql: str) -> list[dict]:
        with self.connect() as connection:
            connection.execute(f"set search_path = '{self.schema}'")
            cursor = connection.execute(sql)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


@pytest.fixture(params=["duckdb", "postgres"])
def database(request, program, tmp_path) -> Target:
    config = {"default_target_schema": "singer_" + secrets.token_hex(4)}
    if request.param == "duckdb":
        path = str(tmp_path / "loaded.duckdb")
        config["path"] = path
        return Target(program("target-duckdb"), tmp_path, config, lambda: duckdb.connect(path))
    url = request.getfixturevalue("postgres_url")
    parts = conninfo_to_dict(url)
    config |= {name: parts[name] for name in ("host", "user", "password")}
    config |= {"port": int(parts["port"]), "database": parts["dbname"]}
    return Target(program("target-postgres"), tmp_path, config, lambda: psycopg.connect(url))


@pytest.fixture(scope="module")
def shop():
    return sync(TapShop, {"path": str(SHOP / "customers.jsonl")})


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """A parent-child table, whose hierarchy has neither a client nor a sub-key."""
    folder = tmp_path_factory.mktemp("tree")
    (folder / "org.csv").write_text("id,parent\nA,\nB,A\n")
    return send(folder, id_column="id", parent_column="parent")


def described(rows: list[dict]) -> list[str]:
    def path(value):
        return json.loads(value) if isinstance(value, str) else value

    names = ("hier_key", "node_key", "hier_text", "leaf_node_text", "sort_order")
    return sorted(
        json.dumps([*map(row.get, names), path(row["path_with_attributes"])], sort_keys=True)
        for row in rows
    )


def test_the_documented_query_finds_the_current_rows(database, first, second):
    database.load(first)
    assert described(database.query(UPSERTED)) == described(first.records("hierarchy_leaf"))
    database.load(second)
    assert current_leaves(database.query(UPSERTED)) == LEAVES_AFTER_CHANGE
    nodes = database.query(UPSERTED.replace("hierarchy_leaf", "hierarchy_node"))
    assert {"C3", "LEFT"} <= (ids := {row["child_node_id"] for row in nodes})
    assert not {"C4", "EMPTY", "GONE"} & ids
    for_findings = UPSERTED.replace("hierarchy_leaf", "hierarchy_finding")
    findings = database.query(for_findings.replace("content_digest", "findings_digest"))
    assert [(row["hier_id"], row["code"]) for row in findings] == [("RISKY", "multi_parent")]


def test_a_run_that_only_removes_loads(database, second):
    lines = [m for m in second.messages if m.get("record", {}).get("hier_id", "GONE") == "GONE"]
    database.load(Output("".join(json.dumps(line) + "\n" for line in lines)))
    assert database.query("select status from hierarchy") == [{"status": "removed"}]


def test_a_hierarchy_without_client_or_sub_key_loads(database, tree):
    database.load(tree)
    assert current_leaves(database.query(UPSERTED)) == ["org A", "org B"]


def test_the_example_loads_and_joins(database, shop):
    database.load(shop)
    assert database.query(
        """select name, sum(quantity) as items from line
        join "order" on "order".id = line.order_id join customer on customer.id = line.customer_id
        group by name order by name"""
    ) == [{"name": "Ada", "items": 4}, {"name": "Chloé", "items": 1}]


def test_target_jsonl_takes_every_record(program, tmp_path, first, second, shop):
    config = {"destination_path": "out", "do_timestamp_file": False}
    target, outputs = Target(program("target-jsonl"), tmp_path, config), (first, second, shop)
    for output in outputs:
        target.load(output)
    for stream in {stream for output in outputs for stream in output.streams()}:
        lines = (tmp_path / f"out/{stream}.jsonl").read_text(encoding="utf-8").splitlines()
        assert [*map(json.loads, lines)] == [r for each in outputs for r in each.records(stream)]
