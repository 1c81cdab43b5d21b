"""One small target for the tests of totals, files and the page."""

import pytest

import sapwood
from support.reports import books


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The options that name a DuckDB target with `books`."""
    folder = tmp_path_factory.mktemp("books")
    target = {"target": folder / "books.duckdb"}
    assert sapwood.build(books().write(folder / "sap"), multi_parent="keep", **target).ok
    return target
