import io
import zipfile

import pytest
from openpyxl import load_workbook
from school import CITY
from sheets import CODES, NAMES, TREATY, as_xlsx, cells_of, downloaded, massar, upload

YEAR = {"kind": "SHORT_ANSWER", "text": TREATY, "reference": "1912", "maxScore": 7}
CAPITAL = {**CITY, "text": "ما عاصمة المغرب؟"}


@pytest.fixture
def given(give):
    """Totals of 8, 1 and 0 out of 8, and an absent pupil."""
    given = give(YEAR, CAPITAL, size=4, title="=فرض").sit(["1912", "1"], ["=1+1", "1"], ["", "0"])
    for pupil, code in zip(given.pupils, CODES, strict=True):
        email = "" if code == CODES[1] else f"{code}@school.test"
        given.teacher.identifyPupil(pupilId=pupil["id"], schoolCode=code, email=email)
    return given


@pytest.fixture
def settled(given):
    given.mark("=1+1", 0.1)
    return given.graded()


def fill(given, data, **choices):
    shown = given.teacher.previewMassar(sittingId=given.sitting, file=upload(data))
    rows = [{"number": row["number"], "pupilId": row["candidates"][0]} for row in shown["rows"]]
    choices = {"column": 7, "maximum": shown["columns"][0]["maximum"], "rows": rows, **choices}
    return downloaded(given.teacher.fillMassar(sittingId=given.sitting, file=upload(data), **choices))


def test_workbook_keeps_zero_blank_absent_and_unmarked_apart(settled):
    added = settled.teacher.addQuestion(examId=settled.exam, content={**YEAR, "maxScore": 2})
    for pupil in settled.pupils[::2]:
        settled.teacher.typeMark(sittingId=settled.sitting, pupilId=pupil["id"], questionId=added, score=0)
    data = downloaded(settled.graded().teacher.exportWorkbook(examId=settled.exam))
    assert [row[3:] for row in cells_of(data, "المجاميع")[1:]] == [
        [16, 8, "نهائي", None, 7, 1, 0],
        [None, None, "مؤقت", 1, 0.1, 1, "غير مصحح"],
        [0, 0, "نهائي", None, "فارغ", 0, 0],
        [None, None, "غائب", None, None, None, None],
    ]
    assert [row[:3] for row in cells_of(data, "للمراجعة")[1:]] == [["Pupil 2", "Class", "3"]]
    book = load_workbook(io.BytesIO(data))
    assert all(sheet.sheet_view.rightToLeft for sheet in book)
    assert [(cell.value, cell.data_type) for cell in book["الملاحظات"]["E"][4:5]] == [("=1+1", "s")]


def test_massar_and_moodle_wait_for_every_mark(given, refused):
    given.teacher.setApart(answerId=given.group("1912")["answerIds"][0], isApart=True)
    with refused("NOT_FINAL"):
        fill(given, massar())
    with refused("NOT_FINAL"):
        given.teacher.exportMoodleGrades(sittingId=given.sitting, key="CODE")


@pytest.mark.parametrize(("maximum", "marks"), [(10, [10, 1.5, 0, None]), (20, [20, 2.75, 0, None])])
@pytest.mark.parametrize("extra_rows", [0, 3])
def test_massar_column_is_scaled_and_rounded_and_all_else_stays(settled, maximum, marks, extra_rows):
    before = massar(maximum=maximum, extra_rows=extra_rows)
    after, expected = fill(settled, before), cells_of(before, "NotesCC")
    for row, mark in zip(expected[17 + extra_rows :], marks, strict=True):
        row[6] = mark
    assert cells_of(after, "NotesCC") == expected
    old, new = (zipfile.ZipFile(io.BytesIO(data)) for data in (before, after))
    assert new.namelist() == old.namelist()
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == ["xl/worksheets/sheet1.xml"]
    sheet = load_workbook(io.BytesIO(after))["NotesCC"]
    assert sheet["G18"].font.bold and sheet.column_dimensions["B"].hidden and sheet.data_validations.count


@pytest.mark.parametrize("cell", [("G18", "7,5"), ("H18", "مبرر")])
def test_massar_asks_before_it_overwrites(settled, refused, cell):
    data = massar(cells=[cell, ("G19", 1.5), ("G21", 4)])
    with refused("WOULD_OVERWRITE"):
        fill(settled, data)
    assert [row[6] for row in cells_of(fill(settled, data, overwrites=True), "NotesCC")[17:]] == [10, 1.5, 0, 4]
    assert [row[8] for row in cells_of(fill(settled, data, column=9), "NotesCC")[17:]] == [10, 1.5, 0, None]


@pytest.mark.parametrize(
    "data",
    [b"Name\nX", as_xlsx([["إسم التلميذ"], [NAMES[0]]]), massar(cells=[("G18", "=I18")])],
    ids=["csv", "list", "formula"],
)
def test_what_cannot_be_filled_in_says_why(settled, refused, data):
    with refused("BAD_FILE"):
        fill(settled, data, overwrites=True)


def test_moodle_grades_leave_out_the_absent_and_name_the_unknown(settled):
    grades = settled.teacher.exportMoodleGrades(sittingId=settled.sitting, key="EMAIL")
    lines = ["Email address,'=فرض (/20)", f"{CODES[0]}@school.test,20.0", f"{CODES[2]}@school.test,0.0"]
    assert (downloaded(grades["file"]).decode().splitlines(), grades["leftOut"]) == (lines, ["Pupil 2"])


def test_feedback_sheets_are_what_pupils_see(settled):
    sheets = settled.teacher.feedbackSheets(sittingId=settled.sitting)
    settled.release()
    assert sheets == [settled.results(place) for place in range(3)]
