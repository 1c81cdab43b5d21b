"""Hierarchies that a model for a BI tool could easily total wrongly, and facts for them."""

from pathlib import Path

from support.families import Tables
from support.landscape import Landscape

# Text that SQL, XML, MDX, Jinja or an f-string might take for its own.
ODD_NAME = "O'K]&<{{ 1 }}{%{#\\${x}\"Ü"
OPTIONS = {
    "multi_parent": "keep",
    "parent_child": [{"table": "STAFF", "id": "ID", "parent": "BOSS", "order": "RANK"}],
}
FACTS = [
    # One cost center written in three ways, and keys that differ only in their zeros or case.
    *[(key, "2", "EU", 1, 10) for key in ("0000000010", "10", " 010 ")],
    ("C1", "10", "EU", 20, None),
    ("C1", "2", None, 0.07, 1),
    ("c1", "2", "US", 300, 2),
    ("C2", None, "US", 4000, 3),
    ("SAME", "10", "EU", -50000, 4),
    ("DEEP", "2", "EU", 600000, 5),
    (ODD_NAME, "2", "EU", 0.5, 6),
    ("STRAY", "2", "EU", 7000000, 7),
    (None, "10", "EU", 80000000, 8),
    *[(key, "2", "EU", 2**n, -1) for n, key in enumerate(("BOSS", "LEAD", "HAND", "7", "007"))],
    # An account whose side differs by period, by region, by column and over all.
    ("100", "2", "EU", 50, -1),
    ("0000000100", "2", "US", -70, 4),
    ("100", "10", "EU", 30, -9),
    # A balance of exactly zero, also in a column of floats.
    *[("110", period, "EU", n, n) for period, n in (("2", -0.1), ("2", -0.2), ("10", 0.3))],
    # An interval that changes sides as a whole.
    ("200", "2", "EU", 5, 1),
    ("210", "2", "EU", -8, 1),
    ("210", "10", "US", 1, -7),
    # Accounts with a place for one side only, and one with a plain place too.
    ("300", "2", "EU", -11, 2),
    ("300", "10", "EU", 3, 2),
    ("400", "2", "EU", 13, -2),
    ("400", "10", "EU", -17, 1),
]


def write_source(folder: Path) -> Path:
    sets = Landscape()
    centers = sets.scope("CO01")
    centers.subsets("TOP", "ZULU", "EMPTY", "ALPHA", "SAME").leaves("TOP", "SAME")
    centers.leaves("ZULU", "c1", "C1", "0000000010").header("EMPTY").leaves("SAME", "C2")
    centers.subsets("ALPHA", "A2").subsets("A2", "A3").leaves("A3", "DEEP", "IDLE", ODD_NAME)
    centers.set_text("ZULU", "Last <by> name").master_text("C1", "North")
    centers.leaves(ODD_NAME, "C1").set_text(ODD_NAME, ODD_NAME).header("HOLLOW")
    centers.subsets("TWICE", "LEFT", "RIGHT").subsets("LEFT", "BOTH").subsets("RIGHT", "BOTH")
    centers.leaves("BOTH", "C1", "C2").leaves("RIGHT", "C2", "DEEP")
    # The same names elsewhere.
    sets.scope("CO02").leaves("TOP", "C1", "STRAY")
    sets.scope("CO01", client="200").leaves("TOP", "C1", "STRAY")
    sets.scope("CO01", type="0106").leaves("TOP", "C1", "STRAY")
    tables = Tables()
    staff = ["BOSS - 1", "LEAD BOSS 2", "HAND LEAD 1", "7 BOSS 1", "007 LEAD 2"]
    tables.lines("STAFF", "ID BOSS RANK", *staff, MANDT="100")
    _statement(tables, "SIDES")
    _statement(tables, "MIXED", "MEMO 400 400 X X", "CASH 400 400 X -")
    accounts = [key.zfill(10) for key in ("100", "110", "200", "210", "300", "400")]
    tables.lines("SKA1", "SAKNR", *accounts, MANDT="100", KTOPL="INT")
    return tables.write(sets.write(folder))


def _statement(tables: Tables, name: str, *more: str) -> None:
    key = {"MANDT": "100", "VERSN": name}
    items = ["1 ROOT 0 2 0", "2 MEMO 1 0 3", "3 CASH 1 0 4", "4 DEBTS 1 5 0", "5 BANKS 4 0 0"]
    tables.lines("FAGL_011PC", "ID ERGSL PARENT CHILD NEXTN", *items, **key)
    lines = ["CASH 100 199 X -", "BANKS 100 199 - X", "CASH 200 299 X - X", "BANKS 200 299 - X X"]
    lines += ["CASH 300 300 X -", *more]
    columns = "ERGSL VONKT BISKT XSOLL XHABN XVERD"
    tables.lines("FAGL_011ZC", columns, *lines, **key, KTOPL="INT")


def load_facts(warehouse) -> None:
    """The table `facts`, with decimals in `amount` and floats in `Units`."""
    names = ("code", "period", "region", "amount", "units")
    texts = [[None if value is None else str(value) for value in row] for row in FACTS]
    warehouse.create_table("given", [dict(zip(names, row, strict=True)) for row in texts])
    warehouse.execute(
        "create table {schema}.facts as select code, period, region, "
        'cast(amount as decimal(15, 2)) as amount, cast(units as float8) as "Units" '
        "from {schema}.given"
    )
