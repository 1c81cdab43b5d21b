"""an unchanged build with --history, beside a rebuild without"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.harness import Bench, query
from bench.measure import Figure, Timing, python, typical

VERSIONED = ("sat_hierarchy", "sat_node", "sat_order", "link_parent_effectivity")


def run(bench: Bench) -> Iterator[Figure]:
    source = bench.landscape()
    plain, recorded = bench.scratch / "plain.duckdb", bench.scratch / "history.duckdb"

    def build(target: Path, *flags: str) -> Timing:
        return python("-m", "sapwood", "build", source, *flags, "--target", target)

    shutil.copy(bench.build(source).target, plain)
    first = build(recorded, "--history")
    before = _versions(recorded)
    yield Figure("first build with --history", first, f"{before:,} versions")

    # In turns, so that a busy moment of the machine slows both.
    pairs = [(build(plain), build(recorded, "--history")) for _ in range(bench.repeat)]
    without, unchanged = (typical(runs) for runs in zip(*pairs, strict=True))
    if added := _versions(recorded) - before:
        sys.exit(f"An unchanged build added {added:,} versions.")
    yield Figure("rebuild without", without)
    ratio = unchanged.seconds / without.seconds
    yield Figure(
        "unchanged with --history", unchanged, f"{ratio:.1f} times as long, no new versions"
    )


def _versions(target: Path) -> int:
    counts = " + ".join(f"(select count(*) from sapwood_{name})" for name in VERSIONED)
    [(count,)] = query(target, f"select {counts}")[1]
    return int(count)
