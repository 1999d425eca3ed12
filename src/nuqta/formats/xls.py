"""Reading a workbook of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from nuqta.formats.cells import Cell, Lost, displayed


def read_xls(data: bytes) -> Iterator[tuple[str, Iterator[list[Cell]]]]:
    """Each visible sheet's name and rows."""
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        if not sheet.visibility:
            yield sheet.name, ([_cell(book, cell) for cell in row] for row in sheet.get_rows())


def _cell(book: Any, cell: Any) -> Cell:
    value, shape = cell.value, book.format_map.get(book.xf_list[cell.xf_index].format_key)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Lost("an error", xlrd.error_text_from_code[value])
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment.time() if value < 1 else moment
    shown = shape and shape.format_str
    return displayed(bool(value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else value, _AS_XLSX.get(shown, shown))


_AS_XLSX = {"m/d/yy": "mm-dd-yy"}  # two libraries' names for the same built-in format
