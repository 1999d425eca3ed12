import datetime
import io
import zipfile

import pytest
import xlwt
from sheets import as_xlsx

from nuqta import InputError
from nuqta.formats import files, workbooks
from nuqta.formats.cells import Lost
from nuqta.formats.files import File
from nuqta.formats.workbooks import read_workbook

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text", "style")
)
SHOWN = [
    (1956, "General", "1956"),
    (1956, "#,##0", "1956"),
    (11.1, "0.00", "11.10"),
    (2.5, "0", "2.5"),
    (7, "000", "007"),
    (0.75, "0%", "75%"),
    (0.75, "# ?/?", "3/4"),
    (-1.5, "# ??/??", "-1 1/2"),
    (0.5, "?/4", "2/4"),
    (0.7071, "# ?/?", "0.7071"),
    (5, "#,##0\\ [$€-40C];[Red]\\-#,##0\\ [$€-40C]", "5 €"),
    (0.1 + 0.2, "General", "0.3"),
    (datetime.datetime(2027, 4, 3), "d/m", "3/4"),
    (datetime.datetime(1955, 11, 18), "dd/mm/yyyy", "18/11/1955"),
    (datetime.time(12, 30), "h:mm", "12:30"),
]


def as_xls(rows, formats):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for number, (row, (_, shape)) in enumerate(zip(rows, formats, strict=True)):
        sheet.write(number, 0, row[0], xlwt.easyxf(num_format_str=shape))
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_ods(tables, prologue=""):
    hidden = '<style:style style:name="gone"><style:table-properties table:display="false"/></style:style>'
    body = f"<office:automatic-styles>{hidden}</office:automatic-styles><office:body>{tables}</office:body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"{prologue}<office:document-content {SPACES}>{body}</office:document-content>")
    return File("a.ods", data.getvalue())


def table(*rows, attributes=""):
    return f'<table:table table:name="Sheet" {attributes}>{"".join(rows)}</table:table>'


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


@pytest.mark.parametrize("save", [as_xlsx, as_xls])
def test_cell_comes_through_as_it_is_displayed(save):
    formats = [(f"A{number}", shape) for number, (_, shape, _) in enumerate(SHOWN, 1)]
    data = save([[value] for value, *_ in SHOWN], formats)
    assert read_workbook(File("named wrongly.csv", data)) == {"Sheet": [[shown] for *_, shown in SHOWN]}


@pytest.mark.parametrize("save", [as_xlsx, as_xls])
@pytest.mark.parametrize("shape", ["d-mmm", "dd/mm/yyyy"])
def test_date_that_may_not_be_what_was_typed_is_lost(save, shape):
    data = save([[datetime.datetime(2027, 4, 3)]], [("A1", shape)])
    assert isinstance(read_workbook(File("a", data))["Sheet"][0][0], Lost)


def test_ods_keeps_displayed_text_and_row_numbers():
    number, date = (
        'office:value-type="float" office:value="{}"',
        'office:value-type="date" office:date-value="2027-04-03"',
    )
    first = (
        cell('a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>ج'),
        cell("", 'table:number-columns-repeated="2"'),
    )
    figures = cell("11,10", number.format(11.1)), cell("3", number.format(2.5)), cell("3/4", number.format(0.75))
    others = cell("3/4", date), cell("03/04/27", date), cell("#NAME?", 'table:formula="of:=2x"')
    end = row(cell("", 'table:number-columns-repeated="16384"'), times=1_048_000)
    hidden = table(row(cell("x")), attributes='table:style-name="gone"').replace("Sheet", "Hidden")
    sheets = read_workbook(as_ods(hidden + table(row(cell(), times=2), row(*first, *figures), row(*others), end)))
    lost = Lost("a date or time", "2027-04-03 00:00:00")
    assert sheets == {"Sheet": [[], [], ["a  b\nج", "", "", "11,10", "2.5", "3/4"], ["3/4", lost, "=2x"]]}


def test_entities_are_not_expanded():
    with pytest.raises(InputError, match="damaged"):
        read_workbook(as_ods(table(row(cell("&a;"))), '<!DOCTYPE d [<!ENTITY a "b">]>'))


def test_small_file_that_repeats_cells_past_the_limit_is_refused():
    with pytest.raises(InputError, match="cells"):
        read_workbook(as_ods(table(row(cell("x", 'table:number-columns-repeated="999999999"'), times=10**9))))


def test_limits_of_rows_and_unpacked_size(monkeypatch):
    file = File("a.xlsx", as_xlsx([["x"]] * 60))
    monkeypatch.setattr(workbooks, "MOST_ROWS", 5)
    with pytest.raises(InputError, match="5 rows"):
        read_workbook(file)
    monkeypatch.setattr(files, "MOST_BYTES", len(file.data))
    with pytest.raises(InputError, match="unpacks"):
        read_workbook(file)
