"""The time to read 100,000 answers, in a process of its own."""

import csv
import sys
from pathlib import Path

from openpyxl import Workbook
from speed import measure

PUPILS, QUESTIONS = 10_000, 10
READ = [sys.executable, "-c", "import sys; from nuqta.formats.exam_tables import read_exam; read_exam(*sys.argv[1:])"]


def _save(path: Path, rows: list[list[str]]) -> Path:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        sheet = (book := Workbook(write_only=True)).create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
    return path


def report_reading(data: Path, scratch: Path) -> None:
    with (data / "ar-asag" / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        texts = [row["answer"] for row in csv.DictReader(file)]
    asked = [[str(number), f"السؤال الذي رقمه {number}", "", "2"] for number in range(QUESTIONS)]
    questions = _save(scratch / "questions.csv", [["question_id", "question", "reference", "max_score"], *asked])
    written = [f"{texts[at % len(texts)]} {at}" for at in range(PUPILS * QUESTIONS)]
    by_answer = [["answer_id", "question_id", "answer"]]
    by_answer += [[str(at), str(at % QUESTIONS), text] for at, text in enumerate(written)]
    by_pupil = [["Name", *(question[1] + part for question in asked for part in ("", " [Score]", " [Feedback]"))]]
    by_pupil += [
        [f"Pupil {pupil}", *(cell for text in written[pupil::PUPILS] for cell in (text, "0.00 / 2", ""))]
        for pupil in range(PUPILS)
    ]
    print("| 100,000 answers | time | memory |\n|---|---|---|")
    for name, rows in ("a row for each answer", by_answer), ("a Google Forms quiz", by_pupil):
        for ending in "csv", "xlsx":
            seconds, megabytes = measure(READ, questions, _save(scratch / f"answers.{ending}", rows))
            print(f"| {name}, {ending} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)
