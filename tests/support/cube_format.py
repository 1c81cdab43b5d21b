"""Read a data model by the rules of Cube's reference for cubes, dimensions and hierarchies."""

import re
from pathlib import Path

import jinja2
import yaml

NAME = re.compile(r"[a-z][a-z0-9_]*")
CUBE_KEYS = {"name", "sql", "sql_table", "sql_alias", "extends", "title", "description", "public"}
CUBE_KEYS |= {"dimensions", "measures", "hierarchies", "joins", "segments", "meta"}
DIMENSION_KEYS = {"name", "sql", "type", "title", "description", "primary_key", "public", "meta"}
HIERARCHY_KEYS = {"name", "title", "levels", "public"}
TYPES = {"string", "number", "boolean", "time", "geo"}
POSTGRES_NAME_LENGTH = 63


def read_cubes(paths: list[Path]) -> dict[str, dict]:
    """The cubes by name, each with what it inherits. Anything that Cube would refuse fails."""
    cubes: dict[str, dict] = {}
    for path in paths:
        assert path.suffix == ".yml"
        text = path.read_text(encoding="utf-8")
        assert jinja2.Template(text, keep_trailing_newline=True).render() == text
        model = yaml.safe_load(text)
        assert list(model) == ["cubes"]
        for cube in model["cubes"]:
            assert cube["name"] not in cubes
            cubes[cube["name"]] = (cubes[cube["extends"]] if "extends" in cube else {}) | cube
    aliases = [cube.get("sql_alias", name) for name, cube in cubes.items()]
    assert len(set(aliases)) == len(aliases)
    for cube in cubes.values():
        _check_cube(cube)
    return cubes


def _check_cube(cube: dict) -> None:
    _check_entity(cube, CUBE_KEYS, {"name"})
    assert ("sql" in cube) != ("sql_table" in cube)
    names = [member["name"] for member in cube["dimensions"] + cube["hierarchies"]]
    assert len(set(names)) == len(names)
    for dimension in cube["dimensions"]:
        _check_entity(dimension, DIMENSION_KEYS, {"name", "sql", "type"})
        assert dimension["type"] in TYPES
        alias = cube.get("sql_alias", cube["name"]) + "__" + dimension["name"]
        assert len(alias) <= POSTGRES_NAME_LENGTH
    assert any(dimension.get("primary_key") for dimension in cube["dimensions"])
    for hierarchy in cube["hierarchies"]:
        _check_entity(hierarchy, HIERARCHY_KEYS, {"name", "levels"})
        assert set() < set(hierarchy["levels"]) <= {each["name"] for each in cube["dimensions"]}


def _check_entity(entity: dict, allowed: set[str], required: set[str]) -> None:
    assert required <= set(entity) <= allowed
    assert NAME.fullmatch(entity["name"])
    for key, value in entity.items():
        if key in ("public", "primary_key"):
            assert isinstance(value, bool)
        elif key not in ("dimensions", "hierarchies", "levels"):
            assert isinstance(value, str) and value
            # Each string is an f-string.
            assert not re.search(r"[{}\\]", value.replace("{CUBE}", "") if key == "sql" else value)


def select(cube: dict, *names: str) -> str:
    """The query for these dimensions, or all, without Cube's grouping."""
    columns = [
        each["sql"].replace("{CUBE}", "own") + " as " + each["name"]
        for each in cube["dimensions"]
        if each["name"] in names or not names
    ]
    return f"select {', '.join(columns)} from ({cube['sql']}) as own"
