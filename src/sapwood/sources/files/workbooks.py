"""Workbooks: one table in a file, or one on each sheet."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from functools import partial, reduce
from pathlib import Path
from zipfile import is_zipfile

import pyarrow
import pyarrow.parquet
from python_calamine import CalamineError, CalamineWorkbook

from sapwood.errors import InputError
from sapwood.sources.files.archives import opened
from sapwood.sources.files.common import (
    HEADER_WITHIN,
    MAX_FILE_BYTES,
    Entry,
    Hints,
    header_score,
    positions,
)
from sapwood.sources.files.converted import converted_table
from sapwood.sources.layout import SourceTable

MAX_CELLS = 100_000_000
# A double holds 15 digits exactly. Past that, Excel has rounded a key.
EXACT = 10**15
MILLIONTH = Decimal("0.000001")


def sheets(path: Path, origin: str, hints: Hints) -> Iterator[Entry]:
    """The sheets of a workbook. Each goes by its own name and by the file's, if it is alone."""
    if is_zipfile(path):
        _refuse_oversize(path, origin)
    with _reading(origin), CalamineWorkbook.from_path(path) as book:
        names = [name for name in book.sheet_names if book.get_sheet_by_name(name).height]
    for name in names:
        label = origin if len(names) == 1 else f"{origin}/{name}"
        is_main = len(names) == 1 or (name == names[0] and re.fullmatch(r"(Sheet|Tabelle)1", name))
        read = partial(_read_sheet, path, name, label, hints)
        yield Entry(f"{path.stem} {name}" if is_main else name, label, read)


def _read_sheet(path: Path, name: str, origin: str, hints: Hints) -> SourceTable:
    with _reading(origin), CalamineWorkbook.from_path(path) as book:
        cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = [list(map(_amount_text if hints.has_amounts else _text, row)) for row in cells]
    top = range(min(len(rows), HEADER_WITHIN))
    index = max(top, key=lambda index: (*header_score(rows[index], hints), -index))
    headers = rows[index]
    body = [
        (n, row)
        for n, row in enumerate(rows[index + 1 :], index + 2)
        if any(row) and row != headers
    ]
    columns = positions(headers)
    arrays = {
        c: pyarrow.array([row[i] for _, row in body], "string") for i, c in enumerate(columns)
    }
    parquet = hints.scratch.new(".parquet")
    numbers = pyarrow.array([number for number, _ in body], "int64")
    pyarrow.parquet.write_table(pyarrow.table({"line_no": numbers, **arrays}), parquet)
    titles = tuple(" ".join(row) for row in rows[:index])
    table = converted_table(parquet, origin, headers, titles, len(body), "row")
    return replace(table, is_workbook=True)


def _text(cell: object) -> str:
    """A cell as it was typed, as far as that can be known."""
    if isinstance(cell, float):
        if abs(cell) >= EXACT:
            return f"{cell:E}"
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ")
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _amount_text(cell: object) -> str:
    """A fraction without its noise, in a form that cannot be taken for thousands."""
    if not isinstance(cell, float) or cell.is_integer():
        return _text(cell)
    text = format(Decimal(f"{cell:.15g}").quantize(MILLIONTH).normalize(), "f")
    return re.sub(r"^(-?)(?=[1-9]\d{0,2}\.\d{3}$)", r"\g<1>0", text)


def _refuse_oversize(path: Path, origin: str) -> None:
    """The reader fills the whole rectangle up to the last cell, however empty it is."""
    with opened(path, MAX_FILE_BYTES) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                sheet = archive.read(name)
                last_row = re.match(rb'<row r="(\d+)', sheet[sheet.rfind(b"<row ") :])
                if last_row and int(last_row[1]) * _width(sheet) > MAX_CELLS:
                    raise InputError(
                        f"{origin} has a sheet that spans over {MAX_CELLS:,} cells, which is the "
                        "limit. Delete the stray cells far to the right."
                    )


def _width(sheet: bytes) -> int:
    """The number of a sheet's last column, if that is past Z."""
    names = {match[1] for match in re.finditer(rb'<c r="([A-Z]{2,3})', sheet)}
    numbers = (reduce(lambda n, letter: 26 * n + letter - ord("@"), name, 0) for name in names)
    return max(numbers, default=26)


@contextmanager
def _reading(origin: str) -> Iterator[None]:
    try:
        yield
    except (CalamineError, OSError) as error:
        raise InputError(f"Cannot read {origin} as a workbook: {error}. Save it again.") from error
