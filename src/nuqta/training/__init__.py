"""The trainer, the networks, and the recipes that rebuild shipped weights."""
