"""Grading an exam's submitted answers: read them, grade with no lock held, and write what still applies."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer_group

from nuqta import exam as graded
from nuqta.classroom import owned, scorers
from nuqta.classroom.database import writes
from nuqta.classroom.feedback import stored
from nuqta.classroom.history import recording
from nuqta.classroom.scorers.scorer import Batch
from nuqta.classroom.tables import Answer, Attempt, ChangeCause, Exam, MarkChange, Question, Sitting, Stage

DUE_EXAMS = "due_exams"  # in a session's `info`; the queue is told of them once the transaction commits
_PROGRESS_EVERY_SECONDS = 0.5


@dataclass(kw_only=True)
class GradingStatus:
    is_busy: bool
    has_failed: bool
    progress: float
    graded: int  # grows whenever a run ends


def status_of(exam: Exam) -> GradingStatus:
    is_due, failed = exam.graded < exam.changes, exam.grading_failed
    return GradingStatus(
        is_busy=is_due and not failed, has_failed=failed, progress=exam.grading_progress, graded=exam.graded
    )


def ask_for_grading(db: Session, exam: Exam) -> None:
    exam.changes += 1
    db.info.setdefault(DUE_EXAMS, set()).add(exam.id)


def due_exams(db: Session) -> Sequence[int]:
    return db.scalars(select(Exam.id).where(Exam.graded < Exam.changes, Exam.deleted_at.is_(None))).all()


def batch_of(db: Session, exam: Exam) -> Batch:
    columns = Answer.id, Answer.question_id, Answer.text, Answer.teacher_score, Answer.is_apart
    readable = owned.submitted_answers().where(Question.exam_id == exam.id, Answer.text.is_not(None))
    rows = db.execute(readable.with_only_columns(*columns)).all()
    return Batch(
        {str(question.id): question.content for question in exam.questions},
        [graded.Answer(str(key), str(question), text or "", score) for key, question, text, score, _ in rows],
        # A mark on a blank is for work done elsewhere, and says nothing of other blanks.
        frozenset(
            str(key) for key, _, text, score, apart in rows if apart or (score is not None and not (text or "").strip())
        ),
    )


def grade_exam(db: Session, exam_id: int) -> None:
    """Safe to run twice, and at the same time as anything else."""
    exam = db.get_one(Exam, exam_id)
    if exam.graded >= (changes := exam.changes):
        return
    try:
        batch = batch_of(db, exam)
        db.rollback()
        marks = scorers.grade(replace(batch, progress=_reporter(db, exam_id)))
        _write(db, exam_id, changes, batch, marks)
    except Exception:
        _note(db, exam_id, progress=0, has_failed=True)
        raise


def read_ahead(db: Session) -> None:
    """After a start, read the exam that was being marked, so that its next mark updates the suggestions at once."""
    being_marked = select(Exam).join(Sitting).where(Sitting.stage == Stage.CLOSED, Exam.deleted_at.is_(None))
    last_marked = select(Question.exam_id).join(Answer).join(MarkChange).order_by(MarkChange.id.desc()).limit(1)
    if exam := db.scalar(being_marked.where(Exam.id == last_marked.scalar_subquery())):
        batch = batch_of(db, exam)
        db.rollback()
        scorers.grade(batch)


def _reporter(db: Session, exam_id: int) -> Callable[[int, int], None]:
    last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_EVERY_SECONDS:
            _note(db, exam_id, progress=done / total, has_failed=False)
            last = time.monotonic()

    return report


@writes
def _note(db: Session, exam_id: int, *, progress: float, has_failed: bool) -> None:
    exam = db.get_one(Exam, exam_id)
    exam.grading_progress, exam.grading_failed = progress, has_failed


@writes
def _write(db: Session, exam_id: int, changes: int, batch: Batch, marks: Mapping[str, graded.Mark]) -> None:
    exam = db.get_one(Exam, exam_id)
    if exam.graded >= changes:
        return
    released = released_attempts(db, exam_id)
    unchanged = [q.id for q in exam.questions if batch.questions.get(str(q.id)) == q.content]
    answers = owned.submitted_answers().where(Answer.question_id.in_(unchanged)).options(undefer_group("feedback"))
    for answer, mark in still_applying(db.scalars(answers).all(), batch, marks):
        answer.group_number, answer.mark_next = mark.group, mark.mark_next
        if not is_published(answer, released):
            with recording(db, answer, ChangeCause.SUGGESTED):
                take(answer, mark)
    exam.graded, exam.grading_progress, exam.grading_failed = changes, 0, False


def released_attempts(db: Session, exam_id: int) -> set[int]:
    query = select(Attempt.id).join(Attempt.sitting).where(Sitting.exam_id == exam_id, Sitting.stage == Stage.RELEASED)
    return set(db.scalars(query))


def is_published(answer: Answer, released: set[int]) -> bool:
    """Nuqta's mark, seen by its pupil. It stays as it is while Nuqta goes on learning from other classes."""
    return answer.attempt_id in released and answer.teacher_score is None and not answer.needs_review


def still_applying(
    answers: Sequence[Answer], batch: Batch, marks: Mapping[str, graded.Mark]
) -> list[tuple[Answer, graded.Mark]]:
    """An answer that has changed since the batch was read waits for the run that its change asked for."""
    read = {answer.answer_id: (answer.answer, answer.score) for answer in batch.answers}
    return [(a, marks[str(a.id)]) for a in answers if read.get(str(a.id)) == (a.text, a.teacher_score)]


def take(answer: Answer, mark: graded.Mark) -> None:
    if answer.teacher_score is not None:
        answer.explanation = stored(mark)
    else:
        answer.suggested, answer.suggestion = mark.score, stored(mark)
        answer.confidence, answer.needs_review = round(mark.confidence, 2), mark.needs_review


def forget_grading(answer: Answer) -> None:
    answer.suggested = answer.suggestion = answer.explanation = answer.group_number = answer.mark_next = None
    answer.confidence, answer.needs_review = 0, True
