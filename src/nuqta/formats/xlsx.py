"""Reading an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from nuqta.formats.cells import Cell, Lost, displayed


def read_xlsx(data: bytes) -> Iterator[tuple[str, Iterator[list[Cell]]]]:
    """Each visible sheet's name and rows."""
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        book = load_workbook(io.BytesIO(data), read_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _rows(data, sheet)


def _stored_rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs record a wrong size
    yield from sheet.iter_rows()


def _rows(data: bytes, sheet: Any) -> Iterator[list[Cell]]:
    """Formulas' results come from a second reading, which starts at the first formula."""
    results = None
    for number, row in enumerate(_stored_rows(sheet)):
        if results is None and any(cell.data_type == "f" for cell in row):
            again = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet.title]
            results = islice(_stored_rows(again), number, None)
        yield list(map(_cell, row, next(results) if results else row))


def _cell(typed: Any, shown: Any) -> Cell:
    """An answer that starts with "=" is stored as a formula with no result, or an error. Its text is the answer."""
    if typed.data_type == "e":
        return Lost("an error", typed.value)
    value = typed.value if shown.data_type == "e" or (shown.value is None and shown.data_type == "n") else shown.value
    return value or "" if value is None or isinstance(value, str) else displayed(value, shown.number_format)
