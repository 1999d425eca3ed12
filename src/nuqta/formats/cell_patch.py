"""Setting numbers in an xlsx workbook, leaving every other part as it was. Saving with openpyxl would drop drawings."""

import io
import posixpath
import zipfile
from collections.abc import Mapping
from typing import Any

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from nuqta.formats.files import Fault, File, FileError

_WORKBOOK = "xl/workbook.xml"


def with_numbers(file: File, sheet_name: str, column: int, numbers: Mapping[int, float]) -> bytes:
    """`numbers` are by row. Rows and columns count from 1."""
    with file.unless_damaged():
        archive = file.archive()

        def parsed(name: str) -> Any:
            return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))

        book, links = parsed(_WORKBOOK), parsed("xl/_rels/workbook.xml.rels")
        (link,) = book.xpath("//*[local-name()='sheet'][@name=$name]/@*[local-name()='id']", name=sheet_name)
        (target,) = links.xpath("*[@Id=$link]/@Target", link=link)
        path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        changed, number = {path: parsed(path)}, 0
        for row in changed[path].iterfind("{*}sheetData/{*}row"):
            if (number := int(row.get("r", number + 1))) in numbers:
                _set(file, _cell_of(row, number, column), numbers[number])
        if changed[path].find(".//{*}f") is not None and (calculation := book.find("{*}calcPr")) is not None:
            calculation.set("fullCalcOnLoad", "1")  # or an average would still show its old value
            changed[_WORKBOOK] = book
        with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
            for part in archive.infolist():
                tree = changed.get(part.filename)
                own = archive.read(part) if tree is None else etree.tostring(tree, encoding="UTF-8", standalone=True)
                copy.writestr(part, own)
    return data.getvalue()


def _cell_of(row: Any, number: int, column: int) -> Any:
    """An empty cell with no style is not stored, and cells must stay in order."""
    cells, at, before = row.findall("{*}c"), 0, 0
    for cell in cells:
        if (at := coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else at + 1) == column:
            return cell
        before += at < column
    cell = etree.SubElement(row, row.tag.removesuffix("row") + "c")
    cell.set("r", f"{get_column_letter(column)}{number}")
    row.insert(before, cell)
    row.attrib.pop("spans", None)
    return cell


def _set(file: File, cell: Any, value: float) -> None:
    if cell.find("{*}f") is not None:
        raise FileError(Fault.BAD_VALUE, f"{file.name}: cell {cell.get('r')} holds a formula. Choose another column.")
    cell.attrib.pop("t", None)
    cell[:] = []
    etree.SubElement(cell, cell.tag.removesuffix("c") + "v").text = f"{value:g}"
