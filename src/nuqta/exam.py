"""The things that every scorer shares: questions, answers and marks."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

DEFAULT_STEP = 0.25


@dataclass(frozen=True, slots=True)
class Question:
    question_id: str
    question: str
    reference: str  # alternatives, each worth full marks, are joined by " || "
    max_score: float
    step: float = DEFAULT_STEP


@dataclass(frozen=True, slots=True)
class Answer:
    answer_id: str
    question_id: str
    answer: str
    score: float | None = None  # the teacher's mark


@dataclass(frozen=True, slots=True)
class Finding:
    """A piece of a text as it was written. `start` and `end` count characters."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Feedback:
    """What is missed has its place in the question's reference; the rest, in the answer."""

    missed_terms: tuple[Finding, ...] = ()
    irrelevant_terms: tuple[Finding, ...] = ()
    missed_topics: tuple[Finding, ...] = ()
    interchanged_topics: tuple[Finding, ...] = ()


class Reason(StrEnum):
    """Why an answer got its mark, where one thing decided it."""

    BLANK = "blank"
    NO_ATTEMPT = "no_attempt"
    COPIED_QUESTION = "copied_question"
    OFF_TOPIC = "off_topic"
    WRONG_NUMBER = "wrong_number"
    WRONG_FACT = "wrong_fact"
    NEGATED = "negated"
    OPPOSITE = "opposite"
    SWAPPED = "swapped"
    HEDGED = "hedged"
    KEYWORD_LIST = "keyword_list"
    INCOMPLETE = "incomplete"
    MATCHES_REFERENCE = "matches_reference"
    SAME_AS_MARKED = "same_as_marked"


class ReviewReason(StrEnum):
    NOTHING_TO_GO_BY = "no_reference_and_no_marks"
    MARKS_DISAGREE = "marks_disagree"
    NEEDS_JUDGEMENT = "needs_judgement"
    TOO_FEW_MARKS = "too_few_marks"
    LOW_CONFIDENCE = "low_confidence"


@dataclass(frozen=True, slots=True)
class Mark:
    answer_id: str
    question_id: str
    score: float | None
    expected: float | None
    confidence: float  # the chance that the teacher's mark would be within 30% of the maximum from `score`
    needs_review: bool
    source: Literal["teacher", "model"]
    reason: Reason | None = None
    review_reason: ReviewReason | None = None
    feedback: Feedback = field(default_factory=Feedback)
