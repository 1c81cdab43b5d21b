"""The taps that the benchmark runs. Each prints what it wrote and what that took, as JSON.

tap_runs.py ours|default|unpartitioned PARENTS
tap_runs.py source FOLDER HIERARCHIES
tap_runs.py memory TARGET
"""

import io
import json
import sys
import time
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

from singer_sdk import Stream, Tap

from sapwood.tap import HierarchicalStream

CHILDREN = 10


def schema(*integers: str) -> dict:
    properties = {name: {"type": ["integer"]} for name in integers}
    return {"type": "object", "properties": properties | {"text": {"type": ["string"]}}}


class Parents:
    name, primary_keys, schema = "parent", ("id",), schema("id")
    replication_key, is_sorted = "id", True

    def numbers(self) -> range:
        return range(1, self.config["parents"] + 1)


class Children:
    name, primary_keys, schema = "child", ("parent_id", "line"), schema("parent_id", "line")

    def get_records(self, context):
        for line in range(CHILDREN):
            yield {"parent_id": context["parent_id"], "line": line, "text": f"Line {line}"}


class OurChildren(Children, HierarchicalStream):
    pass


class OurParents(Parents, HierarchicalStream):
    children = (OurChildren,)

    def get_records(self, context):
        return (({"id": n, "text": f"Parent {n}"}, {"parent_id": n}) for n in self.numbers())


class SdkParents(Parents, Stream):
    def get_records(self, context):
        return ({"id": n, "text": f"Parent {n}"} for n in self.numbers())

    def get_child_context(self, record, context):
        return {"parent_id": record["id"]}


class SdkChildren(Children, Stream):
    parent_stream_type = SdkParents


class UnpartitionedChildren(SdkChildren):
    state_partitioning_keys = []  # noqa: RUF012


class TapBench(Tap):
    name = "tap-bench"

    def discover_streams(self):
        if self.config["kind"] == "ours":
            return OurParents.with_descendants(self)
        children = SdkChildren if self.config["kind"] == "default" else UnpartitionedChildren
        return [SdkParents(self), children(self)]


class Tally(io.TextIOBase):
    """Counts what a tap writes, and keeps none of it."""

    size = records = 0

    def write(self, text: str) -> int:
        self.size += len(text)
        self.records += text.startswith('{"type":"RECORD"')
        return len(text)


def synced(tap: Tap) -> dict:
    started = time.process_time()
    with redirect_stdout(Tally()) as tally:
        tap.sync_all()
    return {"bytes": tally.size, "records": tally.records, "cpu": time.process_time() - started}


def traced(target: str) -> dict:
    from sapwood.tap.tap import TapSapwood

    tap = TapSapwood(config={"target": target})
    tracemalloc.start()
    return synced(tap) | {"peak": tracemalloc.get_traced_memory()[1]}


def write_source(folder: Path, hierarchies: int) -> None:
    """Sets that each hold the same few cost centers."""
    sets = [f"100,0101,1000,H{number:06}" for number in range(hierarchies)]
    key = "MANDT,SETCLASS,SUBCLASS,SETNAME"
    tables = {
        "SETHEADER": [f"{key},SETTYPE", *(f"{each},B" for each in sets)],
        "SETNODE": [f"{key},LINEID,SUBSETCLS,SUBSETSCLS,SUBSETNAME,SEQNR"],
        "SETLEAF": [
            f"{key},LINEID,VALSIGN,VALOPTION,VALFROM,VALTO,SEQNR",
            *(f"{each},1,I,BT,C0,C9,1" for each in sets),
        ],
        "CSKS": [
            "MANDT,KOKRS,KOSTL,DATBI,DATAB",
            *(f"100,1000,C{number},99991231,20000101" for number in range(3)),
        ],
    }
    folder.mkdir()
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["source", folder, hierarchies]:
            write_source(Path(folder), int(hierarchies))
        case ["memory", target]:
            print(json.dumps(traced(target)))
        case [kind, parents]:
            print(json.dumps(synced(TapBench(config={"kind": kind, "parents": int(parents)}))))
