"""The shipped model: an answer's share of the marks before the teacher has marked anything."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from nuqta import settings
from nuqta.answers.classmates import ExamVocabulary, describe_class
from nuqta.answers.evidence import Evidence
from nuqta.answers.features import FEATURES
from nuqta.errors import ModelError
from nuqta.estimators.arrays import Floats, load_arrays, save_arrays
from nuqta.estimators.kernel_ridge import KernelRidge

WEIGHTS_FILE = "grader.safetensors"
_LARGEST_CLASS_EFFECT = 0.2
_HALF_TRUSTED_CLASS = 5  # classmates


@dataclass(frozen=True, slots=True)
class Weights:
    alone: KernelRidge  # from the answer and the reference
    in_class: KernelRidge  # a correction, from those and the other answers
    levels: Floats  # the coefficients of `levels.py`, for each regime


def load_weights() -> Weights:
    folder = settings.weights_dir()
    path = (folder / "answers" if folder else Path(__file__).parent / "weights") / WEIGHTS_FILE
    arrays = load_arrays(path)
    try:
        if len(arrays["alone.mean"]) != FEATURES:
            raise ModelError(f"{path} was built by another version of Nuqta. Rebuild it, or unset NUQTA_WEIGHTS_DIR.")
        alone, in_class = (
            KernelRidge(*(arrays[f"{name}.{part}"] for part in ("mean", "scale", "centres", "coefficients")))
            for name in ("alone", "in_class")
        )
        return Weights(alone, in_class, arrays["levels"])
    except KeyError as error:
        raise ModelError(f"{path} holds another model's weights. Check NUQTA_WEIGHTS_DIR.") from error


def save_weights(weights: Weights, folder: Path) -> None:
    models = {"alone": weights.alone, "in_class": weights.in_class}
    arrays = {f"{name}.{part}": array for name, model in models.items() for part, array in asdict(model).items()}
    folder.mkdir(parents=True, exist_ok=True)
    save_arrays({**arrays, "levels": weights.levels}, folder / WEIGHTS_FILE)


def feature_rows(answers: Sequence[Evidence]) -> Floats:
    return np.array([answer.features for answer in answers])


def class_rows(answers: Sequence[Evidence], alone: Floats, exam: ExamVocabulary) -> Floats:
    return np.column_stack([feature_rows(answers), describe_class(answers, alone, exam)])


def estimate(answers: Sequence[Evidence], exam: ExamVocabulary, weights: Weights) -> Floats:
    """Estimates for one question's distinct attempts, before their verdicts bound them."""
    alone = weights.alone.predict(feature_rows(answers))
    correction = weights.in_class.predict(class_rows(answers, alone, exam))
    classmates = len(answers) - 1
    correction *= classmates / (classmates + _HALF_TRUSTED_CLASS)
    # Agreeing with the class adds only to an answer that has something of the reference, so a shared mistake stays one.
    largest_gain = _LARGEST_CLASS_EFFECT * np.clip((alone - 0.2) / 0.3, 0, 1)
    return np.clip(alone + np.clip(correction, -_LARGEST_CLASS_EFFECT, largest_gain), 0, 1)
