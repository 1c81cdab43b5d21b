"""The command: Singer messages on stdout, and one clear message on stderr when it cannot run."""

import json
import os
import signal
import subprocess
import sys

import pytest
from tap.running import PAGE, TAP_SAPWOOD, Output, run

from sapwood.tap.main import main

PASSWORD = "s3cret-Pw"
URL = f"postgresql://admin:{PASSWORD}@127.0.0.1/postgres"
GOOD = {"source": "sap"}
NOT_OURS = "not one that this tap wrote"


@pytest.fixture
def fails(tmp_path, monkeypatch, capsys, caplog):
    """Run the command in this process, with these files; give its error and its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("singer_sdk.plugin_base._setup_console_logging", lambda **_: None)
    monkeypatch.setattr("logging.captureWarnings", lambda capture: None)

    def fails(*flags, **files):
        for name, content in files.items():
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / name).write_bytes(data)
        with pytest.raises(SystemExit) as stop:
            main([*flags, *(part for name in files for part in (f"--{name}", name))])
        out, error = capsys.readouterr()
        assert stop.value.code
        assert not [w for w in ("Traceback", "Unexpected", PASSWORD) if w in error + caplog.text]
        return " ".join(error.split()), Output(out)

    return fails


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({}, "Give the setting 'source'"),
        (GOOD | {"target": URL}, "not both"),
        ({"sorce": "sap"}, "unknown setting 'sorce'"),
        ({"target": [URL]}, "bad value for 'target'"),
        (GOOD | {"multi_parent": "both"}, "bad value for 'multi_parent'"),
        (GOOD | {"jobs": "many"}, "bad value for 'jobs'"),
        ({"config": "absent.yaml"}, "Cannot read absent.yaml"),
        ([URL], "not an object"),
        (f'{{"target": "{URL}",}}'.encode(), "not valid JSON"),
    ],
)
def test_bad_settings_stop_it_before_any_output(config, message, fails):
    error, output = fails(config=config)
    assert message in error and output.messages == []


@pytest.mark.parametrize(
    ("config", "message"),
    [(GOOD, "sap"), ({"target": "absent.duckdb"}, "Nothing is published")],
)
def test_a_source_or_target_that_is_not_there(config, message, fails):
    error, output = fails(config=config)
    assert error.startswith("Error: ") and message in error and output.streams() == []


def test_a_config_that_cannot_be_read(fails):
    assert "Cannot read the config" in fails("--config", "absent.json")[0]
    assert "Cannot read the config" in fails("--config", ".")[0]


def digests(value) -> dict:
    return {"bookmarks": {"hierarchy": {"digests": value}}}


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (b'{"bookmarks": {"hier', "not valid JSON"),
        (b"", "not valid JSON"),
        (b"\xff\xfe{}", "not UTF-8"),
        ([], NOT_OURS),
        ({"type": "STATE", "value": digests({})}, NOT_OURS),
        ({"bookmarks": []}, NOT_OURS),
        ({"bookmarks": {"orders": {"replication_key_value": 3}}}, NOT_OURS),
        ({"bookmarks": {"hierarchy": {"partitions": 3}}}, NOT_OURS),
        (digests(["a"]), NOT_OURS),
        (digests({"MAIN": "a-b"}), NOT_OURS),
        (digests({"100/0101/1000/MAIN": 1}), NOT_OURS),
    ],
)
def test_a_broken_state(state, message, fails):
    error, output = fails(config=GOOD, state=state)
    assert message in error and output.messages == []


@pytest.mark.parametrize("catalog", [[], {}, {"streams": 3}, {"streams": [{}]}])
def test_a_broken_catalog(catalog, fails):
    assert "not a Singer catalog" in fails(config=GOOD, catalog=catalog)[0]


def test_a_wrong_password_is_not_shown(postgres_url, tmp_path):
    wrong = postgres_url.replace("@", "-wrong@")
    (tmp_path / "config.json").write_text(json.dumps({"target": wrong}))
    done = run(*TAP_SAPWOOD, "--config", "config.json", cwd=tmp_path)
    assert done.returncode and "Error: " in done.stderr
    assert "-wrong" not in done.stderr and "Traceback" not in done.stderr
    assert {message["type"] for message in Output(done.stdout).messages} <= {"SCHEMA"}


def test_about_lists_the_settings_and_the_docs_name_them(tmp_path):
    about = json.loads(run(*TAP_SAPWOOD, "--about", "--format", "json", cwd=tmp_path).stdout)
    settings = about["settings"]["properties"]
    assert {"catalog", "state", "discover"} <= set(about["capabilities"])
    assert {"source", "language", "multi_parent"} <= set(settings) and settings["target"]["secret"]
    assert all(f"`{name}`" in PAGE for name in ("source", "target", "source_schema", "config"))


def test_discover_then_run_with_catalog_state_and_variables(changed_export, first, tmp_path):
    (tmp_path / "catalog.json").write_text(run(*TAP_SAPWOOD, "--discover", cwd=tmp_path).stdout)
    (tmp_path / "state.json").write_text(json.dumps(first.state))
    settings = {
        "SOURCE": str(changed_export),
        "TYPE": "0101",
        "LANGUAGE": '["E"]',
        "TEXTS": "short",
    }
    env = os.environ | {f"TAP_SAPWOOD_{name}": value for name, value in settings.items()}
    flags = ("--config", "ENV", "--catalog", "catalog.json", "--state", "state.json")
    done = run(*TAP_SAPWOOD, *flags, cwd=tmp_path, env=env)
    assert done.returncode == 0, done.stderr
    output = Output(done.stdout)
    assert {message["type"] for message in output.messages} == {"SCHEMA", "RECORD", "STATE"}
    assert output.statuses == {"MAIN": "current", "RISKY": "stale", "GONE": "removed"}


def test_a_run_that_is_stopped_does_not_pass_for_a_success(export, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"source": str(export)}))
    command = [*TAP_SAPWOOD, "--config", "config.json"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        process.communicate()
    assert process.returncode != 0
