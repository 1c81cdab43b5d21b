"""The SDK's standard tests, on both taps."""

import pytest
from singer_sdk.testing import get_tap_test_class
from tap.running import SHOP, keeping_signals

from examples.tap.tap_shop import TapShop
from sapwood.tap.tap import TapSapwood

# The suite takes its config on import, before there is an export.
CONFIG = {"source": "to come"}

with keeping_signals():
    TestShop = get_tap_test_class(
        TapShop, config={"path": str(SHOP / "customers.jsonl")}, parse_env_config=False
    )
    TestSapwood = get_tap_test_class(TapSapwood, config=CONFIG, parse_env_config=False)


@pytest.fixture(scope="module", autouse=True)
def _configured(export):
    CONFIG["source"] = str(export)
    with keeping_signals():
        yield
