"""The xlsx output of `nuqta grade`: any totals, the marks with their feedback, and the class report."""

from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook

from nuqta.answers.report import report_on
from nuqta.exam import Answer, Mark, Question
from nuqta.formats.mark_rows import FINDINGS, MARK_COLUMNS, REPORT_COLUMNS, mark_rows, report_rows
from nuqta.formats.papers import papers_of
from nuqta.formats.results_workbook import add_totals
from nuqta.formats.sheet_writer import ARABIC, Heading, add_sheet

# What a teacher reads while marking comes first.
_READING_ORDER = list(dict.fromkeys([*MARK_COLUMNS[:6], "mark_next", "group", "comment", "ideas", *MARK_COLUMNS]))
_PROSE_WIDTHS = {"answer": 45, "comment": 55, "ideas": 45, "hint": 45, "text": 80, "contradictions": 28, "pupil": 28}
_PROSE_WIDTHS |= dict.fromkeys(FINDINGS, 28)
_WIDTHS = {**_PROSE_WIDTHS, "reason": 20, "review_reason": 20, "what": 20}


def write_workbook(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    book = Workbook(write_only=True)
    written = [answer.answer for answer in answers if any(map(str.isalpha, answer.answer))]
    texts = written or [question.question for question in questions]
    is_arabic = sum(bool(ARABIC.search(text)) for text in texts) > len(texts) / 2
    if papers := papers_of(questions, answers, marks):
        add_totals(book, questions, papers, 20, "en", is_arabic=is_arabic)
    columns = ["pupil"] * any(answer.pupil for answer in answers) + _READING_ORDER
    add_sheet(book, "marks", _headings(columns), mark_rows(marks, answers, columns), is_arabic=is_arabic)
    rows = (row for report in report_on(questions, answers, marks) for row in report_rows(report))
    add_sheet(book, "class", _headings(REPORT_COLUMNS), rows, is_arabic=is_arabic, is_bold=lambda r: r[1] == "question")
    book.save(path)


def _headings(columns: Sequence[str]) -> list[Heading]:
    return [Heading(column, _WIDTHS.get(column, 14), column in _PROSE_WIDTHS) for column in columns]
