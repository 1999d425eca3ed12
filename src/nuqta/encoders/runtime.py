"""Running an ONNX graph."""

from pathlib import Path
from typing import Any

import onnxruntime


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # callers run one piece of work on each core
    return onnxruntime.InferenceSession(
        path,
        options,
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused operator is four times as slow as its parts
    )
