import csv
import json

import pytest
from openpyxl import load_workbook

import nuqta
from nuqta import Answer, InputError, Mark, Question
from nuqta.formats.destinations import check_destination
from nuqta.formats.exam_tables import read_exam
from nuqta.formats.mark_tables import check_ending, write_marks

QUESTIONS = [Question("11.10", "=?", "", 2)]
TEXTS = ["=1+1", "+212", "-5", "@home", "'=quoted", 'قال: "نعم"،\nثم سكت', "line\u2028break"]
ANSWERS = [Answer(str(i), "11.10", text, 1.5 if i == 0 else None) for i, text in enumerate(TEXTS)]
MARKS = [Mark(a.answer_id, "11.10", 1.5, 1.4, 0.9, False, "teacher" if a.score else "model") for a in ANSWERS]


def test_no_csv_cell_starts_like_a_formula(tmp_path):
    write_marks(QUESTIONS, ANSWERS, MARKS, tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_workbook_keeps_text_as_text_and_marks_as_numbers(tmp_path):
    write_marks(QUESTIONS, ANSWERS, MARKS, tmp_path / "marks.xlsx")
    rows = list(load_workbook(tmp_path / "marks.xlsx").active.iter_rows(min_row=2))
    assert [(row[1].value, row[2].value, row[2].data_type, row[3].value) for row in rows] == [
        ("11.10", text, "s", 1.5) for text in TEXTS
    ]


def test_a_control_character_does_not_break_the_workbook(tmp_path):
    write_marks(QUESTIONS, [Answer("0", "11.10", "فاس\x07")], MARKS[:1], tmp_path / "marks.xlsx")
    sheet = load_workbook(tmp_path / "marks.xlsx").active
    assert (sheet["C2"].value, sheet.sheet_view.rightToLeft) == ("فاس\ufffd", True)


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_an_output_read_back_keeps_only_the_teachers_marks(tmp_path, name):
    write_marks(QUESTIONS, ANSWERS, MARKS, tmp_path / name)
    assert read_exam(QUESTIONS, tmp_path / name)[1] == ANSWERS


def test_each_mark_is_one_json_line(tmp_path):
    marks = [Mark("a\u2028b", "1", None, None, 0, True, "model")]
    write_marks(QUESTIONS, ANSWERS[:1], marks, tmp_path / "marks.jsonl")
    (line,) = (tmp_path / "marks.jsonl").read_text("utf-8").splitlines()
    assert json.loads(line)["answer_id"] == "a\u2028b"


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    (tmp_path / "marks.csv").write_text("earlier", "utf-8")
    with pytest.raises(ValueError, match="shorter"):
        write_marks(QUESTIONS, ANSWERS[:-1], MARKS, tmp_path / "marks.csv")
    assert [(path.name, path.read_text("utf-8")) for path in tmp_path.iterdir()] == [("marks.csv", "earlier")]


@pytest.mark.parametrize(
    ("name", "message"),
    [("marks.pdf", "must end in"), ("missing/marks.csv", "folder that exists"), ("in.csv", "also an input")],
)
def test_a_bad_destination_is_refused(tmp_path, name, message):
    (tmp_path / "in.csv").touch()
    with pytest.raises(InputError, match=message):
        check_ending(tmp_path / name)
        check_destination(tmp_path / name, [tmp_path / "in.csv"])


def test_a_workbook_shows_the_feedback_and_the_class_report(tmp_path):
    questions = [Question("1", "Name the primary colours.", "Red, yellow and blue.", 3)]
    answers = [Answer("a", "1", "red and blue"), Answer("b", "1", "=green")]
    write_marks(questions, answers, nuqta.grade(questions, answers), tmp_path / "marks.xlsx")
    book = load_workbook(tmp_path / "marks.xlsx")
    header, first, _ = book["marks"].iter_rows()
    cells = {name.value: cell for name, cell in zip(header, first, strict=True)}
    assert cells["ideas"].value == "✓ Red (1)\n○ yellow (1)\n✓ blue (1)"
    assert "yellow" in cells["comment"].value and cells["comment"].alignment.wrap_text
    report = [row[1:5] for row in book["class"].iter_rows(values_only=True)]
    assert ("idea missed", "yellow", 2, 2) in report and ("wrong answer", "=green", 1, 2) in report
    assert all(cell.data_type != "f" for sheet in book for row in sheet.iter_rows() for cell in row)
