"""Run a tap, in this process or as a command, and look at what it wrote."""

import io
import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from sapwood.tap.tap import TapSapwood
from support.landscape import Landscape
from support.warehouse import KEY_DATE

ROOT = Path(__file__).parents[2]
SHOP = ROOT / "examples/tap"
TAP_SAPWOOD = (sys.executable, "-m", "sapwood.tap")
PAGE = (ROOT / "docs/tap.md").read_text(encoding="utf-8")
UPSERTED, APPENDED = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)


class Output:
    def __init__(self, text: str) -> None:
        self.text = text
        self.messages = [json.loads(line) for line in text.splitlines()]

    def of(self, kind: str) -> list[dict]:
        return [message for message in self.messages if message["type"] == kind]

    def records(self, stream: str) -> list[dict]:
        return [message["record"] for message in self.of("RECORD") if message["stream"] == stream]

    def streams(self, kind: str = "RECORD") -> list[str]:
        return [message["stream"] for message in self.of(kind)]

    @property
    def state(self) -> dict:
        return self.of("STATE")[-1]["value"]

    @property
    def statuses(self) -> dict[str, str]:
        return {record["hier_id"]: record["status"] for record in self.records("hierarchy")}


@contextmanager
def keeping_signals():
    """Making a tap replaces the handlers of the whole process."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def sync(tap_class, config: dict | None = None, **options) -> Output:
    with keeping_signals(), redirect_stdout(io.StringIO()) as written:
        tap_class(config=config, **json.loads(json.dumps(options))).sync_all()
    return Output(written.getvalue())


def send(source: Path, state: dict | None = None, catalog=None, **settings) -> Output:
    """Run tap-sapwood on a source."""
    config = {"source": str(source), "key_date": KEY_DATE} | settings
    return sync(TapSapwood, config, state=state, catalog=catalog)


def catalog_without(tap_class, *names: str, config: dict | None = None) -> dict:
    """The catalog with these deselected: `stream`, `stream.field` or `stream.field.inner`."""
    with keeping_signals():
        catalog = tap_class(config=config, validate_config=False).catalog_dict
    for stream in catalog["streams"]:
        for entry in stream["metadata"]:
            name = ".".join([stream["stream"], *entry["breadcrumb"][1::2]])
            entry["metadata"]["selected"] = name not in names
    return catalog


def run(*command, cwd: Path, **options) -> subprocess.CompletedProcess:
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)


def company(*, changed: bool = False) -> Landscape:
    """Changed, MAIN loses a leaf and a warning, GONE is removed, and RISKY is rejected."""
    landscape = Landscape()
    scope = landscape.scope("1000").subsets("MAIN", "OPS", "SALES", *["EMPTY"] * (not changed))
    scope.leaves("OPS", "C1", "C2").leaves("SALES", "C3", *["C4"] * (not changed))
    scope.set_text("MAIN", 'Größe, "all"\\').master_text("C1", "東京").leaves("SAME/100%", "C1")
    scope.subsets("RISKY", "LEFT", "RIGHT").leaves("LEFT", "C1")
    scope.leaves("RIGHT", "C1" if changed else "C2")
    if not changed:
        scope.header("EMPTY").leaves("GONE", "C2")
    return landscape


def current_leaves(rows) -> list[str]:
    return sorted(f"{row['hier_id']} {row['leaf_node_id']}" for row in rows)


LEAVES_AFTER_CHANGE = ["MAIN C1", "MAIN C2", "MAIN C3", "RISKY C1", "RISKY C2", "SAME/100% C1"]
