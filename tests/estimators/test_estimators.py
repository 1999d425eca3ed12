import numpy as np
import pytest

from nuqta import ModelError
from nuqta.estimators import gaussian_process as gp
from nuqta.estimators.arrays import gaussian_kernel, load_arrays, save_arrays
from nuqta.estimators.choice import Choices, fit_choices, probabilities
from nuqta.estimators.kernel_ridge import fit_kernel_ridge


@pytest.fixture
def chance():
    return np.random.default_rng(0)


def test_kernel_ridge_learns_a_curve(chance):
    rows = chance.uniform(-2, 2, (500, 2))
    targets = np.sin(rows[:, 0]) + rows[:, 1] ** 2
    model = fit_kernel_ridge(rows[:400], targets[:400], np.ones(400), centres=80, penalty=0.01, linear_penalty=1)
    assert np.abs(model.predict(rows[400:]) - targets[400:]).mean() < 0.1 * targets.std()


def test_leave_one_out_equals_refitting_without_the_row(chance):
    rows, targets = chance.normal(size=(12, 3)), chance.normal(size=(12, 1))
    covariance = gaussian_kernel(rows, rows, 1) + 0.1 * np.eye(12)
    refitted = covariance[0, 1:] @ np.linalg.solve(covariance[1:, 1:], targets[1:])
    assert gp.leave_one_out(gp.invert(covariance), targets)[0] == pytest.approx(refitted)


def test_amplitudes_move_to_the_variances_that_made_the_data(chance):
    groups = [
        gp.Components(
            np.array([np.ones((20, 20)), np.eye(20)]),
            np.zeros((20, 1)),
            chance.normal(0, 2) + chance.normal(0, 0.5, 20),
        )
        for _ in range(200)
    ]
    assert gp.fit_amplitudes(groups, start=np.ones(2), stiffness=1) == pytest.approx([4, 0.25], rel=0.2)


def test_the_conditional_logit_recovers_its_coefficients(chance):
    features, truth = chance.normal(size=(4000, 3, 2)), np.array([1.5, -0.5])
    chosen = np.array([chance.choice(3, p=row) for row in probabilities(features, truth)])
    assert fit_choices([Choices(features, chosen)], start=np.zeros(2), stiffness=0.1) == pytest.approx(truth, abs=0.1)


def test_with_no_choices_the_coefficients_stay_at_the_start():
    assert fit_choices([], start=np.array([1.0, 2.0]), stiffness=1).tolist() == [1, 2]


def test_saved_arrays_load_and_damaged_ones_are_refused(tmp_path):
    path = tmp_path / "weights.safetensors"
    save_arrays({"a": np.eye(2)}, path)
    assert load_arrays(path)["a"].tolist() == [[1, 0], [0, 1]]
    path.write_bytes(path.read_bytes()[:-3])
    with pytest.raises(ModelError, match="damaged"):
        load_arrays(path)
