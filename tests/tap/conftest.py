"""Two exports of a company, and what the tap sends for the first and then for the second."""

import pytest
from tap.running import company, send


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    return company().write(tmp_path_factory.mktemp("export"))


@pytest.fixture(scope="session")
def changed_export(tmp_path_factory):
    return company(changed=True).write(tmp_path_factory.mktemp("changed"))


@pytest.fixture(scope="session")
def first(export):
    return send(export)


@pytest.fixture(scope="session")
def second(changed_export, first):
    return send(changed_export, first.state)
