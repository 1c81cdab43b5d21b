"""What every engine does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, Self

from sqlglot import exp

from sapwood.engines import publishing
from sapwood.engines.ddl import Ddl
from sapwood.engines.publishing import REGISTRY, Relation
from sapwood.errors import EngineError, InputError
from sapwood.plan import Function, Publication, View, in_target, schema_of

if TYPE_CHECKING:
    import pyarrow

BATCH_ROWS = 50_000
OWN_PREFIX = "sapwood_"


def named_rows(names: Iterable[str], rows: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    """Rows with lower-case keys. A name that comes again gets a number, and loses no column."""
    keys: list[str] = []
    for name in map(str.lower, names):
        numbered = (f"{name}_{number}" for number in count(2))
        keys.append(next(key for key in chain([name], numbered) if key not in keys))
    return [dict(zip(keys, row, strict=True)) for row in rows]


class Engine(ABC):
    """A connection to a target, with scratch space for the results of steps."""

    ddl: Ddl
    label: str
    """The target as it may be printed."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def close(self) -> None:
        """Free the scratch space and disconnect."""

    @abstractmethod
    def execute(self, statements: Iterable[str]) -> None:
        """Run statements in order."""

    @abstractmethod
    def fetch(self, text: str) -> list[dict[str, Any]]:
        """The rows of a query in the engine's own SQL, with lower-case keys."""

    @abstractmethod
    def load(self, name: str, local_query: exp.Query, origin: str) -> None:
        """Store as a step's result the rows of a query that DuckDB runs on the file `origin`."""

    @abstractmethod
    def relations(self, schema: str | None = None) -> dict[str, Relation]:
        """The tables and views of a schema, by lower-case name. The default is the target's."""

    @abstractmethod
    def table_names(self, schema: exp.Table) -> list[str]:
        """The tables and views of a schema of the user's, spelled as they are."""

    @abstractmethod
    def column_types(self, table: exp.Table) -> dict[str, str]:
        """The columns of any table, spelled as they are, with their types."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[None]:
        """Open the target for queries, without creating it."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[None]:
        """Open the target for publishing, and keep other writers out meanwhile."""

    @abstractmethod
    def interrupt(self) -> None:
        """Stop the statements that other threads are running."""

    def ask(self, text: str) -> list[dict[str, Any]]:
        """The rows of a query that a user wrote, whose names are those of the target's schema."""
        return self.fetch(text)

    def query(self, query: exp.Query) -> list[dict[str, Any]]:
        """The rows of a portable query."""
        return self.fetch(self.ddl.render(query))

    def batches(
        self, query: exp.Query, schema: "pyarrow.Schema"
    ) -> Iterator["pyarrow.RecordBatch"]:
        """The rows of a portable query, a part at a time."""
        import pyarrow

        rows = self.tuples(self.ddl.render(query))
        while batch := list(islice(rows, BATCH_ROWS)):
            yield pyarrow.record_batch(list(zip(*batch, strict=True)), schema=schema)

    def tuples(self, text: str) -> Iterator[Sequence[Any]]:
        """The rows of a query. An engine that can hands them over as they come."""
        return (tuple(row.values()) for row in self.fetch(text))

    def compute(self, name: str, query: exp.Query) -> None:
        """Store the result of a step."""
        self.execute(self.ddl.create_work(name, query))

    def compiled(self, name: str, query: exp.Query) -> Callable[[], None]:
        """`compute`, to be called later. It may use up the query, and spell it at once."""
        return partial(self.compute, name, query)

    def can_scan(self, local_query: exp.Query) -> bool:
        """Whether to paste a query on a file where it is used, rather than `load` it."""
        return False

    def may_blame_file(self, error: EngineError) -> bool:
        """Whether a file that a step scanned may be why it failed."""
        return False

    def discard(self, name: str) -> None:
        """Free the result of a step."""
        self.execute([self.ddl.drop_work(name)])

    def prepare(self) -> None:  # noqa: B027
        """Set up the scratch space, before the first step."""

    def provide_sha1(self) -> None:  # noqa: B027
        """Make sure that queries can call SHA-1."""

    def worker(self) -> AbstractContextManager["Engine"]:
        """An engine that may compute steps while another thread publishes."""
        return nullcontext(self)

    def ensure_schema(self, schema: str | None) -> None:
        """Create a schema unless it is there. None is the target's."""
        self.execute([self.ddl.create_schema(schema)])

    def existing(self, names: Iterable[str]) -> dict[str, Relation]:
        """The relations of the target's schema, and as `schema.name` those beside `names`."""
        found = self.relations()
        for schema in filter(None, set(map(schema_of, names))):
            found |= {f"{schema}.{name}": r for name, r in self.relations(schema).items()}
        return found

    def publish(self, publication: Publication) -> None:
        """Apply a publication, all or nothing. Call it while `writing`."""
        existing = self.existing(publication.names)
        recorded = self.claim(publication, existing)
        for schema in publishing.missing_schemas([REGISTRY.name, *publication.names], existing):
            self.ensure_schema(schema)
        self.commit(publishing.statements(self.ddl, publication, existing, recorded, self.exchange))

    def commit(self, statements: Iterable[str]) -> None:
        """Run statements in one transaction."""
        self.execute(["BEGIN", *statements, "COMMIT"])

    def exchange(
        self, view: View, functions: list[Function], current: Relation, definition: list[str]
    ) -> Iterable[str]:
        """Put `definition` in the place of a relation that cannot be redefined where it is."""
        return [self.ddl.drop(current.kind, view.name), *definition]

    def claim(self, publication: Publication, existing: Mapping[str, Relation]) -> dict[str, str]:
        """Refuse to touch a relation of the user's; return the digests of our own."""
        registered = exp.select("relation_name", "digest").from_(in_target(REGISTRY.name))
        rows = self.query(registered) if REGISTRY.name in existing else []
        recorded = {row["relation_name"]: row["digest"] for row in rows}
        for name in publication.names:
            if name not in existing or name.startswith(OWN_PREFIX):
                continue
            was_swapped = (
                recorded.get(name, "").startswith("VIEW") and existing[name].kind != "VIEW"
            )
            if name not in recorded or was_swapped:
                raise InputError(
                    f"{self.label} already has a table or view {name} that Sapwood "
                    "did not make. Rename it, or publish elsewhere with --schema."
                )
        return recorded
