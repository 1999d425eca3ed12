"""Marks and the class report as rows of a table."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Sequence

from nuqta.answers.report import QuestionReport
from nuqta.exam import Answer, Feedback, Finding, IdeaState, Mark

Value = str | float | bool | None

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TEACHER_SCORE = "teacher_score"
FINDINGS = [field.name for field in dataclasses.fields(Feedback)]
MARK_COLUMNS = [
    "answer_id", "question_id", "answer", "score", TEACHER_SCORE, "needs_review", "confidence", "expected", "source",
    "reason", "review_reason", *FINDINGS, "contradictions", "ideas", "comment", "hint", "group", "mark_next",
]  # fmt: skip
REPORT_COLUMNS = ["question_id", "what", "text", "answers", "out_of", "score"]
SIGNS = {
    IdeaState.FOUND: "✓",
    IdeaState.PARTLY: "≈",
    IdeaState.MISSED: "○",
    IdeaState.WRONG: "✗",
    IdeaState.NOT_NEEDED: "–",
}


def mark_rows(marks: Sequence[Mark], answers: Sequence[Answer], columns: Sequence[str]) -> Iterator[list[Value]]:
    for mark, answer in zip(marks, answers, strict=True):
        own: dict[str, Value] = {
            "answer": answer.answer,
            "pupil": answer.pupil,
            TEACHER_SCORE: answer.score,
            **{name: _joined(getattr(mark.feedback, name)) for name in FINDINGS},
            "contradictions": " | ".join(f"{said.text} ≠ {said.expected.text}" for said in mark.contradictions),
            "ideas": "\n".join(
                f"{SIGNS[idea.state]} {' '.join(idea.text.split())} ({idea.points:g})" for idea in mark.ideas
            ),
        }
        yield [own[column] if column in own else getattr(mark, column) for column in columns]


def _joined(findings: Iterable[Finding]) -> str:
    return " | ".join(finding.text for finding in findings)


def report_rows(report: QuestionReport) -> Iterator[list[Value]]:
    """The question with its mean mark, then what was missed, what was wrong, and what to mark next."""
    question_id = report.question.question_id
    yield [question_id, "question", report.question.question, report.answers, None, report.mean_score]
    if report.unanswered:
        yield [question_id, "no attempt", None, report.unanswered, report.answers, None]
    for idea in report.ideas:
        for what, count in (("idea missed", idea.missed), ("idea partly there", idea.partly)):
            if count:
                yield [question_id, what, idea.text, count, idea.answers, None]
    for group in report.wrong_answers:
        yield [question_id, "wrong answer", group.answer, len(group.answer_ids), report.answers, group.score]
    if report.mark_next:
        yield [question_id, "mark next", ", ".join(report.mark_next), None, None, None]
