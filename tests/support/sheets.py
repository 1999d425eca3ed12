"""Files as teachers bring them. The pupils' codes are invented, and their names are placeholders."""

import base64
import csv
import io

from openpyxl import Workbook, load_workbook
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image as Pictures

TREATY, CAPITAL = "متى وقعت معاهدة الحماية؟", "ما عاصمة المولى إسماعيل؟"
NAMES = ["التلميذ الأول", "التلميذة الثانية", "التلميذ الثالث", "التلميذة الرابعة"]
CODES = ["Z100000001", "Z100000002", "Z100000003", "Z100000004"]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, formats=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_png():
    Pictures.new("RGB", (30, 12), "tan").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def upload(content, name="file.csv"):
    return {
        "name": name,
        "base64": base64.b64encode(content if isinstance(content, bytes) else content.encode()).decode(),
    }


def downloaded(file):
    return base64.b64decode(file["base64"])


def cells_of(data, sheet):
    return [list(row) for row in load_workbook(io.BytesIO(data))[sheet].iter_rows(values_only=True)]


def google_quiz(*papers):
    """In a French account. A paper is a name, a code and two answers; the form gives 2 to an exact one."""
    asked = ["Nom et prénom", "Code Massar", TREATY, CAPITAL]
    rows = [["Horodateur", "Score total", *(q + part for q in asked for part in ("", " [Score]", " [Commentaires]"))]]
    for minute, (name, code, *answers) in enumerate(papers):
        marks = ["-- / 0"] * 2 + [f"{2 * (answer in ('1912', 'مكناس'))}.00 / 2" for answer in answers]
        cells = (cell for pair in zip([name, code, *answers], marks, strict=True) for cell in (*pair, ""))
        rows.append([f"2027/01/04 3:{10 + minute}:23 PM UTC+1", "0.00 / 4", *cells])
    return as_csv(rows)


def massar(*, maximum=10, extra_rows=0, cells=()):
    """Two mark columns, G and I, with a logo, a hidden sheet and a drop-down list."""
    book = Workbook()
    sheet, data = book.active, book.create_sheet("Data")
    sheet.title, data.sheet_state, data["A1"] = "NotesCC", "hidden", "مبرر"
    rows = {
        2: {"B": "sgs", "C": "sgs", "G": maximum, "H": "sgs", "I": maximum},
        5: {"K": "#0019#"},
        9: {"G": "القسم :", "I": "3APIC-1"},
        15: {"G": "#0019#", "I": "#0020#", "K": "#COM#"},
        16: {
            "B": "ID",
            "C": "رقم  التلميذ",
            "D": "إسم  التلميذ",
            "F": "تاريخ الإزدياد",
            "G": "الفرض الأول",
            "I": "الفرض الثاني",
        },
        17: {"G": "النقطة", "H": "التغيب", "I": "النقطة", "J": "التغيب"},
    }
    for at, (name, code) in enumerate(zip(NAMES, CODES, strict=True)):
        rows[18 + at] = {"B": 9000 + at, "C": code, "D": name, "F": "01-01-2012", "K": "حسن"}
    for number, row in rows.items():
        for column, value in row.items():
            sheet[f"{column}{number + extra_rows}"] = value
    for address, value in cells:
        sheet[address] = value
    sheet["G18"].font = Font(bold=True)
    sheet.row_dimensions[15 + extra_rows].hidden = sheet.column_dimensions["B"].hidden = True
    sheet.add_data_validation(DataValidation("list", "Data!$A$1", sqref="H18:H21"))
    sheet.add_image(Image(io.BytesIO(as_png())), "A1")
    book.save(saved := io.BytesIO())
    return saved.getvalue()
