"""Grading from Python."""

from collections.abc import Sequence

from nuqta.answers.grader import grade_answers
from nuqta.answers.report import QuestionReport, report_on
from nuqta.answers.sheets import Progress
from nuqta.errors import InputError
from nuqta.exam import Mark
from nuqta.formats.exam_tables import Table, read_exam


def grade(questions: Table, answers: Table, *, plain: bool = False, progress: Progress | None = None) -> list[Mark]:
    """Grade short answers, and return one mark for each, with its feedback, in the order given.

    Each table is a file's path, or rows as dicts, `Question`s or `Answer`s. With `plain`, a mark is the points of the
    ideas that the answer has, and nothing is learned. `progress` is called with the number of answers read so far and
    in all. A bad row raises `InputError`; a missing model, `ModelError`.
    """
    return grade_answers(*read_exam(questions, answers), progress, plain=plain)


def class_report(questions: Table, answers: Table, marks: Sequence[Mark]) -> list[QuestionReport]:
    """For each question: the ideas missed, the commonest wrong answers, the groups, and what to mark next.

    `marks` are what `grade` returned for these two tables.
    """
    asked, answered = read_exam(questions, answers)
    if [(a.answer_id, a.question_id) for a in answered] != [(mark.answer_id, mark.question_id) for mark in marks]:
        raise InputError("The marks are not those of these answers. Pass the list that grade returned for them.")
    return report_on(asked, answered, marks)
