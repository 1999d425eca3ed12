"""Which of the model's marks the teacher should look at."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Caution(NamedTuple):
    least: float  # confidence of any accepted mark
    mean: float  # confidence of all accepted marks together


# Set a little above the promised 90% and 95% of accepted marks near the teacher's, since confidence is an estimate.
WITHOUT_MARKS = Caution(least=0.88, mean=0.92)
WITH_MARKS = Caution(least=0.88, mean=0.965)


def accepted_from(confidences: Sequence[float], caution: Caution) -> float:
    """The lowest confidence to accept: as many of the surest marks as keep their mean high enough."""
    values, counts = np.unique(confidences, return_counts=True)
    values, counts = values[::-1], counts[::-1]
    fits = (np.cumsum(values * counts) / np.cumsum(counts) >= caution.mean) & (values >= caution.least)
    return float(values[fits].min(initial=caution.mean))
