"""The answers most worth the teacher's mark: those that would settle most of what is in doubt."""

import zlib

import numpy as np

from nuqta.answers.layout import Indices
from nuqta.answers.learning import NOISE, Lesson
from nuqta.answers.likeness import AMPLITUDES
from nuqta.estimators import gaussian_process as gp
from nuqta.estimators.arrays import Floats

PICKS = 10
_MOST_WEIGHED = 250  # unmarked groups, and as many marked answers; the cost grows with the cube of this
_LEAST_RISK = 0.05  # a mark that is not far off may still be off


def pick(lesson: Lesson, leaders: Indices, sizes: Floats, risks: Floats) -> list[int]:
    """Of the lesson's rows that lead an unmarked group, up to `PICKS`, the best first.

    Each is the one whose mark would most reduce the variance of the class's marks, given those before it. A group
    counts by its size and by its risk of being far off.
    """
    stakes = sizes * (risks + _LEAST_RISK)
    if len(leaders) < 2:
        return list(leaders.tolist())
    if len(leaders) > _MOST_WEIGHED:  # the largest groups, and a fair sample of the rest
        lots = np.array([zlib.crc32(" ".join(lesson.evidence[row].words).encode()) for row in leaders])
        weighed = np.lexsort((lots, -sizes))[:_MOST_WEIGHED]
        leaders, stakes = leaders[weighed], stakes[weighed]
    covariance = _remaining_covariance(lesson, leaders)
    picks: list[int] = []
    for _ in range(min(PICKS, len(leaders))):
        totals = covariance.diagonal() + NOISE
        gains = stakes @ covariance**2 / totals
        gains[picks] = -np.inf
        picks.append(chosen := int(gains.argmax()))
        covariance -= np.outer(covariance[chosen], covariance[chosen]) / totals[chosen]
        stakes[chosen] = 0
    return list(leaders[picks].tolist())


def _remaining_covariance(lesson: Lesson, leaders: Indices) -> Floats:
    rows = np.concatenate([leaders, lesson.marked[:_MOST_WEIGHED]])
    covariance = lesson.likeness.covariance(rows, rows, np.array(list(AMPLITUDES.values())))
    size = len(leaders)
    if size == len(rows):
        return covariance
    known = gp.invert(covariance[size:, size:] + NOISE * np.eye(len(rows) - size))
    return covariance[:size, :size] - covariance[:size, size:] @ known @ covariance[size:, :size]
