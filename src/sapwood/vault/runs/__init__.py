"""Load a project's models into a target, and keep the record of it."""
