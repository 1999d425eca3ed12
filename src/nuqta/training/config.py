"""The file that `nuqta train` and `nuqta evaluate` both take. Its paths are relative to where the command runs."""

from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from nuqta.errors import InputError


class _Section(BaseModel, frozen=True, allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f'"{key}" is not a key. The keys here are {", ".join(cls.model_fields)}')
        return given


class Source(_Section, frozen=True):
    path: Path
    weight: PositiveFloat = 1  # how often a sentence of it is drawn, beside other sources'
    last_weight: PositiveFloat | None = None  # in the last phase


class Data(_Section, frozen=True):
    train: list[Source] = Field(min_length=1)
    validation: list[Path] = Field(min_length=1)
    last_phase: float = Field(default=0, ge=0, le=1)  # a share of the steps


class Network(_Section, frozen=True):
    kind: Literal["lexical", "reference"] = "lexical"
    embedding: PositiveInt = 64
    hidden: PositiveInt = 192
    layers: PositiveInt = 2
    dropout: float = Field(default=0, ge=0, lt=1)


class Optimizer(_Section, frozen=True):
    kind: Literal["adamw", "adam", "sgd", "adagrad", "adadelta", "rmsprop"] = "adamw"
    learning_rate: PositiveFloat = 0.002
    weight_decay: NonNegativeFloat = 0


class Scheduler(_Section, frozen=True):
    kind: Literal["linear", "cosine", "cosine_with_restarts", "one_cycle"] = "linear"
    warmup: float = Field(default=0.02, ge=0, lt=1)  # a share of the steps
    cycles: PositiveInt = 3


class Training(_Section, frozen=True):
    steps: PositiveInt
    batch_size: PositiveInt = 4096  # of one step, over all processes
    accumulation: PositiveInt = 1
    clipping: PositiveFloat | None = 1
    precision: Literal["float32", "bf16", "fp16"] = "float32"
    device: Literal["auto", "cpu"] = "auto"
    loss: Literal["cross_entropy", "focal"] = "cross_entropy"
    check_every: PositiveInt = 500  # steps between validations, each with a checkpoint
    patience: PositiveInt | None = None  # checks with no gain before it stops
    seed: NonNegativeInt = 0
    wandb_project: str | None = None


class Evaluation(_Section, frozen=True):
    test: list[Path] = []
    checkpoint: Path | None = None  # by default, the run's best
    folder: Path | None = None  # by default, evaluation/ in the run's


class Config(_Section, frozen=True):
    task: Literal["tashkeel"]
    folder: Path
    data: Data
    training: Training
    network: Network = Network()
    optimizer: Optimizer = Optimizer()
    scheduler: Scheduler = Scheduler()
    evaluation: Evaluation = Evaluation()

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(yaml.safe_load(path.read_bytes()))
        except OSError as error:
            raise InputError(f"Could not read {path}: {error.strerror}.") from error
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path.name} is not YAML: {' '.join(str(error).split())}") from error
        except ValidationError as error:
            first = error.errors()[0]
            place = ", ".join(filter(None, [path.name, ".".join(map(str, first["loc"]))]))
            raise InputError(f"{place}: {first['msg'].removeprefix('Value error, ')}.") from error
