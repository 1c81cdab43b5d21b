"""Hubs, links and effectivity equal the oracle's, however their rows arrive."""

import random

from support import vault_oracle as oracle
from support.vault import day, link_fields, ordered, scattered, seeds
from support.vault_oracle import Delivery, Row

# Joined carelessly, several pairs of these would give one text.
PARTS = ["a", "A", "b", "a|b", "|", "a|", "|b", "\\", "a\\", "\\|", "007", "7", "ü'", "", None]
SYSTEMS = ["CRM", "ERP", "Web", "archive"]
SEEN = {"load_field_name": "seen", "source_system_field_name": "origin"}
FIRST_AND_LAST = "load_ts source_system last_seen_ts last_seen_system"


def sightings(chance: random.Random, count: int) -> list[Row]:
    return [
        Row(tuple(chance.choices(PARTS, k=2)), day(chance.randint(1, 6)), (), system)
        for system in chance.choices(SYSTEMS, k=count)
    ]


def feed(vault, rows: list[Row]) -> None:
    vault.source("pairs", "a b seen origin", [(*r.key, r.time, r.system) for r in rows])


def either_side(rows: list[Row]) -> list[Row]:
    return [row._replace(key=(part,)) for row in rows for part in row.key]


def assert_ids(ids: dict[tuple, object], key_type: str) -> None:
    if key_type == "hash":
        assert ids == {key: oracle.hash_id(key) for key in ids}
    else:
        assert sorted(ids.values()) == list(range(1, len(ids) + 1))


@seeds(duckdb=2, postgres=1)
def test_hubs_and_links(vault, seed):
    chance = random.Random(seed)
    key_type = ["sequence", "hash"][seed % 2]
    common = SEEN | {"surrogate_key_type": key_type}
    vault.model("pair", "hub", "pairs", business_key=["a", "b"], **common)
    for side in "ab":
        vault.model(f"part_{side}", "hub", "pairs", alias="part", business_key=side, **common)
    vault.model("same_as", "link", "pairs", link_fields=link_fields(a="part", b="part"), **common)

    loaded, ids = [], {"pair": set(), "part": set(), "same_as": set()}
    for batch in scattered(sightings(chance, 400), chance, parts=3):
        feed(vault, batch)
        vault.load()
        loaded += batch

        for hub, rows in {"pair": loaded, "part": either_side(loaded)}.items():
            expected = [(oracle.key_text(key), *seen) for key, seen in oracle.hub(rows).items()]
            assert vault.columns(hub, f"key {FIRST_AND_LAST}") == ordered(expected)
        parts = vault.keys("part")
        links = vault.columns("same_as", "id a_id b_id load_ts source_system")
        found = [((parts[a], parts[b]), tuple(seen)) for _, a, b, *seen in links]
        assert sorted(found) == sorted(oracle.link(loaded).items())

        pairs = {oracle.key_text(key): key for key in oracle.hub(loaded)}
        now = {
            "pair": {pairs[key]: id for id, key in vault.keys("pair").items()},
            "part": {(key,): id for id, key in parts.items()},
            "same_as": {(parts[a], parts[b]): id for id, a, b, *_ in links},
        }
        for table, by_key in now.items():
            assert_ids(by_key, key_type)
            assert ids[table] <= by_key.items(), "an id changed"
            ids[table] = by_key.items()


@seeds(duckdb=2, postgres=1)
def test_effectivity_of_a_link_with_two_models(vault, seed):
    chance = random.Random(seed)
    common = {"surrogate_key_type": ["sequence", "hash"][seed % 2]}
    vault.source("parts", "part", [[part] for part in "abcdefgh"])
    vault.model("part", "hub", "parts", business_key="part", **common)
    models = ["uses_crm", "uses_erp"]
    for model in models:
        vault.source(model + "_rows", "a b", [])
        fields = link_fields(a="part", b="part")
        vault.model(model, "link", model + "_rows", alias="uses", link_fields=fields, **common)
    vault.load(1, select=["part"])
    parts = vault.keys("part")
    pairs = [(a, b) for a in [*"abcdefgh", None] for b in "abcdefgh"]

    runs = []
    for number in range(2, 8):
        mode = chance.choice(["full", "full", "delta"])
        chosen = chance.choice([models, models, models[:1], models[1:]])
        run = [Delivery(day(number), m, mode, frozenset(chance.sample(pairs, 30))) for m in chosen]
        runs.append(run)
        if number in (4, 6):
            runs.append(chance.choice(runs))

    delivered = set()
    for run in runs:
        for delivery in run:
            vault.source(delivery.model + "_rows", "a b", ordered(delivery.keys))
        vault.load(load_ts=str(run[0].time), mode=run[0].mode, select=[d.model for d in run])
        delivered.update(run)

        links = {id: (parts[a], parts[b]) for id, a, b in vault.columns("uses", "id a_id b_id")}
        periods = vault.columns("uses_effectivity", "uses_id load_ts unload_ts")
        found = [(links[id], *period) for id, *period in periods]
        assert ordered(found) == ordered(oracle.effectivity(delivered))
