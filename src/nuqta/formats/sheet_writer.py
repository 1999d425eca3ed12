"""Writing a sheet that reads well: wrapped text in its own direction, numbers as numbers, and no formulas."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from nuqta.formats.mark_rows import NOT_XML, Value

ARABIC = re.compile("[\u0621-\u064a]")
_LINE_HEIGHT, _TALLEST_ROW = 17, 400  # points
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = 1, 2


class Heading(NamedTuple):
    text: str
    width: int = 14
    is_prose: bool = False


def add_sheet(
    book: Workbook,
    name: str,
    headings: Sequence[Heading],
    rows: Iterable[list[Value]],
    *,
    is_arabic: bool,
    is_bold: Callable[[list[Value]], bool] = lambda _: False,
) -> None:
    sheet = book.create_sheet(name)
    sheet.sheet_view.rightToLeft = is_arabic
    sheet.freeze_panes = "A2"
    for number, heading in enumerate(headings, 1):
        sheet.column_dimensions[get_column_letter(number)].width = heading.width
    # Setting a style looks it up in the workbook, which is slow. Copying a cell that has it is not.
    samples = {(way, bold): _sample(sheet, way, bold) for way in (0, 1, 2) for bold in (False, True)}

    def cell(value: Value, is_prose: bool, bold: bool) -> object:
        if value in (None, "") and not bold:
            return None
        is_text = is_prose and isinstance(value, str)
        way = 0 if not is_text else _RIGHT_TO_LEFT if ARABIC.search(str(value)) else _LEFT_TO_RIGHT
        written = copy(samples[way, bold])
        written.value = NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
        if isinstance(value, str):
            written.data_type = "s"  # or a leading "=" would make it a formula
        return written

    sheet.append([cell(heading.text, False, True) for heading in headings])
    for number, row in enumerate(rows, 2):
        sheet.row_dimensions[number].height, bold = _height(row, headings), is_bold(row)
        sheet.append([cell(value, heading.is_prose, bold) for value, heading in zip(row, headings, strict=True)])
        del sheet.row_dimensions[number]


def _sample(sheet: Any, reading_order: int, is_bold: bool) -> Any:
    """With no reading order, a short value in the middle of its cell; else wrapped text."""
    sample = WriteOnlyCell(sheet)
    side = ["center", "left", "right"][reading_order]
    sample.alignment = Alignment(side, "top", wrap_text=bool(reading_order), readingOrder=reading_order)
    if is_bold:
        sample.font, sample.fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="E8EEF4")
    return sample


def _height(row: list[Value], headings: Sequence[Heading]) -> int:
    """Not every spreadsheet fits a row to its wrapped text."""
    lines = (
        sum(len(line) // (heading.width - 4) + 1 for line in value.split("\n"))
        for value, heading in zip(row, headings, strict=True)
        if heading.is_prose and isinstance(value, str)
    )
    return min(_TALLEST_ROW, _LINE_HEIGHT * max(lines, default=1))
