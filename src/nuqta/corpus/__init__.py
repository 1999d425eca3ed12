"""Preparing texts to train on."""
