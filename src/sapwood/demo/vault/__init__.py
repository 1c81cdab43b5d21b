"""A small vault, and three days of its sources."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sapwood.demo.folder import claim
from sapwood.errors import InputError
from sapwood.sources.layout import read_data

HERE = Path(__file__).parent
HISTORY = """
    select hub.key as customer, sat.name, sat.city, sat.load_ts, sat.unload_ts
    from sat_customer as sat join hub_customer as hub on hub.id = sat.hub_customer_id
    order by hub.key, sat.load_ts"""
RELATIONSHIPS = """
    select customer.key as customer, team.key as sales_rep, period.load_ts, period.unload_ts
    from link_served_by as link
    join link_served_by_effectivity as period on period.link_served_by_id = link.id
    join hub_customer as customer on customer.id = link.customer_id
    join hub_sales_rep as team on team.id = link.sales_rep_id
    order by customer.key, period.load_ts"""


@dataclass(frozen=True)
class Day:
    """A day whose files are now in the vault's sources."""

    date: str
    story: str


def write_days(folder: Path) -> Iterator[Day]:
    """Write the models into a new or an earlier demo's folder, then each day's files in turn."""
    models, sources = folder / "vault", folder / "vault" / "sources"
    try:
        claim(folder)
        (folder / "vault.duckdb").unlink(missing_ok=True)
        sources.mkdir(parents=True, exist_ok=True)
        (folder / "sapwood.yaml").write_text("target: vault.duckdb\nvault: vault\n")
        for model in (HERE / "models").glob("*.sql"):
            (models / model.name).write_bytes(model.read_bytes())
        for date, files in read_data(HERE / "days.yaml").items():
            story = files.pop("story")
            for name, text in files.items():
                (sources / f"{name}.csv").write_text(text, encoding="utf-8")
            yield Day(date, story)
    except OSError as error:
        raise InputError(f"Cannot write the demo to {folder}: {error.strerror}.") from error
