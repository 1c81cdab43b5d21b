"""3,000 parents of 10 children beside the SDK's own child streams, and the tap's memory"""

import json
import sys
from collections.abc import Iterator

from bench.harness import HERE, Bench
from bench.measure import Figure, Timing, python, repeated

RUNS = HERE / "tap_runs.py"
PARENTS_AT_SCALE_1 = 3000
RECORDS_PER_PARENT = 11
HIERARCHIES_AT_SCALE_1 = (1000, 4000)
BASELINES = {"default": "the SDK's default", "unpartitioned": "the SDK, state not partitioned"}


def run(bench: Bench) -> Iterator[Figure]:
    parents = max(2, round(PARENTS_AT_SCALE_1 * bench.scale))
    ours = _sync(bench, "ours", parents)
    yield Figure("HierarchicalStream", ours, ours.output)
    for kind, label in BASELINES.items():
        theirs = _sync(bench, kind, parents)
        ratio = theirs.seconds / ours.seconds
        yield Figure(label, theirs, f"{theirs.output}; {ratio:.1f} times as long")

    few, many = (
        max(n, round(size * bench.scale)) for n, size in enumerate(HIERARCHIES_AT_SCALE_1, 1)
    )
    (timing, low), (later, high) = _traced(bench, few), _traced(bench, many)
    yield Figure(f"tap-sapwood, {few:,} hierarchies", timing, f"{low / 1e6:.1f} MB in Python")
    growth = f"{(high - low) / (many - few):,.0f} bytes per added hierarchy"
    yield Figure(f"tap-sapwood, {many:,} hierarchies", later, f"{high / 1e6:.1f} MB; {growth}")


def _sync(bench: Bench, kind: str, parents: int) -> Timing:
    """The sync's CPU time, without Python's start. It has one thread and waits for nothing."""

    def once(run_no: int) -> Timing:
        process = python(RUNS, kind, parents)
        done = json.loads(process.output)
        if done["records"] != parents * RECORDS_PER_PARENT:
            sys.exit(f"{kind} wrote {done['records']:,} records for {parents:,} parents.")
        remark = f"CPU time; {done['bytes'] / 1e6:.1f} MB written"
        return Timing(done["cpu"], process.peak_bytes, remark)

    return repeated(once, bench.repeat)


def _traced(bench: Bench, hierarchies: int) -> tuple[Timing, int]:
    """A run under tracemalloc, which slows it, and the peak of Python's own memory."""
    source = bench.scratch / f"tap-{hierarchies}"
    python(RUNS, "source", source, hierarchies)
    process = python(RUNS, "memory", bench.build(source).target)
    return process, json.loads(process.output)["peak"]
