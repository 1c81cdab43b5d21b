"""The settings of each kind of model."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sapwood.errors import InputError, suggestion
from sapwood.settings.base import Strict
from sapwood.settings.loading import validate
from sapwood.settings.vault import QueueName

# The engines allow 63 characters, and a table's companions have longer names.
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,47}")
NAME_RULE = "use up to 48 letters, digits and underscores, and begin with a letter"


def _name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError(NAME_RULE)
    return name


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _key_type(value: str) -> str:
    if value not in ("sequence", "hash"):
        raise ValueError("give 'sequence' or 'hash'")
    return value


Name = Annotated[str, AfterValidator(_name)]
Column = Annotated[str, Field(min_length=1), AfterValidator(str.lower)]
Columns = Annotated[list[Column], BeforeValidator(_listed)]
Key = Annotated[Columns, Field(min_length=1)]
KeyType = Annotated[str, AfterValidator(_key_type)]
# A ref() prints as a quoted name with a prefix.
Reference = Annotated[str, AfterValidator(lambda name: name.strip('"').removeprefix("ref:"))]


class Config(Strict):
    """What every model may set."""

    materialized: str
    alias: Name | None = None
    schema_name: Name | None = Field(None, alias="schema")
    retired: bool = False


class StageConfig(Config):
    """A table that is rebuilt on each run."""

    version: int | None = Field(None, ge=0)
    queue: QueueName = "001"


class TimedConfig(Config):
    """A model whose rows may say when, and from where, they came."""

    load_field_name: Column | None = None
    source_system_field_name: Column | None = None


class HubConfig(TimedConfig):
    """Business keys."""

    surrogate_key_type: KeyType = "sequence"
    business_key: Key


class LinkField(Strict):
    """One hub of a link, and the columns that hold its key."""

    source_field_name: Key
    hub: Reference
    name: Name | None = None


class LinkConfig(TimedConfig):
    """Relationships between hubs."""

    surrogate_key_type: KeyType = "sequence"
    link_fields: list[LinkField] = Field(min_length=2)


class SatelliteConfig(TimedConfig):
    """The versions of a hub's or link's attributes."""

    parent_table: Reference
    business_key: Key | None = None
    link_fields: list[LinkField] | None = None
    secondary_keys: Columns = []
    is_historical: bool = True
    tombstone_field_name: Column | None = None
    order_by: Column | None = None
    track_sightings: bool = True

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if (self.business_key is None) == (self.link_fields is None):
            raise ValueError("give business_key for a hub or link_fields for a link, never both")
        return self


class SatelliteV0Config(Config):
    """An insert-only satellite over hashes that the model computes."""

    hashkey_column: Column
    hashdiff_column: Column
    ldts_column: Column = "ldts"
    rsrc_column: Column = "rsrc"
    disable_hwm: bool = False
    order_by: Column | None = None


KINDS: dict[str, type[Config]] = {
    "dv_stage": StageConfig,
    "dv_hub": HubConfig,
    "dv_link": LinkConfig,
    "dv_satellite": SatelliteConfig,
    "dv_satellite_v0": SatelliteV0Config,
}


def read_config(given: dict[str, Any], file: str) -> Config:
    """The settings of a `config` call."""
    kind = str(given.get("materialized", ""))
    if kind not in KINDS:
        raise InputError(
            f"{file}: its config needs materialized, as one of {', '.join(KINDS)}."
            + suggestion(kind, KINDS)
        )
    known = [field.alias or name for name, field in KINDS[kind].model_fields.items()]
    for name in sorted(given.keys() - set(known)):
        raise InputError(f"{file}: unknown setting '{name}' for a {kind}.{suggestion(name, known)}")
    return validate(KINDS[kind], given, file)
