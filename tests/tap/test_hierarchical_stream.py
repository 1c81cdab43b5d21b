"""What HierarchicalStream promises the author of a tap."""

import json
import logging
import signal
import sys
import weakref

import pytest
from singer_sdk import Stream, Tap
from tap.running import PAGE, SHOP, Output, catalog_without, run, sync

from examples.tap.tap_shop import TapShop
from sapwood.tap import HierarchicalStream

CONFIG = {"path": str(SHOP / "customers.jsonl")}
ORDER = ["customer", "order", "line", "line", "order", "line", "customer"]
ORDER += ["customer", "order", "line"]
# The shop, which sends itself a signal at the last customer's line, with a state that has changed.
KILLED = """
import os, tap_shop
usual = tap_shop.Lines.post_process
def post_process(self, row, context=None):
    if row["customer_id"] == 3:
        os.kill(os.getpid(), int(os.environ["SIGNAL"]))
    return usual(self, row, context)
tap_shop.Lines.post_process = post_process
tap_shop.Orders.post_process = lambda self, row, _: self.stream_state.update(at=row["id"]) or row
tap_shop.TapShop.cli()
"""


def schema(*names: str) -> dict:
    return {"type": "object", "properties": {name: {"type": ["integer"]} for name in names}}


def stream(name: str, get_records, *children, **more) -> type[HierarchicalStream]:
    members = {"name": name, "primary_keys": ("id",), "schema": schema("id"), "children": children}
    return type(name, (HierarchicalStream,), members | {"get_records": get_records} | more)


def tap_of(top, discover=None) -> type[Tap]:
    discover = discover or top.with_descendants
    members = {"name": "tap-test", "discover_streams": lambda tap: discover(tap)}
    return type("TapTest", (Tap,), members)


def numbered(count: int):
    return lambda self, _: (({"id": number}, number) for number in range(1, count + 1))


def bookmark_of(state: dict, name: str = "customer"):
    return state["bookmarks"][name].get("replication_key_value")


@pytest.fixture(scope="module")
def shop():
    return sync(TapShop, CONFIG)


def test_a_parent_comes_before_its_children_and_they_before_the_next_parent(shop):
    assert shop.streams() == ORDER


def test_each_stream_has_one_schema_before_any_record(shop):
    assert shop.streams("SCHEMA") == ["customer", "order", "line"]
    assert [message["type"] for message in shop.messages[:3]] == ["SCHEMA"] * 3


def test_children_carry_the_keys_of_all_their_ancestors(shop):
    assert [(r["customer_id"], r["id"]) for r in shop.records("order")] == [
        (1, 10),
        (1, 11),
        (3, 12),
    ]
    keys = [(r["customer_id"], r["order_id"], r["position"]) for r in shop.records("line")]
    assert keys == [(1, 10, 1), (1, 10, 2), (1, 11, 1), (3, 12, 1)]
    assert {"customer_id", "order_id"} <= set(shop.of("SCHEMA")[2]["schema"]["properties"])


def test_the_docs_show_the_examples_own_code():
    [shown] = [block.partition("```")[0] for block in PAGE.split("```python\n")[1:]]
    code = (SHOP / "tap_shop.py").read_text(encoding="utf-8")
    assert [line for line in shown.splitlines() if line not in code and "..." not in line] == []


def test_streams_nest_to_any_depth():
    top = stream("s6", numbered(2))
    for level in range(5, 0, -1):
        top = stream(f"s{level}", numbered(2), top)
    records = sync(tap_of(top)).records("s6")
    assert len({json.dumps(record) for record in records}) == 2**6
    assert set(records[0]) == {"id", "s1_id", "s2_id", "s3_id", "s4_id", "s5_id"}


def test_each_parent_is_fetched_once_with_no_other_in_memory():
    class Payload:
        pass

    fetched, handed = [], []

    def fetch():
        assert [reference for reference in fetched if reference()] == []
        payload = Payload()
        fetched.append(weakref.ref(payload))
        return payload

    def parents(self, _):
        for number in range(3):
            yield {"id": number}, fetch()

    def child(self, payload):
        handed.append(payload is fetched[-1]())
        yield {"id": 1}, payload

    sync(tap_of(stream("top", parents, stream("a", child, stream("c", child)), stream("b", child))))
    assert (len(fetched), handed) == (3, [True] * 9)


