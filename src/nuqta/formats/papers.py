"""Each pupil's marked paper, as every export takes it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from nuqta.exam import Answer, Mark, Question
from nuqta.formats.people import Person


@dataclass(frozen=True, slots=True)
class MarkedAnswer:
    text: str | None = None  # None where Nuqta has nothing to read, as on paper
    score: float | None = None  # None while it is unmarked
    is_blank: bool = False
    needs_review: bool = True
    comment: str = ""
    teacher_comment: str = ""


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    person: Person
    answers: Sequence[MarkedAnswer]  # in the order of the questions; none for a pupil who handed in nothing
    class_name: str = ""
    is_absent: bool = False

    @property
    def points(self) -> float:
        return sum(answer.score or 0 for answer in self.answers)

    @property
    def open_marks(self) -> int:
        return sum(answer.needs_review for answer in self.answers)

    @property
    def has_total(self) -> bool:
        """An unmarked answer is not a zero, so there is no total until it is marked."""
        return bool(self.answers) and all(answer.score is not None for answer in self.answers)


def rounded(value: float, step: str = "0.01") -> float:
    """With halves going up, as they do by hand."""
    return float((Decimal(f"{value:.9f}") / Decimal(step)).quantize(1, ROUND_HALF_UP) * Decimal(step))


def papers_of(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark]) -> list[MarkedPaper]:
    """Empty unless every answer names its pupil, and no pupil answers a question twice."""
    by_pupil: dict[str, dict[str, MarkedAnswer]] = defaultdict(dict)
    for answer, mark in zip(answers, marks, strict=True):
        if not answer.pupil or answer.question_id in by_pupil[answer.pupil]:
            return []
        is_blank = not answer.answer.strip() and answer.score is None
        marked = MarkedAnswer(
            answer.answer, 0 if is_blank else mark.score, is_blank, mark.needs_review and not is_blank
        )
        by_pupil[answer.pupil][answer.question_id] = marked
    return [
        MarkedPaper(Person(pupil), [own.get(question.question_id, MarkedAnswer()) for question in questions])
        for pupil, own in by_pupil.items()
    ]
