"""Finding the table in a text file or workbook, whatever stands above its header."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from nuqta.formats.cells import Cell, Sheet
from nuqta.formats.files import MOST_BYTES, Fault, File, FileError
from nuqta.formats.workbooks import MOST_COLUMNS, MOST_ROWS, is_workbook, read_workbook, unzipped
from nuqta.text.normalize import clean, fold

_LAST_HEADER_ROW = 50
_SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Row:
    origin: str  # "answers.csv, row"
    number: int
    cells: Mapping[str, Cell]

    @property
    def place(self) -> str:
        return f"{self.origin} {self.number}"

    def text(self, column: str) -> str:
        cell = self.cells.get(column, "")
        if not isinstance(cell, str):
            raise self.error(
                f"the spreadsheet turned the {column} into {cell.kind} ({cell}). "
                "Format the column as text and type it again.",
                Fault.LOST_TEXT,
            )
        return cell

    def error(self, cause: str, fault: Fault = Fault.BAD_VALUE) -> FileError:
        return FileError(fault, f"{self.place}: {cause}", self.number)


@dataclass(frozen=True)
class Columns:
    """The columns of a kind of table, each with the other headers that it may have."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]

    @cached_property
    def _keys(self) -> tuple[dict[str, str], dict[str, str]]:
        columns = {**self.required, **self.optional}
        others = {header_key(other): name for name in columns for other in columns[name]}
        return {header_key(name): name for name in columns}, others

    def named(self, headers: Iterable[object]) -> list[str | None]:
        """A column's own name wins over another header for it."""
        (exact, others), keys = self._keys, [header_key(str(header)) for header in headers]
        taken = {exact.get(key) for key in keys}
        return [exact.get(key) or (None if others.get(key) in taken else others.get(key)) for key in keys]

    def missing(self, headers: Iterable[object]) -> list[str]:
        found = self.named(headers)
        return [name for name in self.required if name not in found]

    def fit(self, headers: Sequence[str]) -> tuple[int, ...]:
        return -len(self.missing(headers)), sum(map(bool, self.named(headers)))


def header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(clean(header[:100]).text))


# Gives a table's rows. With its argument false, it reads leniently, for finding the header.
_Grid = Callable[[bool], Iterator[Sequence[Cell]]]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    header_number: int
    header: list[str]
    _grid: _Grid

    def rows(self, names: Sequence[str | None]) -> Iterator[Row]:
        """With the cells that have a name. Rows are numbered as a spreadsheet shows them; empty ones are left out."""
        origin, width = f"{self.name}, row", len(self.header)
        for number, cells in enumerate(islice(self._grid(True), self.header_number, None), self.header_number + 1):
            if not any(str(cell).strip() for cell in cells) or list(cells) == self.header:
                continue
            row = Row(origin, number, {name: cell for name, cell in zip(names, cells, strict=False) if name})
            if number - self.header_number > MOST_ROWS:
                raise row.error(f"a table may have {MOST_ROWS:,} rows. Split it by question.", Fault.TOO_LARGE)
            if any(str(cell).strip() for cell in cells[width:]):
                cause = "there are more cells than headers. Put quotes around a text or number that has a comma."
                raise row.error(cause, Fault.BAD_QUOTES)
            yield row

    def named_rows(self, columns: Columns) -> list[Row]:
        if missing := columns.missing(self.header):
            needed = f"The header needs {', '.join(columns.required)}."
            raise FileError(Fault.NO_HEADER, f"{self.name}: found no column named {' or '.join(missing)}. {needed}")
        names = columns.named(self.header)
        if twice := [column for column in names if column and names.count(column) > 1]:
            place = f"{self.name}, row {self.header_number}"
            cause = f"two columns are headed {twice[0]}. Rename or remove one."
            raise FileError(Fault.NO_HEADER, f"{place}: {cause}", self.header_number)
        return list(self.rows(names))


class Tables:
    """Every table that a file may hold: each sheet, or its text under each separator, from each of its first rows."""

    def __init__(self, file: File) -> None:
        file = unzipped(file)
        self.sheets = read_workbook(file) if is_workbook(file) else {}
        grids = list(map(_sheet_grid, self.sheets.values())) if is_workbook(file) else _text_grids(file)
        self._all = [
            Table(file.name, number, [str(cell) for cell in cells], grid)
            for grid in grids
            for number, cells in enumerate(islice(grid(False), _LAST_HEADER_ROW), 1)
            if any(cells)
        ]
        if not self._all:
            raise FileError(Fault.UNREADABLE, f"{file.name} is empty.")

    def best(self, fit: Callable[[Sequence[str]], tuple[int, ...]]) -> Table:
        """Of those whose header fits as well, the one that starts first."""
        table = max(self._all, key=lambda table: (fit(table.header[:MOST_COLUMNS]), -table.header_number))
        if any(table.header[MOST_COLUMNS:]):
            raise FileError(Fault.TOO_LARGE, f"{table.name}: a table may have {MOST_COLUMNS:,} columns. Split it.")
        return table


def _text_grids(file: File) -> list[_Grid]:
    text = file.text()
    csv.field_size_limit(MOST_BYTES)

    def grid_of(separator: str) -> _Grid:
        def grid(strict: bool) -> Iterator[Sequence[Cell]]:
            number = 0
            try:
                for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict):
                    number += 1
                    yield cells if strict else cells[: MOST_COLUMNS + 1]
            except csv.Error as error:
                cause = f'a quotation mark is not closed or not doubled ({error}). Write " as "".'
                raise FileError(Fault.BAD_QUOTES, f"{file.name}, row {number + 1}: {cause}", number + 1) from error

        return grid

    return [grid_of(separator) for separator in _SEPARATORS]


def _sheet_grid(rows: Sheet) -> _Grid:
    """A sheet's columns cannot shift, so what stands under no header is only ignored."""
    width = min(MOST_COLUMNS + 1, max(map(len, rows), default=0))
    return lambda _: ((row + [""] * (width - len(row)))[:width] if row else row for row in rows)
