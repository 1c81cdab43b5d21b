"""What makes a load quicker changes none of its results."""

import random
from hashlib import md5

import pytest

from support.vault import day, link_fields, ordered, seeds

PARTS = ["a", "b", "a|", "|b", "\\", ""]
WIDE = 120


@seeds(duckdb=1, postgres=1)
def test_a_hashed_link_that_passes_over_repeats_equals_a_numbered_one(vault, seed):
    chance = random.Random(seed)
    vault.source("parts", "part", [[part] for part in PARTS])
    vault.model("part", "hub", "parts", business_key="part")
    settings = {
        "link_fields": link_fields(a="part", b="part"),
        "load_field_name": "seen",
        "source_system_field_name": "origin",
    }
    vault.model("hashed", "link", "pairs", surrogate_key_type="hash", **settings)
    vault.model("numbered", "link", "pairs", **settings)

    def outcome(link: str, report) -> tuple:
        links = vault.columns(link, "id a_id b_id load_ts source_system")
        by_id = {id: rest for id, *rest in links}
        periods = vault.columns(f"{link}_effectivity", f"{link}_id load_ts unload_ts")
        counts = report.inserted, report.unchanged, report.late, report.closed, report.reopened
        return ordered((*by_id[id], *period) for id, *period in periods), counts

    for start, mode in [(3, "delta"), (2, "delta"), (6, "full"), (6, "delta"), (1, "delta")]:
        rows = [
            (*chance.choices(PARTS, k=2), day(start + chance.randrange(3)), chance.choice("XY"))
            for _ in range(50)
        ]
        vault.source("pairs", "a b seen origin", rows)
        reports = vault.load(mode=mode)
        assert outcome("hashed", reports["hashed"]) == outcome("numbered", reports["numbered"])


@pytest.mark.parametrize("vault", ["duckdb", "postgres"], indirect=True)
def test_a_digest_of_more_columns_than_a_function_takes(vault):
    names = [f"c{number}" for number in range(WIDE)]
    vault.source("wide", " ".join(names), [names])
    select = f"select {{{{ hash_diff({names}) }}}} as digest from {{{{ source('wide') }}}}"
    vault.model("digests", "hub", select, business_key="digest")
    vault.load()
    assert [*vault.keys("digests").values()] == [md5("|".join(names).encode()).hexdigest()]


def test_a_damaged_file_that_is_scanned_in_place_is_named(vault):
    path = vault.source("people", "name", [[f"name {number}"] for number in range(1000)])
    whole = path.read_bytes()
    path.write_bytes(whole[:100] + b"\xff" * 1000 + whole[1100:])
    vault.model("person", "hub", "people", business_key="name")
    [model] = vault.attempt().models
    assert "Cannot read people.parquet" in model.error
