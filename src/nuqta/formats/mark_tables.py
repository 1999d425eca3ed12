"""Writing marks as JSON lines, CSV or xlsx. The file appears whole or not at all."""

import csv
import json
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from nuqta.errors import InputError
from nuqta.exam import Answer, Mark, Question
from nuqta.formats.mark_rows import MARK_COLUMNS, mark_rows

_FORMULA = r"'*\s*[=+\-@]|'*[\t\r]"


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse before the work is done what would fail, or lose data, after it."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path.name}: the output's name must end in one of {', '.join(_WRITERS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"Cannot write {path}: it must be a file in a folder that exists.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path.name} is also an input, and would be overwritten. Choose another name.")


def write_marks(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".nuqta-") as scratch:
            draft = Path(scratch) / path.name
            _WRITERS[path.suffix.lower()](questions, answers, marks, draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror}. If it is open in another program, close it."
        ) from error


def unguarded(cell: str) -> str:
    """A CSV cell without the apostrophe that kept a spreadsheet from running it."""
    return cell[1:] if re.match(f"'(?:{_FORMULA})", cell) else cell


def _fields(record: Any) -> dict[str, object]:
    """Unlike `dataclasses.asdict`, which copies every value."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _write_jsonl(_: Sequence[Question], __: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for mark in marks:
            line = json.dumps(mark, default=_fields, ensure_ascii=False)
            # Some readers also split lines at these.
            file.write(re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")


def _write_csv(_: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM to show Arabic
        writer = csv.writer(file)
        writer.writerow(MARK_COLUMNS)
        for row in mark_rows(marks, answers, MARK_COLUMNS):
            writer.writerow(
                "'" + value if isinstance(value, str) and re.match(_FORMULA, value) else value for value in row
            )


def _write_xlsx(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark], path: Path) -> None:
    from nuqta.formats.mark_workbook import write_workbook  # openpyxl is slow to load

    write_workbook(questions, answers, marks, path)


_WRITERS: dict[str, Callable[[Sequence[Question], Sequence[Answer], Sequence[Mark], Path], None]] = {
    ".xlsx": _write_xlsx,
    ".csv": _write_csv,
    ".jsonl": _write_jsonl,
}
