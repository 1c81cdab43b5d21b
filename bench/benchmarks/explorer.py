"""the explorer page with one hierarchy of 100,000 nodes, in headless Chromium"""

import json
from collections.abc import Iterator

from bench.harness import HERE, Bench
from bench.measure import Figure, Timing, python

NODES_AT_SCALE_1 = 100_000


def run(bench: Bench) -> Iterator[Figure]:
    source, page = bench.scratch / "explorer_source", bench.scratch / "explorer.html"
    python(
        HERE / "family_sources.py", "sets", source, max(int(NODES_AT_SCALE_1 * bench.scale), 100)
    )
    target = bench.build(source).target
    written = python("-m", "sapwood", "explore", "--target", target, "--output", page)
    yield Figure("sapwood explore", written, f"a page of {page.stat().st_size / 1e6:.1f} MB")
    for action, seconds in json.loads(python(HERE / "timed_page.py", page).output).items():
        yield Figure(action, Timing(seconds, 0), "until it is drawn")
