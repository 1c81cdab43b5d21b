"""The releases that a target holds, with their definitions."""

from collections.abc import Sequence
from datetime import datetime

from sapwood import sql
from sapwood.engines import Engine
from sapwood.plan import Publication, Table, Write
from sapwood.vault.layers import Schemas
from sapwood.vault.models.templates import Definition
from sapwood.vault.releases.files import ReleaseFile, models_after
from sapwood.vault.runs.log import read_table, replacing

RELEASE = {"release_no": "text", "checksum": "text", "note": "text", "applied_at": "timestamp"}
DEFINITION = {"release_no": "text", "file_name": "text", "definition": "text"}


def definitions_of(releases: Sequence[ReleaseFile]) -> list[Definition]:
    """The models that are in force after these releases."""
    return [Definition(file, *entry) for file, entry in models_after(releases).items()]


class Applied:
    """What the target's settings layer says of releases."""

    def __init__(self, engine: Engine, schemas: Schemas) -> None:
        self._engine = engine
        self._releases = Table(
            schemas.log_table("vault_release"), RELEASE, "One row per applied release."
        )
        comment = "One row per release and model. The definition is NULL if the release removed it."
        self._definitions = Table(schemas.log_table("vault_definition"), DEFINITION, comment)
        rows = sorted(read_table(engine, self._releases), key=lambda row: row["release_no"])
        self.rows = {row["release_no"]: row for row in rows}
        self.numbers: list[str] = list(self.rows)

    def releases(self) -> list[ReleaseFile]:
        """The applied releases, as far as the target has them, oldest first."""
        rows = read_table(self._engine, self._definitions)
        return [
            ReleaseFile(
                n,
                None,
                row["note"],
                {r["file_name"]: r["definition"] for r in rows if r["release_no"] == n},
            )
            for n, row in self.rows.items()
        ]

    def definitions(self) -> list[Definition]:
        """The models in force."""
        return definitions_of(self.releases())

    def add(self, releases: Sequence[ReleaseFile], now: datetime) -> None:
        """Store releases, all or none."""
        heads = [(r.number, r.checksum, r.note, now) for r in releases]
        models = [(r.number, *model) for r in releases for model in r.models.items()]
        writes = (
            replacing(self._releases, heads, keys=1),
            replacing(self._definitions, models, keys=2),
        )
        self._engine.publish(Publication(writes))

    def remove(self, number: str) -> None:
        """Forget a release and its definitions."""
        key = sql.rows({"release_no": "text"}, [(number,)])
        self._engine.publish(
            Publication(tuple(Write(t, remove=key) for t in (self._releases, self._definitions)))
        )
