"""`nuqta grade`, with each question's marks taken from the weights that were trained without it.

out_of_fold.py FOLDS grade QUESTIONS ANSWERS -o OUT
"""

import os
import sys
from pathlib import Path

from nuqta.answers.grader import mark_sheets
from nuqta.answers.prior import load_weights
from nuqta.answers.sheets import read_sheets
from nuqta.encoders.multilingual import load_encoder
from nuqta.formats.exam_tables import read_exam
from nuqta.formats.mark_tables import write_marks
from nuqta.training.answer_data import FOLDS, fold_of


def main(folds: Path, questions_path: Path, answers_path: Path, out: Path) -> None:
    questions, answers = read_exam(questions_path, answers_path)
    sheets = read_sheets(questions, answers, load_encoder())
    by_fold = []
    for fold in range(FOLDS):
        os.environ["NUQTA_WEIGHTS_DIR"] = str(folds / str(fold))
        by_fold.append(mark_sheets(sheets, load_weights()))
    set_name = questions_path.parent.name
    write_marks(questions, answers, [by_fold[fold_of(set_name, a.question_id)][a.answer_id] for a in answers], out)


if __name__ == "__main__":
    folds_argument, _, questions_argument, answers_argument, _, out_argument = map(Path, sys.argv[1:])
    main(folds_argument, questions_argument, answers_argument, out_argument)
