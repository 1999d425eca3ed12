"""Grading from Python."""

from nuqta.answers.grader import grade_answers
from nuqta.answers.sheets import Progress
from nuqta.exam import Mark
from nuqta.formats.exam_tables import Table, read_exam


def grade(questions: Table, answers: Table, *, plain: bool = False, progress: Progress | None = None) -> list[Mark]:
    """Grade short answers, and return one mark for each, in the order given.

    Each table is a file's path, or rows as dicts, `Question`s or `Answer`s. `progress` is called with the number of
    answers read so far and in all. A bad row raises `InputError`; a missing model, `ModelError`.
    """
    return grade_answers(*read_exam(questions, answers), progress, plain=plain)
