"""Array types, and saving named arrays without pickle."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from nuqta.errors import ModelError

Floats = NDArray[np.float64]


def save_arrays(arrays: Mapping[str, Floats], path: Path) -> None:
    path.write_bytes(save({name: np.ascontiguousarray(array, dtype=np.float32) for name, array in arrays.items()}))


def load_arrays(path: Path) -> dict[str, Floats]:
    try:
        return {name: array.astype(np.float64) for name, array in load(path.read_bytes()).items()}
    except (OSError, SafetensorError) as error:
        raise ModelError(
            f"The weights in {path} are missing or damaged. Check NUQTA_WEIGHTS_DIR, or reinstall."
        ) from error


def gaussian_kernel(a: Floats, b: Floats, width: float) -> Floats:
    """exp(-|a - b|² / 2 width²) for each pair of rows."""
    distances = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    similarity: Floats = np.exp(np.maximum(distances, 0) / (-2 * width**2))
    return similarity
