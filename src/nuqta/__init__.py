"""Nuqta: a marking assistant for Arabic, French and English."""

from typing import TYPE_CHECKING

from nuqta.errors import InputError, ModelError, NuqtaError
from nuqta.exam import Answer, Feedback, Finding, Mark, Question, Reason, ReviewReason

if TYPE_CHECKING:
    from nuqta.grading import grade

__all__ = [
    "Answer",
    "Feedback",
    "Finding",
    "InputError",
    "Mark",
    "ModelError",
    "NuqtaError",
    "Question",
    "Reason",
    "ReviewReason",
    "grade",
]


def __getattr__(name: str) -> object:
    # The jobs load on first use, so that `nuqta --help` does not wait for NumPy.
    if name == "grade":
        from nuqta.grading import grade

        return grade
    raise AttributeError(f"module 'nuqta' has no attribute {name!r}")
