"""Writing marks as JSON lines, CSV or xlsx. The file appears whole or not at all."""

import csv
import dataclasses
import json
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nuqta.errors import InputError
from nuqta.exam import Answer, Feedback, Mark

TEACHER_SCORE = "teacher_score"
_FINDINGS = [field.name for field in dataclasses.fields(Feedback)]
_COLUMNS = [
    "answer_id", "question_id", "answer", "score", TEACHER_SCORE, "needs_review", "confidence", "expected", "source",
    "reason", "review_reason", *_FINDINGS,
]  # fmt: skip
_FORMULA = r"'*\s*[=+\-@]|'*[\t\r]"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_Value = str | float | bool | None


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse before the work is done what would fail, or lose data, after it."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path.name}: the output's name must end in one of {', '.join(_WRITERS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"Cannot write {path}: it must be a file in a folder that exists.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path.name} is also an input, and would be overwritten. Choose another name.")


def write_marks(marks: Sequence[Mark], answers: Sequence[Answer], path: Path) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".nuqta-") as scratch:
            draft = Path(scratch) / path.name
            _WRITERS[path.suffix.lower()](marks, answers, draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror}. If it is open in another program, close it."
        ) from error


def unguarded(cell: str) -> str:
    """A CSV cell without the apostrophe that kept a spreadsheet from running it."""
    return cell[1:] if re.match(f"'(?:{_FORMULA})", cell) else cell


def _rows(marks: Sequence[Mark], answers: Sequence[Answer]) -> Iterator[list[_Value]]:
    for mark, answer in zip(marks, answers, strict=True):
        findings = {name: " | ".join(finding.text for finding in getattr(mark.feedback, name)) for name in _FINDINGS}
        own: dict[str, _Value] = {"answer": answer.answer, TEACHER_SCORE: answer.score, **findings}
        yield [own[column] if column in own else getattr(mark, column) for column in _COLUMNS]


def _write_jsonl(marks: Sequence[Mark], _: Sequence[Answer], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for mark in marks:
            line = json.dumps(dataclasses.asdict(mark), ensure_ascii=False)
            # Some readers also split lines at these.
            file.write(re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")


def _write_csv(marks: Sequence[Mark], answers: Sequence[Answer], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM to show Arabic
        writer = csv.writer(file)
        writer.writerow(_COLUMNS)
        for row in _rows(marks, answers):
            writer.writerow(
                "'" + value if isinstance(value, str) and re.match(_FORMULA, value) else value for value in row
            )


def _write_xlsx(marks: Sequence[Mark], answers: Sequence[Answer], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("marks")
    arabic = sum(bool(re.search("[\u0621-\u064a]", answer.answer)) for answer in answers)
    sheet.sheet_view.rightToLeft = arabic > len(answers) / 2
    sheet.freeze_panes = "A2"
    for number, column in enumerate(_COLUMNS, 1):
        width = 60 if column == "answer" else 30 if column in _FINDINGS else 20 if "reason" in column else 14
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: _Value) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", value))
        text.data_type = "s"  # or a leading "=" would make it a formula
        return text if value else None

    sheet.append(_COLUMNS)
    for row in _rows(marks, answers):
        sheet.append([cell(value) for value in row])
    book.save(path)


_WRITERS: dict[str, Callable[[Sequence[Mark], Sequence[Answer], Path], None]] = {
    ".xlsx": _write_xlsx,
    ".csv": _write_csv,
    ".jsonl": _write_jsonl,
}
