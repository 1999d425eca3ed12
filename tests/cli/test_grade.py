import json
import os
import subprocess
import sys

from sheets import CAPITAL, NAMES, TREATY, cells_of, google_quiz

import nuqta


def run(*arguments, **environment):
    command = [sys.executable, "-m", "nuqta", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False)


def test_the_command_writes_the_marks_that_python_gives(examples, tmp_path):
    tables = examples / "questions.csv", examples / "answers.csv"
    done = run("grade", *tables, "-o", tmp_path / "marks.jsonl")
    assert (done.returncode, done.stdout) == (0, "")
    lines = [json.loads(line) for line in (tmp_path / "marks.jsonl").read_text("utf-8").splitlines()]
    assert [(line["answer_id"], line["score"], line["confidence"]) for line in lines] == [
        (mark.answer_id, mark.score, mark.confidence) for mark in nuqta.grade(*tables)
    ]
    assert set(lines[0]["feedback"]) == {"missed_terms", "irrelevant_terms", "missed_topics", "interchanged_topics"}


def test_the_table_shows_arabic_on_a_western_code_page_and_no_control_codes(examples, tmp_path):
    (tmp_path / "answers.csv").write_text("answer_id,question_id,answer\na,6,مكناس\nb,6,\x1b[2Jفاس\n", "utf-8")
    done = run("grade", examples / "questions.csv", tmp_path / "answers.csv", PYTHONIOENCODING="cp1252")
    row = done.stdout.splitlines()[1].split()
    assert (row[2], row[-1]) == ("2/2", "مكناس")
    assert "\x1b" not in done.stdout


def test_a_bad_row_gives_one_line_and_no_output(examples, tmp_path):
    (tmp_path / "answers.csv").write_text("answer_id,question_id,answer,score\na,6,مكناس,\nb,6,فاس,3\n", "utf-8")
    done = run("grade", examples / "questions.csv", tmp_path / "answers.csv", "-o", tmp_path / "marks.csv")
    assert done.returncode == 1
    assert done.stderr == 'answers.csv, row 3: score "3" is above this question\'s maximum of 2.\n'
    assert not (tmp_path / "marks.csv").exists()


def test_a_table_with_no_answers_gives_an_empty_output(examples, tmp_path):
    (tmp_path / "answers.csv").write_text("answer_id,question_id,answer\n", "utf-8")
    done = run("grade", examples / "questions.csv", tmp_path / "answers.csv", "-o", tmp_path / "marks.jsonl")
    assert (done.returncode, (tmp_path / "marks.jsonl").read_text("utf-8")) == (0, "")


def test_help_loads_no_numerical_library():
    done = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "grade" in done.stdout and "typer" in done.stderr
    assert "numpy" not in done.stderr


def test_the_table_has_comments_and_the_class_report_and_hints_hide_the_answer(examples, tmp_path):
    (tmp_path / "answers.csv").write_text("answer_id,question_id,answer\na,6,فاس\nb,6,مدينة فاس\n", "utf-8")
    shown, hinted = (
        run("grade", examples / "questions.csv", tmp_path / "answers.csv", *more).stdout for more in ([], ["--hints"])
    )
    assert "والصواب «مكناس»" in shown and "2 of 2 missed: مكناس" in shown and "2 wrote, for 0/2:" in shown
    assert "«فاس»" in hinted and "مكناس" not in hinted


def test_forms_export_gives_totals_and_can_be_marked_and_graded_again(tmp_path):
    questions, export, marks = tmp_path / "bank.gift", tmp_path / "export.csv", tmp_path / "marks.xlsx"
    questions.write_text(f"{TREATY} {{#1912}}\n\n{CAPITAL} {{~فاس =مكناس}}\n\nصل {{=أ -> ب =ج -> د}}", "utf-8")
    export.write_text(google_quiz((NAMES[0], "", "سنة 1912", "مكناس"), (NAMES[1], "", "", "فاس")), "utf-8", newline="")
    done = run("grade", questions, export)
    assert [line.split()[0] for line in done.stdout.splitlines()[-2:]] == ["2/2", "0/2"]
    assert "matching" in done.stderr and "--keep-marks" in done.stderr
    run("grade", questions, export, "-o", marks)
    totals = [[NAMES[0], 20, 2, "final", None, 1, 1], [NAMES[1], 0, 0, "final", None, "blank", 0]]
    assert cells_of(marks.read_bytes(), "totals")[1:] == totals
    assert nuqta.totals(questions, marks, nuqta.grade(questions, marks)) == {NAMES[0]: 2, NAMES[1]: 0}
