"""Which of the model's marks the teacher should look at."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nuqta.answers.decisions import FAR_OFF
from nuqta.answers.verdicts import Verdict
from nuqta.estimators.arrays import Floats
from nuqta.exam import ReviewReason

_FEWEST_MARKS = 5  # distinct answers to a question


class Caution(NamedTuple):
    least: float  # confidence of any accepted mark
    mean: float  # confidence of all accepted marks together


# Set a little above the promised 90% and 95% of accepted marks near the teacher's, since confidence is an estimate.
WITHOUT_MARKS = Caution(least=0.88, mean=0.92)
WITH_MARKS = Caution(least=0.88, mean=0.965)


def doubt(verdict: Verdict, share: float, marks: Floats, has_reference: bool) -> ReviewReason | None:
    """A reason to review a mark whatever its confidence. `marks` are the teacher's on the same question."""
    is_taught = len(marks) >= _FEWEST_MARKS
    if not has_reference and not (is_taught and np.ptp(marks) > FAR_OFF):
        return ReviewReason.TOO_FEW_MARKS
    if verdict.needs_judgement:
        return ReviewReason.NEEDS_JUDGEMENT
    # An answer unlike the reference may be right in its own way, and teachers differ most on what it earns.
    if share < 0.5 and not is_taught and not verdict.is_firm:
        return ReviewReason.TOO_FEW_MARKS
    return None


def accepted_from(confidences: Sequence[float], caution: Caution) -> float:
    """The lowest confidence to accept: as many of the surest marks as keep their mean high enough."""
    values, counts = np.unique(confidences, return_counts=True)
    values, counts = values[::-1], counts[::-1]
    fits = (np.cumsum(values * counts) / np.cumsum(counts) >= caution.mean) & (values >= caution.least)
    return float(values[fits].min(initial=caution.mean))
