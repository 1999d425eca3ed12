"""Grading an exam's short answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nuqta.answers import review
from nuqta.answers.decisions import FAR_OFF, decide
from nuqta.answers.evidence import Evidence, examine
from nuqta.answers.learning import prepare_lessons
from nuqta.answers.prior import Weights, load_weights
from nuqta.answers.sheets import Progress, Sheet, read_sheets, usual_wording
from nuqta.encoders.multilingual import load_encoder
from nuqta.exam import Answer, Feedback, Mark, Question, Reason, ReviewReason

_NO_ATTEMPT_CONFIDENCE = 0.99
_DECIMALS = 4


@dataclass(frozen=True, slots=True)
class _Outcome:
    """The model's view of a group of equal answers, in shares of the maximum."""

    score: float
    expected: float
    confidence: float
    doubt: ReviewReason | None = None


def grade_answers(
    questions: Sequence[Question], answers: Sequence[Answer], progress: Progress | None = None
) -> list[Mark]:
    """One mark for each answer, in the order given. The rows must be valid: see `formats.exam_tables`."""
    weights = load_weights()
    marks = mark_sheets(read_sheets(questions, answers, load_encoder(), progress), weights)
    return [marks[answer.answer_id] for answer in answers]


def mark_sheets(sheets: Sequence[Sheet], weights: Weights) -> dict[str, Mark]:
    """The marks by answer id."""
    lessons = prepare_lessons(sheets, weights)
    outcomes: dict[Evidence, _Outcome] = {}
    for lesson, decision in zip(lessons, decide(lessons, weights.levels), strict=True):
        rows = zip(decision.score.tolist(), decision.expected.tolist(), decision.confidence.tolist(), strict=True)
        marks_given = lesson.marks[lesson.marked]
        for evidence, row in zip(lesson.evidence, rows, strict=True):
            outcomes[evidence] = _Outcome(
                *row, review.doubt(evidence.verdict, row[0], marks_given, lesson.sheet.has_reference)
            )
    marks = [mark for sheet in sheets for mark in _mark_sheet(sheet, outcomes)]
    trials = [
        review.Trial(outcome.confidence, abs(outcome.score - lesson.marks[row]) > FAR_OFF + 1e-9)
        for lesson in lessons
        for row in lesson.marked
        if not (outcome := outcomes[lesson.evidence[row]]).doubt
    ]
    estimated = [
        m.confidence
        for m in marks
        if m.source == "model" and not m.needs_review and m.reason is not Reason.SAME_AS_MARKED
    ]
    threshold = review.accepted_from(estimated, trials, has_marks=any(mark.source == "teacher" for mark in marks))
    return {
        mark.answer_id: replace(mark, needs_review=True, review_reason=ReviewReason.LOW_CONFIDENCE)
        if mark.confidence < threshold and not mark.needs_review
        else mark
        for mark in marks
    }


def _mark_sheet(sheet: Sheet, outcomes: dict[Evidence, _Outcome]) -> Iterator[Mark]:
    question = sheet.question
    can_grade = bool(sheet.key.references) or not np.isnan(sheet.marked_shares()).all()
    for group, usual in zip(sheet.groups, sheet.evidence, strict=True):
        given = Counter(answer.score for answer in group if answer.score is not None)
        if given:
            mark = _copy_mark(question, given)
        elif can_grade:
            mark = _model_mark(question, usual, outcomes.get(usual, _Outcome(0, 0, _NO_ATTEMPT_CONFIDENCE)))
        else:
            mark = Mark(
                "", question.question_id, None, None, 0, True, "model", review_reason=ReviewReason.NOTHING_TO_GO_BY
            )
        feedback = {usual_wording(group): usual.feedback}
        for answer in group:
            own = (
                mark
                if answer.score is None
                else Mark("", question.question_id, answer.score, answer.score, 1, False, "teacher")
            )
            if answer.answer not in feedback:
                feedback[answer.answer] = _placed(usual, answer, sheet)
            is_full = own.score == question.max_score
            findings = (
                Feedback(irrelevant_terms=feedback[answer.answer].irrelevant_terms)
                if is_full
                else feedback[answer.answer]
            )
            yield replace(own, answer_id=answer.answer_id, feedback=findings)


def _placed(usual: Evidence, answer: Answer, sheet: Sheet) -> Feedback:
    """An equal answer typed another way has the same findings in other places."""
    if usual.feedback.irrelevant_terms or usual.feedback.interchanged_topics:
        return examine(answer.answer, sheet.key, load_encoder()).feedback
    return usual.feedback


def _copy_mark(question: Question, given: Counter[float]) -> Mark:
    """Where the teacher's marks disagree, the commonest, and the higher of two as common."""
    score = max(given, key=lambda mark: (given[mark], mark))
    near = sum(count for mark, count in given.items() if abs(mark - score) <= FAR_OFF * question.max_score)
    doubt = ReviewReason.MARKS_DISAGREE if len(given) > 1 else None
    confidence = round(near / given.total(), _DECIMALS)
    return Mark("", question.question_id, score, score, confidence, bool(doubt), "model", Reason.SAME_AS_MARKED, doubt)


def _model_mark(question: Question, evidence: Evidence, outcome: _Outcome) -> Mark:
    top = question.max_score
    score = top if outcome.score == 1 else round(outcome.score * top, 9)
    expected, confidence = round(outcome.expected * top, _DECIMALS), round(outcome.confidence, _DECIMALS)
    return Mark(
        "",
        question.question_id,
        score,
        expected,
        confidence,
        bool(outcome.doubt),
        "model",
        evidence.verdict.reason,
        outcome.doubt,
    )
