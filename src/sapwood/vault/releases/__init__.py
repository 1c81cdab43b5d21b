"""Releases carry models from one target to another."""
