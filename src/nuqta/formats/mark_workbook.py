"""The xlsx output: the marks with their feedback, and the class report."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from nuqta.answers.report import report_on
from nuqta.exam import Answer, Mark, Question
from nuqta.formats.mark_rows import FINDINGS, MARK_COLUMNS, REPORT_COLUMNS, Value, mark_rows, report_rows

# What a teacher reads while marking comes first.
_READING_ORDER = list(dict.fromkeys([*MARK_COLUMNS[:6], "mark_next", "group", "comment", "ideas", *MARK_COLUMNS]))
_TEXT_WIDTHS = {"answer": 45, "comment": 55, "ideas": 45, "hint": 45, "text": 80, "contradictions": 28}
_TEXT_WIDTHS |= dict.fromkeys(FINDINGS, 28)
_WIDTHS = {**_TEXT_WIDTHS, "reason": 20, "review_reason": 20, "what": 20}
_USUAL_WIDTH = 14
_LINE_HEIGHT, _TALLEST_ROW = 17, 400  # points
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ARABIC = re.compile("[\u0621-\u064a]")
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = 1, 2


def write_workbook(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    book = Workbook(write_only=True)
    is_arabic = sum(bool(_ARABIC.search(answer.answer)) for answer in answers) > len(answers) / 2
    _add_sheet(book, "marks", _READING_ORDER, mark_rows(marks, answers, _READING_ORDER), is_arabic)
    class_rows = (row for report in report_on(questions, answers, marks) for row in report_rows(report))
    _add_sheet(book, "class", REPORT_COLUMNS, class_rows, is_arabic)
    book.save(path)


def _add_sheet(book: Workbook, name: str, columns: list[str], rows: Iterable[list[Value]], is_arabic: bool) -> None:
    sheet = book.create_sheet(name)
    sheet.sheet_view.rightToLeft = is_arabic
    sheet.freeze_panes = "A2"
    for number, column in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, _USUAL_WIDTH)
    # Setting a style looks it up in the workbook, which is slow. Copying a cell that has it is not.
    samples = {(way, is_bold): _sample(sheet, way, is_bold) for way in (0, 1, 2) for is_bold in (False, True)}

    def cell(value: Value, column: str, is_heading: bool) -> object:
        if value in (None, "") and not is_heading:
            return None
        is_text = column in _TEXT_WIDTHS and isinstance(value, str)
        way = 0 if not is_text else _RIGHT_TO_LEFT if _ARABIC.search(str(value)) else _LEFT_TO_RIGHT
        written = copy(samples[way, is_heading])
        written.value = _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
        if isinstance(value, str):
            written.data_type = "s"  # or a leading "=" would make it a formula
        return written

    sheet.append([cell(column, "", True) for column in columns])
    for number, row in enumerate(rows, 2):
        is_heading = columns is REPORT_COLUMNS and row[1] == "question"
        sheet.row_dimensions[number].height = _height(row, columns)
        sheet.append([cell(value, column, is_heading) for value, column in zip(row, columns, strict=True)])
        del sheet.row_dimensions[number]


def _sample(sheet: Any, reading_order: int, is_bold: bool) -> Any:
    """With no reading order, a short value in the middle of its cell; else wrapped text."""
    sample = WriteOnlyCell(sheet)
    side = ["center", "left", "right"][reading_order]
    sample.alignment = Alignment(side, "top", wrap_text=bool(reading_order), readingOrder=reading_order)
    if is_bold:
        sample.font, sample.fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="E8EEF4")
    return sample


def _height(row: list[Value], columns: list[str]) -> int:
    """Not every spreadsheet fits a row to its wrapped text."""
    lines = (
        sum(len(line) // (_TEXT_WIDTHS[column] - 4) + 1 for line in value.split("\n"))
        for value, column in zip(row, columns, strict=True)
        if column in _TEXT_WIDTHS and isinstance(value, str)
    )
    return min(_TALLEST_ROW, _LINE_HEIGHT * max(lines, default=1))
