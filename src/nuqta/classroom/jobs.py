"""The task queue, embedded in the server. A task names an exam, and the database says whether work is due."""

from huey import MemoryHuey, crontab
from huey.consumer import Consumer
from huey.serializer import JSONSerializer
from sqlalchemy import event
from sqlalchemy.orm import Session, sessionmaker

from nuqta.classroom import grading

_POLL_SECONDS = 0.02


class _EmbeddedConsumer(Consumer):  # type: ignore[misc]
    def _set_signal_handlers(self) -> None:
        """The web server owns the signals."""


class Jobs:
    def __init__(self, sessions: sessionmaker[Session]) -> None:
        self._sessions = sessions
        queue = MemoryHuey("nuqta", results=False, serializer=JSONSerializer())
        self._grade = queue.task(name="grade_exam")(self._grade_exam)
        # Picks up what a stopped server left, and tries again what failed.
        self._sweep = queue.periodic_task(crontab(), name="sweep")(self._enqueue_due)
        self._read_ahead = queue.task(name="read_ahead")(self._read_last_exam)
        self._consumer = _EmbeddedConsumer(queue, initial_delay=_POLL_SECONDS, max_delay=_POLL_SECONDS)
        event.listen(sessions, "after_commit", self._enqueue_asked)

    def start(self) -> None:
        self._sweep()
        self._read_ahead()
        self._consumer.start()

    def stop(self) -> None:
        self._consumer.stop(graceful=True)

    def _enqueue_asked(self, db: Session) -> None:
        for exam_id in db.info.pop(grading.DUE_EXAMS, ()):
            self._grade(exam_id)

    def _enqueue_due(self) -> None:
        with self._sessions() as db:
            for exam_id in grading.due_exams(db):
                self._grade(exam_id)

    def _grade_exam(self, exam_id: int) -> None:
        with self._sessions() as db:
            grading.grade_exam(db, exam_id)

    def _read_last_exam(self) -> None:
        with self._sessions() as db:
            grading.read_ahead(db)
