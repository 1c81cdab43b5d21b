"""Build hierarchies, and read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Unpack

from sapwood.engines import Engine, open_engine
from sapwood.engines.duckdb import IN_MEMORY
from sapwood.errors import InputError
from sapwood.hierarchy import browsing
from sapwood.hierarchy.building import run_build
from sapwood.results import BuildResult, Hierarchy, Node
from sapwood.runner import Progress
from sapwood.settings import Options, Settings, StrPath, load_settings


def build(
    source: StrPath | None = None, *, progress: Progress | None = None, **options: Unpack[Options]
) -> BuildResult:
    """Check the hierarchies in `source`, and publish those that pass.

    A hierarchy that fails a check raises nothing: look at the result's `ok` and `rejected`.
    """
    settings = load_settings({"source": source, **options})
    with open_engine(settings) as engine:
        return run_build(engine, settings, progress)


def check(
    source: StrPath | None = None, *, progress: Progress | None = None, **options: Unpack[Options]
) -> BuildResult:
    """Run every check of a build, and publish nothing."""
    settings = load_settings({"source": source, **options})
    with open_engine(settings) as engine:
        return run_build(engine, settings, progress, publish=False)


def list_hierarchies(source: StrPath | None = None, **options: Unpack[Options]) -> list[Hierarchy]:
    """The hierarchies in `source`, or without one, those in the target."""
    settings = load_settings({"source": source, **options})
    with _published(settings, from_source=source is not None) as engine:
        return browsing.directory(engine, settings)


def show(
    name: str,
    *,
    depth: int | None = None,
    source: StrPath | None = None,
    **options: Unpack[Options],
) -> list[Node]:
    """One hierarchy in display order, down to level `depth`, from `source` or the target."""
    settings = load_settings({"source": source, **options, "hierarchy": name})
    with _published(settings, from_source=source is not None) as engine:
        return browsing.tree(engine, browsing.find(engine, settings, name), depth)


def query(sql: str, **options: Unpack[Options]) -> list[dict[str, Any]]:
    """The rows of a query in the target's own SQL, with lower-case keys."""
    with open_engine(load_settings(options)) as engine, engine.reading():
        return engine.ask(sql)


def init(path: StrPath = "sapwood.yaml") -> Path:
    """Write a settings file in which every setting is explained and commented out."""
    template = files("sapwood.settings").joinpath("template.yaml").read_bytes()
    try:
        with Path(path).open("xb") as file:
            file.write(template)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. It is left as it was.") from None
    return Path(path)


@contextmanager
def _published(settings: Settings, *, from_source: bool) -> Iterator[Engine]:
    """The target, open for reading; or a throwaway one that holds a build of the source."""
    if from_source:
        settings = settings.model_copy(update={"target": IN_MEMORY, "strict": False})
    with open_engine(settings) as engine:
        if from_source:
            run_build(engine, settings)
        with engine.reading():
            yield engine
