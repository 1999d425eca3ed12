"""Getting a pretrained model's files: from the user's folder, or by name from Hugging Face."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nuqta import settings
from nuqta.errors import ModelError


@dataclass(frozen=True)
class PretrainedModel:
    name: str
    checksums: Mapping[str, str]  # SHA-256 by file: shipped weights fit these exact files and no others

    @property
    def folder_name(self) -> str:
        return self.name.rpartition("/")[2]


def fetch(model: PretrainedModel, filename: str) -> Path:
    folder = settings.models_dir()
    path = folder / model.folder_name / filename if folder else _download(model, filename)
    if not path.is_file():
        raise ModelError(f"NUQTA_MODELS_DIR is set, but {path} is missing. {_how_to_carry(model)}")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != model.checksums[filename]:
            raise ModelError(f"{path} is damaged or belongs to another model. Delete it and download it again.")
    return path


def _download(model: PretrainedModel, filename: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model.name, filename))
    except Exception as error:  # the client raises its own errors, its transport's and the system's
        raise ModelError(
            f"The model {model.name} is not on this computer and could not be downloaded ({type(error).__name__}). "
            f"Connect to the internet once and run this again. Or: {_how_to_carry(model)}"
        ) from error


def _how_to_carry(model: PretrainedModel) -> str:
    return (
        f"Copy {' and '.join(model.checksums)} from https://huggingface.co/{model.name} into a folder named "
        f"{model.folder_name}, and set NUQTA_MODELS_DIR to the folder that holds it."
    )
