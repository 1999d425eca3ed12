"""Where a mark stands, and totals. Zero, blank, absent and unmarked are four different things."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from nuqta.classroom.tables import Answer, Attempt, Ending, Exam
from nuqta.formats.papers import rounded


class MarkState(StrEnum):
    UNMARKED = "unmarked"
    BLANK = "blank"
    TO_REVIEW = "to_review"
    ACCEPTED = "accepted"  # Nuqta's, and it is sure enough
    MARKED = "marked"  # the teacher's

    @property
    def is_final(self) -> bool:
        return self not in (MarkState.UNMARKED, MarkState.TO_REVIEW)


@dataclass(kw_only=True)
class Total:
    points: float
    max_points: float
    scaled: float
    scale: float
    is_final: bool


def is_blank(answer: Answer) -> bool:
    return answer.text is not None and not answer.text.strip()


def is_written(answer: Answer) -> bool:
    return bool(answer.text and answer.text.strip())


def score_of(answer: Answer) -> float | None:
    if answer.teacher_score is not None:
        return answer.teacher_score
    return 0 if is_blank(answer) else answer.suggested


def state_of(answer: Answer) -> MarkState:
    if answer.teacher_score is not None:
        return MarkState.MARKED
    if score_of(answer) is None:
        return MarkState.UNMARKED
    if answer.late_text is not None:
        return MarkState.TO_REVIEW
    if is_blank(answer):
        return MarkState.BLANK
    return MarkState.TO_REVIEW if answer.needs_review or answer.is_apart else MarkState.ACCEPTED


def is_absent(attempt: Attempt, answers: Iterable[Answer]) -> bool:
    """Clearing every mark that was typed for a paper makes its pupil absent again."""
    return attempt.ending is Ending.ON_PAPER and all(
        answer.text is None and answer.teacher_score is None for answer in answers
    )


def total_of(exam: Exam, answers: Sequence[Answer]) -> Total:
    """`answers` are one attempt's, to the exam's present questions."""
    points = sum(score_of(answer) or 0 for answer in answers)
    most = sum(question.content.max_score for question in exam.questions)
    return make_total(points, most, exam.scale, is_final=all(state_of(answer).is_final for answer in answers))


def make_total(points: float, most: float, scale: float, *, is_final: bool) -> Total:
    scaled = rounded(points / most * scale) if most else 0
    return Total(points=rounded(points), max_points=rounded(most), scaled=scaled, scale=scale, is_final=is_final)
