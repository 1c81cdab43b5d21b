"""Data models for Cube: a file for each level view."""

from sapwood.exports.cube.models import cube_models

__all__ = ["cube_models"]
