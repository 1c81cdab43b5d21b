import pytest

from support.vault import Vault


@pytest.fixture
def vault(request) -> Vault:
    """An empty folder of models and an empty target: DuckDB, unless the test names the engine."""
    return Vault(request.getfixturevalue(getattr(request, "param", "duckdb") + "_warehouse"))