@pytest.mark.parametrize("payload", ["hush", {"token": "hush"}, ("hush", 1)])
def test_the_payload_reaches_neither_the_output_nor_the_logs(payload, caplog, monkeypatch):
    def child(self, given):
        assert given is payload
        self.get_context_state(given)["seen"] = self.get_starting_replication_key_value(given)
        yield {"id": 1}

    below = stream("child", child, replication_key="id")
    top = stream("top", lambda *_: [({"id": 1}, payload)], below, replication_key="id")
    monkeypatch.setenv("LOGLEVEL", "DEBUG")
    with caplog.at_level(logging.DEBUG):
        output = sync(tap_of(top))
    assert bookmark_of(output.state, "child") == 1
    assert '"metric":"record_count","value":1,"tags":{"stream":"child"' in caplog.text
    assert "hush" not in output.text + repr([vars(entry) for entry in caplog.records])


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ({}, {"id": 7, "top_id": 1}),
        ({"schema": property(lambda self: schema("id"))}, {"id": 7, "top_id": 1}),
        ({"primary_keys": ("top_id", "id")}, {"id": 7, "top_id": 1}),
        ({"parent_key_names": {"id": "owner"}}, {"id": 7, "owner": 1}),
        ({"schema": schema("size"), "get_records": lambda *_: [{"size": 7}]}, {"id": 1, "size": 7}),
    ],
    ids=["same key", "schema as a property", "compound key", "chosen name", "one to one"],
)
def test_the_field_for_a_parents_key(members, expected):
    child = stream("child", **{"get_records": lambda *_: [{"id": 7}]} | members)
    assert sync(tap_of(stream("top", numbered(1), child))).records("child") == [expected]


def test_a_parents_key_never_overwrites_a_field_of_the_child():
    child = stream("child", lambda *_: [{"id": 7}], primary_keys=())
    with pytest.raises(ValueError, match="parent_key_names"):
        sync(tap_of(stream("top", numbered(1), child)))


def test_state_comes_only_between_parents_and_is_never_ahead(shop):
    last_parent = None
    for message, following in zip(shop.messages, [*shop.messages[1:], {}], strict=True):
        if message["type"] == "RECORD" and message["stream"] == "customer":
            last_parent = message["record"]["revision"]
        if message["type"] == "STATE":
            assert following.get("stream", "customer") == "customer"
            assert bookmark_of(message["value"]) == last_parent
    assert {bookmark_of(message["value"]) for message in shop.of("STATE")} == {1, 2, 3}


def test_a_state_with_an_entry_per_parent_keeps_the_output_linear():
    def bookmark(self, record, payload):
        self.stream_state[str(record["id"])] = "x" * 60

    def state_bytes(parents: int) -> int:
        top = stream("top", numbered(parents), stream("child", numbered(2)), bookmark=bookmark)
        states = sync(tap_of(top)).of("STATE")
        sizes = [len(message["value"]["bookmarks"]["top"]) for message in states]
        assert sizes[-1] == parents and any(parents / 2 < size < parents for size in sizes)
        return len(json.dumps(states))

    assert state_bytes(2000) < 5 * state_bytes(500)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=lambda each: each.name)
def test_a_killed_run_resumes_with_the_unfinished_parent(number, monkeypatch):
    monkeypatch.setenv("SIGNAL", str(number.value))
    killed = Output(run(sys.executable, "-Bc", KILLED, "--config", "config.json", cwd=SHOP).stdout)
    assert [message.get("stream") for message in killed.messages[-3:]] == [
        None,
        "customer",
        "order",
    ]
    resumed = sync(TapShop, CONFIG, state=killed.state)
    assert resumed.streams() == ["customer", "order", "line"]
    assert sync(TapShop, CONFIG, state=resumed.state).streams() == []


