"""Gaussian processes for groups of rows, with a linear effect that all groups share.

Each group's target is `basis @ effect + f + noise`, with a standard normal prior on `effect` and an independent `f`
for each group. See Rasmussen and Williams, Gaussian Processes for Machine Learning, sections 2.7 and 5.4.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from nuqta.estimators.arrays import Floats

_ROUNDS = 8


class Group(NamedTuple):
    precision: Floats  # the inverse of the covariance of the observed rows, noise included
    basis: Floats
    targets: Floats


class Components(NamedTuple):
    """A group whose covariance is still to be mixed."""

    kernels: Floats  # component, row, row
    basis: Floats
    targets: Floats


def invert(covariance: Floats) -> Floats:
    lower, _ = lapack.dpotri(np.linalg.cholesky(covariance), lower=1)
    inverse: Floats = np.tril(lower) + np.tril(lower, -1).T
    return inverse


def shared_effect(groups: Sequence[Group], size: int) -> Floats:
    """The posterior mean of the effect."""
    information, evidence = np.eye(size), np.zeros(size)
    for precision, basis, targets in groups:
        weighted = basis.T @ precision
        information += weighted @ basis
        evidence += weighted @ targets
    return invert(information) @ evidence


def fit_amplitudes(groups: Sequence[Components], *, start: Floats, stiffness: float) -> Floats:
    """Raise the marginal likelihood by multiplicative updates. `stiffness` pseudo-observations hold each at `start`."""
    amplitudes = start
    for _ in range(_ROUNDS if groups else 0):
        mixed = [
            Group(invert(np.tensordot(amplitudes, kernels, 1)), basis, targets) for kernels, basis, targets in groups
        ]
        effect = shared_effect(mixed, groups[0].basis.shape[1])
        explained, expected = np.zeros_like(start), np.zeros_like(start)
        for (kernels, basis, targets), (precision, _, _) in zip(groups, mixed, strict=True):
            dual = precision @ (targets - basis @ effect)
            explained += kernels @ dual @ dual
            expected += np.tensordot(kernels, precision, 2)
        amplitudes = (amplitudes**2 * explained + stiffness * start) / (amplitudes * expected + stiffness)
    return amplitudes


def leave_one_out(precision: Floats, targets: Floats) -> Floats:
    """What each observed row would be predicted as from the others. `targets` has a column for each output."""
    predicted: Floats = targets - precision @ targets / precision.diagonal()[:, None]
    return predicted
