"""From a forecast to the chance of each mark that the teacher could give."""

import numpy as np
from scipy.special import expit

from nuqta.answers.layout import Flags, Indices
from nuqta.estimators.arrays import Floats
from nuqta.exam import Question

_MOST_LEVELS = 21
_MOST_COARSE_LEVELS = 5
VOTERS = 4
FEATURES = 10 + VOTERS
REGIMES = 6


def levels_of(question: Question) -> Floats:
    """The shares of the maximum that a mark can be; an even grid where the steps are very fine."""
    if question.max_score / question.step > _MOST_LEVELS - 1:
        return np.linspace(0, 1, _MOST_LEVELS)
    return np.append(np.arange(0, 1 - 1e-9, question.step / question.max_score), 1)


def nearest_mark(shares: Floats, question: Question) -> Floats:
    """Round to a multiple of the step, or to the maximum where the step does not divide it. A tie rounds down."""
    step = question.step / question.max_score
    below = np.floor(shares / step + 1e-9) * step
    above = np.minimum(below + step, 1)
    nearest = np.where(above - shares < shares - below - 1e-9, above, below)
    return np.where(nearest > 1 - 1e-9, 1, nearest)


def is_coarse(question: Question) -> bool:
    """Whether marks are a few grades, such as 0, 1 or 2, and not points on a scale."""
    return len(levels_of(question)) <= _MOST_COARSE_LEVELS


def regime_of(question: Question, *, has_marks: bool) -> int:
    """Fine, coarse and right-or-wrong scales, with and without marks on the question, each have their coefficients."""
    return 2 * (is_coarse(question) + (len(levels_of(question)) == 2)) + has_marks


def level_of(shares: Floats, levels: Floats) -> Indices:
    nearest: Indices = np.abs(shares[:, None] - levels).argmin(axis=1)
    return nearest


def describe_levels(levels: Floats, mean: Floats, variance: Floats, votes: Floats, is_firm: Flags) -> Floats:
    """Features for the conditional logit: attempt, level, feature."""
    centre, spread = np.clip(mean, -0.2, 1.2)[:, None], np.sqrt(variance)[:, None]
    edges = (np.array([-np.inf, *((levels[1:] + levels[:-1]) / 2), np.inf]) - centre) / spread
    distance = np.abs(levels - np.clip(centre, 0, 1))
    features = [
        np.log(np.diff(expit(1.7 * edges)) + 1e-9),
        distance,
        distance**2,
        distance * is_firm[:, None],
        distance**2 * (centre - 0.5),
        levels == levels[0],
        levels == levels[-1],
        levels,
        levels * (centre - 0.5),
        levels * np.maximum(centre - 0.75, 0) * 4,
        *np.moveaxis(votes, -1, 0),
    ]
    return np.stack(np.broadcast_arrays(*features), axis=-1).astype(np.float64)