def test_each_partition_of_the_top_stream_has_its_bookmark():
    top = stream(
        "top",
        lambda self, context: [({"id": context["shard"]}, None)],
        stream("child", numbered(1)),
        replication_key="id",
        partitions=({"shard": 1}, {"shard": 2}),
    )
    partitions = sync(tap_of(top)).state["bookmarks"]["top"]["partitions"]
    assert [each["replication_key_value"] for each in partitions] == [1, 2]


def test_discovery_lists_every_stream_and_names_its_parent():
    catalog = json.loads(run(sys.executable, "tap_shop.py", "--discover", cwd=SHOP).stdout)
    parents = {
        entry["stream"]: each["metadata"].get("parent-tap-stream-id")
        for entry in catalog["streams"]
        for each in entry["metadata"]
        if not each["breadcrumb"]
    }
    assert parents == {"customer": None, "order": "customer", "line": "order"}


@pytest.mark.parametrize("names", [["customer"], ["order"], ["line"], ["customer", "order"]])
def test_a_deselected_stream_is_silent_and_changes_nothing_else(names, shop):
    output = sync(TapShop, CONFIG, catalog=catalog_without(TapShop, *names))
    assert output.streams() == [name for name in ORDER if name not in names]
    assert sorted(output.streams("SCHEMA")) == sorted(set(ORDER) - set(names))
    assert all(output.records(name) == shop.records(name) for name in output.streams())
    assert bookmark_of(output.state) == 3


def test_a_deselected_child_is_not_fetched():
    tap = tap_of(stream("top", numbered(1), stream("child", lambda *_: pytest.fail("fetched"))))
    assert sync(tap, catalog=catalog_without(tap, "child")).streams() == ["top"]


def test_fields_can_be_deselected_but_not_a_parents_key():
    catalog = catalog_without(TapShop, "customer.name", "line.product", "line.customer_id")
    output = sync(TapShop, CONFIG, catalog=catalog)
    assert output.records("customer")[0] == {"id": 1, "revision": 1}
    assert set(output.records("line")[0]) == {"customer_id", "order_id", "position", "quantity"}
    assert "product" not in output.of("SCHEMA")[2]["schema"]["properties"]


def test_a_deselected_field_stays_in_a_payload_that_shares_it():
    document = {"id": 1, "details": {"size": 5}}
    nested = {
        "type": "object",
        "properties": {"id": {"type": "integer"}, "details": schema("size")},
    }
    child = stream("child", lambda self, given: [{"id": given["details"]["size"]}])
    tap = tap_of(stream("top", lambda *_: [(document, document)], child, schema=nested))
    output = sync(tap, catalog=catalog_without(tap, "top.details.size"))
    assert output.records("top") == [{"id": 1, "details": {}}]
    assert output.records("child") == [{"id": 5, "top_id": 1}]


def test_a_parent_that_is_filtered_out_takes_its_children_along():
    output = sync(TapShop, CONFIG | {"stream_maps": {"customer": {"__filter__": "id == 3"}}})
    assert output.streams() == ["customer", "order", "line"]


@pytest.mark.parametrize(
    ("incremental", "activated"),
    [("top", []), ("middle", ["top"]), (None, ["top", "middle", "bottom"])],
)
def test_only_streams_that_are_sent_whole_activate_a_version(incremental, activated):
    below = ()
    for name in ("bottom", "middle", "top"):
        key = "id" if name == incremental else None
        below = (stream(name, numbered(2), *below, replication_key=key),)
    output = sync(tap_of(*below), {"emit_activate_version_messages": True})
    assert output.streams("ACTIVATE_VERSION") == activated
    assert {m["stream"] for m in output.of("RECORD") if "version" in m} == set(activated)


def test_an_authors_mistakes_are_explained():
    top = stream("top", numbered(1), stream("child", numbered(1)))
    with pytest.raises(TypeError, match="leaves out child"):
        sync(tap_of(top, lambda tap: [top(tap)]))
    members = {"name": "plain", "parent_stream_type": top, "get_records": numbered(1)}
    plain = type("Plain", (Stream,), members)
    with pytest.raises(TypeError, match="must be hierarchical"):
        sync(tap_of(top, lambda tap: [top(tap), plain(tap)]))
