"""Reading the cells of an xlsx workbook as they are displayed."""

import datetime
import io
import re
import warnings
import zipfile
from itertools import islice
from typing import Any

from nuqta.errors import InputError

Cell = str | datetime.date | datetime.time | datetime.timedelta


def read_workbook(
    name: str, data: bytes, *, most_bytes: int, most_rows: int, most_columns: int
) -> list[list[list[Cell]]]:
    """The visible sheets' rows, up to the limits."""
    from openpyxl import load_workbook

    def sheets(*, results: bool) -> list[list[list[Any]]]:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs record a wrong size
        return [[list(row[:most_columns]) for row in islice(sheet.iter_rows(), most_rows)] for sheet in visible]

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > most_bytes:
            raise InputError(f"{name} unpacks to more than {most_bytes // 2**20} MB. Split it by question.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            typed = sheets(results=False)
            has_formulas = any(cell.data_type == "f" for sheet in typed for row in sheet for cell in row)
            shown = sheets(results=True) if has_formulas else typed
            return [
                [list(map(_cell, *rows)) for rows in zip(*pair, strict=True)] for pair in zip(typed, shown, strict=True)
            ]
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in zip, XML or openpyxl, each in its own way
        raise InputError(
            f"{name} is damaged, locked with a password, or not an xlsx workbook. Save it again."
        ) from error


def _cell(typed: Any, shown: Any) -> Cell:
    """An answer that starts with "=" is stored as a formula with no result, or an error. Its text is the answer."""
    has_no_result = shown.data_type == "e" or (shown.value is None and shown.data_type == "n")
    return _displayed(typed.value if has_no_result else shown.value, shown.number_format)


def _displayed(value: object, number_format: str | None) -> Cell:
    """A number as its cell shows it, so that question 11.10 is not 11.1, but never with a digit lost."""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    shape = re.fullmatch(r"(0+)(?:\.(0+))?(%?)", number_format or "")
    if not shape:
        return f"{value:.15g}"
    shown = value * 100 if shape[3] else value
    whole, _, decimals = f"{shown:.15g}".partition(".")
    decimals = decimals.ljust(len(shape[2] or ""), "0")
    return whole.zfill(len(shape[1])) + "." * bool(decimals) + decimals + shape[3]
