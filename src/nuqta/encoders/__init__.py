"""Pretrained encoders and the model cache."""
