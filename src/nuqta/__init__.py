"""Nuqta: a marking assistant for Arabic, French and English."""

from typing import TYPE_CHECKING

from nuqta.errors import InputError, ModelError, NuqtaError
from nuqta.exam import Answer, Contradiction, Feedback, Finding, Idea, IdeaState, Mark, Question, Reason, ReviewReason

if TYPE_CHECKING:
    from nuqta.diacritics import diacritize
    from nuqta.grading import class_report, grade, totals

__all__ = [
    "Answer",
    "Contradiction",
    "Feedback",
    "Finding",
    "Idea",
    "IdeaState",
    "InputError",
    "Mark",
    "ModelError",
    "NuqtaError",
    "Question",
    "Reason",
    "ReviewReason",
    "class_report",
    "diacritize",
    "grade",
    "totals",
]


def __getattr__(name: str) -> object:
    # The jobs load on first use, so that `nuqta --help` does not wait for NumPy.
    if name in ("class_report", "grade", "totals"):
        from nuqta import grading

        return getattr(grading, name)
    if name == "diacritize":
        from nuqta.diacritics import diacritize

        return diacritize
    raise AttributeError(f"module 'nuqta' has no attribute {name!r}")
