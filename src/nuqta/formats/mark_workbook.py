"""The xlsx output: the marks with their feedback, and the class report."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from nuqta.answers.report import report_on
from nuqta.exam import Answer, Mark, Question
from nuqta.formats.mark_rows import FINDINGS, MARK_COLUMNS, REPORT_COLUMNS, Value, mark_rows, report_rows

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WRAPPED = {
    "answer": 50,
    "ideas": 45,
    "comment": 55,
    "hint": 45,
    "text": 80,
    **dict.fromkeys([*FINDINGS, "contradictions"], 28),
}
_WIDTHS = {**_WRAPPED, "reason": 18, "review_reason": 18, "what": 18}
_USUAL_WIDTH = 14
_BOLD, _SHADED = Font(bold=True), PatternFill("solid", fgColor="E8EEF4")
_WRAP = Alignment(wrap_text=True, vertical="top")


def write_workbook(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    book = Workbook(write_only=True)
    is_arabic = sum(bool(re.search("[\u0621-\u064a]", answer.answer)) for answer in answers) > len(answers) / 2
    _add_sheet(book, "marks", MARK_COLUMNS, mark_rows(marks, answers), is_arabic)
    class_rows = (row for report in report_on(questions, answers, marks) for row in report_rows(report))
    _add_sheet(book, "class", REPORT_COLUMNS, class_rows, is_arabic)
    book.save(path)


def _add_sheet(book: Workbook, name: str, columns: list[str], rows: Iterable[list[Value]], is_arabic: bool) -> None:
    sheet = book.create_sheet(name)
    sheet.sheet_view.rightToLeft = is_arabic
    sheet.freeze_panes = "E2" if "answer" in columns else "A2"
    for number, column in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, _USUAL_WIDTH)

    def cell(value: Value, column: str, *, is_heading: bool) -> object:
        if not is_heading and (value == "" or not isinstance(value, str)):
            return None if value == "" else value
        written = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value)
        if isinstance(value, str):
            written.data_type = "s"  # or a leading "=" would make it a formula
        if column in _WRAPPED:
            written.alignment = _WRAP
        if is_heading:
            written.font, written.fill = _BOLD, _SHADED
        return written

    sheet.append([cell(column, column, is_heading=True) for column in columns])
    for row in rows:
        is_heading = columns is REPORT_COLUMNS and row[1] == "question"
        sheet.append([cell(value, column, is_heading=is_heading) for value, column in zip(row, columns, strict=True)])
