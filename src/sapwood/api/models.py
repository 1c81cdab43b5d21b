"""`export cube` and `export mondrian`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from sapwood.api.reading import published
from sapwood.exports.cube import cube_models
from sapwood.exports.files import write_files
from sapwood.exports.mondrian import plan_model, schema_xml, tables_script
from sapwood.hierarchy import browsing
from sapwood.results import ModelExport
from sapwood.settings import Options, StrPath, load_settings
from sapwood.settings.base import listed

NO_LEVELS = (
    "The level hierarchy is left out: '{}' has a leaf in two places, which levels would count "
    "twice. The parent-child hierarchy counts it once."
)


def export_cube(folder: StrPath, *, force: bool = False, **options: Unpack[Options]) -> ModelExport:
    """Write Cube data models for the published hierarchies, a file for each level view."""
    settings = load_settings(options)
    with published(settings) as snapshot:
        files, notes = cube_models(snapshot, settings)
    return ModelExport(write_files(Path(folder).expanduser(), files, force=force), notes)


def export_mondrian(
    folder: StrPath,
    *,
    facts: str,
    on: str,
    sum: str | Sequence[str],
    by: str | Sequence[str] = (),
    force: bool = False,
    **options: Unpack[Options],
) -> ModelExport:
    """Write a Mondrian schema over the table `facts`, for the hierarchy that `hierarchy` names.

    The target is not changed: tables.sql makes the tables that schema.xml reads.
    """
    settings = load_settings(options)
    name = browsing.sole_name(settings)
    with published(settings) as snapshot:
        hierarchy = browsing.find(snapshot, settings, name)
        model = plan_model(snapshot, hierarchy, facts, on, listed(sum), listed(by))
    files = {"schema.xml": schema_xml(model), "tables.sql": tables_script(model)}
    notes = [] if model.levels else [NO_LEVELS.format(hierarchy.hier_id)]
    return ModelExport(write_files(Path(folder).expanduser(), files, force=force), notes)
