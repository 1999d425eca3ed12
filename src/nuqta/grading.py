"""Grading from Python."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from nuqta.answers.grader import grade_answers
from nuqta.answers.report import QuestionReport, report_on
from nuqta.answers.sheets import Progress
from nuqta.errors import InputError
from nuqta.exam import Answer, Mark, Question
from nuqta.formats.exam_tables import Table, read_exam
from nuqta.formats.papers import papers_of, rounded


def grade(
    questions: Table, answers: Table, *, plain: bool = False, keep_marks: bool = False, progress: Progress | None = None
) -> list[Mark]:
    """Grade short answers, and return one mark for each, with its feedback, in the order given.

    Each table is a file's path, or rows as dicts, `Question`s or `Answer`s. With `plain`, a mark is the points of the
    ideas that the answer has, and nothing is learned. `progress` is called with the number of answers read so far and
    in all. A bad row raises `InputError`; a missing model, `ModelError`.

    In a Forms export, marks count as the teacher's only with `keep_marks`. What was left out or guessed is logged.
    """
    exam = read_exam(questions, answers, keep_marks=keep_marks, tell=logging.getLogger("nuqta").warning)
    return grade_answers(*exam, progress, plain=plain)


def class_report(questions: Table, answers: Table, marks: Sequence[Mark]) -> list[QuestionReport]:
    """For each question: the ideas missed, the commonest wrong answers, the groups, and what to mark next.

    `marks` are what `grade` returned for these two tables.
    """
    return report_on(*_graded_exam(questions, answers, marks), marks)


def totals(questions: Table, answers: Table, marks: Sequence[Mark]) -> dict[str, float | None]:
    """Each pupil's points, or None while one of their answers has no mark. Empty if the answers name no pupils."""
    papers = papers_of(*_graded_exam(questions, answers, marks), marks)
    return {paper.person.name: rounded(paper.points) if paper.has_total else None for paper in papers}


def _graded_exam(questions: Table, answers: Table, marks: Sequence[Mark]) -> tuple[list[Question], list[Answer]]:
    asked, answered = read_exam(questions, answers)
    if [(a.answer_id, a.question_id) for a in answered] != [(mark.answer_id, mark.question_id) for mark in marks]:
        raise InputError("The marks are not those of these answers. Pass the list that grade returned for them.")
    return asked, [
        replace(a, score=m.score) if m.source == "teacher" else a for a, m in zip(answered, marks, strict=True)
    ]
