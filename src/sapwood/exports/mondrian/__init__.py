"""A Mondrian schema for one hierarchy, and the script that makes the tables it reads."""

from sapwood.exports.mondrian.model import Model, plan_model
from sapwood.exports.mondrian.schema import schema_xml
from sapwood.exports.mondrian.tables import tables_script

__all__ = ["Model", "plan_model", "schema_xml", "tables_script"]
