"""The sheets of any workbook, within the limits. A file is known by its content, since names are often wrong."""

from collections.abc import Iterable, Iterator

from nuqta.formats.cells import Cell, Sheet
from nuqta.formats.files import Fault, File, FileError

MOST_ROWS = 500_000
MOST_COLUMNS = 1000
_MOST_CELLS = 15_000_000
_ROWS_ABOVE_HEADER = 50
ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def unzipped(file: File) -> File:
    """Google Forms sends its CSV alone in a zip."""
    if file.data.startswith(ZIP):
        with file.unless_damaged():
            names = (archive := file.archive()).namelist()
            if len(names) == 1 and names[0].lower().endswith(".csv"):
                return File(file.name, archive.read(names[0]))
    return file


def is_workbook(file: File) -> bool:
    return file.data.startswith((ZIP, _OLE))


def read_workbook(file: File) -> dict[str, Sheet]:
    """The visible sheets by name. Rows have no empty cells at their end."""
    sheets, size = dict[str, Sheet](), 0
    with file.unless_damaged():
        for name, rows in _stored_sheets(file):
            sheet = sheets[name] = []
            for number, cells in enumerate(rows, 1):
                size += len(cells) + 1
                if size > _MOST_CELLS or (any(cells) and number > MOST_ROWS + _ROWS_ABOVE_HEADER):
                    limits = f"{MOST_ROWS:,} rows, and a workbook {_MOST_CELLS:,} cells"
                    raise FileError(Fault.TOO_LARGE, f"{file.name}: a table may have {limits}. Split it.")
                while cells and not cells[-1]:
                    cells.pop()
                sheet.append(cells)
    return sheets


def _stored_sheets(file: File) -> Iterable[tuple[str, Iterator[list[Cell]]]]:
    # Each library is slow to load.
    if file.data.startswith(_OLE):
        from nuqta.formats.xls import read_xls

        return read_xls(file.data)
    if "content.xml" in (archive := file.archive()).namelist():
        from nuqta.formats.ods import read_ods

        return read_ods(archive.open("content.xml"))
    from nuqta.formats.xlsx import read_xlsx

    return read_xlsx(file.data)
