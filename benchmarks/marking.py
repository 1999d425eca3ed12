"""A simulated teacher, who gives each answer that Nuqta asks about the mark that the human marker gave."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from out_of_fold import mark_out_of_fold

from nuqta import Mark
from nuqta.answers.decisions import FAR_OFF
from nuqta.answers.grader import mark_sheets
from nuqta.answers.picks import PICKS
from nuqta.answers.prior import load_weights
from nuqta.answers.sheets import Reader, Sheet
from nuqta.encoders.multilingual import load_encoder
from nuqta.formats.exam_tables import read_exam
from nuqta.training.answer_data import SET_WEIGHTS

SETS = ["ar-asag", "mohler", "moroccan-history"]
RANDOM_DRAWS = 10
ENOUGH = 0.95
ROUND = 0.02  # of the answers, between two gradings


@dataclass(frozen=True)
class Exam:
    name: str
    sheets: list[Sheet]  # with every human mark
    folds: Path

    @property
    def answers(self):
        return [
            (answer, sheet.question.max_score) for sheet in self.sheets for twins in sheet.twins for answer in twins
        ]

    def grade(self, shown: set[str]) -> dict[str, Mark]:
        sheets = [
            replace(
                sheet, twins=[[a if a.answer_id in shown else replace(a, score=None) for a in t] for t in sheet.twins]
            )
            for sheet in self.sheets
        ]
        if self.name in SET_WEIGHTS:
            return mark_out_of_fold(sheets, self.name, self.folds)
        return mark_sheets(sheets, load_weights())

    def errors(self, marks: dict[str, Mark], without: set[str] = frozenset()) -> np.ndarray:
        return np.array(
            [abs(marks[a.answer_id].score - a.score) / top for a, top in self.answers if a.answer_id not in without]
        )

    def figures(self, shown: set[str]) -> tuple[float, float]:
        """On the answers left unmarked: the RMSE in shares of the maximum, and the share far off."""
        errors = self.errors(self.grade(shown), without=shown)
        return float(np.sqrt(np.mean(errors**2))), float(np.mean(errors > FAR_OFF + 1e-9))


def random_ten(exam: Exam, seed: int) -> set[str]:
    chance = random.Random(seed)
    by_question = ([answer.answer_id for twins in sheet.twins for answer in twins] for sheet in exam.sheets)
    return {answer_id for own in by_question for answer_id in chance.sample(own, PICKS)}


def decisions_needed(exam: Exam) -> tuple[int, float]:
    """Each round, mark the least sure of the answers to mark next. One mark is one decision, and serves its group."""
    shown: set[str] = set()
    while True:
        marks = exam.grade(shown)
        near = float(np.mean(exam.errors(marks) <= FAR_OFF + 1e-9))
        asked = sorted(
            (mark for mark in marks.values() if mark.mark_next),
            key=lambda m: (m.mark_next > 3, m.confidence, m.answer_id),
        )
        if near >= ENOUGH or not asked:
            return len(shown), near
        shown |= {mark.answer_id for mark in asked[: round(ROUND * len(marks))]}


def report_marking(data: Path, folds: Path) -> None:
    exams = [
        Exam(
            name,
            Reader(load_encoder()).read(*read_exam(data / name / "questions.csv", data / name / "answers.csv")),
            folds,
        )
        for name in SETS
    ]
    print("| set | RMSE, picked | RMSE, random | far off, picked | far off, random |\n|---|---|---|---|---|")
    for exam in exams:
        picked = exam.figures({key for key, mark in exam.grade(set()).items() if mark.mark_next})
        drawn = np.array([exam.figures(random_ten(exam, seed)) for seed in range(RANDOM_DRAWS)]).T
        cells = [f"{ours:.3f} | {own.mean():.3f} ± {own.std():.3f}" for ours, own in zip(picked, drawn, strict=True)]
        print(f"| {exam.name} | {' | '.join(cells)} |", flush=True)
    print("\n| set | answers | groups | decisions | share of the answers | within 30% |\n|---|---|---|---|---|---|")
    for exam in exams:
        (count, near), size = decisions_needed(exam), len(exam.answers)
        groups = sum(len(sheet.groups) for sheet in exam.sheets)
        print(f"| {exam.name} | {size} | {groups} | {count} | {count / size:.2f} | {near:.3f} |", flush=True)
