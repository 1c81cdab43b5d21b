import pytest

from support.operations import Site


@pytest.fixture
def site(duckdb_warehouse) -> Site:
    return Site(duckdb_warehouse)


@pytest.fixture
def shop(site) -> Site:
    """Two branches, `crm` and `web`, each with a stage, a hub and a satellite."""
    site.branch("crm")
    site.branch("web")
    site.settings["schedules"] = {"nightly": ["stg_crm", "stg_web"]}
    return site
