"""A vault with a settings file, to be run by schedules."""

import json
import subprocess
import sys

import sapwood
from support.vault import Vault, day

STAGED = "select no, cast(amount as int) as amount from {{{{ source('{}') }}}}"


def ref(name: str) -> str:
    return f"select * from {{{{ ref('{name}') }}}}"


def states(result) -> dict[str, str]:
    return {task.model: task.state for task in result.models}


class Site(Vault):
    def __init__(self, warehouse, name: str = "vault") -> None:
        super().__init__(warehouse, name)
        self.settings: dict = {}

    @property
    def options(self) -> dict:
        settings = self.location | self.settings | {"vault": "."}
        return {"config": self.write("sapwood.yaml", json.dumps(settings))}

    def feed(self, name: str, *rows: str) -> None:
        self.write(f"{name}.csv", "\n".join(["no,amount", *rows, ""]))

    def branch(self, name: str, hub: str | None = None, **stage: object) -> None:
        """A source, and the models stg_NAME, hub_NAME and sat_NAME. `hub` is a shared table."""
        self.feed(name, f"{name}1,1", f"{name}2,2")
        self.model(f"stg_{name}", "stage", STAGED.format(name), **stage)
        alias = {"alias": hub} if hub else {}
        self.model(f"hub_{name}", "hub", ref(f"stg_{name}"), business_key="no", **alias)
        self.satellite(name, ref(f"stg_{name}"))

    def satellite(self, name: str, select: str, **settings: object) -> None:
        keys = {"parent_table": f"hub_{name}", "business_key": "no"}
        self.model(f"sat_{name}", "satellite", select, **keys | settings)

    def attempt(self, on: float | None = None, **options: object):
        return super().attempt(on, **self.options | options)

    def run(self, *schedules: str, on: float | None = None, **options: object):
        when = {"load_ts": day(on)} if on else {}
        return sapwood.vault_run(schedules, **self.options | when | options)

    def resume(self, *schedules: str, **options: object):
        """The run as a whole, and the models that were due this time."""
        due: set[str] = set()
        progress = lambda name, done, total: due.add(name)  # noqa: E731
        return self.run(*schedules, resume=True, progress=progress, **options), due

    def status(self, runs: int = 1):
        return sapwood.vault_status(runs=runs, **self.options)

    def command(self, *words: str, program: tuple[str, ...] = ("-m", "sapwood")):
        """Start `sapwood vault ...` in a process of its own, which the caller must wait for."""
        command = [sys.executable, *program, "vault", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, cwd=self.folder, text=True, **pipes)

    def tables(self, schema: str) -> set[str]:
        """The public tables of a schema."""
        found = f"select table_name from information_schema.tables where table_schema = '{schema}'"
        names = {row["table_name"] for row in self.warehouse.query(found)}
        return {name for name in names if not name.startswith("sapwood_")}
