"""The public sets that the short-answer grader's weights may be trained on."""

import csv
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from nuqta.answers.sheets import Reader, Sheet
from nuqta.encoders.multilingual import load_encoder
from nuqta.exam import Answer
from nuqta.formats.exam_tables import read_exam

FOLDS = 5
# How much each set counts, whatever its size. Arabic comes first; glups has no references and teaches only calibration.
SET_WEIGHTS = {"ar-asag": 1.5, "scientsbank": 1.0, "beetle": 0.3, "saf": 0.1, "glups": 0.0}
CALIBRATION_WEIGHTS = {"ar-asag": 1.0, "scientsbank": 0.5, "beetle": 0.2, "saf": 0.25, "glups": 1.0}
_PARTIAL_CREDIT = 0.5


@dataclass(frozen=True)
class TrainingSet:
    name: str
    sheets: list[Sheet]
    credit: dict[
        str, float
    ]  # each answer's share, with half for "partially correct" where the marks are all or nothing

    def mean_credit(self, group: Sequence[Answer]) -> float:
        return fmean(self.credit[answer.answer_id] for answer in group)


def fold_of(set_name: str, question_id: str) -> int:
    return zlib.crc32(f"{set_name}/{question_id}".encode()) % FOLDS


def read_training_set(folder: Path) -> TrainingSet:
    """Everything but the test splits."""
    questions, answers = read_exam(folder / "questions.csv", folder / "answers.csv")
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["answer_id"]: row for row in csv.DictReader(file)}
    answers = [answer for answer in answers if not rows[answer.answer_id].get("split", "").startswith("test")]
    maximum = {question.question_id: question.max_score for question in questions}
    credit = {
        answer.answer_id: _PARTIAL_CREDIT
        if rows[answer.answer_id].get("label_5way", "").startswith("partial")
        else (answer.score or 0) / maximum[answer.question_id]
        for answer in answers
    }
    return TrainingSet(folder.name, Reader(load_encoder()).read(questions, answers), credit)
