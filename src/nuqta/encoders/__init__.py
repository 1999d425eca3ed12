"""Pretrained encoders and the model cache."""

import os

# Both libraries report usage to their makers by default, and read these once, when they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
