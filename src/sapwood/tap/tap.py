"""The tap."""

from collections.abc import Sequence
from typing import Any

from singer_sdk import Stream, Tap
from singer_sdk.helpers.capabilities import PluginCapabilities

from sapwood.tap.config import config_schema
from sapwood.tap.streams import Hierarchies, refuse_broken_state


class TapSapwood(Tap):
    """SAP's hierarchies, checked and flattened by Sapwood."""

    name = "tap-sapwood"
    package_name = "sapwood"
    config_jsonschema = config_schema()
    capabilities = [each for each in Tap.capabilities if each != PluginCapabilities.BATCH]  # noqa: RUF012

    def __init__(self, *, state: Any = None, **options: Any) -> None:
        if state is not None:
            refuse_broken_state(state)
        super().__init__(state=state, **options)

    def discover_streams(self) -> Sequence[Stream]:
        return Hierarchies.with_descendants(self)
