"""Storing what a pupil types. Nothing that arrives is dropped, and nothing older replaces something newer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from nuqta.classroom import checks, owned
from nuqta.classroom.content import QuestionContent
from nuqta.classroom.grading import forget_grading
from nuqta.classroom.history import recording
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.scorers import scorer_of
from nuqta.classroom.tables import Answer, Attempt, ChangeCause, Ending, Question, now
from nuqta.formats.values import LONGEST

_LATEST_EDIT = 2.0**52
_WHITE_SPACE = re.compile(r"[^\S\x1c-\x1f]+")  # Unicode's, as the pages count it


@dataclass(kw_only=True)
class Draft:
    question_id: int
    text: str
    edited_at: float  # milliseconds since 1970, by the server's clock


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in _WHITE_SPACE.split(text))


def checked_answer(content: QuestionContent, typed: str) -> str:
    text = checks.text(typed, "answer", LONGEST["answer"])
    if text.strip() and not scorer_of(content).accepts(content, text):
        raise RefusalError(Cause.NOT_FOUND)
    return text


def new_attempt(db: Session, exam_id: int, sitting_id: int, pupil_id: int, *, on_paper: bool = False) -> Attempt:
    """With an answer for deleted questions too, which may come back."""
    rows = db.execute(select(Question.id, Question.deleted_at).where(Question.exam_id == exam_id))
    answers = [Answer(question_id=key, text=None if on_paper or deleted else "") for key, deleted in rows]
    db.add(attempt := Attempt(sitting_id=sitting_id, pupil_id=pupil_id, answers=answers))
    if on_paper:
        attempt.ending, attempt.submitted_at = Ending.ON_PAPER, now()
    db.flush()
    return attempt


def store(db: Session, attempt: Attempt, drafts: Sequence[Draft]) -> None:
    """What comes after the attempt ended, or after the teacher marked it, is kept beside the answer as late."""
    answers = {answer.question_id: answer for answer in attempt.answers}
    checks.count(drafts, "questions", len(answers))
    for draft in drafts:
        answer = owned.found(answers.get(draft.question_id))
        if checks.number(draft.edited_at, "time", 0, _LATEST_EDIT) <= answer.edited_at:
            continue
        text, answer.edited_at = checked_answer(answer.question.content, draft.text), draft.edited_at
        if text == answer.text:
            answer.late_text = answer.late_at = None
        elif attempt.ending or answer.teacher_score is not None:
            answer.late_text, answer.late_at = text, now()
        elif answer.suggested is None:  # a draft has no mark whose history to keep
            answer.text, answer.late_text, answer.late_at = text, None, None
        else:
            replace_text(db, answer, text)


def replace_text(db: Session, answer: Answer, text: str | None, teacher_id: int | None = None) -> None:
    with recording(db, answer, ChangeCause.ANSWER_CHANGED, teacher_id):
        answer.text, answer.late_text, answer.late_at = text, None, None
        forget_grading(answer)
