"""Run a build: compute and check without the target, then lock it, compare and publish."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import fields
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlglot import exp

from sapwood import families, sql
from sapwood.engines import Engine, Relation
from sapwood.errors import InputError
from sapwood.families.catalog import load_catalog
from sapwood.hierarchy import presenting, selection, storage
from sapwood.hierarchy.planning import Inputs, build_steps
from sapwood.plan import Publication, Step, by_name
from sapwood.results import BuildResult, Finding, Hierarchy
from sapwood.runner import Progress, Runner
from sapwood.settings import MAX_LEVELS, Settings
from sapwood.sources.cleaning import clean_step
from sapwood.sources.finding import find_source
from sapwood.sources.loading import settle, table_steps

# What is worth computing before the target is locked.
COMPUTED_AHEAD = (
    *("check_shape", "check_multi_parent", "check_groups", "check_master"),
    *("ancestry", "plain_leaves", "later_leaf_places", "totals", "source_notices"),
)
READ_AT_THE_END = ("findings", "outcomes", "source_notices", "source_size")
USUAL_STEPS = 70
Rows = list[dict[str, Any]]
Extension = Callable[[Runner, Mapping[str, Relation]], Publication]


def gather_inputs(settings: Settings, engine: Engine) -> Inputs:
    """Find the source's tables and the selection, and refuse settings that cannot work."""
    catalog = load_catalog(settings)
    presenting.refuse_unknown_views(settings.materialize, [t.view for t in catalog.values()])
    layouts = families.layouts(catalog, settings)
    requests = selection.requests(settings, selection.listed_requests(settings, engine))
    types = {request[2] or "" for request in requests}
    wanted = None if "" in types else types
    refine = partial(families.refine, catalog=catalog, settings=settings, wanted=wanted)
    source = find_source(settings, engine, layouts, refine)
    return Inputs(settings, catalog, {**layouts, **source.layouts}, source, requests)


def run_build(
    engine: Engine,
    settings: Settings,
    progress: Progress | None = None,
    *,
    publish: bool = True,
    extend: Extension | None = None,
) -> BuildResult:
    """Build the hierarchies that `settings` select.

    `extend` sees the finished steps beside the target, and returns more to publish with them.
    """
    built_at = sql.typed(datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f"), "timestamp")
    runner = Runner(engine, settings.jobs, progress)
    with engine.reading() if settings.source_schema else nullcontext():
        inputs = gather_inputs(settings, engine)
        present = {name: inputs.layouts[name] for name in inputs.source.tables}
        with runner.head_start(table_steps(present, inputs.source.tables), more=USUAL_STEPS):
            steps = by_name(build_steps(inputs, built_at=built_at))
            steps |= by_name(_absent_tables(inputs, steps.values()))
            stored = [name for write in storage.writes(0) for name in write.needs]
            presenting.common_views()
        notices = settle(runner, inputs.layouts, inputs.source, settings)
    runner.define(steps.values(), keep=[*stored, *READ_AT_THE_END])
    runner.release()
    # The walk keeps only one core busy, so the checks and the leaves' sort are saved for then.
    runner.run(["measures"])
    runner.run([*COMPUTED_AHEAD, "source_size"])
    notices += [row["message"] for row in _read(runner, "source_notices")]
    [size] = _read(runner, "source_size")
    if not size["group_count"]:
        message = f"{inputs.source.label} holds no hierarchies: it is empty. Check the export."
        raise InputError(" ".join([message, *notices]))
    filled = min(_read(runner, "walk_size")[0]["branch_levels"], MAX_LEVELS)
    runner.define([storage.lineages_step(steps["lineages"], filled)])
    with engine.writing() if publish else engine.reading():
        existing = engine.relations()
        storage.refuse_newer_format(engine, existing)
        runner.define(storage.published_steps(existing))
        runner.run(["outcomes", "next_findings", *(["lineages"] if publish else [])])
        outcomes = _read(runner, "outcomes")
        findings = [Finding(**row) for row in _read(runner, "findings")]
        names_one = any(request[-1] for request in inputs.requests)
        if not names_one and not size["selected_count"]:
            raise InputError(
                f"No hierarchy in {inputs.source.label} fits the selection. "
                "`sapwood list SOURCE` shows those that it has."
            )
        has_errors = any(finding.severity == "error" for finding in findings)
        is_refused = settings.strict and has_errors
        more = extend(runner, existing) if extend and not is_refused else Publication()
        commit = publish and not is_refused
        if commit and not extend and storage.RECORDING.name in existing:
            notices.append(
                "The target keeps history, and without --history this build is not in it."
            )
        if commit:
            views = presenting.level_views(outcomes, existing)
            levels = max((view.levels(settings.levels) for view in views), default=settings.levels)
            runner.define([storage.new_lineage_step(steps["new_lineage"], filled, levels)])
            runner.publish(presenting.publication(settings, views, levels) + more)
    return BuildResult(
        target=engine.label,
        committed=commit,
        published=_with_verdict(outcomes, "published"),
        rejected=_with_verdict(outcomes, "rejected"),
        removed=_with_verdict(outcomes, "removed"),
        findings=sorted(findings, key=lambda finding: tuple(map(str, vars(finding).values()))),
        notices=sorted(notices),
        files={name: table.origin for name, table in inputs.source.tables.items()},
        ignored=inputs.source.ignored,
    )


def _absent_tables(inputs: Inputs, steps: Iterable[Step]) -> list[Step]:
    """An empty stand-in for each table that `steps` read and the source lacks."""
    needed = {name for step in steps for name in step.needs}
    absent = [layout for name, layout in inputs.layouts.items() if name not in inputs.source.tables]
    return [clean_step(layout, None) for layout in absent if layout.step in needed]


def _read(runner: Runner, step: str) -> Rows:
    return runner.fetch(exp.select("*").from_(step))


def _with_verdict(outcomes: Rows, verdict: str) -> list[Hierarchy]:
    names = [field.name for field in fields(Hierarchy)]
    chosen = [[row[name] for name in names] for row in outcomes if row["verdict"] == verdict]
    return [Hierarchy(*values) for values in sorted(chosen, key=lambda values: values[:4])]
