"""Ridge regression with a linear part and a Gaussian kernel on a sample of the rows (Nyström)."""

from dataclasses import dataclass

import numpy as np

from nuqta.estimators.arrays import Floats, gaussian_kernel

_FURTHEST = 4.0  # standard deviations: the linear part must not run away on inputs unlike any seen


@dataclass(frozen=True, slots=True)
class KernelRidge:
    mean: Floats
    scale: Floats
    centres: Floats
    coefficients: Floats

    def standardize(self, rows: Floats) -> Floats:
        return np.clip((rows - self.mean) / self.scale, -_FURTHEST, _FURTHEST)

    def basis(self, rows: Floats) -> Floats:
        standard = self.standardize(rows)
        curved = gaussian_kernel(standard, self.centres, width=np.sqrt(1.5 * len(self.mean)))
        return np.column_stack([curved, standard, np.ones(len(rows))])

    def predict(self, rows: Floats) -> Floats:
        return self.basis(rows) @ self.coefficients


def fit_kernel_ridge(
    rows: Floats, targets: Floats, weights: Floats, *, centres: int, penalty: float, linear_penalty: float
) -> KernelRidge:
    mean = np.average(rows, axis=0, weights=weights)
    scale = np.sqrt(np.average((rows - mean) ** 2, axis=0, weights=weights)) + 1e-6
    chosen = np.random.default_rng(0).choice(
        len(rows), min(centres, len(rows)), replace=False, p=weights / weights.sum()
    )
    unfitted = KernelRidge(mean, scale, rows[:0], np.empty(0))
    # Centres are stored in single precision, so fit on what will be loaded.
    model = KernelRidge(
        mean, scale, unfitted.standardize(rows[chosen]).astype(np.float32).astype(np.float64), np.empty(0)
    )
    basis, count = model.basis(rows), len(chosen)
    regularizer = np.diag([1e-3] * count + [linear_penalty] * len(mean) + [0.0])
    regularizer[:count, :count] += penalty * basis[chosen, :count]
    coefficients = np.linalg.solve((basis.T * weights) @ basis + regularizer, basis.T @ (weights * targets))
    return KernelRidge(mean, scale, model.centres, coefficients.astype(np.float64))
