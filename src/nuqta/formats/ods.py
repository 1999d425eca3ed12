"""Reading an OpenDocument spreadsheet. It stores the text that each cell shows, which readers of values drop."""

import datetime
import re
from collections.abc import Iterator
from itertools import groupby, repeat
from typing import IO, Any

from lxml import etree

from nuqta.formats.cells import Cell, moment

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_MOST_SPACES = 100
_LAST_COLUMN = 16_384
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err ?:\d+")


def read_ods(content: IO[bytes]) -> Iterator[tuple[str, Iterator[list[Cell]]]]:
    """Each visible sheet's name and rows."""
    for (name, _), rows in groupby(_rows(content), key=lambda row: row[0]):
        yield name, (cells for _, cells in rows)


def _rows(content: IO[bytes]) -> Iterator[tuple[tuple[str, Any], list[Cell]]]:
    hidden, empty, last = set[str](), 0, None
    tags = [f"{_TABLE}table-row", f"{_STYLE}table-properties"]
    for _, element in etree.iterparse(content, tag=tags, resolve_entities=False):
        if element.getroottree().docinfo.doctype:
            raise ValueError("a document type can declare entities")
        if element.tag == tags[1]:
            if element.get(f"{_TABLE}display") == "false":
                hidden.add(element.getparent().get(f"{_STYLE}name"))
            continue
        sheet = next(element.iterancestors(f"{_TABLE}table"))
        cells, count = _cells(element), int(element.get(f"{_TABLE}number-rows-repeated", 1))
        element.clear()
        empty, last = empty if sheet is last else 0, sheet
        if not cells:  # a sheet ends with a million of these
            empty += count
        elif sheet.get(f"{_TABLE}style-name") not in hidden:
            owner = sheet.get(f"{_TABLE}name", ""), sheet
            yield from repeat((owner, []), empty)
            yield from repeat((owner, cells), count)
            empty = 0


def _cells(row: Any) -> list[Cell]:
    cells, column = list[Cell](), 0
    for element in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        end = min(_LAST_COLUMN, column + int(element.get(f"{_TABLE}number-columns-repeated", 1)))
        if cell := _cell(element):
            cells += [""] * (column - len(cells)) + [cell] * (end - column)
        column = end
    return cells


def _cell(element: Any) -> Cell:
    shown = "\n".join(map(_text, element.iterchildren(f"{_TEXT}p")))
    kind, formula = element.get(f"{_OFFICE}value-type"), element.get(f"{_TABLE}formula")
    if formula and (not shown or _ERROR.fullmatch(shown)) and element.get(f"{_OFFICE}string-value") != shown:
        return str(formula).removeprefix("of:")  # an answer that starts with "="
    if kind == "date":
        return moment(datetime.datetime.fromisoformat(element.get(f"{_OFFICE}date-value")), shown)
    if kind == "time":
        return moment(shown, shown)
    if kind == "float":
        value = float(element.get(f"{_OFFICE}value"))
        plain = shown.replace(",", ".")
        is_exact = re.fullmatch(r"-?\d+(\.\d+)?", plain) and float(plain) == value
        return " ".join(shown.split()) if is_exact or re.search(r"/|[^\W\dEe]", shown) else f"{value:.15g}"
    return shown or element.get(f"{_OFFICE}string-value") or element.get(f"{_OFFICE}value", "")


def _text(element: Any) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(_MOST_SPACES, int(element.get(f"{_TEXT}c", 1)))
    own = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return str(own) + "".join(_text(child) + (child.tail or "") for child in element)
