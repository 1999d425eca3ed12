"""Reading a CSV, TSV or xlsx file into rows of text, whatever stands above its header."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from nuqta.errors import InputError
from nuqta.formats.workbooks import Cell, read_workbook
from nuqta.text.normalize import clean, fold

MOST_BYTES = 200 * 2**20  # of a file, and of a workbook once unpacked
MOST_ROWS = 500_000
_MOST_COLUMNS = 1000
_LAST_HEADER_ROW = 50
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1256", "cp1252"]
_SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Row:
    place: str  # "answers.csv, row 14"
    cells: Mapping[str, Cell]

    def text(self, column: str) -> str:
        cell = self.cells.get(column, "")
        if not isinstance(cell, str):
            raise self.error(
                f"the spreadsheet turned the {column} into a date or time ({cell}). "
                "Format the column as text and type it again."
            )
        return cell

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns of a kind of table, each with the other headers that it may have."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]

    def named(self, headers: Iterable[object]) -> list[str | None]:
        """A column's own name wins over another header for it."""
        columns = {**self.required, **self.optional}
        keys = [_header_key(str(header)) for header in headers]
        exact = {_header_key(name): name for name in columns}
        others = {
            _header_key(other): name for name in columns if _header_key(name) not in keys for other in columns[name]
        }
        return [exact.get(key) or others.get(key) for key in keys]

    def missing(self, headers: Iterable[object]) -> list[str]:
        found = self.named(headers)
        return [name for name in self.required if name not in found]


def _header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(clean(header[:100]).text))


def read_table(path: Path, columns: Columns) -> list[Row]:
    """Rows are numbered as a spreadsheet shows them. Empty rows are left out."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path.name} is larger than {MOST_BYTES // 2**20} MB. Split it by question.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path.name}: this kind of file is not read. Save it as .xlsx or .csv.")
    grids = _sheets(path.name, data) if path.suffix.lower() == ".xlsx" else _delimited(path.name, data)
    headers = [
        (len(columns.missing(cells)), -sum(map(bool, columns.named(cells))), number, index)
        for index, grid in enumerate(grids)
        for number, cells in enumerate(islice(grid(False), _LAST_HEADER_ROW), 1)
    ]
    if not headers:
        raise InputError(f"{path.name} is empty.")
    *_, number, index = min(headers)
    return list(_rows(path.name, grids[index](True), number, columns))


# Gives a table's rows. With its argument false, it reads leniently, for finding the header.
_Grid = Callable[[bool], Iterator[Sequence[Cell]]]


def _rows(name: str, grid: Iterator[Sequence[Cell]], header_number: int, columns: Columns) -> Iterator[Row]:
    header = next(islice(grid, header_number - 1, None))
    if missing := columns.missing(header):
        raise InputError(
            f"{name}: found no column named {' or '.join(missing)}. The header needs {', '.join(columns.required)}."
        )
    names = columns.named(header)
    if twice := [column for column in names if column and names.count(column) > 1]:
        raise InputError(f"{name}, row {header_number}: two columns are headed {twice[0]}. Rename or remove one.")
    for number, cells in enumerate(grid, header_number + 1):
        row = Row(f"{name}, row {number}", {column: cell for column, cell in zip(names, cells, strict=False) if column})
        if not any(str(cell).strip() for cell in cells) or list(cells) == list(header):
            continue
        if number - header_number > MOST_ROWS:
            raise row.error(f"a table may have {MOST_ROWS:,} rows. Split it by question.")
        if any(str(cell).strip() for cell in cells[len(header) :]):
            raise row.error("there are more cells than headers. Put quotes around a text or number that has a comma.")
        yield row


def _delimited(name: str, data: bytes) -> list[_Grid]:
    """One reading for each separator; the header tells which is right."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # They come likeliest first, but odd characters must not make valid UTF-8 lose to a code page.
    decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{name} is not a text table. Save it as CSV UTF-8 or as .xlsx.")
    csv.field_size_limit(MOST_BYTES)

    def grid_of(separator: str) -> _Grid:
        def grid(strict: bool) -> Iterator[Sequence[Cell]]:
            number = 0
            try:
                for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict):
                    number += 1
                    yield cells if strict else cells[:_MOST_COLUMNS]
            except csv.Error as error:
                raise InputError(
                    f'{name}, row {number + 1}: a quotation mark is not closed or not doubled ({error}). Write " as "".'
                ) from error

        return grid

    return [grid_of(separator) for separator in _SEPARATORS]


def _sheets(name: str, data: bytes) -> list[_Grid]:
    def grid_of(rows: list[list[Cell]]) -> _Grid:
        width = max(map(len, rows), default=0)
        return lambda _: (row + [""] * (width - len(row)) for row in rows)

    most_rows = _LAST_HEADER_ROW + MOST_ROWS + 1
    sheets = read_workbook(name, data, most_bytes=MOST_BYTES, most_rows=most_rows, most_columns=_MOST_COLUMNS)
    return [grid_of(rows) for rows in sheets]
