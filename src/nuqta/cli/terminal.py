"""Showing marks on a terminal."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nuqta.exam import Answer, Mark, Question, ReviewReason

# Control characters and direction overrides in a pupil's text would act on the terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_LONGEST_SHOWN = 70
_HEADER = ("question", "answer id", "mark", "confidence", "review", "why", "answer")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def mark_table(marks: Sequence[Mark], questions: Sequence[Question], answers: Sequence[Answer]) -> Iterator[str]:
    """The answer comes last on its line, where right-to-left text cannot reorder or shift the other columns."""
    maximum = {question.question_id: question.max_score for question in questions}
    rows = [_HEADER]
    for mark, answer in zip(marks, answers, strict=True):
        text = " ".join(printable(answer.answer).split())
        rows.append(
            (
                printable(mark.question_id),
                printable(mark.answer_id),
                "-" if mark.score is None else f"{mark.score:g}/{maximum[mark.question_id]:g}",
                f"{mark.confidence:.0%}",
                "yes" if mark.needs_review else "no",
                _why(mark).replace("_", " "),
                text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…",
            )
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _why(mark: Mark) -> str:
    if mark.source == "teacher":
        return "teacher"
    if mark.review_reason in (ReviewReason.MARKS_DISAGREE, ReviewReason.NOTHING_TO_GO_BY):
        return mark.review_reason
    return mark.reason or ""


def summary(marks: Sequence[Mark]) -> str:
    counts = Counter("teacher" if m.source == "teacher" else "review" if m.needs_review else "accepted" for m in marks)
    line = f"Answers: {len(marks)}. Marked by you: {counts['teacher']}. "
    line += f"Accepted: {counts['accepted']}. To review: {counts['review']}."
    if ungraded := sorted({mark.question_id for mark in marks if mark.score is None}):
        line += f"\nNo score for question {printable(', '.join(ungraded))}: add a reference, or mark a few answers."
    return line
