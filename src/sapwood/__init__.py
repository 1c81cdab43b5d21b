"""Check SAP's hierarchies and publish them ready for SQL and MDX.

The names in `__all__` are the public API. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sapwood.errors import EngineError, InputError, SapwoodError
from sapwood.results import BuildResult, Finding, Hierarchy, ModelLoad, Node, VaultResult

if TYPE_CHECKING:
    from sapwood.api.exports import export_dbt, sql_scripts
    from sapwood.api.hierarchies import build, check, init, list_hierarchies, query, show
    from sapwood.api.vault import vault_load, vault_run, vault_sql, vault_status

__all__ = [
    "BuildResult",
    "EngineError",
    "Finding",
    "Hierarchy",
    "InputError",
    "ModelLoad",
    "Node",
    "SapwoodError",
    "VaultResult",
    "build",
    "check",
    "export_dbt",
    "init",
    "list_hierarchies",
    "query",
    "show",
    "sql_scripts",
    "vault_load",
    "vault_run",
    "vault_sql",
    "vault_status",
]
_MODULES = ("hierarchies", "exports", "vault")


def __getattr__(name: str) -> object:
    """Import a function's module when it is first used, so that no command waits for another's."""
    modules = (import_module("sapwood.api." + module) for module in _MODULES if name in __all__)
    for module in modules:
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'sapwood' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
