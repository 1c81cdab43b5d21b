"""Run a build: compute and check without the target, then lock it, compare and publish."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from sapwood.engines import Engine, Relation
from sapwood.hierarchy import presenting, storage
from sapwood.hierarchy.computing import compute, rows_of
from sapwood.plan import Publication
from sapwood.results import BuildResult, Finding, Hierarchy
from sapwood.runner import Progress, Runner
from sapwood.settings import Settings

Rows = list[dict[str, Any]]
Extension = Callable[[Runner, Mapping[str, Relation]], Publication]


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
    computed = compute(engine, settings, progress)
    runner, inputs, notices = computed.runner, computed.inputs, computed.notices
    with engine.writing() if publish else engine.reading():
        existing = engine.relations()
        storage.refuse_newer_format(engine, existing)
        runner.define(storage.published_steps(existing))
        runner.run(["outcomes", "next_findings", *(["lineages"] if publish else [])])
        outcomes = rows_of(runner, "outcomes")
        findings = [Finding(**row) for row in rows_of(runner, "findings")]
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
            computed.set_levels(levels)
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


def _with_verdict(outcomes: Rows, verdict: str) -> list[Hierarchy]:
    names = [field.name for field in fields(Hierarchy)]
    chosen = [[row[name] for name in names] for row in outcomes if row["verdict"] == verdict]
    return [Hierarchy(*values) for values in sorted(chosen, key=lambda values: values[:4])]
