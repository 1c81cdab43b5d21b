"""Digests never change, and are the same on every engine. A vault's ids depend on both."""

import hashlib
from itertools import zip_longest

from support import vault_oracle as oracle
from support.vault import Vault
from support.warehouse import Warehouse

PAIRS = [
    *[("Ab 1", "z"), ("ab 1", "z"), (" Ab 1 ", "z"), ("a|b", "c"), ("a", "b|c"), ("a\\", "|b")],
    *[("x", None), ("x", ""), (None, "x"), ("", "x"), (None, None), ("", ""), ("x", "\\N")],
    *[("^^", "p||q||r"), ('"it\'s"', "c:\\d\\e"), ("1\t2\t3", "4\r\n5\n6"), ("Żółw 🐢", "木 $1")],
]
TEXTS = """
    select n, {{ hash_key(['b']) }} as one, {{ hash_key(['b', 'a']) }} as two,
        {{ hash_diff(['b', 'a']) }} as diff
    from {{ source('pairs') }}
"""
# Each type's values as a source would have them, and the text that is hashed for each.
FORMS = {
    "integer": {"-42": "-42", "0": "0"},
    "bigint": {"9007199254740993": "9007199254740993"},
    "decimal(20, 9)": {"1.50": "1.5", "100": "100", "0": "0", "-0.000000001": "-0.000000001"},
    "decimal(5, 0)": {"100": "100"},
    "double": {
        "100": "100",
        "-0.0": "0",
        "0.1": "7205759403792794p-56",
        "-1.5": "-6755399441055744p-52",
        "0.9999999999999999": "9007199254740991p-53",
        "1e22": "4768371582031250p21",
    },
    "boolean": {"true": "true", "false": "false"},
    "date": {"2024-02-29": "2024-02-29", "9999-12-31": "9999-12-31"},
    "timestamp": {
        "2026-12-31 23:04:05.000678": "2026-12-31 23:04:05.000678",
        "2026-03-29 02:30:00": "2026-03-29 02:30:00.000000",
    },
}


def md5(text: str) -> str:
    return hashlib.md5(text.encode()).hexdigest()


def digests(warehouse: Warehouse, hashing: str, **options: object) -> dict[tuple, dict]:
    """The digests of each pair, from a schema of its own, since a vault keeps its profile."""
    target = None if warehouse.engine == "duckdb" else warehouse.target
    folder = warehouse.folder / hashing
    folder.mkdir()
    vault = Vault(Warehouse(warehouse.engine, folder, target))
    vault.source("pairs", "n b a", [(n, *pair) for n, pair in enumerate(PAIRS)])
    vault.model("digests", "stage", TEXTS)
    vault.load(hashing=hashing, **options)
    return {PAIRS[int(row["n"])]: row for row in vault.rows(f"{vault.schema}_stage.digests")}


def automate_dv(*values: str | None) -> list[str]:
    return [(value or "").strip(" ").upper() or "^^" for value in values]


def datavault4dbt(*values: str | None) -> str:
    def quoted(value: str) -> str:
        value = value.strip(" ").replace("\\", "\\\\")
        for mark, word in {'"': "quote", "^^": "null", "||": "concat"}.items():
            value = value.replace(mark, f"dv4dbt-{word}-replacement")
        return '"' + value.translate(dict.fromkeys(b"\t\r\n")) + '"'

    return "||".join("^^" if value is None else quoted(value) for value in values)


def test_native_digests_of_texts(warehouse):
    def encoded(*values):
        parts = (v and v.replace("\\", "\\\\").replace("|", "\\|") for v in values)
        return "|".join("\\N" if part is None else part for part in parts)

    found = digests(warehouse, "native")
    for (b, a), row in found.items():
        assert row["one"] == (None if b is None else oracle.hash_id([b])), b
        assert (row["two"], row["diff"]) == (oracle.hash_id([encoded(b, a)]), md5(encoded(b, a)))
    assert len({row["two"] for row in found.values()}) == len(PAIRS)
    assert len({row["diff"] for row in found.values()}) == len(PAIRS)
    assert found["a|b", "c"]["two"] == "07cafa0b40aa99de4dbd838041ec9490ade0af05"
    assert found["x", None]["diff"] == "d9bae88171a3f697c123a8336678a506"


def test_native_digests_of_other_types(warehouse):
    vault = Vault(warehouse)
    columns = {f"c{n}": type_name for n, type_name in enumerate(FORMS)}
    rows = list(zip_longest(*FORMS.values()))
    vault.source("texts", " ".join(["n", *columns]), [(n, *row) for n, row in enumerate(rows)])
    casts = ", ".join(f"cast({c} as {type_name}) as {c}" for c, type_name in columns.items())
    hashes = ", ".join(f"{{{{ hash_diff(['{c}']) }}}} as {c}_diff" for c in columns)
    typed = f"select n, {casts} from {{{{ source('texts') }}}}"
    vault.model("digests", "stage", f"with typed as ({typed}) select n, {hashes} from typed")
    vault.load()

    found = {int(row["n"]): row for row in vault.rows(f"{vault.schema}_stage.digests")}
    for n, row in enumerate(rows):
        for (column, type_name), value in zip(columns.items(), row, strict=True):
            text = FORMS[type_name].get(value, "\\N")
            assert found[n][f"{column}_diff"] == md5(text), (type_name, value)


def test_the_automate_dv_profile(warehouse):
    def key(*values):
        parts = automate_dv(*values)
        is_null = not any((value or "").strip(" ") for value in values)
        return None if is_null else md5("||".join(parts))

    for (b, a), row in digests(warehouse, "automate_dv").items():
        found = [row[name] and row[name].lower() for name in ("one", "two", "diff")]
        assert found == [key(b), key(b, a), md5("||".join(automate_dv(a, b)))], (b, a)


def check_datavault4dbt(found: dict[tuple, dict], diff_case) -> None:
    def digest(case, *values):
        return "0" * 32 if set(values) == {None} else md5(case(datavault4dbt(*values)))

    for (b, a), row in found.items():
        expected = digest(str.upper, b), digest(str.upper, b, a), digest(diff_case, b, a)
        assert (row["one"], row["two"], row["diff"]) == expected, (b, a)


def test_the_datavault4dbt_profile(warehouse):
    check_datavault4dbt(digests(warehouse, "datavault4dbt"), str)


def test_the_switch_that_upper_cases_a_hashdiff(duckdb_warehouse):
    found = digests(duckdb_warehouse, "datavault4dbt", hashdiff_case_sensitive=False)
    check_datavault4dbt(found, str.upper)
