"""The conditional logit: a probability for each option, from features of the options."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nuqta.estimators.arrays import Floats

_MOST_STEPS = 30


class Choices(NamedTuple):
    features: Floats  # row, option, feature
    chosen: NDArray[np.intp]
    weight: float = 1.0


def probabilities(features: Floats, coefficients: Floats) -> Floats:
    utility = features @ coefficients
    odds = np.exp(utility - utility.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def fit_choices(observed: Sequence[Choices], *, start: Floats, stiffness: float) -> Floats:
    """The most probable coefficients under a Gaussian prior around `start`, by Newton's method."""

    def loss(coefficients: Floats) -> float:
        total = stiffness / 2 * float(((coefficients - start) ** 2).sum())
        for features, chosen, weight in observed:
            total -= (
                weight * np.log(probabilities(features, coefficients)[np.arange(len(chosen)), chosen] + 1e-300).sum()
            )
        return total

    coefficients = start
    for _ in range(_MOST_STEPS):
        gradient, curvature = stiffness * (coefficients - start), stiffness * np.eye(len(start))
        for features, chosen, weight in observed:
            shares = probabilities(features, coefficients)
            centred = features - np.einsum("ro,rof->rf", shares, features)[:, None]
            gradient = gradient - weight * centred[np.arange(len(chosen)), chosen].sum(axis=0)
            spread = (centred * np.sqrt(shares)[..., None]).reshape(-1, len(start))
            curvature += weight * spread.T @ spread
        step, before = np.linalg.solve(curvature, gradient), loss(coefficients)
        while np.abs(step).max() > 1e-4 and loss(coefficients - step) > before:
            step = step / 2
        if np.abs(step).max() <= 1e-4:
            break
        coefficients = coefficients - step
    return coefficients
