"""A Massar mark sheet: its pupils and mark columns, found by their anchors and not their addresses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from nuqta.formats.cells import Sheet
from nuqta.formats.files import Fault, File, FileError
from nuqta.formats.people import Person
from nuqta.formats.tables import header_key
from nuqta.formats.values import number_in
from nuqta.formats.workbooks import ZIP, read_workbook
from nuqta.text.normalize import clean

_LAST_HEADER_ROW = 50
_NAME, _CLASS, _MARK = map(header_key, ("اسم التلميذ", "القسم", "النقطة"))
_CODE = re.compile(r"[A-Za-z]\d{3,}")
_MARK_TAG = re.compile("#(?!COM#).+#")
_SCALE_FILLER = "sgs"  # a hidden row of these has each mark column's maximum among them


@dataclass(frozen=True, slots=True)
class MarkColumn:
    number: int  # from 1, as rows are
    title: str
    maximum: float | None
    values: Mapping[int, str]  # by row, where it is filled
    absences: frozenset[int]  # rows


@dataclass(frozen=True, slots=True)
class MassarSheet:
    name: str
    class_name: str
    pupils: Mapping[int, Person]  # by row
    columns: list[MarkColumn]


def read_massar(file: File) -> MassarSheet:
    """One that can be filled in."""
    with file.unless_damaged():
        is_xlsx = file.data.startswith(ZIP) and "xl/workbook.xml" in file.archive().namelist()
    if not (is_xlsx and (sheet := find_massar(read_workbook(file))) and sheet.columns):
        cause = "found no pupils under إسم التلميذ, or no mark column. Give the .xlsx that Massar exported."
        raise FileError(Fault.NOT_MASSAR, f"{file.name}: {cause}")
    return sheet


def find_massar(sheets: Mapping[str, Sheet]) -> MassarSheet | None:
    for name, sheet in sheets.items():
        rows = {number: dict(enumerate(map(str, cells), 1)) for number, cells in enumerate(sheet, 1) if cells}
        for number, cells in rows.items():
            column = next((at for at, cell in cells.items() if header_key(cell) == _NAME), None)
            if number > _LAST_HEADER_ROW:
                break
            if column and (pupils := _pupils(rows, number, column)):
                above = {at: cells for at, cells in rows.items() if at < min(pupils)}
                columns = _mark_columns(rows, above, number, pupils)
                if columns or name == "NotesCC":
                    return MassarSheet(name, _class_name(above), pupils, columns)
    return None


def _pupils(rows: Mapping[int, Mapping[int, str]], header: int, name_column: int) -> dict[int, Person]:
    """The code is left of the name. Once one has the usual shape, that column holds them all."""
    below = {number: cells for number, cells in rows.items() if number > header}
    shaped = (at for cells in below.values() for at, cell in cells.items() if _CODE.fullmatch(_tidy(cell)))
    code_column = next((at for at in shaped if at < name_column), None)
    people = {
        n: Person(" ".join(c.get(name_column, "").split()), _tidy(c.get(code_column or 0, "")))
        for n, c in below.items()
    }
    return {number: person for number, person in people.items() if person.name and person.code}


def _tidy(cell: str) -> str:
    return clean(cell[:100]).text.strip()


def _class_name(above: Mapping[int, Mapping[int, str]]) -> str:
    for cells in above.values():
        filled = [cell.strip() for cell in cells.values() if cell.strip()]
        for label, value in pairwise(filled):
            if header_key(label) == _CLASS:
                return value
    return ""


def _mark_columns(
    rows: Mapping[int, Mapping[int, str]],
    above: Mapping[int, Mapping[int, str]],
    header: int,
    pupils: Mapping[int, Person],
) -> list[MarkColumn]:
    tagged = {at for at, cell in above.get(header - 1, {}).items() if _MARK_TAG.fullmatch(cell.strip())}
    headed = {
        at for n, cells in above.items() for at, cell in cells.items() if n >= header and header_key(cell) == _MARK
    }
    scales = next((cells for cells in above.values() if list(cells.values()).count(_SCALE_FILLER) > 1), {})

    def filled(column: int) -> dict[int, str]:
        return {number: cell for number in pupils if (cell := rows[number].get(column, "").strip())}

    marks = sorted(tagged or headed)
    return [
        MarkColumn(
            at,
            " · ".join(title for n, cells in above.items() if n >= header and (title := cells.get(at, "").strip())),
            number_in(scales.get(at, "")) or None,
            filled(at),
            frozenset(() if at + 1 in marks else filled(at + 1)),
        )
        for at in marks
    ]
