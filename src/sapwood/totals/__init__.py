"""Total facts up hierarchies, in the engine."""
