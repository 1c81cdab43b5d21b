"""The loader for a model, and the hubs and links that it needs to know."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from sapwood.vault.hashing import Hashing
from sapwood.vault.layers import is_raw, plain
from sapwood.vault.loaders.base import Loader
from sapwood.vault.loaders.hub import HubLoader
from sapwood.vault.loaders.keys import FIRST_SEEN, LAST_SEEN, Hub, Link
from sapwood.vault.loaders.link import LinkLoader
from sapwood.vault.loaders.satellite import SatelliteLoader
from sapwood.vault.loaders.satellite_v0 import SatelliteV0Loader
from sapwood.vault.loaders.stage import StageLoader
from sapwood.vault.models.config import (
    HubConfig,
    LinkConfig,
    LinkField,
    SatelliteConfig,
    SatelliteV0Config,
)
from sapwood.vault.models.project import Project
from sapwood.vault.models.selecting import Selection
from sapwood.vault.models.templates import Model

ODE_KEY_LENGTHS = (4, 128)
DATE_KEY = "date_key"
Parent = TypeVar("Parent", Hub, Link)


def loader_for(
    project: Project, selection: Selection, hashing: Hashing, kept: Mapping[str, str]
) -> Loader:
    """`kept` has the columns that the model's table already has, with their types."""
    model, config = selection.model, selection.model.config
    name = model.name.lower()
    table = project.table(name)
    first = project.feeders[table][0]
    if isinstance(config, HubConfig):
        hub = _agreed(model, project.models[first], hub_of(project, first, hashing))
        return HubLoader(hub, config, selection)
    if isinstance(config, LinkConfig):
        link = _agreed(model, project.models[first], link_of(project, first, hashing))
        return LinkLoader(
            link, _fields(project, model, config.link_fields, link), config, selection
        )
    if isinstance(config, SatelliteConfig):
        if config.link_fields:
            link = link_of(project, project.parent(model, config.parent_table, "dv_link"), hashing)
            fields = _fields(project, model, config.link_fields, link)
            return SatelliteLoader(table, link, fields, config, selection, kept)
        hub = hub_of(project, project.parent(model, config.parent_table, "dv_hub"), hashing)
        return SatelliteLoader(table, hub, {"": config.business_key or []}, config, selection, kept)
    if isinstance(config, SatelliteV0Config):
        return SatelliteV0Loader(table, config, selection, kept, hashing)
    return StageLoader(table, selection)


def parent_identity(project: Project, name: str, hashing: Hashing) -> dict[str, Any]:
    """What cannot change about the hub or link that a model defines."""
    describe = hub_of if project.models[name].kind == "dv_hub" else link_of
    return describe(project, name, hashing).identity


def hub_of(project: Project, name: str, hashing: Hashing) -> Hub:
    """The hub that a model defines."""
    model = project.models[name]
    config = model.config
    assert isinstance(config, HubConfig)
    table, is_hashed, key = (
        project.table(name),
        config.surrogate_key_type == "hash",
        config.business_key,
    )
    is_ode = project.schemas.is_ode and not model.definition.is_built_in
    if model.definition.is_built_in and key == [DATE_KEY]:
        return Hub(
            table, is_hashed, 1, hashing, {"datekey" if project.schemas.is_ode else "key": "date"}
        )
    if not is_ode:
        return Hub(table, is_hashed, len(key), hashing)
    if not is_raw(model.table_name):
        columns = {"sourcesystem": "text", plain(table) + "key": "text"}
        return Hub(table, is_hashed, 2, hashing, columns, ODE_KEY_LENGTHS)
    for column in {"id", *FIRST_SEEN, *LAST_SEEN}.intersection(key):
        raise model.mistake(
            f"'{column}' is reserved for a standard column of the hub. Select it under another "
            "name."
        )
    return Hub(table, is_hashed, len(key), hashing, dict.fromkeys(key, "text"))


def link_of(project: Project, name: str, hashing: Hashing) -> Link:
    """The link that a model defines."""
    model = project.models[name]
    config = model.config
    assert isinstance(config, LinkConfig)
    hubs: dict[str, Hub] = {}
    for field in config.link_fields:
        hub = hub_of(project, project.parent(model, field.hub, "dv_hub"), hashing)
        column = _column(project, model, field)
        if column in (*hubs, "id", *FIRST_SEEN):
            reason = "stands twice" if column in hubs else "is reserved for a standard column"
            raise model.mistake(f"the link field '{column}' {reason}. Give it another name.")
        hubs[column] = hub
    is_hashed = config.surrogate_key_type == "hash"
    if is_hashed and not hashing.is_native and not all(hub.is_hashed for hub in hubs.values()):
        raise model.mistake(
            f"with hashing: {hashing.name}, a link with a hash key needs hubs with hash keys."
        )
    return Link(project.table(name), is_hashed, hubs, hashing)


def _column(project: Project, model: Model, field: LinkField) -> str:
    """A link's column for a hub. ODE names it for the hub's key."""
    hub = hub_of(project, project.parent(model, field.hub, "dv_hub"), Hashing())
    usual = list(hub.key_columns)[-1] if project.schemas.is_ode else plain(hub.name) + "_id"
    return (field.name or usual).lower()


def _fields(
    project: Project, model: Model, fields: Sequence[LinkField], link: Link
) -> dict[str, Sequence[str]]:
    """The selected columns for each column of a link."""
    given = [
        (_column(project, model, f), project.table(project.parent(model, f.hub, "dv_hub")))
        for f in fields
    ]
    if sorted(given) != sorted((name, hub.name) for name, hub in link.hubs.items()):
        wanted = ", ".join(f"{name} of {plain(hub.name)}" for name, hub in link.hubs.items())
        raise model.mistake(f"its link_fields must be those of {plain(link.name)}: {wanted}.")
    return {name: field.source_field_name for (name, _), field in zip(given, fields, strict=True)}


def _agreed(model: Model, first: Model, parent: Parent) -> Parent:
    if parent.is_hashed != (getattr(model.config, "surrogate_key_type", "") == "hash"):
        raise model.mistake(
            f"{first.definition.file} gives {plain(parent.name)} another surrogate_key_type."
        )
    return parent
