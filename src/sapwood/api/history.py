"""`diff`."""

from collections.abc import Mapping
from datetime import datetime
from typing import Unpack

from sapwood.engines import Relation, open_engine
from sapwood.errors import InputError
from sapwood.hierarchy import snapshot
from sapwood.hierarchy.building import run_build
from sapwood.history import comparing
from sapwood.plan import Publication
from sapwood.results import Change, DiffResult
from sapwood.runner import Progress, Runner
from sapwood.settings import Options, StrPath, load_settings
from sapwood.settings.vault import Moment, utc

END_OF_TIME = datetime(9999, 1, 1)


def diff(
    source: StrPath | None = None,
    *,
    start: Moment | None = None,
    end: Moment | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> DiffResult:
    """What changed from `start` to `end` or today; or without them, what a build would change."""
    settings = load_settings({"source": source, **options})
    if (source and (start or end)) or (end and not start):
        raise InputError("Give either SOURCE, or --from with or without --to.")
    if not (start or settings.source or settings.source_schema):
        raise InputError(
            "Give SOURCE to see what a build would change, or --from to look at history."
        )
    with open_engine(settings) as engine:
        if start:
            times = utc(start, "--from"), utc(end, "--to") if end else END_OF_TIME
            if times[0] > times[1]:
                raise InputError("--from must not be later than --to.")
            with engine.reading():
                now = snapshot.current(engine, settings.jobs)
                found = comparing.between(now, settings, *times)
                comparing.refuse_unknown_names(now, settings)
                return DiffResult(found)
        changes: list[Change] = []

        def compare(runner: Runner, existing: Mapping[str, Relation]) -> Publication:
            changes.extend(comparing.by_build(runner, existing))
            return Publication()

        built = run_build(engine, settings, progress, publish=False, extend=compare)
        return DiffResult(changes, built.rejected)
