"""A Singer tap for hierarchies, and `HierarchicalStream` for the authors of other taps."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapwood.tap.hierarchical import HierarchicalStream

__all__ = ["HierarchicalStream"]


def __getattr__(name: str) -> object:
    """Import the SDK late, so that the command can say which extra is missing."""
    if name not in __all__:
        raise AttributeError(f"module 'sapwood.tap' has no attribute '{name}'")
    from sapwood.tap.hierarchical import HierarchicalStream

    return HierarchicalStream
