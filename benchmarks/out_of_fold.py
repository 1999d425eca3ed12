"""`nuqta grade`, with each question's marks taken from the weights that were trained without it.

out_of_fold.py FOLDS grade QUESTIONS ANSWERS -o OUT
"""

import os
import sys
from pathlib import Path
from unittest.mock import patch

from nuqta.answers.grader import mark_sheets
from nuqta.answers.prior import load_weights
from nuqta.answers.sheets import Reader, Sheet
from nuqta.encoders.multilingual import load_encoder
from nuqta.exam import Mark
from nuqta.formats.exam_tables import read_exam
from nuqta.formats.mark_tables import write_marks
from nuqta.training.answer_data import FOLDS, fold_of


def mark_out_of_fold(sheets: list[Sheet], set_name: str, folds: Path) -> dict[str, Mark]:
    marks = {}
    for fold in range(FOLDS):
        with patch.dict(os.environ, NUQTA_WEIGHTS_DIR=str(folds / str(fold))):
            own = mark_sheets(sheets, load_weights())
        marks |= {key: mark for key, mark in own.items() if fold_of(set_name, mark.question_id) == fold}
    return marks


def main(folds: Path, questions_path: Path, answers_path: Path, out: Path) -> None:
    questions, answers = read_exam(questions_path, answers_path)
    marks = mark_out_of_fold(Reader(load_encoder()).read(questions, answers), questions_path.parent.name, folds)
    write_marks(questions, answers, [marks[answer.answer_id] for answer in answers], out)


if __name__ == "__main__":
    folds_argument, _, questions_argument, answers_argument, _, out_argument = map(Path, sys.argv[1:])
    main(folds_argument, questions_argument, answers_argument, out_argument)
